use core::fmt::Debug;

use crate::Error;

/// What a step costs: any primitive integer of up to 64 bits, `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "use an integer of up to 64 bits, `f32` or `f64`, as in `type Cost = u32;`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Default + Send + Sync + 'static + Sealed {
    /// The cost of standing still.
    const ZERO: Self;
    /// The default cost of a step.
    const ONE: Self;
    /// The largest finite cost.
    const MAX: Self;

    /// The sum, unless it overflows, is infinite or is NaN.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The sum, held at the end of the type's range.
    #[must_use]
    fn saturating_add(self, other: Self) -> Self;

    /// An integer that sorts as the cost does, so that one frontier serves every cost type.
    fn ordinal(self) -> u64;

    /// The cost itself, if it is of an integer type and not negative.
    fn as_index(self) -> Option<usize>;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

pub trait Sealed {}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Sealed for $integer {}

        #[allow(clippy::cast_lossless, reason = "one body serves every width")]
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = Self::MAX;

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
                (self as u64).wrapping_sub(Self::MIN as u64)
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
        impl Sealed for $float {}

        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const MAX: Self = Self::MAX;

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
            fn as_index(self) -> Option<usize> {
                None
            }
            #[inline]
            fn to_f64(self) -> f64 {
                f64::from(self)
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
float_costs!(f32 f64);

#[inline]
pub(crate) fn is_nan<C: Cost>(value: C) -> bool {
    value.partial_cmp(&value).is_none()
}

/// The cost of a path after one more step, which may be negative.
#[inline(always)]
pub(crate) fn extend<C: Cost>(cost: C, step: C) -> Result<C, Error> {
    match cost.checked_add(step) {
        Some(sum) => Ok(sum),
        None if is_nan(step) => Err(Error::NotANumber),
        None => Err(Error::Overflow),
    }
}

#[inline]
pub(crate) fn check_step<C: Cost>(step: C) -> Result<(), Error> {
    if step < C::ZERO { Err(Error::NegativeStep) } else { Ok(()) }
}

#[inline]
pub(crate) fn check_estimate<C: Cost>(estimate: C) -> Result<C, Error> {
    if estimate >= C::ZERO {
        Ok(estimate)
    } else if is_nan(estimate) {
        Err(Error::NotANumber)
    } else {
        Err(Error::NegativeEstimate)
    }
}
