use oneloop::check::Fault;
use oneloop::{Dijkstra, Error, Greedy, Limit, Limits, Status, explore};

use crate::graph::Graph;

const HOURS: usize = 12;

fn hours_of(arc: usize) -> usize {
    arc * 7 % 5
}

/// The graph of vertices and hours, with no dominance. Every third vertex opens at hour 4 if `has_windows`.
fn by_the_hour(graph: &Graph, has_windows: bool) -> Graph {
    let mut arcs = Vec::new();
    for (arc, &(from, to, cost)) in graph.arcs.iter().enumerate() {
        for hour in 0..HOURS {
            let arrival =
                (hour + hours_of(arc)).max(if has_windows && to % 3 == 0 { 4 } else { 0 });
            arcs.extend((arrival < HOURS).then_some((
                from * HOURS + hour,
                to * HOURS + arrival,
                cost,
            )));
        }
    }
    let goals = graph.goals.iter().flat_map(|goal| goal * HOURS..(goal + 1) * HOURS).collect();
    let estimates = graph.estimates.iter().flat_map(|&estimate| [estimate; HOURS]).collect();
    Graph { arcs, goals, estimates, admissible: true }
}

#[test]
fn budgets_and_windows_keep_the_least_cost_under_inconsistent_estimates() {
    let (mut with, mut without) = (0, 0);
    for seed in 0..500 {
        let graph = &by_the_hour(&Graph::random(seed, 12), seed % 2 == 0);
        let least = graph.least_cost(&[0]);
        // Estimates that differ by the hour may rank a dominated state first.
        let plain = explore(0, |&at| graph.leaving(at).into_iter().map(|(_, to, cost)| (to, cost)))
            .to(|at| graph.goals.contains(at))
            .estimate(|&at| graph.estimates[at] / (1 + at as i64 % 3));
        let search = plain.clone().dominance(|at| at / HOURS, |a, b| a <= b);
        let cheapest = search.clone().cheapest().unwrap();
        with += cheapest.statistics().expanded;
        without += plain.cheapest().unwrap().statistics().expanded;
        let by_ida = [0, 4096].map(|bytes| search.clone().by_deepening_with_table(bytes).unwrap());
        for outcome in by_ida.into_iter().chain([cheapest, search.clone().by(Dijkstra).unwrap()]) {
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (least, least.is_some()),
                "seed {seed}"
            );
            assert_eq!(outcome.status() == Status::Unsolvable, least.is_none());
        }
        assert_eq!(search.clone().by(Greedy).unwrap().cost().is_some(), least.is_some());
        assert!(search.check().unwrap().is_sound(), "seed {seed}");
    }
    assert!(with * 3 < without * 2, "{with} and {without} expansions");
}

#[test]
fn a_dominance_that_does_not_hold_is_found() {
    let steps = |&(at, fuel): &(u8, u8)| {
        [1, 2].into_iter().filter_map(move |burnt| Some(((at + 1, fuel.checked_sub(burnt)?), 1)))
    };
    let search = explore((0, 5), steps).to(|state| state.0 == 5);
    assert!(
        search.clone().dominance(|state| state.0, |a, b| a.1 >= b.1).check().unwrap().is_sound()
    );
    assert!(
        search.dominance(|state| state.0, |a, b| a.1 <= b.1).check().unwrap().has(Fault::Dominance)
    );
}

fn totals_of_simple_paths(
    graph: &Graph,
    path: &mut Vec<usize>,
    so_far: (i64, usize),
    all: &mut Vec<(i64, usize)>,
) {
    let here = path[path.len() - 1];
    all.extend(graph.goals.contains(&here).then_some(so_far));
    for (arc, to, cost) in graph.leaving(here) {
        if !path.contains(&to) {
            path.push(to);
            totals_of_simple_paths(graph, path, (so_far.0 + cost, so_far.1 + hours_of(arc)), all);
            path.pop();
        }
    }
}

#[test]
fn the_pareto_front_is_that_of_all_simple_paths() {
    let mut widest = 0;
    for seed in 0..3000 {
        let (graph, mut all) = (&Graph::random(seed, 10), Vec::new());
        totals_of_simple_paths(graph, &mut vec![0], (0, 0), &mut all);
        all.sort_unstable();
        all.dedup_by(|later, kept| later.1 >= kept.1);
        let steps = |&at: &usize| {
            graph.leaving(at).into_iter().map(|(arc, to, cost)| (arc, to, (cost, hours_of(arc))))
        };
        let search = oneloop::explore_named(0, steps).to(|at| graph.goals.contains(at));
        let front = search.estimate(|&at| (graph.estimates[at], 0)).pareto_front().unwrap();
        assert_eq!(
            front.paths.iter().map(|path| path.cost).collect::<Vec<_>>(),
            all,
            "seed {seed}"
        );
        for path in &front.paths {
            assert_eq!(path.actions.iter().map(|&arc| hours_of(arc)).sum::<usize>(), path.cost.1);
        }
        widest = widest.max(all.len());
    }
    assert!(widest > 2);
}

#[test]
fn a_front_refuses_a_negative_second_cost_and_stops_at_a_limit() {
    let line = |second| explore(0, move |&n| [(n + 1, (1, second))]).to(|&n| n == 50);
    assert_eq!(line(-1).pareto_front().unwrap_err(), Error::NegativeStep);
    let stopped = line(1).within(Limits::none().expansions(9)).pareto_front().unwrap();
    assert_eq!((stopped.paths.len(), stopped.stopped_by), (0, Some(Limit::Expansions)));
}
