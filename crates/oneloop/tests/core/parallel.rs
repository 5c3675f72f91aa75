#![cfg(feature = "std")]

use oneloop::heuristic::Incremental;
use oneloop::store::Dense;
use oneloop::{Error, Limit, Limits, ParallelAStar, Problem, Status};

use crate::graph::{Graph, vertex};

#[test]
fn any_number_of_threads_proves_the_cost_of_bellman_ford() {
    for seed in 0..600 {
        let mut graph = Graph::random(seed, 150);
        let (least, threads) = (graph.least_cost(&[0]), 1 + seed as usize % 4);
        let search = || ParallelAStar::new(&graph, vertex(0), threads);
        let dense =
            search().run_with(|| (Dense::default(), Incremental::default()), &Limits::none());
        for outcome in [search().run(&Limits::none()).unwrap(), dense.unwrap()] {
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (least, least.is_some()),
                "seed {seed}"
            );
            assert_eq!(outcome.status() == Status::Unsolvable, least.is_none());
            outcome.solution().inspect(|path| graph.walk(path));
        }

        graph.admissible = false;
        graph.estimates.iter_mut().for_each(|estimate| *estimate *= 9);
        let rough = ParallelAStar::new(&graph, vertex(0), threads).run(&Limits::none()).unwrap();
        assert!(!rough.is_optimal() && rough.cost().is_some() == least.is_some());
        rough.solution().inspect(|path| graph.walk(path));
    }
}

#[test]
fn long_turns_lose_no_state() {
    struct Scramble(u32);
    impl Problem for Scramble {
        type State = u32;
        type Action = u32;
        type Cost = u32;

        fn is_goal(&self, n: &u32) -> bool {
            *n == self.0
        }
        fn next_actions(&self, _: &u32) -> impl Iterator<Item = u32> {
            1..4
        }
        fn apply_action(&self, n: &u32, add: &u32) -> u32 {
            (n * 3 + add) % 100_003
        }
    }
    let run = |goal| ParallelAStar::new(&Scramble(goal), 0, 2).run(&Limits::none()).unwrap();
    assert_eq!(run(100_002).cost(), Some(11));
    assert!(run(100_003).statistics().expanded >= 100_003);
}

/// Counts for ever, and panics at this number.
struct Endless(u64);

impl Problem for Endless {
    type State = u64;
    type Action = u64;
    type Cost = u64;

    fn is_goal(&self, n: &u64) -> bool {
        assert_ne!(*n, self.0);
        false
    }
    fn next_actions(&self, _: &u64) -> impl Iterator<Item = u64> {
        1..4
    }
    fn apply_action(&self, n: &u64, add: &u64) -> u64 {
        n + add
    }
}

#[test]
fn limits_errors_and_panics_end_every_thread() {
    let status =
        |limits| ParallelAStar::new(&Endless(u64::MAX), 0, 3).run(&limits).unwrap().status();
    assert_eq!(status(Limits::none().expansions(500)), Status::Stopped(Limit::Expansions));
    assert_eq!(status(Limits::none().memory(50_000)), Status::Stopped(Limit::Memory));
    for to in 1..9 {
        let negative = Graph::new(&[(0, to, -1)], 9);
        assert_eq!(
            ParallelAStar::new(&negative, vertex(0), 3).run(&Limits::none()),
            Err(Error::NegativeStep)
        );
    }
    assert!(
        std::panic::catch_unwind(|| ParallelAStar::new(&Endless(50), 0, 3).run(&Limits::none()))
            .is_err()
    );
}
