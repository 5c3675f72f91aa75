//! The loop.

use super::Search;
use super::reach::Reach;
use crate::frontier::Frontier;
use crate::store::{Records, Store};
use crate::{Error, Heuristic, Node, Observer, Parent, Problem, StateId, Strategy};

/// What one turn of the loop did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// This state's successors went into the frontier.
    Expanded(StateId),
    /// This state came out, and the heuristic found it to be a dead end.
    DeadEnd(StateId),
    /// This state is the answer.
    Goal(StateId),
    /// The frontier is empty.
    Exhausted,
}

impl<S, T: Records, F, H, O> Search<S, T, F, H, O> {
    /// One turn of the loop. Once the search has ended, every further step repeats how.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    #[inline(always)]
    pub fn step<P>(&mut self, problem: &P) -> Result<Step, Error>
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if let Some(end) = self.query.end {
            core::hint::cold_path();
            return end;
        }
        let id = loop {
            let Some(id) = self.frontier.remove_choice() else {
                return Ok(self.finish::<P>(self.query.best_goal));
            };
            // A state that was reached twice may be in the frontier twice.
            if !self.store.record(id).is_closed() {
                break id;
            }
        };
        self.store.record_mut(id).close();
        let state = self.store.state(problem, id);
        if problem.is_goal(&state) && self.ends_at_goal::<P>(id) {
            return Ok(self.finish::<P>(Some(id)));
        }
        self.expand(problem, id, &state)
    }

    #[inline(always)]
    pub(super) fn expand<P>(
        &mut self,
        problem: &P,
        id: StateId,
        state: &P::State,
    ) -> Result<Step, Error>
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let record = self.store.record(id);
        let before =
            record.last_step().map(|(id, a)| (id, self.store.state(problem, id), a.clone()));
        let parent = before.as_ref().map(|(id, state, action)| Parent { id: *id, state, action });
        let node = Node { id, state, cost: record.cost(), parent };
        if !self.heuristic.enter(problem, &node) {
            return Ok(Step::DeadEnd(id));
        }
        self.query.statistics.expanded += 1;
        self.observer.expand(&node);
        if !S::USES_ESTIMATE {
            self.query.closest = Some(id);
        }
        problem.successors(&node, &mut Reach { search: self, problem, from: Some(&node) });
        if let Some(failure) = self.query.end {
            core::hint::cold_path();
            return failure;
        }
        Ok(Step::Expanded(id))
    }
}
