//! Reading costs and paths, during a search or after it.

use alloc::vec::Vec;

use super::pricing::price;
use super::{Search, Step};
use crate::store::{Records, Store};
use crate::{Cost, Path, PathOf, Problem, StateId, Statistics};

impl<S, T: Records, F, H, O> Search<S, T, F, H, O> {
    /// What the query has done so far.
    pub fn statistics(&self) -> Statistics {
        self.query.statistics
    }

    /// The frontier. Under A\*, its [least](crate::frontier::Frontier::least) priority is a lower bound.
    pub fn frontier(&self) -> &F {
        &self.frontier
    }

    /// The goal that the search has ended at.
    pub fn goal(&self) -> Option<StateId> {
        match self.query.end {
            Some(Ok(Step::Goal(id))) => Some(id),
            _ => None,
        }
    }

    /// The end of the best partial path: see [`Outcome::partial`](crate::Outcome::partial).
    pub fn closest(&self) -> Option<StateId> {
        self.query.closest
    }

    /// Every state reached. The dense store looks through all of its array for them.
    pub fn reached(&self) -> impl Iterator<Item = StateId> {
        self.store.reached()
    }

    /// The number of `state`, if it was reached.
    #[inline]
    pub fn id_of<P: Problem>(&self, problem: &P, state: &P::State) -> Option<StateId>
    where
        T: Store<P>,
    {
        self.store.find(problem, state)
    }

    /// The state with this number.
    ///
    /// # Panics
    /// Here and in every method that takes an id, if the id is from another query.
    #[inline]
    pub fn state<P: Problem>(&self, problem: &P, id: StateId) -> P::State
    where
        T: Store<P>,
    {
        self.store.state(problem, id)
    }

    /// Whether the state has come out of the frontier. Under Dijkstra its cost is then final.
    #[inline]
    pub fn is_settled(&self, id: StateId) -> bool {
        self.store.record(id).is_closed()
    }

    /// The state before and the action taken there; `None` at a start.
    #[inline]
    pub fn last_step(&self, id: StateId) -> Option<(StateId, &T::Action)> {
        self.store.record(id).last_step()
    }

    /// The cost of the known route to the state with this number.
    #[inline]
    pub fn cost<P: Problem>(&self, problem: &P, id: StateId) -> P::Cost
    where
        T: Store<P>,
    {
        if self.query.statistics.reopened == 0 {
            self.store.record(id).cost()
        } else {
            self.path(problem, id).cost
        }
    }

    /// The cost of the known route to `state`, if it was reached.
    #[inline]
    pub fn cost_to<P: Problem>(&self, problem: &P, state: &P::State) -> Option<P::Cost>
    where
        T: Store<P>,
    {
        Some(self.cost(problem, self.id_of(problem, state)?))
    }

    /// The known route to `state`, if it was reached.
    pub fn path_to<P: Problem>(&self, problem: &P, state: &P::State) -> Option<PathOf<P>>
    where
        T: Store<P>,
    {
        Some(self.path(problem, self.id_of(problem, state)?))
    }

    /// The known route to the state with this number.
    pub fn path<P: Problem>(&self, problem: &P, id: StateId) -> PathOf<P>
    where
        T: Store<P>,
    {
        let steps =
            core::iter::successors(self.last_step(id), |(id, _)| self.last_step(*id)).count();
        let (states, actions) = (Vec::with_capacity(steps + 1), Vec::with_capacity(steps));
        let mut path = Path { states, actions, cost: Cost::ZERO };
        self.write_path(problem, id, &mut path);
        path
    }

    /// As [`path`](Self::path), into buffers that are used again.
    pub fn write_path<P: Problem>(&self, problem: &P, end: StateId, path: &mut PathOf<P>)
    where
        T: Store<P>,
    {
        path.states.clear();
        path.actions.clear();
        let mut id = end;
        path.states.push(self.store.state(problem, id));
        while let Some((parent, action)) = self.last_step(id) {
            path.actions.push(action.clone());
            path.states.push(self.store.state(problem, parent));
            id = parent;
        }
        path.states.reverse();
        path.actions.reverse();
        path.cost = self.store.record(end).cost();
        // A reopened state may have become cheaper without its descendants having heard yet.
        if self.query.statistics.reopened > 0 {
            path.cost = price(problem, path, &self.ids_to(end), self.store.record(id).cost());
        }
    }
}
