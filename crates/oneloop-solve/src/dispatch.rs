//! Where a [`Choice`] becomes a type: once, outside the loop.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Store;
use oneloop::strategy::Candidate;
use oneloop::{
    AStar, Anytime, Beam, BreadthFirst, ByRank, Cost, DepthFirst, Dijkstra, Greedy, Heuristic, Ida,
    Observer, OutcomeOf, Problem, Ranked, Search, Strategy, by_priority,
};

use crate::{Choice, Driver, Error, words};

/// A priority that is known only at run time. One loop serves them all.
type Formula<'a, C> = &'a dyn Fn(&Candidate<C>) -> f64;

/// All that a search needs but its strategy.
struct Parts<'p, P: Problem, T, H, O> {
    problem: &'p P,
    start: P::State,
    store: &'p mut T,
    heuristic: H,
    observer: O,
}

impl Driver<'_> {
    /// Runs the chosen strategy on `problem`, in a store that is kept between queries.
    ///
    /// # Errors
    /// When the search or the check fails, or the strategy is one that only a domain can run.
    pub fn search<P: Problem<State: Debug, Action: Debug>>(
        &mut self,
        problem: &P,
        start: P::State,
        store: &mut impl Store<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.search_with(problem, start, store, FromProblem, self.observer())
    }

    /// As [`search`](Self::search), with estimates from `heuristic`. Only `observer` hears of the
    /// nodes, so put [`self.observer()`](Self::observer) in it.
    ///
    /// # Errors
    /// As [`search`](Self::search).
    pub fn search_with<P: Problem<State: Debug, Action: Debug>>(
        &mut self,
        problem: &P,
        start: P::State,
        store: &mut impl Store<P>,
        mut heuristic: impl Heuristic<P>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.check_with(&mut heuristic, || Checker::new(problem, start.clone()))?;
        if self.choice() == Choice::Auto {
            self.choose(Choice::AStar);
        }
        let parts = Parts { problem, start, store, heuristic, observer };
        match (self.choice(), self.priority) {
            (Choice::Bfs, _) => self.run(BreadthFirst, parts),
            (Choice::Dfs, _) => self.run(DepthFirst, parts),
            (Choice::Dijkstra, _) => self.run(Dijkstra, parts),
            (Choice::Greedy, _) => self.run(Greedy, parts),
            (Choice::AStar | Choice::WeightedAStar(1.0), _) => self.run(AStar, parts),
            (Choice::Beam(width), _) => self.run(Beam(width), parts),
            (Choice::WeightedAStar(factor), _) => self
                .run_by::<P>(&|node| node.cost.to_f64() + factor * node.estimate.to_f64(), parts),
            (Choice::Priority, Some(own)) => {
                self.run_by::<P>(&|node| own.of(node, self.cost_unit), parts)
            }
            (Choice::Ida, _) => {
                let ida = Ida::with_heuristic(problem, parts.start, parts.heuristic);
                Ok(ida.with_observer(parts.observer).run(&self.limits)?)
            }
            (other, _) => Err(Error::CannotRun(other.name())),
        }
    }

    /// Runs [`Choice::RANK`], whatever was chosen.
    ///
    /// # Errors
    /// When the search or the check fails.
    pub fn search_ranked<P: Ranked<State: Debug, Action: Debug>>(
        &mut self,
        problem: &P,
        start: P::State,
        store: &mut impl Store<P>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.check(|| Checker::new(problem, start.clone()).ranked())?;
        self.choose(Choice::RANK);
        self.run(ByRank, Parts { problem, start, store, heuristic: FromProblem, observer })
    }

    /// Runs [`Choice::ANYTIME`], whatever was chosen. If a limit stops it after a first solution,
    /// that is the outcome, and the record's note gives the lower bound.
    ///
    /// # Errors
    /// When the search or the check fails.
    pub fn improve<P: Problem<State: Debug, Action: Debug>>(
        &mut self,
        problem: &P,
        start: P::State,
        store: impl Store<P>,
        mut heuristic: impl Heuristic<P>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.check_with(&mut heuristic, || Checker::new(problem, start.clone()))?;
        self.choose(Choice::ANYTIME);
        let mut search = Anytime::from_parts(problem, start, store, heuristic, observer);
        let outcome = search.run(&self.limits)?;
        if let Some(limit) = search.stopped_by().filter(|_| outcome.solution().is_some()) {
            let least = words::decimal(search.incumbent().lower_bound().to_f64() / self.cost_unit);
            self.note =
                Some(format!("The search was {limit}. No solution costs less than {least}."));
        }
        Ok(outcome)
    }

    fn run_by<P: Problem>(
        &self,
        priority: Formula<'_, P::Cost>,
        parts: Parts<'_, P, impl Store<P>, impl Heuristic<P>, impl Observer<P>>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.run(by_priority(priority), parts)
    }

    #[inline(never)]
    fn run<P: Problem, T: Store<P>>(
        &self,
        strategy: impl Strategy<P>,
        parts: Parts<'_, P, T, impl Heuristic<P>, impl Observer<P>>,
    ) -> Result<OutcomeOf<P>, Error> {
        let Parts { problem, start, store, heuristic, observer } = parts;
        let frontier = strategy.frontier();
        let mut search = Search::from_parts(strategy, std::mem::take(store), frontier)
            .with_heuristic(heuristic)
            .with_observer(observer);
        let outcome = search.solve(problem, start, &self.limits);
        *store = search.into_store();
        Ok(outcome?)
    }
}
