use core::hash::Hash;

use crate::frontier::Rising;
use crate::store::{Hashed, Records};
use crate::{Cost, Dijkstra, Error, Limit, Limits, Path, Problem, Search, StateId, Status};

/// The least cost from a start to every state, and a path that has it.
#[derive(Clone, Debug)]
pub struct Tree<S, A, C: Cost> {
    store: Hashed<S, A, C>,
    stopped_by: Option<Limit>,
}

/// The [`Tree`] of a problem.
pub type TreeOf<P> = Tree<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Tree<S, A, C> {
    /// Runs Dijkstra from `starts` until it has seen every state, goal or not, or reaches a limit.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn grow<P: Problem<State = S, Action = A, Cost = C>>(
        problem: &P,
        starts: impl IntoIterator<Item = S>,
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let mut search =
            Search::from_parts(Dijkstra, Hashed::default(), Rising::default()).ignoring_goals();
        search.start(problem, starts)?;
        let stopped_by = match search.advance(problem, limits)? {
            Status::Stopped(limit) => Some(limit),
            _ => None,
        };
        Ok(Self { store: search.into_store(), stopped_by })
    }

    /// Whether it holds every state that can be reached.
    pub fn is_complete(&self) -> bool {
        self.stopped_by.is_none()
    }

    /// The limit that was reached, if any. The tree then holds the nearest states.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// Every state with its least cost, in the order of discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let records = self.store.reached().map(|id| self.store.record(id));
        let all = self.store.states().iter().zip(records);
        all.filter(|(_, record)| record.is_closed()).map(|(state, record)| (state, record.cost()))
    }

    /// The least cost to `state`, if the tree holds it.
    pub fn cost_to(&self, state: &S) -> Option<C> {
        Some(self.store.record(self.id_of(state)?).cost())
    }

    /// The state before `state` on a cheapest path; `None` at a start.
    pub fn parent_of(&self, state: &S) -> Option<&S> {
        let (parent, _) = self.store.record(self.id_of(state)?).last_step()?;
        self.store.states().get(parent.index())
    }

    /// A cheapest path to `state`, if the tree holds it.
    pub fn path_to(&self, state: &S) -> Option<Path<S, A, C>> {
        let mut record = self.store.record(self.id_of(state)?);
        let mut path = Path { cost: record.cost(), ..Path::default() };
        path.states.push(state.clone());
        while let Some((parent, action)) = record.last_step() {
            path.actions.push(action.clone());
            path.states.push(self.store.states()[parent.index()].clone());
            record = self.store.record(parent);
        }
        path.states.reverse();
        path.actions.reverse();
        Some(path)
    }

    fn id_of(&self, state: &S) -> Option<StateId> {
        self.store.id_of(state).filter(|&id| self.store.record(id).is_closed())
    }
}
