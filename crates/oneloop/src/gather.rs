use alloc::vec::Vec;

use crate::cost::{check_step, compare, extend};
use crate::{Cost, Error, Node, Path, PathOf, Problem, StateId, Successors};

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

/// Hands each successor to a closure.
struct Each<F>(F);

impl<P: Problem, F: FnMut(P::Action, &P::State, P::Cost)> Successors<P> for Each<F> {
    #[inline(always)]
    fn emit(&mut self, action: P::Action, state: &P::State, step_cost: P::Cost) {
        (self.0)(action, state, step_cost);
    }

    #[inline(always)]
    fn known_cost(&self, _: &P::State) -> Option<P::Cost> {
        None
    }
}

/// Visits the steps from `state` as at a start, so that none is pruned by the way in.
#[inline(always)]
pub(crate) fn each_step<P: Problem>(
    problem: &P,
    state: &P::State,
    cost: P::Cost,
    visit: impl FnMut(P::Action, &P::State, P::Cost),
) {
    problem.successors(&Node { id: StateId(0), state, cost, parent: None }, &mut Each(visit));
}

pub(crate) fn steps_from<P: Problem>(problem: &P, state: &P::State) -> Vec<Listed<P>> {
    let mut steps = Vec::new();
    let node = Node { id: StateId(0), state, cost: P::Cost::ZERO, parent: None };
    problem.successors(&node, &mut Gather(&mut steps));
    steps
}

/// The path through `states`, by the cheapest step from each to the next.
pub(crate) fn path_through<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Result<PathOf<P>, Error> {
    let (mut actions, mut cost) = (Vec::new(), P::Cost::ZERO);
    for ends in states.windows(2) {
        let steps = steps_from(problem, &ends[0]).into_iter().filter(|step| step.1 == ends[1]);
        let (action, _, step) =
            steps.min_by(|a, b| compare(a.2, b.2)).ok_or(Error::NotReversible)?;
        check_step(step)?;
        cost = extend(cost, step)?;
        actions.push(action);
    }
    Ok(Path { states, actions, cost })
}
