use oneloop::frontier::{Buckets, Calendar, Frontier, Heap, Radix, Ring, Sorted};
use oneloop::heuristic::{Deferred, FromProblem, Incremental, Pair};
use oneloop::store::{Dense, Hashed, Packed, Store};
use oneloop::strategy::GreedyAlternating;
use oneloop::*;

use crate::graph::{Graph, vertex};

const SEEDS: u64 = 400;

#[derive(Clone, Copy, PartialEq)]
enum Promise {
    AnyPath,
    FewestSteps,
    LeastCost,
}

fn judge<C: Cost>(
    graph: &Graph,
    costed: &Graph<C>,
    starts: &[usize],
    outcome: &OutcomeOf<Graph<C>>,
    promise: Promise,
) {
    let Some(least) = graph.least_cost(starts) else {
        return assert_eq!(outcome.status(), Status::Unsolvable, "{graph:?}");
    };
    let path = outcome.solution().unwrap();
    costed.walk(path);
    assert!(
        starts.contains(&path.states[0].index()) && costed.is_goal(path.states.last().unwrap())
    );
    assert!(promise != Promise::LeastCost || outcome.is_optimal());
    if outcome.is_optimal() {
        assert_eq!(path.cost.to_f64() as i64, least, "{graph:?}");
    }
    if promise == Promise::FewestSteps {
        assert_eq!(Some(path.actions.len() as i64), graph.with_costs(|_| 1).least_cost(starts));
    }
}

/// One search value answers every graph, so reuse is tested too.
fn hold<C, S, T, F>(strategy: S, store: T, frontier: F, convert: fn(i64) -> C, promise: Promise)
where
    C: Cost,
    S: Strategy<Graph<C>>,
    T: Store<Graph<C>>,
    F: Frontier<S::Priority, C>,
{
    let mut search =
        Search::from_parts(strategy, store, frontier).with_heuristic(Incremental::default());
    for seed in 0..SEEDS {
        let graph = Graph::random(seed, if seed % 20 == 0 { 200 } else { 25 });
        let costed = graph.with_costs(convert);
        let starts = [0, seed as usize % 2 * (graph.estimates.len() - 1)];
        search.start(&costed, starts.map(vertex)).unwrap();
        judge(&graph, &costed, &starts, &search.run(&costed, &Limits::none()).unwrap(), promise);
    }
}

fn with_every_store<C: Cost, S: Strategy<Graph<C>> + Clone>(
    strategy: &S,
    convert: fn(i64) -> C,
    promise: Promise,
) {
    hold(strategy.clone(), Hashed::default(), strategy.frontier(), convert, promise);
    hold(strategy.clone(), Dense::default(), strategy.frontier(), convert, promise);
    hold(strategy.clone(), Packed::default(), strategy.frontier(), convert, promise);
}

fn with_every_frontier<C: Cost, S: Strategy<Graph<C>> + Clone>(
    strategy: &S,
    convert: fn(i64) -> C,
    promise: Promise,
) {
    with_every_store(strategy, convert, promise);
    hold(strategy.clone(), Dense::default(), Heap::default(), convert, promise);
    hold(strategy.clone(), Dense::default(), Buckets::default(), convert, promise);
    hold(strategy.clone(), Dense::default(), Radix::default(), convert, promise);
    hold(strategy.clone(), Dense::default(), Ring::default(), convert, promise);
    hold(strategy.clone(), Dense::default(), Sorted::default(), convert, promise);
}

#[test]
fn optimal_strategies_find_the_least_cost() {
    with_every_frontier(&Dijkstra, |cost| cost as u64, Promise::LeastCost);
    with_every_frontier(&AStar, |cost| cost, Promise::LeastCost);
    with_every_frontier(&AStar, |cost| cost as f64, Promise::LeastCost);
    hold(AStar, Dense::default(), Calendar::default(), |cost| cost as f64, Promise::LeastCost);
}

#[test]
fn breadth_first_finds_the_fewest_steps() {
    with_every_frontier(&BreadthFirst, |cost| cost, Promise::FewestSteps);
}

