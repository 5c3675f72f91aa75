//! Where a strategy's name becomes a type: once, outside the loop.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::frontier::Buckets;
use oneloop::heuristic::FromProblem;
use oneloop::store::Store;
use oneloop::{
    AStar, Beam, Bidirectional, BreadthFirst, ByRank, DepthFirst, Dijkstra, Greedy, Heuristic, Ida,
    InPlace, Limit, Observer, Outcome, OutcomeOf, Problem, Ranked, Reversible, Search, Statistics,
    Strategy, WeightedAStar, by_priority,
};

use crate::{Choice, Job, Result, Tracer, anyhow};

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
        Self { choice: job.choice, job, problem, store, heuristic: FromProblem, observer: () }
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
    pub fn run(mut self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        self.job.check_with(&mut self.heuristic, || Checker::new(self.problem, start.clone()))?;
        let choice = if self.choice == Choice::Auto { Choice::AStar } else { self.choice };
        self.job.ran = choice.name();
        let unit = self.job.cost_unit;
        match (choice, self.job.priority) {
            (Choice::Bfs, _) => self.run_loop(BreadthFirst, start),
            (Choice::Dfs, _) => self.run_loop(DepthFirst, start),
            (Choice::Dijkstra, _) => self.run_loop(Dijkstra, start),
            (Choice::Greedy, _) => self.run_loop(Greedy, start),
            (Choice::AStar | Choice::WeightedAStar(1.0), _) => self.run_loop(AStar, start),
            (Choice::WeightedAStar(factor), _) => self.run_loop(WeightedAStar(factor), start),
            (Choice::Beam(width), _) => self.run_loop(Beam(width), start),
            (Choice::Priority, Some(own)) => {
                self.run_loop(by_priority(|node| own.of(node, unit)), start)
            }
            (Choice::Ida, _) => {
                let observer = (self.observer, self.job.tracer().unwrap_or_default());
                let ida = Ida::with_heuristic(self.problem, start, self.heuristic);
                Ok(ida.with_observer(observer).run(&self.job.limits)?)
            }
            _ => Err(anyhow!("--strategy {} cannot run on this input", choice.name())),
        }
    }

    /// As [`run`](Self::run), where `auto` and a strategy of the domain's named `rank` are [`ByRank`].
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_ranked(mut self, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Ranked<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if !matches!(self.choice, Choice::Auto | Choice::Own("rank")) {
            return self.run(start);
        }
        let checker = || Checker::new(self.problem, start.clone()).ranked();
        self.job.check_with(&mut self.heuristic, checker)?;
        self.job.ran = "rank";
        self.run_loop(ByRank, start)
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
        self.job.ran = "ida";
        let observer = (self.observer, self.job.tracer().unwrap_or_default());
        Ok(Ida::in_place(self.problem, start).with_observer(observer).run(&self.job.limits)?)
    }

    /// As [`run`](Self::run), where a strategy of the domain's named `bidirectional` is that.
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
        if self.choice != Choice::Own("bidirectional") {
            return self.run(start);
        }
        self.job.check(|| Checker::new(self.problem, start.clone()).reversible())?;
        self.job.ran = "bidirectional";
        if !self.job.limits.allows(T::least_memory(self.problem).saturating_mul(2)) {
            return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
        }
        let mut search = Bidirectional::<T, Buckets<_, _>>::default()
            .with_observers((self.observer, self.job.tracer()), self.job.tracer());
        search.start(self.problem, [start])?;
        Ok(search.run(self.problem, &self.job.limits)?)
    }

    fn run_loop<S: Strategy<P>>(self, strategy: S, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug, Action: Debug>,
        T: Store<P>,
        H: Heuristic<P>,
        O: Observer<P>,
    {
        if !self.job.limits.allows(T::least_memory(self.problem)) {
            return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
        }
        let observer: (O, Tracer) = (self.observer, self.job.tracer().unwrap_or_default());
        let frontier = strategy.frontier();
        let mut search = Search::from_parts(strategy, std::mem::take(self.store), frontier)
            .with_heuristic(self.heuristic)
            .with_observer(observer);
        let outcome = search
            .start(self.problem, [start])
            .and_then(|()| search.run(self.problem, &self.job.limits));
        *self.store = search.into_store();
        Ok(outcome?)
    }
}
