//! The kinds of successor closure.

use core::iter::{Map, Repeat, Zip, repeat};

use super::Nth;
use crate::{Cost, Error};

/// Why a search with [fallible successors](crate::try_explore) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure<E> {
    /// The closure returned this.
    #[error("the successors of a state could not be listed: {0}")]
    Successors(E),
    /// The search itself failed.
    #[error(transparent)]
    Search(#[from] Error),
}

/// Lists a state's successors with their costs. Being unnameable outside, it is sealed.
pub trait Listing<S> {
    type Cost: Cost;
    type Steps: Iterator<Item = (S, Self::Cost)>;
    type Error: From<Error>;
    /// What an answer calls an action.
    type Name;
    const STEPS_COST_THE_SAME: bool = false;

    /// `None` once it has failed.
    fn list(&mut self, state: &S) -> Option<Self::Steps>;

    fn name(&mut self, state: &S, action: Nth) -> Option<Self::Name>;

    #[inline(always)]
    fn has_failed(&self) -> bool {
        false
    }

    fn into_failure(self) -> Option<Self::Error>
    where
        Self: Sized,
    {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Weighted<F>(pub(super) F);

impl<S, C: Cost, I: IntoIterator<Item = (S, C)>, F: FnMut(&S) -> I> Listing<S> for Weighted<F> {
    type Cost = C;
    type Steps = I::IntoIter;
    type Error = Error;
    type Name = Nth;

    fn name(&mut self, _: &S, action: Nth) -> Option<Nth> {
        Some(action)
    }

    #[inline(always)]
    fn list(&mut self, state: &S) -> Option<Self::Steps> {
        Some((self.0)(state).into_iter())
    }
}

#[derive(Clone, Debug)]
pub struct Unweighted<F>(pub(super) F);

impl<S, I: IntoIterator<Item = S>, F: FnMut(&S) -> I> Listing<S> for Unweighted<F> {
    type Cost = u32;
    type Steps = Zip<I::IntoIter, Repeat<u32>>;
    type Error = Error;
    type Name = Nth;
    const STEPS_COST_THE_SAME: bool = true;

    fn name(&mut self, _: &S, action: Nth) -> Option<Nth> {
        Some(action)
    }

    #[inline(always)]
    fn list(&mut self, state: &S) -> Option<Self::Steps> {
        Some((self.0)(state).into_iter().zip(repeat(1)))
    }
}

#[derive(Clone, Debug)]
pub struct Fallible<F, E> {
    pub(super) successors: F,
    pub(super) failure: Option<E>,
}

impl<S, C, I, E, F> Listing<S> for Fallible<F, E>
where
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> Result<I, E>,
{
    type Cost = C;
    type Steps = I::IntoIter;
    type Error = Failure<E>;
    type Name = Nth;

    fn name(&mut self, _: &S, action: Nth) -> Option<Nth> {
        Some(action)
    }

    #[inline(always)]
    fn list(&mut self, state: &S) -> Option<Self::Steps> {
        if self.failure.is_some() {
            return None;
        }
        (self.successors)(state).map_err(|error| self.failure = Some(error)).ok().map(I::into_iter)
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    fn into_failure(self) -> Option<Failure<E>> {
        self.failure.map(Failure::Successors)
    }
}

#[derive(Clone, Debug)]
pub struct Named<F>(pub(super) F);

impl<S, A, C: Cost, I: IntoIterator<Item = (A, S, C)>, F: FnMut(&S) -> I> Listing<S> for Named<F> {
    type Cost = C;
    type Steps = Map<I::IntoIter, fn((A, S, C)) -> (S, C)>;
    type Error = Error;
    type Name = A;

    fn name(&mut self, state: &S, action: Nth) -> Option<A> {
        (self.0)(state).into_iter().nth(action.index()).map(|(name, ..)| name)
    }

    #[inline(always)]
    fn list(&mut self, state: &S) -> Option<Self::Steps> {
        Some((self.0)(state).into_iter().map(|(_, next, cost)| (next, cost)))
    }
}
