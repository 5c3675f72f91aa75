//! The ways in which one loop goes wrong, each on the smallest graph that shows it.

use oneloop::frontier::{Buckets, Frontier, Heap, Radix};
use oneloop::store::{Dense, Hashed};
use oneloop::*;

use crate::graph::{Expansions, Graph, expansions, vertex};

fn route<S: Strategy<Graph>>(graph: &Graph, strategy: S) -> (Vec<usize>, i64) {
    let path = search(graph, vertex(0), strategy).unwrap().into_solution().unwrap();
    (path.states.iter().map(|state| state.index()).collect(), path.cost)
}

#[test]
fn a_second_route_to_a_waiting_state() {
    let longer_but_cheaper = Graph::new(&[(0, 1, 1), (0, 2, 9), (1, 2, 1)], 2);
    assert_eq!(route(&longer_but_cheaper, Dijkstra), (vec![0, 1, 2], 2));
    assert_eq!(route(&longer_but_cheaper, BreadthFirst), (vec![0, 2], 9));
    let as_long_and_cheaper = Graph::new(&[(0, 1, 5), (0, 2, 1), (1, 3, 1), (2, 3, 1)], 3);
    assert_eq!(route(&as_long_and_cheaper, BreadthFirst), (vec![0, 2, 3], 2));
    let newer_but_costlier = Graph::new(&[(0, 2, 1), (0, 1, 5), (1, 2, 5)], 2);
    assert_eq!(route(&newer_but_costlier, DepthFirst), (vec![0, 1, 2], 10));
}

#[test]
fn depth_first_takes_the_newest_entry_even_of_a_state_seen_before() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (0, 3, 1), (3, 1, 1)], 4);
    assert_eq!(expansions(&graph, DepthFirst), [0, 3, 1, 2]);
}

#[test]
fn a_star_tests_the_goal_on_removal_and_reopens() {
    assert_eq!(route(&Graph::new(&[(0, 2, 9), (0, 1, 1), (1, 2, 1)], 2), AStar).1, 2);
    let inconsistent =
        Graph::new(&[(0, 1, 1), (0, 2, 3), (1, 2, 1), (2, 3, 5)], 3).estimating(&[0, 6, 0, 0]);
    assert_eq!(expansions(&inconsistent, AStar), [0, 2, 1, 2]);
    assert_eq!(route(&inconsistent, AStar), (vec![0, 1, 2, 3], 7));
}

#[test]
fn buckets_and_radix_keep_their_order_when_keys_fall() {
    fn order(frontier: impl Frontier<i64, i64>) -> Vec<usize> {
        let arcs = [(0, 1, 1), (0, 2, 1), (1, 3, 1), (1, 4, 1), (1, 5, 1)];
        let graph = Graph::new(&arcs, 6).estimating(&[900, 100, 200, 3, 1, 2, 0]);
        let mut search = Search::from_parts(Greedy, Hashed::default(), frontier)
            .with_observer(Expansions::default());
        search.start(&graph, [vertex(0)]).unwrap();
        search.advance(&graph, &Limits::none()).unwrap();
        search.observer_mut().0.clone()
    }
    assert_eq!(order(Buckets::default()), [0, 1, 4, 5, 3, 2]);
    assert_eq!(order(Radix::default()), [0, 1, 4, 5, 3, 2]);
}

#[test]
fn the_reported_cost_is_that_of_the_reported_path() {
    // State 2 becomes cheaper after it has handed its old cost to the goal.
    let arcs = [(0, 1, 1), (0, 2, 5), (1, 2, 1), (2, 3, 4)];
    let graph = Graph { admissible: false, ..Graph::new(&arcs, 3).estimating(&[0, 7, 0, 0]) };
    let mut search = Search::new::<Graph>(AStar);
    search.start(&graph, [vertex(0)]).unwrap();
    search.advance(&graph, &Limits::none().expansions(3)).unwrap();
    let path = search.path_to(&graph, &vertex(3)).unwrap();
    graph.walk(&path);
    assert_eq!((path.cost, search.cost_to(&graph, &vertex(3))), (6, Some(6)));
    assert!(!search.run(&graph, &Limits::none()).unwrap().is_optimal());
    assert_eq!(route(&graph, Greedy), (vec![0, 2, 3], 9));
}

#[test]
fn bidirectional_search_goes_on_after_first_contact() {
    let graph = Graph::new(&[(0, 1, 5), (1, 4, 5), (0, 2, 3), (2, 3, 3), (3, 4, 3)], 4);
    let mut search = Bidirectional::<Dense<_, _>, Heap<_, _>>::default();
    search.start(&graph, [vertex(0)]).unwrap();
    assert_eq!(search.run(&graph, &Limits::none()).unwrap().cost(), Some(9));
}

#[test]
fn running_dry_after_pruning_proves_nothing() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 2), (2, 3, 1)], 3);
    assert_eq!(search(&graph, vertex(0), Beam(1)).unwrap().status(), Status::Incomplete);
    assert_eq!(search(&graph, vertex(0), Beam(2)).unwrap().cost(), Some(3));
    let mut limited = Search::new::<Graph>(DepthFirst);
    limited.set_cost_bound(Some(2));
    limited.start(&graph, [vertex(0)]).unwrap();
    assert_eq!(limited.advance(&graph, &Limits::none()), Ok(Status::Incomplete));
    let outcome = Ida::new(&graph, vertex(0)).with_cost_bound(2).run(&Limits::none());
    assert_eq!(outcome.unwrap().status(), Status::Incomplete);
}

/// Its costs are in `successors` alone, and its estimate makes A\* reopen state 2.
struct PricedWhenListed;

impl PricedWhenListed {
    const ARCS: [(u32, u32, u32); 4] = [(0, 1, 10), (0, 2, 30), (1, 2, 10), (2, 3, 50)];
}

impl Problem for PricedWhenListed {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn is_goal(&self, state: &u32) -> bool {
        *state == 3
    }

    fn next_actions(&self, state: &u32) -> impl Iterator<Item = u32> {
        Self::ARCS.into_iter().filter(|arc| arc.0 == *state).map(|arc| arc.1)
    }

    fn apply_action(&self, _: &u32, next: &u32) -> u32 {
        *next
    }

    fn heuristic(&self, state: &u32) -> u32 {
        if *state == 1 { 60 } else { 0 }
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for (_, next, cost) in Self::ARCS.into_iter().filter(|arc| arc.0 == *node.state) {
            out.emit(next, &next, cost);
        }
    }
}

#[test]
fn a_path_is_priced_as_the_search_was_told() {
    let mut search = Search::new::<PricedWhenListed>(AStar);
    search.start(&PricedWhenListed, [0]).unwrap();
    search.advance(&PricedWhenListed, &Limits::none().expansions(3)).unwrap();
    // The goal's record still says 80 here.
    assert_eq!(search.cost_to(&PricedWhenListed, &3), Some(70));
    let outcome = search.run(&PricedWhenListed, &Limits::none()).unwrap();
    assert_eq!((outcome.statistics().reopened, outcome.cost()), (1, Some(70)));
}
