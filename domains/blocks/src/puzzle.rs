//! A board, its rules and its goal.

use crate::board::{Board, Piece};
use crate::error::Error;
use crate::moves::Direction;
use crate::read::PuzzleReader;

/// How pieces may slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Any piece, any way
    #[default]
    Free,
    /// Each car along its length. Unless a goal is given, the red car, X or A, must reach the exit
    RushHour,
}

/// A board, with its rules and where some of its pieces have to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) goal: Board,
    pub(crate) rules: Rules,
}

impl Puzzle {
    /// Reads a board, and a goal that draws only the pieces that matter. Rows are split by `/` or
    /// line ends; a letter is a piece, `.` is empty and `#` a wall. The board may also be a classic's name, such as `klotski`.
    /// [`PuzzleReader`] has more settings.
    ///
    /// # Errors
    /// When either is no board, a piece breaks the rules, or the goal does not fit.
    pub fn parse(board: &str, goal: Option<&str>, rules: Rules) -> Result<Self, Error> {
        PuzzleReader { goal: goal.map(str::to_owned), rules, ..PuzzleReader::default() }
            .parse(board)
    }

    /// The classic Klotski, also called Huarong Dao: the large square must reach the bottom.
    #[expect(clippy::missing_panics_doc, reason = "the text is a constant")]
    pub fn klotski() -> Self {
        Self::parse("klotski", None, Rules::Free).expect("the classic board is sound")
    }

    /// The board as it starts.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces that matter, where they have to go.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// How pieces may slide.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The ways in which the rules let `piece` slide.
    pub(crate) fn ways(&self, piece: Piece) -> &'static [Direction] {
        match (self.rules, self.board.extent(piece.cells)) {
            (Rules::Free, _) => &Direction::ALL,
            (Rules::RushHour, (_, 1)) => &[Direction::Left, Direction::Right],
            (Rules::RushHour, _) => &[Direction::Up, Direction::Down],
        }
    }
}

pub(crate) fn check_car(board: &Board, car: Piece) -> Result<(), Error> {
    match board.extent(car.cells) {
        (1, 1) => Err(Error::NoLength(car.name)),
        (1, _) | (_, 1) => Ok(()),
        _ => Err(Error::Bent(car.name)),
    }
}

/// The goal with the board's walls and letters.
pub(crate) fn fitted(mut goal: Board, board: &Board) -> Result<Board, Error> {
    if goal.size() != board.size() {
        return Err(Error::GoalSize(goal.size(), board.size()));
    } else if !(goal.walls & !board.walls).is_zero() {
        return Err(Error::GoalWall);
    }
    let drawn = goal.clone();
    for target in &mut goal.pieces {
        let is_free =
            |piece: &Piece| piece.name == target.name || drawn.piece(piece.name).is_none();
        let piece =
            board.namesake(target.name).filter(is_free).ok_or(Error::UnknownPiece(target.name))?;
        if board.shape(piece.cells) != board.shape(target.cells) {
            return Err(Error::GoalShape(target.name));
        } else if !(target.cells & board.walls).is_zero() {
            return Err(Error::GoalOnAWall(target.name));
        }
        target.name = piece.name;
    }
    Ok(Board { walls: board.walls, ..goal })
}
