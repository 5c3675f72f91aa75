//! The hierarchy as a search problem.

use std::fmt;
use std::hash::{Hash, Hasher};

use oneloop::{Indexed, Node, Problem, Reversible, Successors};

use super::top_table::Crossing;
use super::{Hierarchy, runs};
use crate::Graph;
use crate::graph::{Arc, prefetch_arcs};
use crate::stop::Gate;

/// Forwards, the arcs that lead up; backwards, those that lead down.
pub(crate) struct Upward<'h> {
    graph: &'h Graph,
    ranks: &'h [u32],
    first_arc: &'h [u32],
    arcs: &'h [Arc],
    pub(super) crossing: Crossing<'h>,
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
    /// For searches that climb to the very top.
    pub(super) fn new(graph: &'h Graph, hierarchy: &'h Hierarchy) -> Self {
        let Hierarchy { ranks, first_arc, arcs, .. } = hierarchy;
        Self { graph, ranks, first_arc, arcs, crossing: Crossing::default() }
    }

    /// For one search from both ends, which crosses the top level in a step. Only `successors` and
    /// `predecessors` know that step, and Dijkstra asks nothing else.
    pub(super) fn crossing(graph: &'h Graph, hierarchy: &'h Hierarchy) -> Self {
        Self { crossing: Crossing::new(hierarchy), ..Self::new(graph, hierarchy) }
    }

    #[inline(always)]
    fn rank(&self, rank: u32) -> Rank<'h> {
        Rank(rank, self.graph)
    }

    /// Gates as the starts of a search.
    pub(super) fn starts(&self, gates: &[Gate]) -> impl Iterator<Item = (Rank<'h>, f64)> {
        gates.iter().map(|gate| (self.rank(self.ranks[gate.node as usize]), gate.cost))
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
            if node.last_action() != Some(&Step::ACROSS)
                && let Some((exit, cost)) = self.crossing.enter(rank, cost, is_backward)
            {
                out.emit(Step::ACROSS, &self.rank(exit), cost);
            }
            return;
        }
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
        let [up, _] = runs(self.first_arc, rank.0);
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
        self.climb(node, false, out);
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
        let [_, down] = runs(self.first_arc, rank.0);
        down.map(Step::new)
    }

    fn previous_state(&self, _: &Rank<'h>, step: &Step) -> Rank<'h> {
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
