use oneloop::{Anytime, Limit, Limits, Status};

use crate::graph::{Graph, vertex};

/// Estimates that mislead a weighted round, and in every second graph overshoot too.
fn misleading(seed: u64) -> Graph {
    let mut graph = Graph::random(seed, 60);
    graph.goals.truncate(1);
    if seed.is_multiple_of(2) {
        graph.admissible = false;
        graph.estimates.iter_mut().for_each(|estimate| *estimate = *estimate * 3 + 1);
    }
    graph
}

#[test]
fn bounds_close_in_on_the_least_cost_and_end_proved() {
    let mut improved_twice = 0;
    for seed in 0..4000 {
        let graph = misleading(seed);
        let least = graph.least_cost(&[0]);
        let (mut search, mut costs, mut lower) = (Anytime::new(&graph, vertex(0)), Vec::new(), 0);
        let turn = Limits::none().expansions(1 + seed % 5);
        loop {
            let better = search
                .improve(&turn)
                .unwrap()
                .inspect(|path| graph.walk(path))
                .map(|path| path.cost);
            costs.extend(better);
            assert!(search.incumbent().lower_bound() >= lower, "seed {seed}");
            lower = search.incumbent().lower_bound();
            assert!(least.is_none_or(|least| lower <= least), "seed {seed}");
            assert!(
                !search.outcome().is_optimal() || search.outcome().cost() == least,
                "seed {seed}"
            );
            if better.is_none() && search.stopped_by().is_none() {
                break;
            }
        }
        let outcome = search.outcome();
        assert!(costs.is_sorted_by(|a, b| a > b));
        assert_eq!((outcome.cost(), outcome.is_optimal()), (least, least.is_some()), "seed {seed}");
        assert_eq!(outcome.status() == Status::Unsolvable, least.is_none());
        improved_twice += u32::from(costs.len() > 1);
    }
    assert!(improved_twice > 50, "{improved_twice}");
}

#[test]
fn a_limit_leaves_the_best_so_far_unproved() {
    let steps = |&(x, y): &(u32, u32)| {
        [((x + 1, y), 1 + (x * y * 7 + y) % 9), ((x, y + 1), 1 + (x * 5 + y * y) % 9)]
    };
    let search = |limits| {
        let inside =
            move |cell: &(u32, u32)| steps(cell).into_iter().filter(|((x, y), _)| *x.max(y) <= 300);
        let corner = oneloop::explore((0, 0), inside).to(|&cell| cell == (300, 300));
        corner.estimate(|&(x, y)| 600 - x - y).within(limits)
    };
    let few = Limits::none().expansions(5000);
    assert_eq!(search(few).cheapest().unwrap().status(), Status::Stopped(Limit::Expansions));
    let early = search(few).best_so_far().unwrap();
    assert_eq!((early.status(), early.is_optimal()), (Status::Solved, false));
    assert_eq!(early.statistics().expanded, 5000);
    assert!(early.cost() >= search(Limits::none()).cheapest().unwrap().cost());
    let none = search(Limits::none().expansions(10)).best_so_far().unwrap();
    assert_eq!(none.status(), Status::Stopped(Limit::Expansions));
}
