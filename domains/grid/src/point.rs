use std::fmt;

use crate::direction::Direction;

/// A cell: `x` is the column and `y` the row, from 0 at the top left.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Point {
    /// The goal of a search that has none.
    pub(crate) const NOWHERE: Self = Self::new(u32::MAX, u32::MAX);

    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cell `steps` away. One beyond the top or left edge wraps round to one far off the map.
    #[inline(always)]
    #[must_use]
    pub fn moved(self, direction: Direction, steps: u32) -> Self {
        let (dx, dy) = direction.offset();
        let along = |start: u32, unit: i32| start.wrapping_add(steps.wrapping_mul(unit as u32));
        Self { x: along(self.x, dx), y: along(self.y, dy) }
    }

    /// How far `other` is to the right and down.
    #[inline(always)]
    pub(crate) fn offset_to(self, other: Self) -> (i32, i32) {
        (other.x.wrapping_sub(self.x) as i32, other.y.wrapping_sub(self.y) as i32)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}
