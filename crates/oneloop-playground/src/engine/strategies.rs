//! What every tab asks for: the five strategies on one problem, and one of the reader's own.

use anyhow::Result;
use oneloop::frontier::{Frontier, Ring};
use oneloop::store::HashedFor;
use oneloop::{
    AStar, BreadthFirst, Cost, DepthFirst, Dijkstra, Greedy, Limits, Observer, OutcomeOf, Problem,
    Search, Status, Strategy, by_priority,
};
use oneloop_harness::Priority;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Name {
    Bfs,
    Dfs,
    Dijkstra,
    Greedy,
    AStar,
    Own,
}

/// The strategy that is watched, and the expression that `own` stands for.
#[derive(Debug, Deserialize)]
pub(super) struct Chosen {
    strategy: Name,
    #[serde(default)]
    priority: String,
}

/// One complete search.
#[derive(Debug, Serialize)]
pub(super) struct Run<D> {
    status: &'static str,
    expanded: u64,
    cost: Option<f64>,
    steps: Option<usize>,
    optimal: bool,
    /// What the tab draws.
    detail: D,
}

#[derive(Debug, Serialize)]
pub(super) struct Runs<D> {
    five: Vec<Run<D>>,
    own: Option<Run<D>>,
    /// Why there is no `own`, if it was chosen.
    complaint: Option<String>,
}

/// One search to run.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    name: Name,
    priority: Option<&'a Priority>,
    pub(super) is_chosen: bool,
}

/// What a tab's searches have in common.
pub(super) struct Setting<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) start: P::State,
    /// What the problem counts for a cost of one.
    pub(super) unit: f64,
    pub(super) most_expansions: u64,
}

impl Chosen {
    pub(super) fn with_the_five<D>(
        &self,
        run: impl Fn(Turn<'_>) -> Result<Run<D>>,
    ) -> Result<Runs<D>> {
        let classic = |name| run(Turn { name, priority: None, is_chosen: name == self.strategy });
        let five = [Name::Bfs, Name::Dfs, Name::Dijkstra, Name::Greedy, Name::AStar].map(classic);
        let own = (self.strategy == Name::Own).then(|| {
            run(Turn { name: Name::Own, priority: Some(&self.priority.parse()?), is_chosen: true })
        });
        let complaint = own.as_ref().and_then(|own| own.as_ref().err()).map(ToString::to_string);
        let five = five.into_iter().collect::<Result<_>>()?;
        Ok(Runs { five, own: own.and_then(Result::ok), complaint })
    }
}

impl<P: Problem> Setting<'_, P> {
    pub(super) fn search(
        &self,
        turn: Turn<'_>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>> {
        match (turn.priority, turn.name) {
            (Some(own), _) => self.run(by_priority(|node| own.of(node, self.unit)), observer),
            (_, Name::Bfs) => self.run(BreadthFirst, observer),
            (_, Name::Dfs) => self.run(DepthFirst, observer),
            (_, Name::Dijkstra) => self.run(Dijkstra, observer),
            (_, Name::Greedy) => self.run(Greedy, observer),
            // The frontier of `oneloop grid`, so that ties fall alike and the counts agree.
            _ => self.run_with(AStar, Ring::default(), observer),
        }
    }

    fn run(&self, strategy: impl Strategy<P>, observer: impl Observer<P>) -> Result<OutcomeOf<P>> {
        let frontier = strategy.frontier();
        self.run_with(strategy, frontier, observer)
    }

    fn run_with<S: Strategy<P>>(
        &self,
        strategy: S,
        frontier: impl Frontier<S::Priority, P::Cost>,
        observer: impl Observer<P>,
    ) -> Result<OutcomeOf<P>> {
        let store = HashedFor::<P>::default();
        let mut search = Search::from_parts(strategy, store, frontier).with_observer(observer);
        search.start(self.problem, [self.start.clone()])?;
        Ok(search.run(self.problem, &Limits::none().expansions(self.most_expansions))?)
    }

    pub(super) fn report<D>(&self, outcome: &OutcomeOf<P>, detail: D) -> Run<D> {
        Run {
            status: match outcome.status() {
                Status::Solved => "solved",
                Status::Unsolvable => "unsolvable",
                _ => "limit",
            },
            expanded: outcome.statistics().expanded,
            cost: outcome.cost().map(|cost| cost.to_f64() / self.unit),
            steps: outcome.solution().map(|path| path.actions.len()),
            optimal: outcome.is_optimal(),
            detail,
        }
    }
}
