//! The hierarchy as a search problem.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use oneloop::{Indexed, Node, Problem, Reversible, Successors};

use super::Hierarchy;
use crate::Graph;
use crate::graph::{Arc, prefetch_arcs};
use crate::stop::Gate;

/// Forwards, the arcs that lead up; backwards, those that lead down.
pub(crate) struct Upward<'h> {
    graph: &'h Graph,
    ranks: &'h [u32],
    first_arc: &'h [u32],
    arcs: &'h [Arc],
}

/// A node, known by its rank. It prints as its id, for a trace.
#[derive(Clone, Copy)]
pub(crate) struct Rank<'h>(pub(super) u32, &'h Graph);

impl PartialEq for Rank<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Rank<'_> {}

impl Hash for Rank<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl fmt::Debug for Rank<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(rank, graph) = self;
        let node = graph.hierarchy.as_ref().and_then(|h| h.ranks.iter().position(|r| r == rank));
        f.write_str(node.map_or("", |node| graph.ids.text(node as u32)))
    }
}

/// An arc's place in the hierarchy.
pub(super) type Step = crate::trip::ArcId;

impl<'h> Upward<'h> {
    pub(super) fn new(graph: &'h Graph, hierarchy: &'h Hierarchy) -> Self {
        let Hierarchy { ranks, first_arc, arcs, .. } = hierarchy;
        Self { graph, ranks, first_arc, arcs }
    }

    #[inline(always)]
    fn rank(&self, rank: u32) -> Rank<'h> {
        Rank(rank, self.graph)
    }

    /// Gates as the starts of a search.
    pub(super) fn starts(&self, gates: &[Gate]) -> impl Iterator<Item = (Rank<'h>, f64)> {
        gates.iter().map(|gate| (self.rank(self.ranks[gate.node as usize]), gate.cost))
    }

    /// The arcs that lead up from `rank`, and those that lead down to it.
    #[inline(always)]
    fn runs(&self, rank: u32) -> [Range<usize>; 2] {
        let starts = &self.first_arc[3 * rank as usize..][..4];
        [starts[0] as usize..starts[2] as usize, starts[1] as usize..starts[3] as usize]
    }

    /// Lists the arcs `onward`, unless one of the arcs `against` shows that the search came here by
    /// a dearer route than there is. Then no cheapest route goes on from here: it is stalled.
    #[inline(always)]
    fn climb(
        &self,
        cost: f64,
        [onward, against]: [Range<usize>; 2],
        out: &mut impl Successors<Self>,
    ) {
        let is_cheaper = |arc: &Arc| {
            out.known_cost(&self.rank(arc.node)).unwrap_or(f64::INFINITY) + arc.cost < cost
        };
        // Without an early exit, which the processor could not predict.
        if self.arcs[against].iter().fold(false, |stalled, arc| stalled | is_cheaper(arc)) {
            return;
        }
        for (index, arc) in onward.clone().zip(&self.arcs[onward]) {
            prefetch_arcs(self.first_arc, self.arcs, 3 * arc.node as usize);
            out.emit(Step::new(index), &self.rank(arc.node), arc.cost);
        }
    }
}

impl<'h> Problem for Upward<'h> {
    type State = Rank<'h>;
    type Action = Step;
    type Cost = f64;

    #[inline(always)]
    fn is_goal(&self, _: &Rank<'h>) -> bool {
        false
    }

    fn next_actions(&self, rank: &Rank<'h>) -> impl Iterator<Item = Step> {
        let [up, _] = self.runs(rank.0);
        up.map(Step::new)
    }

    fn apply_action(&self, _: &Rank<'h>, step: &Step) -> Rank<'h> {
        self.rank(self.arcs[step.index()].node)
    }

    fn step_cost(&self, _: &Rank<'h>, step: &Step) -> f64 {
        self.arcs[step.index()].cost
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.climb(node.cost, self.runs(node.state.0), out);
    }
}

impl<'h> Indexed for Upward<'h> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.first_arc.len() / 3
    }

    #[inline(always)]
    fn index_of(&self, rank: &Rank<'h>) -> usize {
        rank.0 as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Rank<'h> {
        self.rank(index as u32)
    }
}

impl<'h> Reversible for Upward<'h> {
    /// Each query gives its own goals, with their costs.
    fn goal_states(&self) -> impl Iterator<Item = Rank<'h>> {
        std::iter::empty()
    }

    fn previous_actions(&self, rank: &Rank<'h>) -> impl Iterator<Item = Step> {
        let [_, down] = self.runs(rank.0);
        down.map(Step::new)
    }

    fn previous_state(&self, _: &Rank<'h>, step: &Step) -> Rank<'h> {
        self.rank(self.arcs[step.index()].node)
    }

    #[inline(always)]
    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let [up, down] = self.runs(node.state.0);
        self.climb(node.cost, [down, up], out);
    }

    #[inline(always)]
    fn is_hierarchy(&self) -> bool {
        true
    }
}
