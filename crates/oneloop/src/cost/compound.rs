//! Costs that are made of other costs.

use core::time::Duration;

use super::Cost;

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::from_secs(1);
    const MAX: Self = Self::MAX;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Self::checked_add(self, other)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.as_secs_f64()
    }
}

macro_rules! tuple_cost {
    ($($part:ident $place:tt),*) => {
        impl<A: Cost, $($part: Cost),*> Cost for (A, $($part),*) {
            const ZERO: Self = (A::ZERO, $($part::ZERO),*);
            const ONE: Self = (A::ONE, $($part::ZERO),*);
            const MAX: Self = (A::MAX, $($part::MAX),*);
            const ROUNDS: bool = A::ROUNDS $(|| $part::ROUNDS)*;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some((self.0.checked_add(other.0)?, $(self.$place.checked_add(other.$place)?),*))
            }
            #[inline]
            fn saturating_add(self, other: Self) -> Self {
                (self.0.saturating_add(other.0), $(self.$place.saturating_add(other.$place)),*)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self.0.to_f64()
            }
        }
    };
}

tuple_cost!(B 1);
tuple_cost!(B 1, C 2);

/// Makes a newtype a [`Cost`] that is as fast as the one inside it.
///
/// ```
/// #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
/// struct Cents(u32);
/// oneloop::newtype_cost!(Cents(u32));
///
/// let fares = oneloop::explore(0, |&stop| [(stop + 1, Cents(60)), (stop + 3, Cents(150))]);
/// assert_eq!(fares.to(|&stop| stop == 4).cheapest()?.cost(), Some(Cents(210)));
/// # Ok::<(), oneloop::Error>(())
/// ```
#[macro_export]
macro_rules! newtype_cost {
    ($name:ident($inner:ty)) => {
        impl $crate::Cost for $name {
            const ZERO: Self = Self(<$inner as $crate::Cost>::ZERO);
            const ONE: Self = Self(<$inner as $crate::Cost>::ONE);
            const MAX: Self = Self(<$inner as $crate::Cost>::MAX);
            const ORDINAL_IS_EXACT: bool = <$inner as $crate::Cost>::ORDINAL_IS_EXACT;
            const ROUNDS: bool = <$inner as $crate::Cost>::ROUNDS;

            #[inline]
            fn checked_add(self, other: Self) -> ::core::option::Option<Self> {
                $crate::Cost::checked_add(self.0, other.0).map(Self)
            }
            #[inline]
            fn saturating_add(self, other: Self) -> Self {
                Self($crate::Cost::saturating_add(self.0, other.0))
            }
            #[inline]
            fn to_f64(self) -> f64 {
                $crate::Cost::to_f64(self.0)
            }
            #[inline]
            fn ordinal(self) -> u64 {
                $crate::Cost::ordinal(self.0)
            }
            #[inline]
            fn as_index(self) -> ::core::option::Option<usize> {
                $crate::Cost::as_index(self.0)
            }
        }
    };
}
