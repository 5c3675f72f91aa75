use alloc::vec::Vec;
use core::hash::Hash;

use super::table::{IdTable, hash_of};
use super::{Interned, Record, Records, Store};
use crate::grow::FIRST_CAPACITY;
use crate::{Cost, Error, Problem, StateId};

/// The store for any problem. It keeps each state once, numbered in the order of discovery.
#[derive(Clone, Debug)]
pub struct Hashed<S, A, C: Cost> {
    table: IdTable,
    states: Vec<S>,
    records: Vec<Record<A, C, ()>>,
    heap_bytes: usize,
}

impl<S, A, C: Cost> Default for Hashed<S, A, C> {
    fn default() -> Self {
        Self { table: IdTable::default(), states: Vec::new(), records: Vec::new(), heap_bytes: 0 }
    }
}

impl<S: Eq + Hash, A, C: Cost> Hashed<S, A, C> {
    /// The states, by their numbers.
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub(crate) fn id_of(&self, state: &S) -> Option<StateId> {
        self.table.find(hash_of(state), |id| self.states[id] == *state).ok()
    }
}

impl<P: Problem> Store<P> for Hashed<P::State, P::Action, P::Cost> {
    fn reset(&mut self, _: &P) -> Result<(), Error> {
        self.table.clear();
        self.states.clear();
        self.records.clear();
        self.states.reserve(FIRST_CAPACITY);
        self.records.reserve(FIRST_CAPACITY);
        self.heap_bytes = 0;
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, _: &P, state: &P::State) -> Result<Interned<'_, Self>, Error> {
        match self.table.find(hash_of(state), |id| self.states[id] == *state) {
            Ok(id) => Ok((id, &mut self.records[id.index()], false)),
            Err(vacancy) => {
                Ok((self.table.insert(&vacancy), self.records.push_mut(Record::blank()), true))
            }
        }
    }

    #[inline(always)]
    fn keep(&mut self, problem: &P, state: impl FnOnce() -> P::State) -> Result<(), Error> {
        if self.states.len() == self.records.len() {
            return Ok(());
        }
        self.heap_bytes += problem.heap_bytes(self.states.push_mut(state()));
        self.table.make_room(|id| hash_of(&self.states[id]))
    }

    #[inline]
    fn find(&self, _: &P, state: &P::State) -> Option<StateId> {
        self.id_of(state)
    }

    #[inline(always)]
    fn prefetch(&self, state: &P::State) {
        self.table.prefetch(hash_of(state));
    }

    #[inline(always)]
    fn state(&self, _: &P, id: StateId) -> P::State {
        self.states[id.index()].clone()
    }
}

impl<S, A: Clone, C: Cost> Records for Hashed<S, A, C> {
    type Action = A;
    type Cost = C;
    type Stamp = ();

    #[inline(always)]
    fn record(&self, id: StateId) -> &Record<A, C, ()> {
        &self.records[id.index()]
    }

    #[inline(always)]
    fn record_mut(&mut self, id: StateId) -> &mut Record<A, C, ()> {
        &mut self.records[id.index()]
    }

    fn reached(&self) -> impl Iterator<Item = StateId> {
        (0..self.records.len() as u32).map(StateId)
    }

    fn memory(&self) -> usize {
        let inline = size_of_val(&self.states[..]) + size_of_val(&self.records[..]);
        self.table.memory() + inline + self.heap_bytes
    }
}
