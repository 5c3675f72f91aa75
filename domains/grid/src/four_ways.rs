//! Moving as a rook does, one cell at a time.

use crate::direction::Direction;
use crate::point::Point;

/// Up, right, down or left, where the cell is open.
pub(crate) fn next_actions(is_open: impl Fn(Direction) -> bool) -> impl Iterator<Item = Direction> {
    Direction::STRAIGHT.into_iter().filter(move |&step| is_open(step))
}

/// The Manhattan distance: the way with no walls.
#[inline(always)]
pub(crate) fn heuristic(cell: Point, goal: Point) -> u64 {
    u64::from(cell.x.abs_diff(goal.x)) + u64::from(cell.y.abs_diff(goal.y))
}
