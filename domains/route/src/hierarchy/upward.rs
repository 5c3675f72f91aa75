//! The hierarchy as a search problem.

use std::ops::Range;

use oneloop::{Indexed, Node, Problem, Reversible, Successors};

use super::Hierarchy;
use crate::graph::Arc;

/// Forwards, the arcs that lead up; backwards, those that lead down. States are ranks.
pub(crate) struct Upward<'h> {
    first_arc: &'h [u32],
    arcs: &'h [Arc],
}

/// An arc's place in the hierarchy.
pub(super) type Step = crate::trip::ArcId;

impl<'h> Upward<'h> {
    pub(super) fn new(hierarchy: &'h Hierarchy) -> Self {
        Self { first_arc: &hierarchy.first_arc, arcs: &hierarchy.arcs }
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
        let is_cheaper =
            |arc: &Arc| out.known_cost(&{ arc.node }).unwrap_or(f64::INFINITY) + arc.cost < cost;
        if self.arcs[against].iter().any(is_cheaper) {
            return;
        }
        for (index, arc) in onward.clone().zip(&self.arcs[onward]) {
            out.emit(Step::new(index), &{ arc.node }, arc.cost);
        }
    }
}

impl Problem for Upward<'_> {
    type State = u32;
    type Action = Step;
    type Cost = f64;

    #[inline(always)]
    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn next_actions(&self, rank: &u32) -> impl Iterator<Item = Step> {
        let [up, _] = self.runs(*rank);
        up.map(Step::new)
    }

    fn apply_action(&self, _: &u32, step: &Step) -> u32 {
        self.arcs[step.index()].node
    }

    fn step_cost(&self, _: &u32, step: &Step) -> f64 {
        self.arcs[step.index()].cost
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.climb(node.cost, self.runs(*node.state), out);
    }
}

impl Indexed for Upward<'_> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.first_arc.len() / 3
    }

    #[inline(always)]
    fn index_of(&self, rank: &u32) -> usize {
        *rank as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

impl Reversible for Upward<'_> {
    /// Each query gives its own goals, with their costs.
    fn goal_states(&self) -> impl Iterator<Item = u32> {
        std::iter::empty()
    }

    fn previous_actions(&self, rank: &u32) -> impl Iterator<Item = Step> {
        let [_, down] = self.runs(*rank);
        down.map(Step::new)
    }

    fn previous_state(&self, _: &u32, step: &Step) -> u32 {
        self.arcs[step.index()].node
    }

    #[inline(always)]
    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let [up, down] = self.runs(*node.state);
        self.climb(node.cost, [down, up], out);
    }

    #[inline(always)]
    fn is_hierarchy(&self) -> bool {
        true
    }
}
