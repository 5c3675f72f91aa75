//! Searching from a command that has no entrance of its own.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::frontier::Buckets;
use oneloop::heuristic::FromProblem;
use oneloop::store::Store;
use oneloop::{
    Bidirectional, Heuristic, Ida, InPlace, Limit, Observer, Outcome, OutcomeOf, ParallelAStar,
    Problem, Ranked, Reversible, Statistics,
};

use crate::{Choice, Job, Result};

/// A search about to run. [`Job::setup`] makes it.
#[must_use]
pub struct Setup<'s, 'j, P, T, H = FromProblem, O = ()> {
    job: &'s mut Job<'j>,
    problem: &'s P,
    store: &'s mut T,
    choice: Choice,
    heuristic: H,
    observer: O,
}

impl<'s, 'j, P, T> Setup<'s, 'j, P, T> {
    pub(crate) fn new(job: &'s mut Job<'j>, problem: &'s P, store: &'s mut T) -> Self {
        Self { choice: job.choice(), job, problem, store, heuristic: FromProblem, observer: () }
    }
}

impl<'s, 'j, P, T, H, O> Setup<'s, 'j, P, T, H, O> {
    /// Runs this strategy instead of the job's: what `auto` or a name of the domain's stands for.
    pub fn strategy(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }

    /// Takes estimates from `heuristic` instead of the problem.
    pub fn heuristic<H2>(self, heuristic: H2) -> Setup<'s, 'j, P, T, H2, O> {
        let Self { job, problem, store, choice, observer, .. } = self;
        Setup { job, problem, store, choice, heuristic, observer }
    }

    /// Tells `observer` what the search does.
    pub fn observer<O2>(self, observer: O2) -> Setup<'s, 'j, P, T, H, O2> {
        let Self { job, problem, store, choice, heuristic, .. } = self;
        Setup { job, problem, store, choice, heuristic, observer }
    }
}

// The bounds are on the methods, where the compiler shows each trait's own message.
impl<P, T, H, O> Setup<'_, '_, P, T, H, O> {
    /// Searches from `start`.
    ///
    /// # Errors
    /// When the search or `--check` fails, or the strategy is one that only the domain can run.
    pub fn run(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let Self { job, problem, store, choice, heuristic, observer } = self;
        let observer = (observer, job.tracer().unwrap_or_default());
        job.drive(choice, |driver| driver.search_with(problem, start, store, heuristic, observer))
    }

    /// As [`run`](Self::run), where [`Choice::ANYTIME`] can run too. Under `--time-limit` that is what
    /// `auto` runs, so that the limit leaves the best solution so far.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_anytime(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        let is_hurried = self.choice == Choice::Auto && self.job.has_time_limit;
        if self.choice != Choice::ANYTIME && !is_hurried {
            return self.run(start);
        }
        let Self { job, problem, store, choice, heuristic, observer } = self;
        let (store, observer) =
            (std::mem::take(store), (observer, job.tracer().unwrap_or_default()));
        job.drive(choice, |driver| driver.improve(problem, start, store, heuristic, observer))
    }

    /// As [`run`](Self::run), where [`Choice::PARALLEL_A_STAR`] can run too, on the problem's own
    /// estimate. No observer hears of its nodes.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_parallel(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug + Send, Action: Debug + Send> + Sync,
        T: Store<P> + Send,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if self.choice != Choice::PARALLEL_A_STAR {
            return self.run(start);
        }
        self.job.check(|| Checker::new(self.problem, start.clone()))?;
        self.job.ran = Choice::PARALLEL_A_STAR;
        let search = ParallelAStar::new(self.problem, start, self.job.threads());
        Ok(search.run_with(|| (T::default(), FromProblem), &self.job.limits)?)
    }

    /// As [`run`](Self::run), where `auto` and [`Choice::RANK`] are [`ByRank`](oneloop::ByRank).
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_ranked(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Ranked<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if !matches!(self.choice, Choice::Auto | Choice::RANK) {
            return self.run(start);
        }
        let Self { job, problem, store, choice, heuristic, observer } = self;
        job.check_with(heuristic, || Checker::new(problem, start.clone()).ranked())?;
        let observer = (observer, job.tracer().unwrap_or_default());
        job.drive(choice, |driver| driver.search_ranked(problem, start, store, observer))
    }

    /// As [`run`](Self::run), where `ida` works in place, on the problem's own estimate.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_in_place(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: InPlace<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if self.choice != Choice::Ida {
            return self.run(start);
        }
        self.job.check(|| Checker::new(self.problem, start.clone()).in_place())?;
        self.job.ran = Choice::Ida;
        let observer = (self.observer, self.job.tracer().unwrap_or_default());
        Ok(Ida::in_place(self.problem, start).with_observer(observer).run(&self.job.limits)?)
    }

    /// As [`run`](Self::run), where [`Choice::BIDIRECTIONAL`] can run too.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_reversible(self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Reversible<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if self.choice != Choice::BIDIRECTIONAL {
            return self.run(start);
        }
        self.job.check(|| Checker::new(self.problem, start.clone()).reversible())?;
        self.job.ran = Choice::BIDIRECTIONAL;
        if !self.job.limits.allows(T::least_memory(self.problem).saturating_mul(2)) {
            return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
        }
        let mut search = Bidirectional::<T, Buckets<_, _>>::default()
            .with_observers((self.observer, self.job.tracer()), self.job.tracer());
        search.start(self.problem, [start])?;
        Ok(search.run(self.problem, &self.job.limits)?)
    }
}