#[test]
fn other_strategies_find_a_path_where_there_is_one() {
    with_every_frontier(&DepthFirst, |cost| cost, Promise::AnyPath);
    with_every_frontier(&Greedy, |cost| cost, Promise::AnyPath);
    with_every_frontier(&WeightedAStar(2.5), |cost| cost, Promise::AnyPath);
    with_every_store(&Beam(1000), |cost| cost, Promise::AnyPath);
    with_every_store(&GreedyAlternating, |cost| cost, Promise::AnyPath);
    let own = by_priority(|node: &strategy::Candidate<i64>| node.estimate - i64::from(node.steps));
    with_every_frontier(&own, |cost| cost, Promise::AnyPath);
}

#[test]
fn deferred_evaluation_finds_a_path_where_there_is_one() {
    let heuristic = Deferred::new(Pair::new(FromProblem, FromProblem));
    let mut search = Search::new::<Graph>(GreedyAlternating).with_heuristic(heuristic);
    for graph in (0..SEEDS).map(|seed| Graph::random(seed, 25)) {
        search.start(&graph, [vertex(0)]).unwrap();
        let outcome = search.run(&graph, &Limits::none()).unwrap();
        judge(&graph, &graph, &[0], &outcome, Promise::AnyPath);
        assert!(!outcome.is_optimal());
    }
}

#[test]
fn bidirectional_search_finds_the_least_cost() {
    let mut dense = Bidirectional::<Dense<_, _>, Radix<_>>::default();
    let mut hashed = Bidirectional::<Hashed<_, _, _>, Heap<_, _>>::default();
    for graph in (0..SEEDS * 5).map(|seed| Graph::random(seed, 30)) {
        dense.start(&graph, [vertex(0)]).unwrap();
        judge(
            &graph,
            &graph,
            &[0],
            &dense.run(&graph, &Limits::none()).unwrap(),
            Promise::LeastCost,
        );
        hashed.start(&graph, [vertex(0)]).unwrap();
        while hashed.advance(&graph, &Limits::none().expansions(1))
            == Ok(Status::Stopped(Limit::Expansions))
        {}
        judge(
            &graph,
            &graph,
            &[0],
            &hashed.run(&graph, &Limits::none()).unwrap(),
            Promise::LeastCost,
        );
    }
}

#[test]
fn ida_finds_the_least_cost() {
    for seed in 0..SEEDS * 2 {
        let graph = Graph::random(seed, 9);
        let outcome = Ida::new(&graph, vertex(0)).run(&Limits::none()).unwrap();
        judge(&graph, &graph, &[0], &outcome, Promise::LeastCost);
        // In place, a cheap cycle is gone round until the bound is spent, so keep costs close.
        let graph = Graph {
            estimates: graph.estimates.iter().map(|e| i64::from(*e > 1 << 39)).collect(),
            ..graph.with_costs(|cost| cost.min(2))
        };
        if graph.least_cost(&[0]).is_some() {
            let outcome = Ida::in_place(&graph, vertex(0)).run(&Limits::none()).unwrap();
            judge(&graph, &graph, &[0], &outcome, Promise::LeastCost);
        }
    }
}

#[test]
fn ranked_search_finds_the_best_goal_under_negative_costs() {
    for seed in 0..SEEDS {
        let mut graph = Graph::random(seed, 25).with_costs(|cost| cost % 11 - 5);
        graph.arcs.retain(|(from, to, _)| from < to);
        let outcome = search(&graph, vertex(0), ByRank).unwrap();
        judge(&graph, &graph, &[0], &outcome, Promise::LeastCost);
    }
}

#[test]
fn a_bounded_search_without_a_goal_knows_every_cost_within_the_bound() {
    let mut search = Search::<Dijkstra, Dense<_, _>, Radix<_>>::default().ignoring_goals();
    for graph in (0..SEEDS).map(|seed| Graph::random(seed, 25)) {
        for bound in [None, Some(5)] {
            search.set_cost_bound(bound);
            search.start(&graph, [vertex(0)]).unwrap();
            assert_eq!(search.advance(&graph, &Limits::none()), Ok(Status::Incomplete));
            let within = |cost: Option<i64>| cost.filter(|&cost| cost <= bound.unwrap_or(i64::MAX));
            let expected: Vec<_> = graph.bellman_ford(&[0]).into_iter().map(within).collect();
            for (index, &cost) in expected.iter().enumerate() {
                assert_eq!(search.cost_to(&graph, &vertex(index)), cost);
                search.path_to(&graph, &vertex(index)).inspect(|path| graph.walk(path));
            }
            assert_eq!(search.reached().count(), expected.iter().flatten().count());
        }
    }
}
