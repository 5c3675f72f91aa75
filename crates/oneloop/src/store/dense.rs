use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ptr::from_ref;

use super::prefetch::prefetch;
use super::record::MAX_STATES;
use super::{Interned, Record, Records, Store};
use crate::{Cost, Error, Indexed, StateId};

const CACHE_LINE: usize = 64;

/// The store for [`Indexed`] problems: one array with a record for every state. A record counts
/// only if it bears the current stamp, so starting again costs nothing.
#[derive(Clone, Debug)]
pub struct Dense<A, C: Cost> {
    records: Vec<Record<A, C, u16>>,
    stamp: u16,
}

impl<A, C: Cost> Default for Dense<A, C> {
    fn default() -> Self {
        Self { records: Vec::new(), stamp: 0 }
    }
}

impl<P: Indexed> Store<P> for Dense<P::Action, P::Cost> {
    fn least_memory(problem: &P) -> usize {
        problem.state_count().saturating_mul(size_of::<Record<P::Action, P::Cost, u16>>())
    }

    #[inline]
    fn reset(&mut self, problem: &P) -> Result<(), Error> {
        if problem.state_count() > MAX_STATES {
            return Err(Error::TooManyStates);
        }
        if self.stamp == u16::MAX {
            self.records.clear();
            self.stamp = 0;
        }
        self.stamp += 1;
        if self.records.len() != problem.state_count() {
            let missing = problem.state_count().saturating_sub(self.records.len());
            self.records.try_reserve_exact(missing).map_err(|_| Error::TooManyStates)?;
            self.records.resize_with(problem.state_count(), Record::blank);
        }
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, problem: &P, state: &P::State) -> Result<Interned<'_, Self>, Error> {
        let index = problem.index_of(state);
        let record = self.records.get_mut(index).ok_or(Error::IndexOutOfRange)?;
        let is_new = record.stamp != self.stamp;
        if is_new {
            record.stamp = self.stamp;
            // Neighbours tend to have near indexes, and are reached once this state is expanded.
            prefetch(from_ref(record).wrapping_byte_add(CACHE_LINE));
            prefetch(from_ref(record).wrapping_byte_sub(CACHE_LINE));
        }
        Ok((StateId(index as u32), record, is_new))
    }

    #[inline(always)]
    fn find(&self, problem: &P, state: &P::State) -> Option<StateId> {
        let index = problem.index_of(state);
        (self.records.get(index)?.stamp == self.stamp).then_some(StateId(index as u32))
    }

    /// Whether a neighbour has been reached is a coin toss, so this needs no branch.
    #[inline(always)]
    fn known_cost(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let record = self.records.get(problem.index_of(state))?;
        select_unpredictable(record.stamp == self.stamp, Some(record.cost()), None)
    }

    #[inline(always)]
    fn state(&self, problem: &P, id: StateId) -> P::State {
        problem.state_at(id.index())
    }
}

impl<A: Clone, C: Cost> Records for Dense<A, C> {
    type Action = A;
    type Cost = C;
    type Stamp = u16;

    #[inline(always)]
    fn record(&self, id: StateId) -> &Record<A, C, u16> {
        &self.records[id.index()]
    }

    #[inline(always)]
    fn record_mut(&mut self, id: StateId) -> &mut Record<A, C, u16> {
        &mut self.records[id.index()]
    }

    fn reached(&self) -> impl Iterator<Item = StateId> {
        (0..self.records.len() as u32)
            .map(StateId)
            .filter(|&id| self.record(id).stamp == self.stamp)
    }

    fn memory(&self) -> usize {
        size_of_val(self.records.as_slice())
    }
}
