use super::{Interned, Record, Records, Store};
use crate::{Backward, Error, Reversible, StateId};

/// A problem's store, serving the backward half of a bidirectional search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mirrored<T>(T);

impl<P: Reversible, T: Store<P>> Store<Backward<'_, P>> for Mirrored<T> {
    #[inline]
    fn reset(&mut self, problem: &Backward<'_, P>) -> Result<(), Error> {
        self.0.reset(problem.0)
    }

    #[inline(always)]
    fn intern(
        &mut self,
        problem: &Backward<'_, P>,
        state: &P::State,
    ) -> Result<Interned<'_, Self>, Error> {
        self.0.intern(problem.0, state)
    }

    #[inline(always)]
    fn find(&self, problem: &Backward<'_, P>, state: &P::State) -> Option<StateId> {
        self.0.find(problem.0, state)
    }

    #[inline(always)]
    fn state(&self, problem: &Backward<'_, P>, id: StateId) -> P::State {
        self.0.state(problem.0, id)
    }
}

impl<T: Records> Records for Mirrored<T> {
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
