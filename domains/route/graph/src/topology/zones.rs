//! Restricted roads serve only to leave a place or to arrive at one.
//!
//! A route passes through up to three phases, in order, and a road has a vertex for each phase in
//! which it can be used. So the rule is exact, and needs no penalty that would falsify a cost.

use foldhash::HashMap;

use super::main_piece::MainPiece;
use super::turn_graph::{Turn, TurnGraph};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// It has not yet come to the public network.
    Leaving,
    Through,
    /// It has turned off the public network for good.
    Arriving,
}

/// The vertices of a [`TurnGraph`], in the phase of a route that starts on them, and then copies of
/// them in later phases.
pub(super) struct Phases<'t> {
    graph: &'t TurnGraph,
    /// What public roads alone connect. A public road that they do not lies inside a zone.
    public: MainPiece,
    is_restricted: Vec<bool>,
    pub(super) vertices: Vec<(u32, Phase)>,
    copies: HashMap<(u32, Phase), u32>,
}

impl<'t> Phases<'t> {
    pub(super) fn new(graph: &'t TurnGraph, is_restricted: impl Fn(u32) -> bool) -> Self {
        let count = graph.roads.len();
        let is_restricted: Vec<bool> =
            graph.roads.iter().map(|&road| is_restricted(road)).collect();
        let public = if is_restricted.contains(&true) || graph.turns.iter().any(|t| t.is_restricted)
        {
            let tails = (0..count as u32).filter(|&vertex| !is_restricted[vertex as usize]);
            let arcs = tails.flat_map(|tail| {
                let turns = graph.turns_from(tail).iter().filter(|turn| !turn.is_restricted);
                turns.map(move |turn| [tail, turn.next])
            });
            MainPiece::new(count, arcs)
        } else {
            MainPiece { is_reached_from: vec![true; count], leads_to: vec![true; count] }
        };
        let (vertices, copies) = Default::default();
        let mut phases = Self { graph, public, is_restricted, vertices, copies };
        phases.vertices =
            (0..count as u32).map(|vertex| (vertex, phases.first_phase(vertex))).collect();
        phases
    }

    /// Whether a route that starts here is on the public network already.
    pub(super) fn leads_out(&self, vertex: u32) -> bool {
        !self.is_restricted[vertex as usize] && self.public.leads_to[vertex as usize]
    }

    /// Whether a route can come here without a restricted road.
    pub(super) fn is_reached_publicly(&self, vertex: u32) -> bool {
        !self.is_restricted[vertex as usize] && self.public.is_reached_from[vertex as usize]
    }

    fn first_phase(&self, vertex: u32) -> Phase {
        if self.leads_out(vertex) { Phase::Through } else { Phase::Leaving }
    }

    /// The vertex that `turn` leads to from this phase, if it may be made.
    pub(super) fn after(&mut self, phase: Phase, turn: Turn) -> Option<u32> {
        let next = match phase {
            Phase::Leaving => self.first_phase(turn.next),
            Phase::Through if !turn.is_restricted => Phase::Through,
            _ if self.is_reached_publicly(turn.next) => return None,
            _ => Phase::Arriving,
        };
        if next == self.first_phase(turn.next) {
            return Some(turn.next);
        }
        Some(*self.copies.entry((turn.next, next)).or_insert_with(|| {
            self.vertices.push((turn.next, next));
            self.vertices.len() as u32 - 1
        }))
    }

    /// The vertex of a route that sets out along `road` from a node in this phase.
    pub(super) fn entering(&mut self, phase: Phase, road: u32) -> Option<u32> {
        let is_restricted = self.is_restricted[road as usize];
        self.after(phase, Turn { next: road, seconds: 0.0, is_restricted })
    }

    pub(super) fn road_of(&self, vertex: u32) -> u32 {
        self.graph.roads[vertex as usize]
    }
}
