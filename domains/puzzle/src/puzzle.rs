//! A board together with its goal.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::Board;
use crate::direction::Direction;
use crate::error::Error;
use crate::labels::Labels;
use crate::metric::Push;
use crate::solution::Move;

/// A board and its goal. The tiles may be letters and may repeat, and the goal may leave cells open.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_puzzle::{Preparation, Puzzle, Request};
///
/// let puzzle = Puzzle::parse("T O/_ T", "T */* O", None)?;
/// let solver = Preparation::default().solver(puzzle.goal(), [puzzle.board()], &Limits::none())?;
/// let answer = Request::of(&puzzle).solve(&solver, &Limits::none(), &mut ())?;
/// assert_eq!(serde_json::to_value(&answer)?["moves"], "LD");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) goal: Board,
    /// `None` if the numbers are all there is to say.
    pub(crate) labels: Option<Arc<Labels>>,
}

impl Puzzle {
    /// The board, with a number of its own for each tile.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal for which to make a [`Solver`](crate::Solver). Where several boards meet the goal
    /// that was given, it is one that the board can reach, if there is any.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// What is written on a tile.
    pub fn name(&self, tile: u16) -> String {
        let name = self.labels.as_ref().and_then(|labels| labels.names.get(usize::from(tile)));
        name.map_or_else(|| tile.to_string(), Clone::clone)
    }

    /// A push with what is written on its tiles: `A+B left`.
    pub fn spell(&self, push: &Push) -> String {
        format!("{} {}", push.tiles.iter().map(|&tile| self.name(tile)).format("+"), push.direction)
    }

    pub(crate) fn is_goal(&self, board: &Board) -> bool {
        self.labels.as_ref().map_or(*board == self.goal, |labels| labels.is_met(board))
    }

    /// The moves that these slides are, and the board after them.
    pub(crate) fn play(&self, slides: &[Direction]) -> Result<(Vec<Move>, Board), Error> {
        let mut board = self.board.clone();
        let slide = |(number, &direction)| {
            let tile = board.slide(direction).ok_or(Error::NoTileToSlide(number, direction))?;
            Ok::<_, Error>(Move { tile, direction })
        };
        Ok(((1..).zip(slides).map(slide).try_collect()?, board))
    }
}
