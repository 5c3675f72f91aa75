//! Boards whose shortest solution has a given length.

use oneloop::{Limits, Status};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::Board;
use crate::direction::Direction;
use crate::error::Error;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::solver::{Effort, Solver};

/// How often the walk takes a slide that leads nearer to the goal. That gets it out of dead ends.
const STEPS_BACK: f64 = 0.3;
const MOST_TRIES: usize = 2_000_000;
/// The hardest board of up to so many cells is found at once, by counting them all.
const COUNTED_CELLS: usize = 9;

impl Solver {
    /// Endless boards whose shortest solution is proved to have exactly `moves` slides, the same for
    /// the same seed. Each ends a random walk from the goal, so they are not all equally likely.
    pub fn boards_needing<'a>(
        &'a self,
        moves: u32,
        seed: u64,
        threads: usize,
        limits: &'a Limits<'_>,
    ) -> impl Iterator<Item = Result<Board, Error>> + 'a {
        let (mut rng, hardest) = (ChaCha8Rng::seed_from_u64(seed), self.hardest(threads));
        std::iter::repeat_with(move || {
            if let Some(hardest) = hardest.filter(|&hardest| hardest < moves) {
                return Err(Error::TooFar(moves, hardest));
            }
            let (mut board, mut distance) = (self.goal().clone(), 0);
            for _ in 0..MOST_TRIES {
                if distance == moves {
                    return Ok(board);
                }
                let mut next = board.clone();
                if Direction::ALL.choose(&mut rng).and_then(|&way| next.slide(way)).is_none() {
                    continue;
                }
                let solution = self.solve(&next, Effort::Optimal, threads, limits)?;
                if let Status::Stopped(limit) = solution.status() {
                    return Err(Error::Stopped(limit));
                }
                if solution.lower_bound() > distance || rng.random_bool(STEPS_BACK) {
                    (board, distance) = (next, solution.lower_bound());
                }
            }
            Err(Error::NoneFound(moves))
        })
    }

    /// The most slides that any board needs, where that is known.
    fn hardest(&self, threads: usize) -> Option<u32> {
        let (goal, size) = (self.goal(), self.goal().size());
        let is_in_a_corner = [0, 3, 12, 15].contains(&goal.blank_cell());
        if (size.width(), size.height()) == (4, 4) && is_in_a_corner {
            // Brüngger, Marzetta, Fukuda and Nievergelt, 1999.
            return Some(80);
        }
        (size.cells() <= COUNTED_CELLS || size.is_line()).then_some(())?;
        let solved = Puzzle { board: goal.clone(), goal: goal.clone(), labels: None };
        let count = solved.count(Metric::Tiles, threads, &Limits::none()).ok()?;
        count.limit.is_none().then(|| count.by_depth.len() as u32 - 1)
    }
}
