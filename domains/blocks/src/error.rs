use oneloop_files::Remedy;

use crate::board::{MAX_CELLS, MAX_PIECES};

/// Why a puzzle cannot be read or solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no piece at all.
    #[error("there are no pieces; draw each with a letter, as in AAB./C.B.")]
    Empty,
    /// The board is past the limit.
    #[error("a board has at most {MAX_CELLS} cells, walls included, and {MAX_PIECES} pieces")]
    TooLarge,
    /// This character is no cell.
    #[error("`{}` is not a cell: a letter is a piece, . is empty and # is a wall", .0.escape_debug())]
    NotACell(char),
    /// A row split into cells has this in one of them.
    #[error("`{0}` is more than one cell; a piece has a single letter, in each of its cells")]
    LongCell(String),
    /// This row, counted from one, has this many cells, and the first row that many.
    #[error("row {0} has {1} cells, but row 1 has {2}; an empty cell is a dot")]
    Ragged(usize, usize, usize),
    /// The line above the board gives the first size, and the board has the second.
    #[error("the line above the board says {}x{}, but the board is {}x{}", .0.0, .0.1, .1.0, .1.1)]
    StatedSize((usize, usize), (usize, usize)),
    /// Blanks could be empty cells or a margin.
    #[error("the blanks of this board could be a margin; mark empty cells with a dot")]
    Unmarked,
    /// This piece's cells do not all touch.
    #[error("piece {0} is in two parts; give each piece a letter of its own")]
    Split(char),
    /// Under Rush Hour's rules, this piece is not a straight line.
    #[error("car {0} is bent or wide; under Rush Hour's rules every piece is one straight line")]
    Bent(char),
    /// Under Rush Hour's rules, this piece is a single cell.
    #[error("car {0} is one cell, so it has no length to slide along; a wall is # or x")]
    NoLength(char),
    /// Under Rush Hour's rules, `o` could be a car or an empty cell.
    #[error("`o` could be a car or an empty cell; write the car as O, or every empty cell one way")]
    CarOrEmpty,
    /// Under Rush Hour's rules with no goal, the board does not show which car must get out.
    #[error("which car must get out? There is no X, and no A in line with the exit")]
    WhichCar(#[source] Remedy),
    /// The car that was named is not on the board.
    #[error("there is no car {}", .0.escape_debug())]
    NoSuchCar(char, #[source] Remedy),
    /// This car must get out, and does not point at the exit.
    #[error("car {0} lies along a {1}, so by which side does it leave?")]
    WhichExit(char, &'static str, #[source] Remedy),
    /// A car or an exit was named, and so was a goal.
    #[error("a goal says where the pieces go, so it takes no car and no exit")]
    TwoGoals,
    /// A car or an exit was named under free rules.
    #[error("only Rush Hour has a car and an exit")]
    NoCars(#[source] Remedy),
    /// Free sliding needs a goal.
    #[error("there is no goal")]
    NoGoal(#[source] Remedy),
    /// The goal has the first width and height, and the board the second.
    #[error("the goal is {}x{}, but the board is {}x{}", .0.0, .0.1, .1.0, .1.1)]
    GoalSize((usize, usize), (usize, usize)),
    /// The goal draws this piece, and the board does not.
    #[error("the goal has a piece {0}, but the board has none")]
    UnknownPiece(char),
    /// The goal draws this piece in another shape.
    #[error("piece {0} has another shape in the goal than on the board; pieces do not turn")]
    GoalShape(char),
    /// The goal draws this piece on a wall.
    #[error("the goal puts piece {0} on a wall")]
    GoalOnAWall(char),
    /// The goal draws a wall where the board has none.
    #[error("the goal has a wall where the board has none")]
    GoalWall,
    /// The goal cannot be read.
    #[error("in the goal: {0}")]
    InTheGoal(Box<Self>),
    /// The search failed, or the strategy cannot run here.
    #[error(transparent)]
    Solve(#[from] oneloop_solve::Error),
}
