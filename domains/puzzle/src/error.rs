use oneloop::Limit;

use crate::direction::Direction;
use crate::limits::{MAX_PATTERN_CELLS, MAX_SIDE};
use crate::size::Size;

/// Why a board cannot be read or solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board of this width and height is empty or past the limit.
    #[error("a board has 1 to {MAX_SIDE} cells a side, not {0}x{1}")]
    Size(usize, usize),
    /// This word is no tile.
    #[error("`{0}` is not a tile: tiles are numbers, and the blank is 0, _ or x")]
    NotATile(String),
    /// There are no tiles at all.
    #[error("there are no tiles")]
    Empty,
    /// The text has far more tiles than the largest board.
    #[error("a board has at most {0} by {0} cells", crate::limits::MAX_SIDE)]
    TooManyTiles,
    /// This row, counted from one, has this many tiles, and the first row that many.
    #[error("row {0} has {1} tiles, but row 1 has {2}; the blank is 0 or _")]
    Ragged(usize, usize, usize),
    /// A flat list of this many tiles came without a size.
    #[error("{0} tiles do not make a square; split the rows with / or give the size")]
    NotSquare(usize),
    /// This many tiles do not fill a board of this size.
    #[error("{0} tiles, the blank included, do not fill a {1} board")]
    TileCount(usize, Size),
    /// The board has the first size, and the goal or the stated size is the second.
    #[error("the board is {0}, where {1} was expected")]
    WrongSize(Size, Size),
    /// The first tile is there twice, and the second is missing.
    #[error("{} is there twice, and {} is missing", name(*.0), name(*.1))]
    Duplicate(u16, u16),
    /// The first tile is too large for the board, and the second is missing.
    #[error("tile {} is too large for this board, and {} is missing", .0, name(*.1))]
    TooLarge(u16, u16),
    /// The goal has this fault.
    #[error("in the goal, {0}")]
    InTheGoal(Box<Self>),
    /// The goal is no board, and none of these names.
    #[error("the goal is a board or one of {0}")]
    NoSuchGoal(String),
    /// A board of letters has no blank, or several, or a `*`.
    #[error("a board has exactly one blank, written _ or 0, and only a goal may have *")]
    OneBlank,
    /// The goal has this tile so many times, and the board only so many.
    #[error("the goal has {1} of tile {0}, but the board has {2}")]
    TooFew(String, usize, usize),
    /// A heuristic was named under the multi-tile metric.
    #[error("the metric multi-tile has an estimate of its own, so it takes no heuristic")]
    HeuristicForPushes,
    /// This is not a move.
    #[error(
        "`{0}` is not a move: moves are U, D, L and R, each with a count if you like, as in R2D"
    )]
    NotAMove(String),
    /// At this slide, counted from one, no tile can go this way.
    #[error("at slide {0} no tile can go {1}; a letter is the way that the tile slides")]
    NoTileToSlide(usize, Direction),
    /// A scramble was to start from a goal with `*`.
    #[error("a scramble starts from the goal, which therefore cannot have *")]
    OpenScramble,
    /// No board needs the first number of moves, since none needs more than the second.
    #[error("no board needs {0} moves; the hardest need {1}")]
    TooFar(u32, u32),
    /// The search for a board that needs this many moves gave up.
    #[error("no board that needs {0} moves was found; there may be none")]
    NoneFound(u32),
    /// Pattern databases were asked for on a board of this size.
    #[error("pattern databases fit boards of up to {MAX_PATTERN_CELLS} cells, not {0}")]
    NoPatterns(Size),
    /// The solution must be optimal, and the strategy of this name cannot prove that.
    #[error("an optimal answer was asked for, and {0} proves no optimum")]
    NoProof(&'static str),
    /// A limit stopped the making of tables or boards, or the system would not give them memory.
    #[error("a limit was reached before the work was done")]
    Stopped(#[source] Limit),
    /// The search itself failed.
    #[error(transparent)]
    Search(#[from] oneloop::Error),
    /// The strategy cannot run here, or the check found a fault.
    #[error(transparent)]
    Solve(oneloop_solve::Error),
}

impl From<oneloop_solve::Error> for Error {
    fn from(error: oneloop_solve::Error) -> Self {
        match error {
            oneloop_solve::Error::Search(error) => Self::Search(error),
            other => Self::Solve(other),
        }
    }
}

fn name(tile: u16) -> String {
    if tile == 0 { "the blank (0 or _)".to_owned() } else { format!("tile {tile}") }
}
