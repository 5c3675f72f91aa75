use alloc::vec::Vec;

use super::table::{IdTable, hash_of};
use super::{Interned, Record, Records, Store};
use crate::{Cost, Error, Problem, StateId};

/// The store for states that are words, as many for each as the first has: a `Vec<u64>`, or any
/// type with `AsRef<[u64]>` and `From<&[u64]>`. They lie end to end, with no allocation each.
#[derive(Clone, Debug)]
pub struct Packed<A, C: Cost> {
    table: IdTable,
    width: usize,
    words: Vec<u64>,
    records: Vec<Record<A, C, ()>>,
}

impl<A, C: Cost> Default for Packed<A, C> {
    fn default() -> Self {
        Self { table: IdTable::default(), width: 0, words: Vec::new(), records: Vec::new() }
    }
}

#[inline(always)]
fn hash_words(words: &[u64]) -> u64 {
    match words {
        [word] => hash_of(word),
        _ => hash_of(words),
    }
}

impl<A, C: Cost> Packed<A, C> {
    #[inline(always)]
    fn words_of(&self, id: usize) -> &[u64] {
        &self.words[id * self.width..][..self.width]
    }

    /// Compares word by word: for a few words that beats a call to `memcmp`.
    #[inline(always)]
    fn holds(&self, id: usize, words: &[u64]) -> bool {
        self.words_of(id).iter().eq(words)
    }
}

impl<P: Problem> Store<P> for Packed<P::Action, P::Cost>
where
    P::State: AsRef<[u64]> + for<'a> From<&'a [u64]>,
{
    fn reset(&mut self, _: &P) -> Result<(), Error> {
        self.table.clear();
        self.words.clear();
        self.records.clear();
        Ok(())
    }

    #[inline(always)]
    fn intern(&mut self, _: &P, state: &P::State) -> Result<Interned<'_, Self>, Error> {
        let words = state.as_ref();
        if words.len() != self.width {
            if !self.records.is_empty() {
                return Err(Error::UnevenWidth);
            }
            self.width = words.len();
        }
        match self.table.find(hash_words(words), |id| self.holds(id, words)) {
            Ok(id) => Ok((id, &mut self.records[id.index()], false)),
            Err(vacancy) => {
                self.words.extend(words.iter().copied());
                let id = self.table.insert(&vacancy);
                let hash_of_id = |id| hash_words(&self.words[id * self.width..][..self.width]);
                self.table.make_room(hash_of_id)?;
                Ok((id, self.records.push_mut(Record::blank()), true))
            }
        }
    }

    #[inline]
    fn find(&self, _: &P, state: &P::State) -> Option<StateId> {
        let words = state.as_ref();
        self.table.find(hash_words(words), |id| self.holds(id, words)).ok()
    }

    #[inline(always)]
    fn prefetch(&self, state: &P::State) {
        self.table.prefetch(hash_words(state.as_ref()));
    }

    #[inline(always)]
    fn state(&self, _: &P, id: StateId) -> P::State {
        self.words_of(id.index()).into()
    }
}

impl<A: Clone, C: Cost> Records for Packed<A, C> {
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
        self.table.memory() + size_of_val(&self.words[..]) + size_of_val(&self.records[..])
    }
}
