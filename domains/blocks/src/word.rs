//! An integer as a set of cells.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use bnum::cast::As;

use crate::board::Cells;

pub trait Word:
    Copy
    + Send
    + Sync
    + 'static
    + Debug
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    const BITS: u32;

    /// The cells must fit.
    fn of(cells: Cells) -> Self;
    fn widened(self) -> Cells;
    fn trailing_zeros(self) -> u32;
    fn wrapping_mul(self, other: Self) -> Self;
}

macro_rules! words {
    ($($word:ty: $zero:expr, $one:expr;)*) => {$(
        impl Word for $word {
            const ZERO: Self = $zero;
            const ONE: Self = $one;
            const BITS: u32 = Self::BITS;

            fn of(cells: Cells) -> Self {
                cells.as_()
            }
            fn widened(self) -> Cells {
                self.as_()
            }
            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                Self::trailing_zeros(self)
            }
            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                Self::wrapping_mul(self, other)
            }
        }
    )*};
}

words!(u64: 0, 1; u128: 0, 1; Cells: Cells::ZERO, Cells::ONE;);

/// The places of the bits that are set.
#[inline(always)]
pub(crate) fn bits<W: Word>(mut word: W) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let first = (word != W::ZERO).then(|| word.trailing_zeros())?;
        word = word & (word - W::ONE);
        Some(first)
    })
}
