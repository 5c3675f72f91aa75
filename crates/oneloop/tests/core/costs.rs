use oneloop::frontier::Heap;
use oneloop::store::Dense;
use oneloop::*;

use crate::graph::{Graph, vertex};

fn every_driver_fails<C: Cost>(graph: &Graph<C>, error: Error) {
    assert_eq!(search(graph, vertex(0), AStar).err(), Some(error));
    assert_eq!(search(graph, vertex(0), BreadthFirst).err(), Some(error));
    assert_eq!(Ida::new(graph, vertex(0)).run(&Limits::none()).err(), Some(error));
    let mut both = Bidirectional::<Dense<_, _>, Heap<_, _>>::default();
    both.start(graph, [vertex(0)]).unwrap();
    assert_eq!(both.run(graph, &Limits::none()).err(), Some(error));
}

#[test]
fn bad_costs_are_errors() {
    every_driver_fails(&Graph::new(&[(0, 1, 200_u8), (1, 2, 100)], 2), Error::Overflow);
    every_driver_fails(&Graph::new(&[(0, 1, f32::MAX), (1, 2, f32::MAX)], 2), Error::Overflow);
    every_driver_fails(&Graph::new(&[(0, 1, f64::NAN)], 1), Error::NotANumber);
    every_driver_fails(&Graph::new(&[(0, 1, -1)], 1), Error::NegativeStep);
}

#[test]
fn bad_estimates_priorities_and_ranks_are_errors() {
    let graph = Graph::new(&[(0, 1, 1.0), (1, 0, 1.0)], 2);
    let estimating = |estimate| graph.clone().estimating(&[0.0, estimate, 0.0]);
    assert_eq!(search(&estimating(f64::NAN), vertex(0), AStar).err(), Some(Error::NotANumber));
    assert_eq!(search(&estimating(-1.0), vertex(0), AStar).err(), Some(Error::NegativeEstimate));
    assert_eq!(search(&graph, vertex(0), by_priority(|_| f64::NAN)).err(), Some(Error::NotANumber));
    assert_eq!(search(&graph, vertex(0), ByRank).err(), Some(Error::RankNotRaised));
}

#[test]
fn a_search_that_failed_stays_failed() {
    let graph = Graph::new(&[(0, 1, -1), (0, 2, 1)], 2);
    let mut search = Search::new::<Graph>(Dijkstra);
    search.start(&graph, [vertex(0)]).unwrap();
    assert_eq!(search.step(&graph), Err(Error::NegativeStep));
    assert_eq!(search.step(&graph), Err(Error::NegativeStep));
}

#[test]
fn the_largest_cost_and_estimate_are_legal() {
    let graph =
        Graph::new(&[(0, 1, 200_u8), (1, 2, 55), (0, 3, 9)], 2).estimating(&[0, 55, 0, 255]);
    assert_eq!(search(&graph, vertex(0), AStar).unwrap().cost(), Some(255));
    assert_eq!(Ida::new(&graph, vertex(0)).run(&Limits::none()).unwrap().cost(), Some(255));
}

#[test]
fn ordinals_sort_as_costs_do() {
    assert!(
        [f64::MIN, -1.5, -1e-300, 0.0, 1e-300, 2.0, f64::INFINITY]
            .map(Cost::ordinal)
            .is_sorted_by(|a, b| a < b)
    );
    assert!([i8::MIN, -1, 0, 1, i8::MAX].map(Cost::ordinal).is_sorted_by(|a, b| a < b));
    assert!([i64::MIN, -1, 0, i64::MAX].map(Cost::ordinal).is_sorted_by(|a, b| a < b));
    assert_eq!((-0.0_f32).ordinal(), 0.0_f32.ordinal());
}
