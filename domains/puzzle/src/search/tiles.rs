//! A board as a search keeps it: in one integer where it fits.

use std::fmt::{self, Debug};
use std::hash::Hash;

use itertools::Itertools;

use crate::board::Board;
use crate::size::Size;

pub(crate) trait Tiles: Clone + Eq + Hash + Debug + Send + Sync {
    fn pack(board: &Board) -> Self;
    fn tile(&self, cell: usize) -> usize;
    fn blank(&self) -> usize;
    /// Slides `tile` from its cell into the blank one.
    fn shift(&mut self, tile: usize, from: usize, to: usize);

    fn unpack(&self, size: Size) -> Board {
        Board::of_permutation(size, (0..size.cells()).map(|cell| self.tile(cell) as u16).collect())
    }
}

macro_rules! packing {
    ($name:ident, $word:ty, $bits:literal) => {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $name(pub(crate) $word);

        impl $name {
            pub(crate) const CELLS: usize = <$word>::BITS as usize / $bits;
            const FIELD: $word = (1 << $bits) - 1;
            /// The lowest bit of every cell.
            const ONES: $word = (<$word>::MAX >> (<$word>::BITS % $bits)) / Self::FIELD;
        }

        impl Tiles for $name {
            fn pack(board: &Board) -> Self {
                let tiles = board.tiles().iter().rev();
                Self(tiles.fold(0, |word, &tile| word << $bits | <$word>::from(tile)))
            }

            #[inline(always)]
            fn tile(&self, cell: usize) -> usize {
                (self.0 >> (cell * $bits) & Self::FIELD) as usize
            }

            /// Taking one from every cell borrows first at the blank.
            #[inline(always)]
            fn blank(&self) -> usize {
                let borrows = self.0.wrapping_sub(Self::ONES) & !self.0 & Self::ONES << ($bits - 1);
                borrows.trailing_zeros() as usize / $bits
            }

            #[inline(always)]
            fn shift(&mut self, tile: usize, from: usize, to: usize) {
                self.0 ^= (tile as $word) << (from * $bits) ^ (tile as $word) << (to * $bits);
            }
        }

        impl Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let tiles = (0..Self::CELLS).map(|cell| self.tile(cell));
                let cells = tiles.clone().max().unwrap_or(0) + 1;
                write!(f, "{}", tiles.take(cells).format(" "))
            }
        }
    };
}

packing!(Small, u64, 4);
packing!(Medium, u128, 5);

/// A byte for each of up to 32 cells, where single tiles are read more often than the board is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cells([u8; 32]);

impl Tiles for Cells {
    fn pack(board: &Board) -> Self {
        Self(std::array::from_fn(|cell| board.tiles().get(cell).map_or(0, |&tile| tile as u8)))
    }

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.0[cell % 32].into()
    }

    fn blank(&self) -> usize {
        self.0.iter().take_while(|&&tile| tile != 0).count()
    }

    #[inline(always)]
    fn shift(&mut self, tile: usize, from: usize, to: usize) {
        (self.0[from % 32], self.0[to % 32]) = (0, tile as u8);
    }
}

impl Tiles for Board {
    fn pack(board: &Board) -> Self {
        board.clone()
    }

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.tiles()[cell].into()
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        self.blank_cell()
    }

    #[inline(always)]
    fn shift(&mut self, _: usize, from: usize, _: usize) {
        self.move_into_blank(from);
    }
}

/// Evaluates `$body` with `$packing` as the smallest [`Tiles`] that holds a board of `$size`.
macro_rules! with_packing {
    ($size:expr, $packing:ident => $body:expr) => {
        if $size.cells() <= $crate::search::tiles::Small::CELLS {
            type $packing = $crate::search::tiles::Small;
            $body
        } else if $size.cells() <= $crate::search::tiles::Medium::CELLS {
            type $packing = $crate::search::tiles::Medium;
            $body
        } else {
            type $packing = $crate::Board;
            $body
        }
    };
}

pub(crate) use with_packing;
