//! Costs that are no primitive of up to 64 bits, each against Bellman-Ford on plain integers.

use std::time::Duration;

use oneloop::check::{Checker, Fault};
use oneloop::frontier::{Buckets, Radix};
use oneloop::store::Hashed;
use oneloop::{
    AStar, Anytime, Bidirectional, CheapestPaths, Cost, Dijkstra, Limits, Search, search,
};

use crate::graph::{Graph, vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Cents(i64);
oneloop::newtype_cost!(Cents(i64));

/// A type with only what is required.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Bare(i128);

impl Cost for Bare {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);
    const MAX: Self = Self(i128::MAX);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
    fn to_f64(self) -> f64 {
        self.0 as f64
    }
}

/// `convert` is linear, and `fare`, which the first step adds, is so large that a float cannot tell
/// the paths apart.
fn holds<C: Cost>(convert: impl Fn(i64) -> C, fare: C) {
    for seed in 0..300 {
        let plain = Graph::random(seed, 30);
        let mut graph = plain.with_costs(&convert);
        let gate = graph.estimates.len();
        graph.arcs.push((gate, 0, fare));
        graph.estimates.push(C::ZERO);
        let least = plain.least_cost(&[0]).and_then(|least| convert(least).checked_add(fare));
        let (start, none) = (vertex(gate), &Limits::none());

        let mut both_ends = Bidirectional::<Hashed<_, _, _>, Buckets<_, _>>::default();
        both_ends.start(&graph, [start]).unwrap();
        for outcome in [
            search(&graph, start, AStar),
            search(&graph, start, Dijkstra),
            Anytime::new(&graph, start).run(none),
            both_ends.run(&graph, none),
        ] {
            let outcome = outcome.unwrap();
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (least, least.is_some()),
                "seed {seed}"
            );
        }
        assert_eq!(CheapestPaths::find(&graph, start, none).unwrap().cost(), least);
        let filed = Search::from_parts(Dijkstra, Hashed::default(), Radix::default())
            .solve(&graph, start, none)
            .unwrap();
        assert!(!filed.is_optimal() || filed.cost() == least, "seed {seed}");
        assert!(seed > 30 || Checker::new(&graph, start).run().is_sound());
    }
}

#[test]
fn every_kind_of_cost_gets_the_exact_optimum() {
    holds(|cost| Duration::from_nanos(cost as u64), Duration::from_secs(1 << 50));
    holds(|cost| cost as u128, 1 << 100);
    holds(Cents, Cents(1 << 60));
    holds(|cost| Bare(cost.into()), Bare(1 << 100));
    holds(|cost| (0_u8, cost), (1, 0));
}

#[test]
fn a_tuple_breaks_ties_by_its_second_part() {
    let (slow, two_changes, one_change) =
        ((0, 3, (61, 0)), (0, 3, (60, 2)), [(0, 1, (30, 1)), (1, 3, (30, 0))]);
    let trains = Graph::<(u32, u8)>::new(&[&[slow, two_changes][..], &one_change].concat(), 3);
    assert_eq!(search(&trains, vertex(0), AStar).unwrap().cost(), Some((60, 1)));
    let overshooting = trains.estimating(&[(60, 2), (0, 0), (0, 0), (0, 0)]);
    assert!(Checker::new(&overshooting, vertex(0)).run().has(Fault::Overshoot));
}
