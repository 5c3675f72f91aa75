//! A beam, guided by [`Disorder`].

use oneloop::{Beam, Heuristic, Limits, Node, Outcome, Search, StateId};

use crate::board::Board;
use crate::error::Error;
use crate::metric::Metric;
use crate::search::estimate::disorder::{Disorder, Weights};
use crate::search::pushing::Pushing;
use crate::search::sliding::Sliding;
use crate::search::tiles::{Large, Medium, Small, Tiles};
use crate::solution::{Move, in_moves};
use crate::solver::query::Query;

struct Guide {
    disorder: Disorder,
    /// Each state's disorder.
    values: Vec<i32>,
    located: Option<StateId>,
}

impl<T: Tiles> Heuristic<Sliding<'_, T>> for Guide {
    #[inline(always)]
    fn estimate(
        &mut self,
        problem: &Sliding<'_, T>,
        node: &Node<'_, Sliding<'_, T>>,
    ) -> Option<u32> {
        let value = match (self.values.get(node.id.index()), node.parent) {
            (Some(&known), _) => return Some(known.max(0) as u32),
            (_, None) => self.disorder.of(node.state),
            (_, Some(parent)) => {
                if self.located.replace(parent.id) != Some(parent.id) {
                    self.disorder.locate(parent.state);
                }
                let slide = problem.frame.slide(parent.state, parent.state.blank(), *parent.action);
                self.values[parent.id.index()] + self.disorder.change(parent.state, slide)
            }
        };
        // States are numbered as they come.
        self.values.push(value);
        Some(value.max(0) as u32)
    }

    fn is_admissible(&self, _: &Sliding<'_, T>) -> bool {
        false
    }

    fn memory(&self) -> usize {
        size_of_val(&self.values[..])
    }
}

impl<T: Tiles> Heuristic<Pushing<'_, T>> for Guide {
    fn estimate(&mut self, _: &Pushing<'_, T>, node: &Node<'_, Pushing<'_, T>>) -> Option<u32> {
        Some(self.disorder.of(node.state).max(0) as u32)
    }

    fn is_admissible(&self, _: &Pushing<'_, T>) -> bool {
        false
    }
}

pub(crate) fn search(
    Query { solver, board, metric }: Query<'_>,
    width: usize,
    weights: &Weights,
    limits: &Limits<'_>,
) -> Result<Outcome<(), Move, u32>, Error> {
    let guide = Guide {
        disorder: Disorder::new(solver.goal(), weights),
        values: Vec::new(),
        located: None,
    };
    macro_rules! run {
        ($problem:expr) => {{
            let problem = &$problem;
            let mut search = Search::of(problem, Beam(width)).with_heuristic(guide);
            in_moves(board, search.solve(problem, Tiles::pack(board), limits)?)
        }};
    }
    Ok(match (metric, board.size().cells()) {
        (Metric::Tiles, ..=Medium::CELLS) => run!(solver.sliding::<Medium>()),
        (Metric::Tiles, ..=Large::CELLS) => run!(solver.sliding::<Large>()),
        (Metric::Tiles, _) => run!(solver.sliding::<Board>()),
        (Metric::MultiTile, ..=Small::CELLS) => run!(solver.pushing::<Small>()),
        (Metric::MultiTile, _) => run!(solver.pushing::<Board>()),
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::search::estimate::disorder::FITTED;
    use crate::search::frame::Frame;
    use crate::search::sliding::Estimate;
    use crate::{Direction, Goal, Size, Solver, random_boards};

    #[test]
    fn a_slide_changes_the_disorder_by_what_is_worked_out_for_it() {
        let goal = Goal::Snail.board(Size::new(5, 4).unwrap());
        let (frame, mut disorder) = (Frame::new(&goal), Disorder::new(&goal, &FITTED));
        for board in random_boards(&goal, 1).take(200) {
            for way in Direction::among(frame.entries(board.blank())) {
                let (before, mut next) = (disorder.of(&board), board.clone());
                let change = disorder.change(&board, frame.slide(&board, board.blank(), way));
                next.slide(way);
                assert_eq!(disorder.of(&next), before + change, "{board} {way}");
            }
        }
    }

    /// The cross-entropy method, on the length of a narrow beam's solutions to random 7x7 boards.
    #[test]
    #[ignore = "it prints better weights, in minutes: run it with --release --ignored --nocapture"]
    fn fit_the_weights() {
        const LOST: u32 = 520;
        let goal = Goal::BlankLast.board(Size::new(7, 7).unwrap());
        let solver = &Solver::with(&goal, Estimate::Manhattan, 2);
        let total = |weights: &Weights, seed| -> u32 {
            let length = |board: &Board| {
                let query = Query { solver, board, metric: Metric::Tiles };
                let limits = Limits::none().expansions(400 * u64::from(LOST));
                search(query, 400, weights, &limits).unwrap().cost().unwrap_or(LOST)
            };
            random_boards(&goal, seed).take(8).map(|board| length(&board)).sum()
        };
        let (mut mean, mut rng) = (FITTED, rand_chacha::ChaCha8Rng::seed_from_u64(0));
        for round in 0..20 {
            let mut near =
                |weight: f64| weight + rng.random_range(-0.3..0.3) * (weight.abs() + 0.3);
            let tried = (0..24).map(|_| mean.map(&mut near));
            let best =
                tried.sorted_by_cached_key(|weights| total(weights, round)).take(6).collect_vec();
            mean = std::array::from_fn(|term| best.iter().map(|weights| weights[term] / 6.0).sum());
            println!("{mean:.2?}: {} moves a board", total(&mean, u64::MAX) / 8);
        }
        assert!(total(&mean, u64::MAX) < 8 * LOST);
    }
}
