//! All cheapest paths, the k cheapest and the tree, against a list of every simple path.

use std::collections::BTreeSet;

use oneloop::store::Dense;
use oneloop::{CheapestPaths, Limit, Limits, SimplePaths, Status, Tree};

use crate::graph::{Graph, vertex};

/// Every path to its first goal that visits no vertex twice: its cost and its arcs.
fn every_path(graph: &Graph) -> Vec<(i64, Vec<usize>)> {
    let (mut found, mut open) = (Vec::new(), vec![(vec![0], Vec::new())]);
    while let Some((vertices, arcs)) = open.pop() {
        let end = vertices[vertices.len() - 1];
        if graph.goals.contains(&end) {
            found.push((arcs.iter().map(|&arc: &usize| graph.arcs[arc].2).sum(), arcs));
            continue;
        }
        for (arc, &(from, to, _)) in graph.arcs.iter().enumerate() {
            if from == end && !vertices.contains(&to) {
                open.push(([&vertices[..], &[to]].concat(), [&arcs[..], &[arc]].concat()));
            }
        }
    }
    found.sort();
    found
}

/// Every third has an estimate that overshoots, and says so.
fn random(seed: u64) -> Graph {
    let mut graph = Graph::random(seed, 9);
    if seed % 5 == 1 {
        // Denser, so that there are long lists of paths.
        let size = graph.estimates.len();
        let more = (1..4).flat_map(|other| Graph::random(seed + other, 9).arcs);
        graph.arcs.extend(more.map(|(from, to, cost)| (from % size, to % size, cost)));
        graph.estimates.fill(0);
    }
    if seed.is_multiple_of(3) {
        graph.admissible = false;
        graph.estimates.iter_mut().for_each(|estimate| *estimate = *estimate * 5 + 1);
    }
    graph
}

#[test]
fn all_cheapest_paths_are_those_of_brute_force() {
    let (mut counted_ties, mut free_cycles) = (0, 0);
    for seed in 0..6000 {
        let graph = random(seed);
        let mut expected = every_path(&graph);
        let least = expected.first().map(|(cost, _)| *cost);
        let mut seen = BTreeSet::new();
        expected.retain(|(cost, arcs)| {
            Some(*cost) == least
                && seen.insert(arcs.iter().map(|&arc| graph.arcs[arc].1).collect::<Vec<_>>())
        });

        let all = CheapestPaths::find(&graph, vertex(0), &Limits::none()).unwrap();
        assert_eq!(all.status(), least.map_or(Status::Unsolvable, |_| Status::Solved));
        let paths: Vec<_> = all.iter().inspect(|path| graph.walk(path)).collect();
        let mut found: Vec<_> =
            paths.iter().map(|path| (path.cost, path.actions.clone())).collect();
        found.sort();
        assert_eq!((all.cost(), &found), (least, &expected), "seed {seed}");
        if let Some(count) = all.count() {
            assert_eq!(count, expected.len() as u128, "seed {seed}");
            let on_paths: BTreeSet<_> =
                paths.iter().flat_map(|p| &p.states).map(|v| v.index()).collect();
            assert!(
                all.states().len() == on_paths.len()
                    && all.states().iter().all(|v| on_paths.contains(&v.index()))
            );
            counted_ties += u32::from(count > 1);
        } else {
            assert!(graph.arcs.iter().filter(|arc| arc.2 == 0).count() > 1, "seed {seed}");
            free_cycles += 1;
        }
    }
    assert!(counted_ties > 100 && free_cycles > 0, "{counted_ties}, {free_cycles}");
}

#[test]
fn paths_are_counted_and_begun_without_listing_them() {
    let lattice = |side: u32| {
        let steps = move |&(x, y): &(u32, u32)| {
            [(x + 1, y), (x, y + 1)].into_iter().filter(move |&(x, y)| x <= side && y <= side)
        };
        oneloop::explore_unweighted((0, 0), steps)
            .to(move |&end| end == (side, side))
            .all_cheapest()
            .unwrap()
    };
    assert_eq!(lattice(30).count(), Some(118_264_581_564_861_424));
    let vast = lattice(100);
    assert_eq!((vast.count(), vast.iter().take(3).count()), (None, 3));
}

#[test]
fn simple_paths_come_cheapest_first_and_none_is_missed() {
    let mut longest_list = 0;
    for seed in 0..3000 {
        let graph = random(seed);
        let (mut seen, mut expected) = (BTreeSet::new(), Vec::new());
        for (cost, arcs) in every_path(&graph) {
            if seen.insert(arcs.iter().map(|&arc| graph.arcs[arc].1).collect::<Vec<_>>()) {
                expected.push(cost);
            }
        }
        let paths: Vec<_> = SimplePaths::new(&graph, vertex(0)).map(Result::unwrap).collect();
        assert_eq!(paths.iter().map(|path| path.cost).collect::<Vec<_>>(), expected, "seed {seed}");
        for path in &paths {
            graph.walk(path);
            assert!(seen.remove(&path.states[1..].iter().map(|v| v.index()).collect::<Vec<_>>()));
        }
        longest_list = longest_list.max(paths.len());

        let mut in_turns = SimplePaths::in_store(&graph, vertex(0), Dense::default());
        let outcomes =
            std::iter::repeat_with(|| in_turns.next_within(&Limits::none().expansions(1)).unwrap());
        let outcomes: Vec<_> =
            outcomes.take_while(|outcome| outcome.status() != Status::Unsolvable).collect();
        assert_eq!(
            outcomes.iter().filter_map(oneloop::Outcome::cost).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(
            outcomes.iter().filter(|outcome| outcome.is_optimal()).count(),
            expected.len().min(1)
        );
    }
    assert!(longest_list > 20);
}

#[test]
fn a_tree_has_the_costs_of_bellman_ford() {
    for seed in 0..500 {
        let graph = Graph::random(seed, 40);
        let expected = graph.bellman_ford(&[0]);
        let tree = Tree::grow(&graph, [vertex(0)], &Limits::none()).unwrap();
        assert!(tree.is_complete());
        assert_eq!(tree.iter().count(), expected.iter().flatten().count());
        for (index, &cost) in expected.iter().enumerate() {
            let path = tree.path_to(&vertex(index)).inspect(|path| graph.walk(path));
            assert_eq!(
                (tree.cost_to(&vertex(index)), path.as_ref().map(|path| path.cost)),
                (cost, cost)
            );
            let before = path.and_then(|path| path.states.into_iter().rev().nth(1));
            assert_eq!(tree.parent_of(&vertex(index)), before.as_ref());
        }
        let part = Tree::grow(&graph, [vertex(0)], &Limits::none().expansions(3)).unwrap();
        assert!(part.iter().all(|(vertex, cost)| expected[vertex.index()] == Some(cost)));
        assert!(
            part.iter().count() == tree.iter().count()
                || part.stopped_by() == Some(Limit::Expansions)
        );
    }
}
