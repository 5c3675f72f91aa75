use oneloop::check::{Checker, Fault};
use oneloop::{DepthFirst, Error, explore_named, explore_unweighted};

use crate::graph::Graph;

type Pair = [usize; 2];

fn sorted(&[a, b]: &Pair) -> Pair {
    [a.min(b), a.max(b)]
}

/// Two like tokens walk a graph, so the least cost is the sum of their own.
#[test]
fn folded_searches_give_real_moves_of_the_least_cost() {
    for seed in 0..400 {
        let graph = &Graph::random(seed, 9);
        let size = graph.estimates.len();
        let start = [size - 1, 0];
        let steps = |&[a, b]: &Pair| {
            let first =
                graph.leaving(a).into_iter().map(|(arc, to, cost)| ((0, arc), [to, b], cost));
            let second =
                graph.leaving(b).into_iter().map(|(arc, to, cost)| ((1, arc), [a, to], cost));
            first.chain(second).collect::<Vec<_>>()
        };
        let search = explore_named(start, steps)
            .to(|pair| pair.iter().all(|token| graph.goals.contains(token)))
            .estimate(|&[a, b]| graph.estimates[a] + graph.estimates[b])
            .symmetry(sorted);
        let least = start.iter().map(|&token| graph.least_cost(&[token])).sum::<Option<i64>>();
        let numbered =
            search.clone().numbered(size * size, |[a, b]| a * size + b, |n| [n / size, n % size]);
        assert!(numbered.clone().check().unwrap().is_sound(), "seed {seed}");
        let outcomes = [
            (true, search.clone().cheapest().unwrap()),
            (true, search.clone().by_deepening_with_table(1 << 16).unwrap()),
            (false, search.clone().by(DepthFirst).unwrap()),
            (false, search.by_layers().unwrap().outcome),
            (false, numbered.by_layers().unwrap().outcome),
        ];
        for (must_prove, outcome) in outcomes {
            assert_eq!(outcome.cost().is_some(), least.is_some(), "seed {seed}");
            let Some(path) = outcome.solution() else { continue };
            assert!(if outcome.is_optimal() { outcome.cost() == least } else { !must_prove });
            let (mut tokens, mut cost) = (start, 0);
            for (&(token, arc), before) in path.actions.iter().zip(&path.states) {
                assert_eq!((*before, graph.arcs[arc].0), (tokens, tokens[token]));
                (tokens[token], cost) = (graph.arcs[arc].1, cost + graph.arcs[arc].2);
            }
            assert_eq!((path.states.last(), path.cost), (Some(&tokens), cost));
        }
    }
}

#[test]
fn a_goal_or_a_step_that_is_not_symmetric_is_found() {
    let lopsided_goal = explore_unweighted([1, 0], |&[a, b]: &Pair| [[a + 1, b], [a, b + 1]])
        .to(|&pair| pair == [0, 2])
        .symmetry(sorted);
    assert!(lopsided_goal.clone().check().unwrap().has(Fault::Symmetry));
    assert_eq!(lopsided_goal.cheapest(), Err(Error::NotSymmetric));

    let lopsided_step = explore_unweighted([0, 0], |&[a, b]: &Pair| [[a + 1, b]]).symmetry(sorted);
    assert!(lopsided_step.check().unwrap().has(Fault::Symmetry));
}

/// Two counters up to three. Its `successor_forms` raises only those `listed`, by `step`.
struct Counters {
    listed: usize,
    step: usize,
}

impl oneloop::Problem for Counters {
    type State = Pair;
    type Action = usize;
    type Cost = u32;

    fn is_goal(&self, pair: &Pair) -> bool {
        *pair == [3, 3]
    }

    fn next_actions(&self, pair: &Pair) -> impl Iterator<Item = usize> {
        (0..2).filter(|&which| pair[which] < 3)
    }

    fn apply_action(&self, &[a, b]: &Pair, which: &usize) -> Pair {
        [a + 1 - which, b + which]
    }
}

impl oneloop::Symmetric for Counters {
    fn canonical(&self, pair: &Pair) -> Pair {
        sorted(pair)
    }

    fn successor_forms(
        &self,
        node: &oneloop::Node<'_, Self>,
        mut emit: impl FnMut(usize, Pair, u32),
    ) {
        for which in (0..2).rev().take(self.listed).filter(|&which| node.state[which] < 3) {
            let mut next = *node.state;
            next[which] += self.step;
            emit(which, sorted(&next), 1);
        }
    }
}

#[test]
fn forms_of_successors_that_are_wrong_or_missing_are_found() {
    let check = |listed, step| Checker::new(&Counters { listed, step }, [0, 0]).symmetric().run();
    assert!(check(2, 1).is_sound());
    assert!(check(2, 2).has(Fault::Symmetry));
    assert!(check(1, 1).has(Fault::Symmetry));
}
