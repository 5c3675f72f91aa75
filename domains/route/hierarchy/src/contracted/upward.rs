//! The hierarchy as a search problem.

use std::fmt;
use std::hash::{Hash, Hasher};

use oneloop::{Indexed, Node, Problem, Reversible, Successors};
use oneloop_route_graph::column::Items;
use oneloop_route_graph::metric::{Arc, ArcId, Gate, prefetch_arcs};
use oneloop_route_graph::topology::Topology;

use super::arrays::{Contracted, runs};
use super::top_table::Crossing;

/// Forwards, the arcs that lead up; backwards, those that lead down.
pub struct Upward<'h, L> {
    label: L,
    ranks: Items<'h, u32>,
    first_arc: Items<'h, u32>,
    arcs: Items<'h, Arc>,
    pub(super) crossing: Crossing<'h>,
}

/// A node, known by its rank. With a [`Label`] it prints as its id, for a trace.
#[derive(Clone, Copy)]
pub struct Rank<L = ()>(pub(super) u32, L);

pub type Label<'h> = (&'h Topology, &'h Contracted);

impl<L> PartialEq for Rank<L> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<L> Eq for Rank<L> {}

impl<L> Hash for Rank<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rank {}", self.0)
    }
}

impl fmt::Debug for Rank<Label<'_>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(rank, (topology, hierarchy)) = self;
        let vertex = hierarchy.ranks.iter().position(|other| other == rank);
        f.write_str(vertex.map_or("", |vertex| topology.ids.text(topology.node_of(vertex as u32))))
    }
}

impl<'h, L: Copy> Upward<'h, L> {
    /// For searches that climb to the very top.
    pub(super) fn new(hierarchy: &'h Contracted, label: L) -> Self {
        let (ranks, first_arc, arcs) =
            (hierarchy.ranks.items(), hierarchy.first_arc.items(), hierarchy.arcs.items());
        Self { label, ranks, first_arc, arcs, crossing: Crossing::default() }
    }

    /// For one query, which crosses the top level in a step. Only `successors` and
    /// `predecessors` know that step, and Dijkstra asks nothing else.
    pub(super) fn crossing(hierarchy: &'h Contracted, label: L) -> Self {
        Self { crossing: Crossing::new(hierarchy), ..Self::new(hierarchy, label) }
    }

    #[inline(always)]
    fn rank(&self, rank: u32) -> Rank<L> {
        Rank(rank, self.label)
    }

    /// Gates as the starts of a search.
    pub(super) fn starts(&self, gates: &[Gate]) -> impl Iterator<Item = (Rank<L>, f64)> {
        gates.iter().map(|gate| (self.rank(self.ranks[gate.vertex as usize]), gate.cost))
    }

    /// Lists the arcs `onward`, unless one of the arcs `against` shows that the search came here by
    /// a more expensive route than there is. Then no cheapest route goes on from here: it is stalled.
    /// From where it enters the top level, the only step is across.
    #[inline(always)]
    fn climb(&self, node: &Node<'_, Self>, is_backward: bool, out: &mut impl Successors<Self>) {
        let (rank, cost) = (node.state.0, node.cost);
        let [up, down] = runs(self.first_arc, rank);
        let [onward, against] = if is_backward { [down, up] } else { [up, down] };
        if self.crossing.covers(rank) {
            // Crossing twice is never cheaper than crossing once.
            if node.last_action() != Some(&ArcId::ACROSS)
                && let Some((exit, cost)) = self.crossing.enter(rank, cost, is_backward)
            {
                out.emit(ArcId::ACROSS, &self.rank(exit), cost);
            }
            return;
        }
        let is_cheaper = |arc: &Arc| {
            // Chosen as bits, since a choice between floats would compile to a branch.
            let known = out.known_cost(&self.rank(arc.node)).map(f64::to_bits);
            f64::from_bits(known.unwrap_or(f64::INFINITY.to_bits())) + arc.cost < cost
        };
        // Without an early exit, which the processor could not predict.
        if self.arcs[against].iter().fold(false, |stalled, arc| stalled | is_cheaper(arc)) {
            return;
        }
        for (index, arc) in onward.clone().zip(&self.arcs[onward]) {
            prefetch_arcs(self.first_arc.in_memory(), self.arcs.in_memory(), 3 * arc.node as usize);
            out.emit(ArcId::new(index), &self.rank(arc.node), arc.cost);
        }
    }
}

impl<L: Copy> Problem for Upward<'_, L> {
    type State = Rank<L>;
    type Action = ArcId;
    type Cost = f64;

    #[inline(always)]
    fn is_goal(&self, _: &Rank<L>) -> bool {
        false
    }

    fn next_actions(&self, rank: &Rank<L>) -> impl Iterator<Item = ArcId> {
        let [up, _] = runs(self.first_arc, rank.0);
        up.map(ArcId::new)
    }

    fn apply_action(&self, _: &Rank<L>, step: &ArcId) -> Rank<L> {
        self.rank(self.arcs[step.index()].node)
    }

    fn step_cost(&self, _: &Rank<L>, step: &ArcId) -> f64 {
        self.arcs[step.index()].cost
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.climb(node, false, out);
    }
}

impl<L: Copy> Indexed for Upward<'_, L> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.first_arc.len() / 3
    }

    #[inline(always)]
    fn index_of(&self, rank: &Rank<L>) -> usize {
        rank.0 as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Rank<L> {
        self.rank(index as u32)
    }
}

impl<L: Copy> Reversible for Upward<'_, L> {
    /// Each query gives its own goals, with their costs.
    fn goal_states(&self) -> impl Iterator<Item = Rank<L>> {
        std::iter::empty()
    }

    fn previous_actions(&self, rank: &Rank<L>) -> impl Iterator<Item = ArcId> {
        let [_, down] = runs(self.first_arc, rank.0);
        down.map(ArcId::new)
    }

    fn previous_state(&self, _: &Rank<L>, step: &ArcId) -> Rank<L> {
        self.rank(self.arcs[step.index()].node)
    }

    #[inline(always)]
    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.climb(node, true, out);
    }

    #[inline(always)]
    fn is_hierarchy(&self) -> bool {
        true
    }
}
