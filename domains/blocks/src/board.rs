//! Pieces and walls on a rectangle.

use std::fmt;

use itertools::Itertools;

use crate::error::Error;
use crate::moves::{Direction, Move};

/// The most cells that a board has, walls included.
pub const MAX_CELLS: usize = Cells::BITS as usize;
pub(crate) const MAX_PIECES: usize = 255;

/// A set of cells: a bit for each, row by row.
pub(crate) type Cells = bnum::types::U512;

/// The set of one cell.
pub(crate) fn only(cell: usize) -> Cells {
    Cells::power_of_two(cell as u32)
}

/// The numbers of the cells.
pub(crate) fn members(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    let (words, mut next, mut word) = (*cells.digits(), 0, 0_u64);
    let used = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, next) = (*words[..used].get(next)?, next + 1);
        }
        let cell = 64 * (next - 1) + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(cell)
    })
}

/// Pieces and walls on a rectangle. It displays as rows split by `/`, or with `{:#}` by line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) walls: Cells,
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) name: char,
    pub(crate) cells: Cells,
}

impl Piece {
    /// Its first cell, which stands for where it is.
    pub(crate) fn anchor(self) -> usize {
        self.cells.trailing_zeros() as usize
    }
}

impl Board {
    /// The columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Makes the move, and says whether the way was clear. If not, the board stays as it was.
    pub fn make(&mut self, step: &Move) -> bool {
        let Some(index) = self.pieces.iter().position(|piece| piece.name == step.piece) else {
            return false;
        };
        let (own, mut slides) = (self.pieces[index].cells, step.slides.iter());
        let taken = self.taken() ^ own;
        let slide =
            |cells, &way| self.shifted(cells, way).filter(|moved| (*moved & taken).is_zero());
        let end = slides.try_fold(own, slide);
        self.pieces[index].cells = end.unwrap_or(own);
        end.is_some()
    }

    pub(crate) fn piece(&self, name: char) -> Option<Piece> {
        self.pieces.iter().copied().find(|piece| piece.name == name)
    }

    /// The piece of this letter, or else of the same letter in the other case.
    pub(crate) fn namesake(&self, name: char) -> Option<Piece> {
        let is_alike = |piece: &Piece| piece.name.eq_ignore_ascii_case(&name);
        self.piece(name).or_else(|| self.pieces.iter().copied().find(is_alike))
    }

    /// The walls and the pieces.
    pub(crate) fn taken(&self) -> Cells {
        self.pieces.iter().fold(self.walls, |taken, piece| taken | piece.cells)
    }

    pub(crate) fn places(&self, cells: Cells) -> impl Iterator<Item = (usize, usize)> {
        members(cells).map(|cell| (cell % self.width, cell / self.width))
    }

    /// The cells at these offsets from a cell, if they are all on the board.
    pub(crate) fn around(&self, cell: usize, offsets: &[(isize, isize)]) -> Option<Cells> {
        offsets.iter().try_fold(Cells::ZERO, |cells, &(right, down)| {
            let x = (cell % self.width).checked_add_signed(right).filter(|&x| x < self.width)?;
            let y = (cell / self.width).checked_add_signed(down).filter(|&y| y < self.height)?;
            Some(cells | only(y * self.width + x))
        })
    }

    /// The cells one step further, if they are all on the board.
    pub(crate) fn shifted(&self, cells: Cells, direction: Direction) -> Option<Cells> {
        members(cells).try_fold(Cells::ZERO, |all, cell| {
            Some(all | self.around(cell, &[direction.offset()])?)
        })
    }

    /// Each cell's offset from the first.
    pub(crate) fn shape(&self, cells: Cells) -> Vec<(isize, isize)> {
        let places = self.places(cells).map(|(x, y)| (x as isize, y as isize)).collect_vec();
        places.iter().map(|(x, y)| (x - places[0].0, y - places[0].1)).collect()
    }

    /// The columns and the rows that the cells span.
    pub(crate) fn extent(&self, cells: Cells) -> (usize, usize) {
        let (columns, rows): (Vec<_>, Vec<_>) = self.places(cells).unzip();
        let count = |lines: Vec<usize>| lines.into_iter().sorted_unstable().dedup().count();
        (count(columns), count(rows))
    }

    pub(crate) fn check_pieces(&self) -> Result<(), Error> {
        for piece in &self.pieces {
            let mut joined = only(piece.anchor());
            loop {
                let beside = members(joined).cartesian_product(Direction::ALL);
                let beside = beside.filter_map(|(cell, way)| self.around(cell, &[way.offset()]));
                let grown = beside.fold(joined, |all, cell| all | cell & piece.cells);
                if std::mem::replace(&mut joined, grown) == grown {
                    break;
                }
            }
            if joined != piece.cells {
                return Err(Error::Split(piece.name));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = vec!['.'; self.width * self.height];
        for piece in self.pieces.iter().chain([&Piece { name: '#', cells: self.walls }]) {
            members(piece.cells).for_each(|cell| letters[cell] = piece.name);
        }
        let rows = letters.chunks(self.width).map(String::from_iter);
        write!(f, "{}", rows.format(if f.alternate() { "\n" } else { "/" }))
    }
}
