use alloc::collections::VecDeque;

use super::{Candidate, Guarantee, Revisit, Strategy};
use crate::frontier::Frontier;
use crate::{Problem, StateId};

/// Breadth-first with the early goal test: a goal jumps the queue, since no way with fewer steps can
/// turn up. That spares the last layer its expansion.
#[derive(Clone, Copy, Debug, Default)]
pub struct EarlyBreadthFirst;

/// A queue in which priority zero goes to the front.
#[derive(Clone, Debug, Default)]
pub struct GoalFirst(VecDeque<StateId>);

impl<P: Problem> Strategy<P> for EarlyBreadthFirst {
    type Priority = u32;
    type Frontier = GoalFirst;
    const USES_ESTIMATE: bool = false;
    const USES_STEPS: bool = true;
    const REVISIT: Revisit = Revisit::KeepShortest;
    const GUARANTEE: Guarantee = Guarantee::FewestSteps;

    #[inline(always)]
    fn priority(&self, problem: &P, state: &P::State, node: &Candidate<P::Cost>) -> u32 {
        if problem.is_goal(state) { 0 } else { node.steps + 1 }
    }

    fn frontier(&self) -> GoalFirst {
        GoalFirst::default()
    }
}

impl<C> Frontier<u32, C> for GoalFirst {
    const ORDERED: bool = false;
    const OLDEST_FIRST: bool = true;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: u32, _: &Candidate<C>) {
        if priority == 0 { self.0.push_front(id) } else { self.0.push_back(id) }
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        self.0.pop_front()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn memory(&self) -> usize {
        self.0.len() * size_of::<StateId>()
    }
}
