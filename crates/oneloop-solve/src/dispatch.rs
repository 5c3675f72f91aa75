//! Where a [`Choice`] becomes a type: once, outside the loop.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Store;
use oneloop::strategy::Candidate;
use oneloop::{
    AStar, Anytime, ByRank, Cost, Heuristic, Ida, Observer, OutcomeOf, Problem, Ranked, Search,
    Strategy,
};

use crate::chosen::Chosen;
use crate::{Choice, Driver, Error, words};

/// All that a search needs but its strategy.
pub(crate) struct Parts<'p, P: Problem, T, H, O> {
    pub(crate) problem: &'p P,
    pub(crate) start: P::State,
    pub(crate) store: &'p mut T,
    pub(crate) heuristic: H,
    pub(crate) observer: O,
}

impl Driver<'_> {
    /// Runs the chosen strategy on `problem`, in a store that is kept between queries. A\* gets a loop
    /// of its own, and the other strategies [share one](Self::search_shared).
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
        if !matches!(self.choice(), Choice::Auto | Choice::AStar) {
            return self.search_shared(problem, start, store, &mut heuristic, observer);
        }
        self.choose(Choice::AStar);
        self.run(AStar, Parts { problem, start, store, heuristic, observer })
    }

    /// As [`search_with`](Self::search_with), with one loop for every strategy. That compiles
    /// sooner, and suits a problem whose own methods take most of the time.
    ///
    /// # Errors
    /// As [`search`](Self::search).
    pub fn search_shared<P: Problem<State: Debug, Action: Debug>>(
        &mut self,
        problem: &P,
        start: P::State,
        store: &mut impl Store<P>,
        heuristic: &mut dyn Heuristic<P>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.check_with(heuristic, || Checker::new(problem, start.clone()))?;
        if self.choice() == Choice::Auto {
            self.choose(Choice::AStar);
        }
        let (choice, own, unit) = (self.choice(), self.priority, self.cost_unit);
        let priority = |node: &Candidate<P::Cost>| match choice {
            Choice::WeightedAStar(factor) => node.cost.to_f64() + factor * node.estimate.to_f64(),
            _ => own.map_or(0.0, |own| own.of(node, unit)),
        };
        let strategy = match choice {
            Choice::Bfs => Chosen::BreadthFirst,
            Choice::Dfs => Chosen::DepthFirst,
            Choice::Dijkstra => Chosen::Dijkstra,
            Choice::Greedy => Chosen::Greedy,
            Choice::AStar | Choice::WeightedAStar(1.0) => Chosen::AStar,
            Choice::Beam(width) => Chosen::Beam(width),
            Choice::WeightedAStar(_) => Chosen::ByPriority(&priority),
            Choice::Priority if own.is_some() => Chosen::ByPriority(&priority),
            Choice::Ida => {
                let ida = Ida::with_heuristic(problem, start, heuristic);
                return Ok(ida.with_observer(observer).run(&self.limits)?);
            }
            other => return Err(Error::CannotRun(other.name())),
        };
        self.run(strategy, Parts { problem, start, store, heuristic, observer })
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

    #[inline(never)]
    pub(crate) fn run<P: Problem, T: Store<P>>(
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
