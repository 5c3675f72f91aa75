use crate::limits::{MAX_CELL_COST, MAX_CELLS, MAX_SIDE, MAX_UNIT_SIZE};
use crate::point::Point;

/// Why a map cannot be built or a query cannot be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The map, of this width and height, is empty or past the limit.
    #[error("a map has 1 to {MAX_SIDE} cells a side and at most {MAX_CELLS} in all, not {0}x{1}")]
    Size(u64, u64),
    /// The slice has this many cells, which is not the width times the height.
    #[error("{0} cells do not fill the map's width and height")]
    CellCount(usize),
    /// A cell costs more than [`MAX_CELL_COST`], or less than nothing.
    #[error("the cost of the cell {0} is not between 0 and the limit of {MAX_CELL_COST}")]
    CellCost(Point),
    /// A point is outside a map of this width and height.
    #[error("{0} is off the map, which is {1} wide and {2} high; x and y count from 0")]
    OffTheMap(Point, u32, u32),
    /// An end of a query is a wall.
    #[error("{0} is a wall")]
    OnAWall(Point),
    /// A unit's size is zero or past [`MAX_UNIT_SIZE`].
    #[error("a unit is 1 to {MAX_UNIT_SIZE} cells wide, not {0}")]
    UnitSize(u32),
    /// A unit gives this terrain a cost past the limit, or the terrain is the wall.
    #[error(
        "the terrain {0} cannot have that cost: walls stay walls, and the limit is {MAX_CELL_COST}"
    )]
    TerrainCost(u32),
    /// An end of a query is open, but the unit cannot stand there.
    #[error("the unit cannot stand with its top left cell at {0}")]
    NoRoom(Point),
    /// A path at any angle was asked for under a strategy other than A\*.
    #[error("a path at any angle has a search of its own; leave the strategy at auto")]
    AnyAngleStrategy,
    /// Jump points were asked for with more than one goal.
    #[error("jump points need a single goal")]
    SeveralGoals,
    /// The search itself failed.
    #[error(transparent)]
    Search(#[from] oneloop::Error),
    /// The strategy cannot run here, or the check found a fault.
    #[cfg(feature = "solve")]
    #[error(transparent)]
    Solve(oneloop_solve::Error),
}

#[cfg(feature = "solve")]
impl From<oneloop_solve::Error> for Error {
    fn from(error: oneloop_solve::Error) -> Self {
        match error {
            oneloop_solve::Error::Search(error) => Self::Search(error),
            other => Self::Solve(other),
        }
    }
}
