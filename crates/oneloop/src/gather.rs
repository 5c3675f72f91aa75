use alloc::vec::Vec;

use crate::{Problem, Successors};

/// A step as a problem lists it: its action, the state that it leads to, and its cost.
pub(crate) type Listed<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// Gathers successors, for work outside the loop.
pub(crate) struct Gather<'a, P: Problem>(pub(crate) &'a mut Vec<Listed<P>>);

impl<P: Problem> Successors<P> for Gather<'_, P> {
    #[inline]
    fn emit(&mut self, action: P::Action, state: &P::State, step_cost: P::Cost) {
        self.0.push((action, state.clone(), step_cost));
    }

    #[inline]
    fn emit_owned(&mut self, action: P::Action, state: P::State, step_cost: P::Cost) {
        self.0.push((action, state, step_cost));
    }

    #[inline]
    fn known_cost(&self, _: &P::State) -> Option<P::Cost> {
        None
    }
}
