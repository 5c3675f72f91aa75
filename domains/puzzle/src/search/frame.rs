//! What is fixed for one size and goal: where tiles can slide, and where each belongs.

use crate::board::Board;
use crate::direction::Direction;
use crate::search::tiles::Tiles;
use crate::size::Size;

/// How many steps a tile could have slid in each direction to get to a cell. Sliding further that
/// way raises the number, which makes every direction the same case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress([u8; 4]);

impl Progress {
    #[inline(always)]
    #[expect(clippy::trivially_copy_pass_by_ref, reason = "indexed in place, it is one load")]
    pub(crate) fn along(&self, direction: Direction) -> u8 {
        self.0[direction as usize]
    }
}

/// A tile sliding from its cell into the blank one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub(crate) tile: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) direction: Direction,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) size: Size,
    /// Each cell's place, and the directions in which a tile can slide into it.
    cells: Vec<(Progress, u8)>,
    homes: Vec<Progress>,
    strides: [isize; 4],
}

impl Frame {
    pub(crate) fn new(goal: &Board) -> Self {
        let size = goal.size();
        let describe = |cell| {
            let (x, y) = size.place(cell);
            let steps = [size.height() - 1 - y, size.width() - 1 - x, x, y];
            let entries = Direction::ALL.into_iter().filter(|&way| steps[way as usize] > 0);
            (Progress(steps.map(|steps| steps as u8)), entries.map(Direction::bit).sum())
        };
        let cells: Vec<_> = (0..size.cells()).map(describe).collect();
        let homes = goal.cells_by_tile().into_iter().map(|cell| cells[cell].0).collect();
        let strides =
            Direction::ALL.map(|way| way.offset().0 + way.offset().1 * size.width() as isize);
        Self { size, cells, homes, strides }
    }

    #[inline(always)]
    pub(crate) fn place(&self, cell: usize) -> &Progress {
        &self.cells[cell].0
    }

    #[inline(always)]
    pub(crate) fn home(&self, tile: usize) -> &Progress {
        &self.homes[tile]
    }

    /// The [bits](Direction::bit) of the directions in which a tile can slide into `blank`.
    #[inline(always)]
    pub(crate) fn entries(&self, blank: usize) -> u8 {
        self.cells[blank].1
    }

    /// The cell from which a tile slides into `blank`.
    #[inline(always)]
    pub(crate) fn source(&self, blank: usize, direction: Direction) -> usize {
        blank.wrapping_add_signed(-self.strides[direction as usize])
    }

    #[inline(always)]
    pub(crate) fn slide(&self, tiles: &impl Tiles, blank: usize, direction: Direction) -> Slide {
        let from = self.source(blank, direction);
        Slide { tile: tiles.tile(from), from, to: blank, direction }
    }
}
