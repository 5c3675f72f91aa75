use oneloop::check::Fault;
use oneloop::store::Dense;
use oneloop::{
    AStar, BreadthFirst, Dijkstra, Error, Failure, Ida, Limit, Limits, Node, Problem, Search,
    SearchFor, Status, Successors, explore, explore_unweighted, search, try_explore,
};

use crate::graph::{Graph, vertex};

fn arcs_from(graph: &Graph, from: usize) -> Vec<(usize, i64)> {
    graph.arcs.iter().filter(|arc| arc.0 == from).map(|arc| (arc.1, arc.2)).collect()
}

#[test]
fn closures_give_the_cost_of_bellman_ford() {
    for seed in 0..1500 {
        let graph = &Graph::random(seed, if seed % 2 == 0 { 8 } else { 40 });
        let problem = || {
            let space = explore(0, |&from| arcs_from(graph, from));
            space.to(|end| graph.goals.contains(end)).estimate(|&end| graph.estimates[end])
        };
        let least = graph.least_cost(&[0]);
        let deepened = (seed % 2 == 0).then(|| problem().by_deepening());
        for outcome in [problem().cheapest(), problem().by(Dijkstra), problem().best_so_far()]
            .into_iter()
            .chain(deepened)
        {
            let outcome = outcome.unwrap();
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (least, least.is_some()),
                "seed {seed}"
            );
            let Some(path) = outcome.solution() else { continue };
            let steps = path
                .states
                .iter()
                .zip(&path.actions)
                .map(|(&from, nth)| arcs_from(graph, from)[nth.index()]);
            let (ends, costs): (Vec<_>, Vec<_>) = steps.unzip();
            assert_eq!((&ends[..], costs.iter().sum()), (&path.states[1..], path.cost));
        }
        let next = |from: &usize| arcs_from(graph, *from).into_iter().map(|(to, _)| to);
        let fewest =
            explore_unweighted(0, next).to(|end| graph.goals.contains(end)).cheapest().unwrap();
        let least_steps = graph.with_costs(|_| 1).least_cost(&[0]);
        assert_eq!(
            (fewest.cost().map(i64::from), fewest.is_optimal()),
            (least_steps, least.is_some()),
            "seed {seed}"
        );
        assert!(seed > 100 || problem().check().unwrap().is_sound());
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Counted(u32);

thread_local!(static COPIES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });

impl Clone for Counted {
    fn clone(&self) -> Self {
        COPIES.set(COPIES.get() + 1);
        Self(self.0)
    }
}

#[test]
fn each_successor_is_built_once_and_not_copied() {
    let mut calls = 0;
    let fan = |state: &Counted| {
        calls += 1;
        let first = state.0 * 50 + 1;
        (first..first + 50).map(Counted)
    };
    let outcome =
        explore_unweighted(Counted(0), fan).to(|state| state.0 == 60).by(BreadthFirst).unwrap();
    assert!(outcome.is_optimal());
    assert_eq!(outcome.statistics().expanded, calls);
    assert!(COPIES.get() < outcome.statistics().generated / 10);
}

#[test]
fn a_failure_is_an_error_for_every_question() {
    let failing = || {
        try_explore(0, |&n| if n == 3 { Err("no data") } else { Ok([(n + 1, 1)]) }).to(|&n| n == 9)
    };
    let failure = Some(Failure::Successors("no data"));
    assert_eq!(failing().cheapest().err(), failure);
    assert_eq!(failing().by(BreadthFirst).err(), failure);
    assert_eq!(failing().by_deepening().err(), failure);
    assert_eq!(failing().best_so_far().err(), failure);
    assert_eq!(failing().all_cheapest().err(), failure);
    assert_eq!(failing().k_cheapest(2).err(), failure);
    assert_eq!(failing().tree().err(), failure);
    assert_eq!(failing().check().err(), failure);
    assert_eq!(
        failing().visit(Dijkstra).map(Result::err).collect::<Vec<_>>(),
        [None, None, None, failure]
    );
    assert_eq!(search(&failing(), 0, AStar), Err(Error::ProblemFailed));
    assert_eq!(Ida::new(&failing(), 0).run(&Limits::none()), Err(Error::ProblemFailed));
    let negative = try_explore(0, |&n| Ok::<_, &str>([(n + 1, -1)])).to(|_| false);
    assert_eq!(negative.cheapest().err(), Some(Failure::Search(Error::NegativeStep)));
}

#[test]
fn an_estimate_that_overshoots_is_caught_or_owned_up_to() {
    let problem = || {
        explore(0_u32, |&n| [(n + 1, 1), (n + 2, 1)])
            .to(|&n| n >= 10)
            .estimate(|&n| 10_u32.saturating_sub(n))
    };
    assert!(problem().check().unwrap().has(Fault::Overshoot));
    assert!(!problem().may_overshoot().cheapest().unwrap().is_optimal());
}

