use oneloop::check::{Checker, Fault};
use oneloop::{
    AStar, Error, HashedPatternDatabase, Limit, Limits, PatternDatabase, Search, explore,
};

use crate::graph::{Graph, vertex};

#[test]
fn entries_are_the_costs_to_go_up_to_a_byte() {
    for seed in 0..500 {
        let graph = Graph::random(seed, 40);
        let table = PatternDatabase::build(graph.clone(), &Limits::none()).unwrap();
        let hashed = HashedPatternDatabase::build(&graph, &Limits::none()).unwrap();
        for (index, to_go) in graph.costs_to_go().into_iter().enumerate() {
            assert_eq!(table.cost(&vertex(index)), to_go.map(|cost| cost.min(254)), "seed {seed}");
            assert_eq!(table.read(table.ask(&vertex(index))), table.cost(&vertex(index)));
            assert_eq!(hashed.cost(&vertex(index)), to_go);
        }
    }
}

#[test]
fn a_table_of_many_jobs_with_free_steps_equals_the_tree() {
    const SIZE: usize = 200_003;
    let space =
        explore(1, |&n: &usize| [(n * 2 % SIZE, 1_u32), ((n + 70_001) % SIZE, n as u32 % 3)]);
    let table = space.clone().numbered(SIZE, |&n| n, |n| n).pattern_database().unwrap();
    assert!(space.tree().unwrap().iter().all(|(n, cost)| table.cost(n) == Some(cost)));
}

/// A token on each of two graphs: each graph is a projection, and the costs are split.
#[test]
fn maxima_and_sums_keep_the_least_cost_and_prove_dead_ends() {
    for seed in 0..300 {
        let graphs = [Graph::random(seed, 10), Graph::random(seed + 1000, 10)];
        let steps = |&[a, b]: &[usize; 2]| {
            let first = graphs[0].leaving(a).into_iter().map(move |(_, to, cost)| ([to, b], cost));
            first.chain(graphs[1].leaving(b).into_iter().map(move |(_, to, cost)| ([a, to], cost)))
        };
        let both = explore([0, 0], steps)
            .to(|[a, b]| graphs[0].goals.contains(a) && graphs[1].goals.contains(b));
        let least = graphs.iter().map(|graph| graph.least_cost(&[0])).sum::<Option<i64>>();
        let tables =
            graphs.clone().map(|graph| PatternDatabase::build(graph, &Limits::none()).unwrap());
        let of = |nth: usize| tables[nth].through(move |pair: &[usize; 2]| vertex(pair[nth]));
        let (search, none) = (|| Search::of(&both, AStar), &Limits::none());
        let by_max = search().with_heuristic(of(0).max(of(1))).solve(&both, [0, 0], none);
        let by_sum = search().with_heuristic(of(0).plus(of(1))).solve(&both, [0, 0], none);
        for outcome in [by_max.unwrap(), by_sum.unwrap()] {
            assert_eq!((outcome.cost(), outcome.is_optimal()), (least, least.is_some()));
            assert!(least.is_some() || outcome.statistics().expanded == 0);
        }
        assert!(Checker::new(&both, [0, 0]).run_with(of(0).plus(of(1))).is_sound());
    }
}

#[test]
fn a_sum_of_costs_that_are_not_split_is_found() {
    let graph = Graph::new(&[(0, 1, 3_i64)], 1);
    let table = PatternDatabase::build(graph.clone(), &Limits::none()).unwrap();
    let twice = table.through(Clone::clone).plus(table.through(Clone::clone));
    assert!(Checker::new(&graph, vertex(0)).run_with(twice).has(Fault::Overshoot));
}

#[test]
fn bytes_keep_their_format_and_any_damage_is_refused() {
    let graph = Graph::new(&[(0, 1, 3_i64), (1, 2, 1)], 1);
    let bytes = PatternDatabase::build(graph.clone(), &Limits::none()).unwrap().to_bytes("line");
    assert_eq!(bytes, b"\x03\x00\xff\xa1\xf1\xed\x74\x4f\xa0\x71\x0e\x01oneloop patterns");
    let open = |name, bytes| PatternDatabase::from_bytes(graph.clone(), name, bytes);
    assert_eq!(open("line", bytes.clone()).unwrap().cost(&vertex(0)), Some(3));
    assert_eq!(open("ring", bytes.clone()).unwrap_err(), Error::WrongTable);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1;
        assert!(open("line", damaged).is_err() && open("line", bytes[..place].to_vec()).is_err());
    }
    assert!(PatternDatabase::from_bytes(Graph::new(&[(0, 1, 3_i64)], 1), "line", bytes).is_err());
}

#[test]
fn a_stopped_or_failed_build_gives_no_table() {
    let (graph, tight) = (Graph::new(&[(0, 1, 3_i64)], 1), Limits::none().memory(1));
    assert_eq!(
        HashedPatternDatabase::build(&graph, &tight).err(),
        Some(Error::Stopped(Limit::Memory))
    );
    assert_eq!(PatternDatabase::build(graph, &tight).err(), Some(Error::Stopped(Limit::Memory)));
    let negative = Graph::new(&[(0, 1, -3_i64)], 1);
    assert_eq!(PatternDatabase::build(negative, &Limits::none()).err(), Some(Error::NegativeStep));
}
