use std::fmt;

use crate::direction::Direction;

/// A board's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) width: u8,
    pub(crate) height: u8,
}

impl Size {
    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of tiles, plus one for the blank.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// A cell's column and row.
    pub(crate) fn place(self, cell: usize) -> (usize, usize) {
        (cell % self.width(), cell / self.width())
    }

    /// The rows and columns between two cells.
    pub(crate) fn steps(self, a: usize, b: usize) -> usize {
        let [(x, y), (other_x, other_y)] = [a, b].map(|cell| self.place(cell));
        x.abs_diff(other_x) + y.abs_diff(other_y)
    }

    /// The cell from which a tile would slide into `cell`.
    pub(crate) fn source(self, cell: usize, direction: Direction) -> Option<usize> {
        let ((x, y), (dx, dy)) = (self.place(cell), direction.offset());
        let (x, y) = (x.checked_add_signed(-dx)?, y.checked_add_signed(-dy)?);
        (x < self.width() && y < self.height()).then(|| y * self.width() + x)
    }

    /// The cells beside `cell` as bits, on a board of up to 32 cells.
    pub(crate) fn neighbours(self, cell: usize) -> u32 {
        Direction::ALL.iter().filter_map(|&way| self.source(cell, way)).map(|next| 1 << next).sum()
    }

    /// In a single row or column, no tile can pass another.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
