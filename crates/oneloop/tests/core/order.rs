use oneloop::frontier::{Frontier, Heap, Queue, Stack};
use oneloop::store::Hashed;
use oneloop::*;

use crate::graph::{Expansions, Graph, expansions, vertex};

fn graphs() -> impl Iterator<Item = Graph> {
    (0..300).map(|seed| Graph::random(seed, 40))
}

fn expansions_from<S: Strategy<Graph>>(
    graph: &Graph,
    strategy: S,
    frontier: impl Frontier<S::Priority, i64>,
) -> Vec<usize> {
    let mut search = Search::from_parts(strategy, Hashed::default(), frontier)
        .with_observer(Expansions::default());
    search.start(graph, [vertex(0)]).unwrap();
    search.advance(graph, &Limits::none()).unwrap();
    std::mem::take(&mut search.observer_mut().0)
}

#[test]
fn a_star_with_a_zero_estimate_is_dijkstra() {
    for mut graph in graphs() {
        graph.estimates.fill(0);
        assert_eq!(expansions(&graph, AStar), expansions(&graph, Dijkstra));
    }
}

#[test]
fn dijkstra_with_equal_steps_is_breadth_first() {
    for graph in graphs().map(|graph| graph.with_costs(|_| 3)) {
        assert_eq!(expansions(&graph, Dijkstra), expansions(&graph, BreadthFirst));
        assert!(
            search(&graph, vertex(0), BreadthFirst)
                .is_ok_and(|o| o.is_optimal() == o.cost().is_some())
        );
    }
}

#[test]
fn each_frontier_keeps_the_order_of_its_priority() {
    for graph in graphs() {
        assert_eq!(
            expansions_from(&graph, DepthFirst, Stack::default()),
            expansions_from(&graph, DepthFirst, Heap::default())
        );
        assert_eq!(expansions(&graph, AStar), expansions_from(&graph, AStar, Heap::default()));
        assert_eq!(expansions(&graph, Greedy), expansions_from(&graph, Greedy, Heap::default()));
    }
}

#[test]
fn ties_go_to_the_deeper_node() {
    let graph =
        Graph::new(&[(0, 1, 1), (0, 2, 2), (1, 3, 2), (2, 3, 1)], 3).estimating(&[3, 2, 1, 0]);
    assert_eq!(expansions(&graph, AStar), [0, 2]);
}

#[test]
fn a_closure_is_a_strategy() {
    for graph in graphs() {
        assert_eq!(expansions(&graph, by_priority(|node| node.cost)), expansions(&graph, Dijkstra));
    }
}

#[test]
fn a_frontier_out_of_order_proves_nothing() {
    let graph = Graph::new(&[(0, 2, 9), (0, 1, 1), (1, 2, 1)], 2);
    let mut search = Search::from_parts(Dijkstra, Hashed::default(), Queue::default());
    search.start(&graph, [vertex(0)]).unwrap();
    let outcome = search.run(&graph, &Limits::none()).unwrap();
    assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(9), false));
}

#[test]
fn the_sorted_list_keeps_its_order_when_it_overflows() {
    struct Fan;
    impl oneloop::Problem for Fan {
        type State = u32;
        type Action = u32;
        type Cost = u32;
        fn is_goal(&self, _: &u32) -> bool {
            false
        }
        fn next_actions(&self, state: &u32) -> impl Iterator<Item = u32> {
            (1..if *state == 0 { 1000 } else { 0 }).map(|n| n * 387 % 1000)
        }
        fn apply_action(&self, _: &u32, action: &u32) -> u32 {
            *action
        }
        fn step_cost(&self, _: &u32, action: &u32) -> u32 {
            *action
        }
    }
    let (store, frontier) = (store::Hashed::default(), frontier::Sorted::default());
    let mut search = Search::from_parts(Dijkstra, store, frontier);
    search.start(&Fan, [0]).unwrap();
    for expected in 0..1000 {
        let Ok(Step::Expanded(id)) = search.step(&Fan) else { panic!("ran dry") };
        assert_eq!(search.state(&Fan, id), expected);
    }
}

/// Steps around the size of the ring, so that it turns, overflows, empties and sees priorities fall.
#[test]
fn a_ring_gives_the_order_of_a_heap() {
    use rand::{RngExt, SeedableRng};

    struct Jumbled(u64);

    impl Problem for Jumbled {
        type State = u32;
        type Action = (u32, u64);
        type Cost = u64;

        fn is_goal(&self, _: &u32) -> bool {
            false
        }
        fn next_actions(&self, state: &u32) -> impl Iterator<Item = (u32, u64)> {
            let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(u64::from(*state));
            (0..3).map(move |_| (rng.random_range(0..3000), rng.random_range(0..self.0)))
        }
        fn apply_action(&self, _: &u32, action: &(u32, u64)) -> u32 {
            action.0
        }
        fn step_cost(&self, _: &u32, action: &(u32, u64)) -> u64 {
            action.1
        }
        fn heuristic(&self, state: &u32) -> u64 {
            u64::from(*state) * 7919 % self.0
        }
    }

    /// No two entries tie, as the frontiers break ties differently.
    fn order(
        problem: &Jumbled,
        weight: u64,
        waiting: impl frontier::Frontier<u64, u64>,
    ) -> Vec<Step> {
        let unique = |node: &strategy::Candidate<u64>| {
            (node.cost + weight * node.estimate) * 8192 + node.order
        };
        let mut search = Search::from_parts(by_priority(unique), store::Hashed::default(), waiting);
        search.start(problem, [0]).unwrap();
        (0..3000).map(|_| search.step(problem).unwrap()).collect()
    }

    for (longest, weight) in [(3, 0), (4, 0), (9, 0), (100, 0), (3, 1), (5, 2)] {
        let problem = Jumbled(longest);
        let by_heap = order(&problem, weight, frontier::Heap::default());
        assert!(matches!(by_heap[2000], Step::Expanded(_)));
        assert_eq!(order(&problem, weight, frontier::Ring::default()), by_heap);
    }
}
