mod compound;
mod numbers;

pub(crate) use numbers::float_of;

use core::cmp::Ordering;
use core::fmt::Debug;

use crate::Error;

/// What a step costs: an integer, a float, a [`Duration`](core::time::Duration), or a tuple of two
/// or three costs, in which the first decides and the next breaks ties.
///
/// For a newtype round one of those, use [`newtype_cost!`](crate::newtype_cost). Any other type needs
/// three constants and two methods. Adding the same cost to two others must never swap their order,
/// and `Default` must give [`ZERO`](Self::ZERO).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "use an integer, a float, a `Duration` or a tuple of those; for a newtype, add `oneloop::newtype_cost!({Self}(u32));`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Default + Send + Sync + 'static {
    /// The cost of standing still.
    const ZERO: Self;
    /// The default cost of a step.
    const ONE: Self;
    /// The largest finite cost.
    const MAX: Self;
    /// Whether different costs always have different [ordinals](Self::ordinal). The frontiers that
    /// file entries by ordinal prove an optimum only then.
    const ORDINAL_IS_EXACT: bool = false;
    /// Whether sums are rounded, which the checker then allows for.
    const ROUNDS: bool = false;

    /// The sum, unless it overflows, is infinite or is NaN.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The nearest `f64`, for weighting and for display. A greater cost never gives less.
    fn to_f64(self) -> f64;

    /// The sum, held at the end of the type's range.
    #[inline]
    #[must_use]
    fn saturating_add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(Self::MAX)
    }

    /// An integer that never falls as the cost rises, so that one frontier serves every cost type.
    #[inline]
    fn ordinal(self) -> u64 {
        self.to_f64().ordinal()
    }

    /// The cost itself, if it is of an integer type and not negative.
    #[inline]
    fn as_index(self) -> Option<usize> {
        None
    }
}

/// The order of two costs that are not NaN.
#[inline(always)]
pub(crate) fn compare<C: Cost>(a: C, b: C) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

#[inline(always)]
pub(crate) fn greater<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// Whether `a` is greater than `b` by more than rounding explains.
pub(crate) fn exceeds<C: Cost>(a: C, b: C) -> bool {
    let rounding = if size_of::<C>() == 4 { 1e-4 } else { 1e-9 };
    a > b && (!C::ROUNDS || a.to_f64() - b.to_f64() > rounding * b.to_f64().abs().max(1.0))
}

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
