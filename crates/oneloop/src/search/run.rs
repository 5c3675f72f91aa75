//! Stepping until the search ends or a limit is reached.

use super::{Search, Searches, Step};
use crate::frontier::Frontier;
use crate::store::{Records, Store};
use crate::strategy::Guarantee;
use crate::{
    Error, Heuristic, Limit, Limits, Outcome, OutcomeOf, Problem, Statistics, Status, Strategy,
};

impl<S, T: Records, F, H, O> Search<S, T, F, H, O> {
    /// One turn of the loop. Once the search has ended, every further step repeats how.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    #[inline(always)]
    pub fn step<P: Problem>(&mut self, problem: &P) -> Result<Step, Error>
    where
        Self: Searches<P>,
    {
        if let Some(end) = self.query.end {
            core::hint::cold_path();
            return end;
        }
        self.on(problem).step()
    }

    /// [Starts](Self::start) and [runs](Self::run) in one call. A store that would pass the limit on
    /// memory from the start, as a dense one can, is not allocated.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn solve<P: Problem>(
        &mut self,
        problem: &P,
        start: P::State,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        Self: Searches<P>,
    {
        if !problem.has_goal() {
            return Err(Error::NoGoal);
        }
        if !limits.allows(<Self as Searches<P>>::Store::least_memory(problem)) {
            return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
        }
        self.start(problem, [start])?;
        self.run(problem, limits)
    }

    /// [Advances](Self::advance), and builds the outcome with its path.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run<P: Problem>(
        &mut self,
        problem: &P,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        Self: Searches<P>,
    {
        let status = self.advance(problem, limits)?;
        Ok(self.outcome(problem, status))
    }

    /// The outcome with its path, for the `status` that [`advance`](Self::advance) gave last.
    pub fn outcome<P: Problem>(&self, problem: &P, status: Status) -> OutcomeOf<P>
    where
        Self: Searches<P>,
    {
        let end = self.goal().or(self.closest().filter(|_| matches!(status, Status::Stopped(_))));
        let path = end.map(|id| self.parts().path(problem, id));
        Outcome::new(status, path, self.proves_least_cost(problem), self.query.statistics)
    }

    /// Steps until the search ends or one of `limits` is reached. Call it again to resume.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn advance<P: Problem>(&mut self, problem: &P, limits: &Limits<'_>) -> Result<Status, Error>
    where
        Self: Searches<P>,
    {
        let began = self.query.statistics.expanded;
        loop {
            if let Some(end) = self.query.end {
                return Ok(self.on(problem).status_at(end?));
            }
            let expanded = self.query.statistics.expanded;
            limits.report(expanded);
            let stride = match limits.stride(expanded - began, self.memory::<P>()) {
                Ok(stride) => stride,
                Err(limit) => return Ok(Status::Stopped(limit)),
            };
            // The signal is read at every step, since one costly heuristic can make a step slow.
            for _ in 0..stride {
                let goes_on = matches!(self.on(problem).step(), Ok(Step::Expanded(_)));
                if !goes_on || limits.raised().is_some() {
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
    pub fn continue_past_goal<P: Problem>(&mut self, problem: &P) -> Result<(), Error>
    where
        Self: Searches<P>,
    {
        if let Some(id) = self.goal().filter(|_| !<Self as Searches<P>>::Strategy::BEST_GOAL_WINS) {
            (self.query.end, self.query.passed_a_goal) = (None, true);
            let state = self.parts().store.state(problem, id);
            self.on(problem).expand(id, &state)?;
        }
        Ok(())
    }

    /// About how many bytes the query takes.
    pub fn memory<P: Problem>(&self) -> usize
    where
        Self: Searches<P>,
    {
        let Search { store, frontier, heuristic, steps, .. } = self.parts();
        store.memory() + frontier.memory() + heuristic.memory() + steps.memory()
    }

    /// Whether a goal that this search finds is proved to be the cheapest.
    pub fn proves_least_cost<P: Problem>(&self, problem: &P) -> bool
    where
        Self: Searches<P>,
    {
        proves_least_cost::<P, Self>(self, problem)
    }
}

fn proves_least_cost<P: Problem, Z: Searches<P>>(search: &Z, problem: &P) -> bool {
    let Search { query, heuristic, strategy, .. } = search.parts();
    let is_ordered = Z::Frontier::ORDERED;
    let by_strategy = match strategy.guarantee() {
        Guarantee::AnyPath => false,
        Guarantee::FewestSteps => {
            (is_ordered || Z::Frontier::OLDEST_FIRST)
                && problem.steps_cost_the_same()
                && !query.starts_cost_something
        }
        Guarantee::LeastCost => is_ordered,
        Guarantee::LeastCostIfAdmissible => is_ordered && heuristic.is_admissible(problem),
    };
    // Where steps may be negative, a route cut off at the bound might have come back below it.
    let lost_to_the_bound = Z::Strategy::BEST_GOAL_WINS && query.passed_the_bound;
    by_strategy && !lost_to_the_bound && !query.passed_a_goal
}
