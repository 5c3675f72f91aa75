use super::{Interned, Record, Records, Store};
use crate::wrapper::Wrapper;
use crate::{Error, StateId};

/// A problem's store, serving a [`Wrapper`] of that problem.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wrapped<T>(pub(crate) T);

impl<W: Wrapper, T: Store<W::Inner>> Store<W> for Wrapped<T> {
    fn least_memory(problem: &W) -> usize {
        T::least_memory(problem.inner())
    }

    #[inline]
    fn reset(&mut self, problem: &W) -> Result<(), Error> {
        self.0.reset(problem.inner())
    }

    #[inline(always)]
    fn intern(&mut self, problem: &W, state: &W::State) -> Result<Interned<'_, Self>, Error> {
        self.0.intern(problem.inner(), state)
    }

    #[inline(always)]
    fn keep(&mut self, problem: &W, state: impl FnOnce() -> W::State) -> Result<(), Error> {
        self.0.keep(problem.inner(), state)
    }

    #[inline(always)]
    fn find(&self, problem: &W, state: &W::State) -> Option<StateId> {
        self.0.find(problem.inner(), state)
    }

    #[inline(always)]
    fn state(&self, problem: &W, id: StateId) -> W::State {
        self.0.state(problem.inner(), id)
    }
}

impl<T: Records> Records for Wrapped<T> {
    type Action = T::Action;
    type Cost = T::Cost;
    type Stamp = T::Stamp;

    #[inline(always)]
    fn record(&self, id: StateId) -> &Record<T::Action, T::Cost, T::Stamp> {
        self.0.record(id)
    }

    #[inline(always)]
    fn record_mut(&mut self, id: StateId) -> &mut Record<T::Action, T::Cost, T::Stamp> {
        self.0.record_mut(id)
    }

    fn reached(&self) -> impl Iterator<Item = StateId> {
        self.0.reached()
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}
