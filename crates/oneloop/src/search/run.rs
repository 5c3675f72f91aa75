//! Stepping until the search ends or a limit is reached.

use super::{Search, Step};
use crate::frontier::Frontier;
use crate::store::{Records, Store};
use crate::strategy::Guarantee;
use crate::{
    Error, Heuristic, Limits, Observer, Outcome, OutcomeOf, Problem, StateId, Status, Strategy,
};

impl<S, T: Records, F, H, O> Search<S, T, F, H, O> {
    /// [Advances](Self::advance), and builds the outcome with its path.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run<P>(&mut self, problem: &P, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error>
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let status = self.advance(problem, limits)?;
        let end = self.goal().or(self.closest().filter(|_| matches!(status, Status::Stopped(_))));
        let path = end.map(|id| self.path(problem, id));
        Ok(Outcome::new(status, path, self.proves_least_cost(problem), self.query.statistics))
    }

    /// Steps until the search ends or one of `limits` is reached. Call it again to resume.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn advance<P>(&mut self, problem: &P, limits: &Limits<'_>) -> Result<Status, Error>
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let began = self.query.statistics.expanded;
        loop {
            if let Some(end) = self.query.end {
                return Ok(self.status_at::<P>(end?));
            }
            let expanded = self.query.statistics.expanded;
            limits.report(expanded);
            let stride = match limits.stride(expanded - began, self.memory::<P>()) {
                Ok(stride) => stride,
                Err(limit) => return Ok(Status::Stopped(limit)),
            };
            // The signal is read at every step, since one costly heuristic can make a step slow.
            for _ in 0..stride {
                if !matches!(self.step(problem), Ok(Step::Expanded(_))) || limits.raised().is_some()
                {
                    break;
                }
            }
        }
    }

    /// After a goal, expands it and lets the search go on to the next. Later goals are not called
    /// optimal. It does nothing unless the search stands at a goal that ended it early.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn continue_past_goal<P>(&mut self, problem: &P) -> Result<(), Error>
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if let Some(id) = self.goal().filter(|_| !S::BEST_GOAL_WINS) {
            (self.query.end, self.query.passed_a_goal) = (None, true);
            self.expand(problem, id, &self.store.state(problem, id))?;
        }
        Ok(())
    }

    /// About how many bytes the query takes.
    pub fn memory<P>(&self) -> usize
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        self.store.memory() + self.frontier.memory() + self.heuristic.memory() + self.steps.memory()
    }

    /// Whether a goal that this search finds is proved to be the cheapest.
    pub fn proves_least_cost<P>(&self, problem: &P) -> bool
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let by_strategy = match S::GUARANTEE {
            Guarantee::AnyPath => false,
            Guarantee::FewestSteps => {
                (F::ORDERED || F::OLDEST_FIRST)
                    && problem.steps_cost_the_same()
                    && !self.query.starts_cost_something
            }
            Guarantee::LeastCost => F::ORDERED,
            Guarantee::LeastCostIfAdmissible => F::ORDERED && self.heuristic.is_admissible(problem),
        };
        // Where steps may be negative, a route cut off at the bound might have come back below it.
        let lost_to_the_bound = S::BEST_GOAL_WINS && self.query.passed_the_bound;
        by_strategy && !lost_to_the_bound && !self.query.passed_a_goal
    }

    /// Whether the search ends at this goal. One that goes on remembers the cheapest.
    pub(super) fn ends_at_goal<P: Problem>(&mut self, id: StateId) -> bool
    where
        S: Strategy<P>,
    {
        let cost = |id| self.store.record(id).cost();
        if self.settings.ignore_goals {
            return false;
        }
        if S::BEST_GOAL_WINS && self.query.best_goal.is_none_or(|best| cost(id) < cost(best)) {
            self.query.best_goal = Some(id);
        }
        !S::BEST_GOAL_WINS
    }

    #[inline(always)]
    pub(super) fn finish<P>(&mut self, goal: Option<StateId>) -> Step
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        core::hint::cold_path();
        let end = goal.map_or(Step::Exhausted, Step::Goal);
        self.query.end = Some(Ok(end));
        self.observer.finish(self.status_at::<P>(end));
        end
    }

    fn status_at<P>(&self, end: Step) -> Status
    where
        P: Problem,
        S: Strategy<P>,
        T: Store<P>,
        F: Frontier<S::Priority, P::Cost>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        // A search that ignores goals has proved nothing about them.
        let pruned = self.query.passed_the_bound
            || self.frontier.has_dropped()
            || self.settings.ignore_goals;
        match end {
            Step::Goal(_) => Status::Solved,
            _ if pruned => Status::Incomplete,
            _ => Status::Unsolvable,
        }
    }
}