#[test]
fn the_memory_limit_counts_what_states_hold_on_the_heap() {
    let pages = || {
        explore_unweighted(vec![0_u8; 4096], |page| [[&page[..], &[0]].concat()]).to(Vec::is_empty)
    };
    let limits = Limits::none().memory(1 << 20).expansions(2000);
    assert_eq!(
        pages().within(limits).cheapest().unwrap().status(),
        Status::Stopped(Limit::Expansions)
    );
    let counted = pages().counting_heap(Vec::capacity).within(limits).cheapest().unwrap();
    assert_eq!(counted.status(), Status::Stopped(Limit::Memory));
}

#[test]
fn a_dense_store_past_the_memory_limit_is_not_allocated() {
    let graph = Graph::new(&[(0, 9999, 1)], 9999);
    let mut search =
        Search::from_parts(Dijkstra, Dense::default(), oneloop::frontier::Heap::default());
    let outcome = search.solve(&graph, vertex(0), &Limits::none().memory(1000)).unwrap();
    assert_eq!((outcome.status(), search.memory::<Graph>()), (Status::Stopped(Limit::Memory), 0));
}

#[test]
fn a_search_has_a_short_name() {
    struct Navigator(SearchFor<Graph, AStar>);
    let graph = Graph::new(&[(0, 1, 4)], 1);
    let mut navigator = Navigator(Search::of(&graph, AStar));
    assert_eq!(navigator.0.solve(&graph, vertex(0), &Limits::none()).unwrap().cost(), Some(4));
}

/// Only `successors` knows that one long stride costs more than three short ones.
struct Strides;

impl Problem for Strides {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn is_goal(&self, n: &u32) -> bool {
        *n == 3
    }
    fn next_actions(&self, _: &u32) -> impl Iterator<Item = u32> {
        [1, 3].into_iter()
    }
    fn apply_action(&self, n: &u32, stride: &u32) -> u32 {
        n + stride
    }
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        out.emit(1, &(node.state + 1), 10);
        out.emit(3, &(node.state + 3), 70);
    }
}

#[test]
fn deepening_takes_its_costs_from_successors_too() {
    assert_eq!(Ida::new(&Strides, 0).run(&Limits::none()).unwrap().cost(), Some(30));
}

#[test]
fn named_closures_are_searched_from_both_ends() {
    for seed in 0..500 {
        let graph = &Graph::random(seed, 30);
        let into = |&to: &usize| {
            graph.arcs.iter().filter(move |arc| arc.1 == to).map(|arc| (arc.0, arc.2))
        };
        let search = oneloop::explore_named(0, |&from| graph.leaving(from));
        let outcome = search.bidirectional(graph.goals.clone(), into).unwrap();
        let least = graph.least_cost(&[0]);
        assert_eq!((outcome.cost(), outcome.is_optimal()), (least, least.is_some()), "seed {seed}");
        if let Some(oneloop::Path { states, actions, cost }) = outcome.into_solution() {
            let states = states.into_iter().map(crate::graph::vertex).collect();
            graph.walk(&oneloop::Path { states, actions, cost });
        }
    }
}

#[test]
fn a_path_to_no_goal_is_an_error() {
    let ring = || explore(0, |&n| [((n + 1) % 3, 1)]);
    let errors = [
        ring().cheapest().err(),
        ring().by_deepening().err(),
        ring().best_so_far().err(),
        ring().all_cheapest().err(),
        ring().k_cheapest(2).err(),
        ring().by_layers().err(),
        ring().symmetry(|&n| n).cheapest().err(),
        ring().bidirectional([], |&n| [(n, 1)]).err(),
        oneloop::search(&ring(), 0, oneloop::AStar).err(),
        oneloop::search(&ring().symmetry(|&n| n), 0, oneloop::AStar).err(),
    ];
    assert_eq!(errors, [Some(oneloop::Error::NoGoal); 10]);
    assert!(ring().dominance(|&n| n, |a, b| a == b).check().unwrap().is_sound());
}

#[test]
fn the_check_holds_the_predecessors_against_the_successors() {
    let check = |steps_back: &[(u32, u32)]| {
        let steps = |&n: &u32| [(n + 1, 2), (n + 3, 3)].into_iter().filter(|step| step.0 < 20);
        let into = |&n: &u32| {
            steps_back.iter().filter_map(move |&(by, cost)| Some((n.checked_sub(by)?, cost)))
        };
        oneloop::explore(0, steps).check_bidirectional([19], into).unwrap()
    };
    assert!(check(&[(1, 2), (3, 3)]).is_sound());
    for wrong in [&[(1, 2)][..], &[(1, 2), (3, 4)], &[(1, 2), (2, 1), (3, 3)]] {
        assert!(check(wrong).has(oneloop::check::Fault::Reversible), "{wrong:?}");
    }
}
