use std::collections::HashSet;

use oneloop::heuristic::{FromProblem, Novelty};
use oneloop::strategy::{BestFirstWidth, Candidate};
use oneloop::{Features, Limits, Node, Observer, Problem, Search, StateId, search};

/// Four dials of 20 places, each turned up or down. Only the first two matter, which the estimate
/// does not know.
struct Dials;

impl Problem for Dials {
    type State = [u8; 4];
    type Action = (usize, u8);
    type Cost = u32;

    fn is_goal(&self, dials: &[u8; 4]) -> bool {
        dials[..2] == [10, 10]
    }
    fn next_actions(&self, _: &[u8; 4]) -> impl Iterator<Item = (usize, u8)> {
        (0..4).flat_map(|dial| [(dial, 1), (dial, 19)])
    }
    fn apply_action(&self, dials: &[u8; 4], &(dial, turn): &(usize, u8)) -> [u8; 4] {
        std::array::from_fn(|own| (dials[own] + if own == dial { turn } else { 0 }) % 20)
    }
    fn heuristic(&self, dials: &[u8; 4]) -> u32 {
        u32::from(dials[2] == 3)
    }
}

impl Features for Dials {
    fn feature_count(&self) -> usize {
        80
    }
    fn features(&self, dials: &[u8; 4], visit: impl FnMut(usize)) {
        (0..4).map(|dial| dial * 20 + usize::from(dials[dial])).for_each(visit);
    }
}

/// Works out each state's novelty from plain sets, and holds the search's against it.
#[derive(Default)]
struct Oracle {
    seen: HashSet<(u32, usize, usize)>,
    expected: u32,
    counts: [u32; 3],
}

impl Observer<Dials> for Oracle {
    fn generate(&mut self, node: &Node<'_, Dials>) {
        let mut features = Vec::new();
        Dials.features(node.state, |feature| features.push(feature));
        self.expected = 2;
        for (&a, &b) in features.iter().flat_map(|a| features.iter().map(move |b| (a, b))) {
            if self.seen.insert((Dials.heuristic(node.state), a, b)) {
                self.expected = self.expected.min(u32::from(a != b));
            }
        }
    }

    fn enqueue(&mut self, _: StateId, candidate: &Candidate<u32>, _: f64) {
        assert_eq!(candidate.second_estimate, Some(self.expected));
        self.counts[self.expected as usize] += 1;
    }
}

#[test]
fn novelty_is_that_of_plain_sets_and_spares_a_plateau() {
    let mut oracle = Oracle::default();
    let wide = Search::of(&Dials, BestFirstWidth).with_heuristic(Novelty::new(FromProblem));
    let outcome = wide.with_observer(&mut oracle).solve(&Dials, [0; 4], &Limits::none()).unwrap();
    assert!(oracle.counts.iter().all(|&count| count > 50), "{:?}", oracle.counts);
    assert!(outcome.solution().is_some() && !outcome.is_optimal());
    let by_layers = search(&Dials, [0; 4], oneloop::BreadthFirst).unwrap();
    assert!(outcome.statistics().expanded * 10 < by_layers.statistics().expanded);
}
