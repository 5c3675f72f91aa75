//! Turns, as a graph over roads.

use bytemuck::{Pod, Zeroable};

use super::turn_graph::TurnGraph;
use super::zones::{Phase, Phases};
use super::{MAX_ITEMS, Topology};
use crate::column::{Column, Lists, all_below, cuts, group};
use crate::streets::{Origin, TurnRules};

/// The first vertices are the roads. A road has further vertices where it matters how a route came
/// to it: along a restriction through a way, or into a restricted zone.
#[derive(Debug, Default)]
pub struct Turns {
    /// Where each vertex's turns begin.
    pub first_turn: Column<u32>,
    /// The vertex that each turn leads to.
    pub next: Column<u32>,
    /// By road, the vertex of a route that starts at its tail. Every road has one.
    pub entries: Column<u32>,
    pub copies: Column<Copied>,
    /// By node, the vertices of the roads that lead into it.
    pub at_node: Lists<u32>,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Copied {
    road: u32,
    /// The vertex from which a route goes on after a stop on this one.
    resumed: u32,
    /// Zero if its node lies on the public network, and so is no reason to enter a zone.
    may_end: u32,
}

impl Turns {
    /// The turns and the seconds that each takes; `None` if there are too many. `origins` is by road.
    pub fn new(
        topology: &Topology,
        origins: &[Option<&Origin>],
        rules: &TurnRules,
    ) -> Option<(Self, Vec<f32>)> {
        let graph = TurnGraph::new(topology, origins, rules)?;
        let is_restricted = |road: u32| origins[road as usize].is_some_and(|o| o.is_restricted);
        let mut phases = Phases::new(&graph, is_restricted);

        let mut entries = Vec::with_capacity(origins.len());
        for roads in (0..topology.node_count() as u32).map(|node| topology.roads_from(node)) {
            let is_public = roads.clone().any(|road| phases.leads_out(road));
            let phase = if is_public { Phase::Through } else { Phase::Leaving };
            entries.extend(roads.map(|road| phases.entering(phase, road).unwrap_or(road)));
        }
        let (mut first_turn, mut next, mut seconds) = (vec![0], Vec::new(), Vec::new());
        while let Some(&(vertex, phase)) = phases.vertices.get(first_turn.len() - 1) {
            for &turn in graph.turns_from(vertex) {
                if let Some(head) = phases.after(phase, turn) {
                    next.push(head);
                    seconds.push(turn.seconds);
                }
            }
            first_turn.push(next.len() as u32);
        }

        let node_of = |&(vertex, _): &(u32, Phase)| topology.head(phases.road_of(vertex));
        let (starts, items) = group(topology.node_count(), phases.vertices.iter().map(node_of));
        let at_node = Lists { starts: starts.into(), items: items.into() };
        let copy = |copy @ &(vertex, phase): &(u32, Phase)| {
            let mut arriving = at_node.get(node_of(copy)).iter();
            let is_public = arriving
                .any(|&other| phases.is_reached_publicly(phases.vertices[other as usize].0));
            let may_end = (phase != Phase::Arriving || !is_public).into();
            Copied { road: phases.road_of(vertex), resumed: vertex, may_end }
        };
        let copies = phases.vertices[origins.len()..].iter().map(copy).collect();
        let (first_turn, next, entries) = (first_turn.into(), next.into(), entries.into());
        let turns = Self { first_turn, next, entries, copies, at_node };
        (seconds.len() <= MAX_ITEMS).then_some((turns, seconds))
    }

    #[inline]
    fn copy(&self, vertex: u32) -> Option<Copied> {
        Some(self.copies[(vertex as usize).checked_sub(self.entries.len())?])
    }

    #[inline]
    pub fn road_of(&self, vertex: u32) -> u32 {
        self.copy(vertex).map_or(vertex, |copy| copy.road)
    }

    #[inline]
    pub fn resumed(&self, vertex: u32) -> u32 {
        self.copy(vertex).map_or(vertex, |copy| copy.resumed)
    }

    /// Whether a route to the vertex's node may end on it.
    #[inline]
    pub fn may_end_on(&self, vertex: u32) -> bool {
        self.copy(vertex).is_none_or(|copy| copy.may_end != 0)
    }

    pub(super) fn is_sound(&self, nodes: usize, roads: usize) -> bool {
        let vertices = roads + self.copies.len();
        let fits =
            move |copy: Copied| (copy.road as usize) < roads && (copy.resumed as usize) < vertices;
        vertices.max(self.next.len()) <= MAX_ITEMS
            && self.entries.len() == roads
            && cuts(&self.first_turn, vertices, self.next.len())
            && self.at_node.is_sound(nodes)
            && [&self.next, &self.entries, &self.at_node.items]
                .iter()
                .all(|all| all_below(all, vertices))
            && self.copies.each_is(fits)
    }
}
