//! Searching each class of symmetric states once.

use core::ops::Deref;

use crate::cost::{compare, exceeds, extend};
use crate::gather::{each_step, steps_from};
use crate::{
    Dominance, Error, Indexed, Node, OutcomeOf, Path, PathOf, Problem, Status, Successors,
};

/// States with mirror images, or with parts that can be swapped. This allows [`Folded`].
#[diagnostic::on_unimplemented(
    message = "folding needs `{Self}` to give each state a canonical form",
    note = "add `impl oneloop::Symmetric for {Self}` with `canonical`"
)]
pub trait Symmetric: Problem {
    /// The state that stands for `state` and its images, such as the least of them.
    ///
    /// A state and its form must be goals alike, and have steps of the same costs to the same forms.
    fn canonical(&self, state: &Self::State) -> Self::State;

    /// Gives `emit` each step from the form at `node`, with the form that it leads to.
    ///
    /// Override it to update a form from its parent's, or to prune by the last action. That action led to this
    /// form or to one of its images, so the default prunes nothing by it. A node may come without its parent, and a
    /// domain's parallel A\* uses the default.
    #[inline(always)]
    fn successor_forms(
        &self,
        node: &Node<'_, Self>,
        mut emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) where
        Self: Sized,
    {
        each_step(self, node.state, node.cost, |action, next, cost| {
            emit(action, self.canonical(next), cost);
        });
    }
}

/// A [`Symmetric`] problem whose states are the canonical forms, as in `Folded(&problem)`.
///
/// A path among forms is not a path, so search it through [`solve`](Self::solve).
#[derive(Clone, Copy, Debug)]
pub struct Folded<R>(pub R);

impl<P: Symmetric, R: Deref<Target = P>> Folded<R> {
    /// Runs `search` from the form of `start`, and gives its answer in real moves from `start`.
    ///
    /// # Errors
    /// Those of `search`, and [`Error::NotSymmetric`] if the real moves do not lead to a goal.
    pub fn solve(
        &self,
        start: &P::State,
        search: impl FnOnce(&Self, P::State) -> Result<OutcomeOf<P>, Error>,
    ) -> Result<OutcomeOf<P>, Error> {
        let outcome = search(self, self.0.canonical(start))?;
        let is_solved = outcome.status() == Status::Solved;
        outcome.try_map_path(|forms| {
            let path = self.unfold(start, &forms)?;
            let misses = is_solved && !path.states.last().is_some_and(|end| self.0.is_goal(end));
            if misses { Err(Error::NotSymmetric) } else { Ok(path) }
        })
    }

    /// Replays a path among `forms` from the real `start`, by the move that has each next form.
    ///
    /// # Errors
    /// [`Error::NotSymmetric`] if there is no such move, or only a costlier one.
    pub fn unfold(&self, start: &P::State, forms: &PathOf<P>) -> Result<PathOf<P>, Error> {
        let problem = &*self.0;
        let (mut path, mut here): (PathOf<P>, _) = (Path::default(), start.clone());
        for (ends, taken) in forms.states.windows(2).zip(&forms.actions) {
            // Of several moves to one form, the one that costs what the search paid comes first.
            let paid = problem.step_cost(&ends[0], taken);
            let differs = |action: &P::Action| problem.step_cost(&here, action) != paid;
            let (action, next, cost) = steps_from(problem, &here)
                .into_iter()
                .filter(|(_, next, _)| problem.canonical(next) == ends[1])
                .min_by(|a, b| differs(&a.0).cmp(&differs(&b.0)).then(compare(a.2, b.2)))
                .ok_or(Error::NotSymmetric)?;
            path.cost = extend(path.cost, cost)?;
            path.actions.push(action);
            path.states.push(core::mem::replace(&mut here, next));
        }
        path.states.push(here);
        if exceeds(path.cost, forms.cost) { Err(Error::NotSymmetric) } else { Ok(path) }
    }
}

impl<P: Symmetric, R: Deref<Target = P>> Problem for Folded<R> {
    crate::wrapper::same_as_inner!(P, self => self.0);

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn has_goal(&self) -> bool {
        self.0.has_goal()
    }

    fn apply_action(&self, state: &P::State, action: &P::Action) -> P::State {
        self.0.canonical(&self.0.apply_action(state, action))
    }

    #[inline]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.0.successor_forms(
            &node.cast(),
            #[inline(always)]
            |action, form, cost| out.emit_owned(action, form, cost),
        );
    }
}

impl<P: Symmetric + Indexed, R: Deref<Target = P>> Indexed for Folded<R> {
    crate::wrapper::numbered_as_inner!();
}

impl<P: Symmetric + Dominance, R: Deref<Target = P>> Dominance for Folded<R> {
    type Key = P::Key;

    #[inline]
    fn key(&self, state: &P::State) -> P::Key {
        self.0.key(state)
    }

    #[inline]
    fn dominates(&self, state: &P::State, other: &P::State) -> bool {
        self.0.dominates(state, other)
    }
}
