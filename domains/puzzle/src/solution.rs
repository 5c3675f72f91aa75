use oneloop::{Outcome, Path, Statistics, Status};
use oneloop_solve::Choice;

use crate::{Board, Direction};

/// One tile sliding one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The tile's number.
    pub tile: u16,
    /// The way that the tile goes.
    pub direction: Direction,
}

/// What a [`Solver`](crate::Solver) found out about a board.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Solution {
    pub(crate) outcome: Outcome<(), Move, u32>,
    pub(crate) lower_bound: u32,
    /// The search that found it.
    pub(crate) strategy: Choice,
}

/// No strategy here has a factor, which alone could be NaN.
impl Eq for Solution {}

/// The path that `directions` take from `board`, with each tile named.
pub(crate) fn path_from(
    board: &Board,
    directions: impl IntoIterator<Item = Direction>,
) -> Path<(), Move, u32> {
    let mut board = board.clone();
    let slide = |direction| Some(Move { tile: board.slide(direction)?, direction });
    let actions: Vec<_> = directions.into_iter().map_while(slide).collect();
    Path { states: vec![(); actions.len() + 1], cost: actions.len() as u32, actions }
}

impl Solution {
    pub(crate) fn new<S, A: Into<Direction>>(
        board: &Board,
        outcome: Outcome<S, A, u32>,
        lower_bound: u32,
        strategy: Choice,
    ) -> Self {
        let lower_bound = outcome.cost().filter(|_| outcome.is_optimal()).unwrap_or(lower_bound);
        let outcome =
            outcome.map_path(|path| path_from(board, path.actions.into_iter().map(Into::into)));
        Self { outcome, lower_bound, strategy }
    }

    /// Solved, proved unsolvable, or stopped by a limit before there was any answer.
    pub fn status(&self) -> Status {
        self.outcome.status()
    }

    /// The moves to the goal, if it was reached.
    pub fn moves(&self) -> Option<&[Move]> {
        self.outcome.solution().map(|path| path.actions.as_slice())
    }

    /// Whether it is proved that no fewer moves will do.
    pub fn is_optimal(&self) -> bool {
        self.outcome.is_optimal()
    }

    /// It is proved that no solution has fewer moves than this.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// What all the searches did together.
    pub fn statistics(&self) -> Statistics {
        self.outcome.statistics()
    }
}
