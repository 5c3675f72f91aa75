//! Moving as a king does.

use crate::corners::Corners;
use crate::direction::Direction;
use crate::point::Point;

/// Integer costs make ties exact and the frontier fast. Their ratio is √2 to seven digits.
pub(crate) const STRAIGHT: u64 = 2378;
pub(crate) const DIAGONAL: u64 = 3363;

/// Any open neighbour, unless a diagonal step would cut a corner that it may not.
pub(crate) fn next_actions(
    is_open: impl Fn(Direction) -> bool,
    corners: Corners,
) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(move |&step| {
        is_open(step) && (!step.is_diagonal() || corners.allow(step.sides().map(&is_open)))
    })
}

/// The octile distance: diagonal while that helps, then straight.
#[inline(always)]
pub(crate) fn heuristic(cell: Point, goal: Point) -> u64 {
    let (across, down) = (cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y));
    STRAIGHT * u64::from(across.max(down)) + (DIAGONAL - STRAIGHT) * u64::from(across.min(down))
}
