//! The bounds of the loop, written once.

use super::Search;
use crate::frontier::Frontier;
use crate::store::Store;
use crate::{Heuristic, Observer, Problem, Strategy};

/// A [`Search`] whose strategy, store, frontier, heuristic and observer all suit problems of type
/// `P`. Every such search has this trait, and nothing else does.
pub trait Searches<P: Problem> {
    #[doc(hidden)]
    type Strategy: Strategy<P>;
    #[doc(hidden)]
    type Store: Store<P>;
    #[doc(hidden)]
    type Frontier: Frontier<<Self::Strategy as Strategy<P>>::Priority, P::Cost>;
    #[doc(hidden)]
    type Heuristic: Heuristic<P>;
    #[doc(hidden)]
    type Observer: Observer<P>;

    /// The search itself, as a type whose parts are known to suit `P`.
    #[doc(hidden)]
    fn parts(&self) -> &Parts<P, Self>;

    #[doc(hidden)]
    fn on<'a>(&'a mut self, problem: &'a P) -> Loop<'a, P, Self>;
}

pub type Parts<P, Z> = Search<
    <Z as Searches<P>>::Strategy,
    <Z as Searches<P>>::Store,
    <Z as Searches<P>>::Frontier,
    <Z as Searches<P>>::Heuristic,
    <Z as Searches<P>>::Observer,
>;

/// A search at work on its problem. Being unnameable outside, it also seals [`Searches`].
pub struct Loop<'a, P: Problem, Z: Searches<P> + ?Sized> {
    pub(super) problem: &'a P,
    pub(super) search: &'a mut Parts<P, Z>,
}

impl<P, S, T, F, H, O> Searches<P> for Search<S, T, F, H, O>
where
    P: Problem,
    S: Strategy<P>,
    T: Store<P>,
    F: Frontier<S::Priority, P::Cost>,
    H: Heuristic<P>,
    O: Observer<P>,
{
    type Strategy = S;
    type Store = T;
    type Frontier = F;
    type Heuristic = H;
    type Observer = O;

    #[inline(always)]
    fn parts(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn on<'a>(&'a mut self, problem: &'a P) -> Loop<'a, P, Self> {
        Loop { problem, search: self }
    }
}
