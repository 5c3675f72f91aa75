//! The primitive numbers as costs.

use super::Cost;

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless, reason = "one body serves every width")]
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = Self::MAX;
            const ORDINAL_IS_EXACT: bool = Self::BITS <= 64;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Self::checked_add(self, other)
            }
            #[inline]
            fn saturating_add(self, other: Self) -> Self {
                Self::saturating_add(self, other)
            }
            #[inline]
            fn ordinal(self) -> u64 {
                if Self::ORDINAL_IS_EXACT {
                    (self as u64).wrapping_sub(Self::MIN as u64)
                } else {
                    self.to_f64().ordinal()
                }
            }
            #[inline]
            fn as_index(self) -> Option<usize> {
                usize::try_from(self).ok()
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const MAX: Self = Self::MAX;
            const ORDINAL_IS_EXACT: bool = true;
            const ROUNDS: bool = true;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
            #[inline]
            fn saturating_add(self, other: Self) -> Self {
                self + other
            }
            #[inline]
            fn ordinal(self) -> u64 {
                // Adding zero turns -0 into +0. Negative floats sort backwards as bits.
                let bits = (f64::from(self) + 0.0).to_bits();
                bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                f64::from(self)
            }
        }
    )*};
}

/// The float with this [ordinal](Cost::ordinal).
#[inline(always)]
pub(crate) fn float_of(ordinal: u64) -> f64 {
    f64::from_bits(if ordinal >> 63 == 1 { ordinal ^ 1 << 63 } else { !ordinal })
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
float_costs!(f32 f64);
