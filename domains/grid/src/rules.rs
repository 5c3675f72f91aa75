use crate::corners::Corners;
use crate::direction::{Direction, Directions};
use crate::point::Point;
use crate::{eight_ways, four_ways};

/// How one may move on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Four directions or eight.
    pub moves: Moves,
    /// When a diagonal step may pass a wall.
    pub corners: Corners,
}

/// The directions that a step may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Moves {
    /// Up, right, down and left
    #[cfg_attr(feature = "cli", value(name = "4"))]
    Four,
    /// The diagonals too, at √2 times the cost
    #[cfg_attr(feature = "cli", value(name = "8"))]
    Eight,
}

impl Rules {
    /// Four directions.
    pub const FOUR_WAYS: Self = Self::new(Moves::Four, Corners::Never);
    /// Eight directions, and no cutting of corners.
    pub const EIGHT_WAYS: Self = Self::new(Moves::Eight, Corners::Never);

    /// These rules.
    pub const fn new(moves: Moves, corners: Corners) -> Self {
        Self { moves, corners }
    }

    /// What a [`Walk`](crate::Walk) counts for a straight step onto a cell that costs one.
    pub const fn cost_unit(self) -> u64 {
        match self.moves {
            Moves::Four => 1,
            Moves::Eight => eight_ways::STRAIGHT,
        }
    }

    #[inline(always)]
    pub(crate) fn length(self, step: Direction) -> u64 {
        if step.is_diagonal() { eight_ways::DIAGONAL } else { self.cost_unit() }
    }

    /// The length of the way between two cells if there were no walls.
    #[inline(always)]
    pub(crate) fn distance(self, from: Point, to: Point) -> u64 {
        match self.moves {
            Moves::Four => four_ways::heuristic(from, to),
            Moves::Eight => eight_ways::heuristic(from, to),
        }
    }

    /// The steps allowed from a cell with these open neighbours.
    pub(crate) fn steps(self, open: Directions) -> Directions {
        let is_open = |step| open.has(step);
        match self.moves {
            Moves::Four => four_ways::next_actions(is_open).collect(),
            Moves::Eight => eight_ways::next_actions(is_open, self.corners).collect(),
        }
    }

    /// Whether cells that touch only at a corner are connected.
    pub(crate) fn squeezes(self) -> bool {
        self == Self::new(Moves::Eight, Corners::Always)
    }
}
