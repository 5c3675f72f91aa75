//! Limits, pausing, reuse and long paths.

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::*;

use crate::graph::{Graph, vertex};

/// Counts up to a goal, and has no end beyond it.
struct CountTo(u32);

impl Problem for CountTo {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn is_goal(&self, count: &u32) -> bool {
        *count == self.0
    }
    fn next_actions(&self, _: &u32) -> impl Iterator<Item = ()> {
        std::iter::once(())
    }
    fn apply_action(&self, count: &u32, (): &()) -> u32 {
        count + 1
    }
    fn heuristic(&self, count: &u32) -> u32 {
        self.0.saturating_sub(*count)
    }
}

impl InPlace for CountTo {
    fn apply(&self, count: &mut u32, (): &()) {
        *count += 1;
    }
    fn undo(&self, count: &mut u32, (): &()) {
        *count -= 1;
    }
}

fn run_within(limits: &Limits<'_>) -> OutcomeOf<CountTo> {
    let mut search = Search::new::<CountTo>(AStar);
    search.start(&CountTo(u32::MAX), [1]).unwrap();
    search.run(&CountTo(u32::MAX), limits).unwrap()
}

#[test]
fn a_stopped_search_names_its_limit_and_gives_the_best_partial_path() {
    let outcome = run_within(&Limits::none().expansions(700));
    assert_eq!(outcome.status(), Status::Stopped(Limit::Expansions));
    assert_eq!((outcome.statistics().expanded, outcome.statistics().generated), (700, 701));
    assert_eq!(outcome.partial().unwrap().states.last(), Some(&701));
    assert!(outcome.solution().is_none() && !outcome.is_optimal());
    assert_eq!(
        run_within(&Limits::none().memory(1 << 20)).status(),
        Status::Stopped(Limit::Memory)
    );
    let signal = Signal::new();
    signal.raise(Limit::Time);
    assert_eq!(run_within(&Limits::none().signal(&signal)).status(), Status::Stopped(Limit::Time));
}

#[test]
fn a_search_in_slices_is_the_same_search() {
    for graph in (0..200).map(|seed| Graph::random(seed, 9)) {
        let slice = Limits::none().expansions(1);
        let mut sliced = Search::new::<Graph>(AStar);
        sliced.start(&graph, [vertex(0)]).unwrap();
        while matches!(sliced.advance(&graph, &slice), Ok(Status::Stopped(_))) {}
        assert_eq!(sliced.run(&graph, &slice), search(&graph, vertex(0), AStar));

        let mut sliced = Ida::new(&graph, vertex(0));
        while matches!(sliced.run(&slice).unwrap().status(), Status::Stopped(_)) {}
        assert_eq!(sliced.run(&slice), Ida::new(&graph, vertex(0)).run(&Limits::none()));
    }
}

#[test]
fn a_path_of_a_million_steps_needs_no_stack() {
    let problem = CountTo(1_000_000);
    assert_eq!(search(&problem, 0, DepthFirst).unwrap().cost(), Some(1_000_000));
    let outcome = Ida::in_place(&problem, 0).run(&Limits::none()).unwrap();
    assert_eq!(outcome.cost(), Some(1_000_000));
}

#[test]
fn the_dense_store_forgets_when_its_stamp_wraps() {
    let graph = Graph::new(&[(0, 1, 1), (2, 1, 1)], 1);
    let mut search = Search::<Dijkstra, Dense<_, _>, Radix<_>>::default();
    search.start(&graph, [vertex(2)]).unwrap();
    for _ in 0..70_000 {
        search.start(&graph, [vertex(0)]).unwrap();
        assert_eq!(search.cost_to(&graph, &vertex(2)), None);
    }
    assert_eq!(search.start(&graph, [vertex(3)]), Err(Error::IndexOutOfRange));
}

#[test]
fn a_search_goes_on_through_one_goal_to_the_next() {
    let graph = Graph { goals: vec![1, 2], ..Graph::new(&[(0, 1, 1), (1, 2, 1)], 2) };
    let mut search = Search::new::<Graph>(Dijkstra);
    search.start_with_costs(&graph, [(vertex(0), 10)]).unwrap();
    let mut found = Vec::new();
    while let Ok(outcome) = search.run(&graph, &Limits::none())
        && let Some(cost) = outcome.cost()
    {
        found.push((cost, outcome.is_optimal()));
        search.continue_past_goal(&graph).unwrap();
    }
    assert_eq!(found, [(11, true), (12, false)]);
}

#[cfg(feature = "serde")]
#[test]
fn an_outcome_survives_json() {
    let outcome = search(&CountTo(2), 0, AStar).unwrap();
    let json = serde_json::to_string(&outcome).unwrap();
    assert_eq!(serde_json::from_str::<OutcomeOf<CountTo>>(&json).unwrap(), outcome);
}
