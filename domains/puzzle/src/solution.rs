use oneloop::{Outcome, Path, Statistics, Status};
use oneloop_solve::Choice;

use crate::board::Board;
use crate::direction::Direction;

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
    /// The shortest solution known to a search that a limit has stopped.
    pub(crate) unproved: Option<Path<(), Move, u32>>,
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

/// An action of one of the puzzle's problems.
pub(crate) trait Slides {
    fn slides(self) -> impl Iterator<Item = Direction>;
}

impl Slides for Direction {
    fn slides(self) -> impl Iterator<Item = Direction> {
        std::iter::once(self)
    }
}

/// The outcome of a search from `board`, with its path a tile at a time and its cost as it was.
pub(crate) fn in_moves<S, A: Slides>(
    board: &Board,
    outcome: Outcome<S, A, u32>,
) -> Outcome<(), Move, u32> {
    outcome.map_path(|path| Path {
        cost: path.cost,
        ..path_from(board, path.actions.into_iter().flat_map(A::slides))
    })
}

impl Solution {
    pub(crate) fn new(outcome: Outcome<(), Move, u32>, lower_bound: u32, strategy: Choice) -> Self {
        let lower_bound = outcome.cost().filter(|_| outcome.is_optimal()).unwrap_or(lower_bound);
        Self { outcome, lower_bound, strategy, unproved: None }
    }

    /// Counts the work of searches that came before.
    pub(crate) fn after(mut self, mut work: Statistics) -> Self {
        work += self.statistics();
        self.outcome = self.outcome.with_statistics(work);
        self
    }

    /// Solved, proved unsolvable, or stopped by a limit before there was any answer.
    pub fn status(&self) -> Status {
        self.outcome.status()
    }

    /// The moves to the goal, if it was reached.
    pub fn moves(&self) -> Option<&[Move]> {
        self.outcome.solution().map(|path| path.actions.as_slice())
    }

    /// Those moves, or if a limit stopped the search, the shortest solution that is known.
    pub fn best_moves(&self) -> Option<&[Move]> {
        self.outcome.solution().or(self.unproved.as_ref()).map(|path| path.actions.as_slice())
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
