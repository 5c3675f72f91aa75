use alloc::vec::Vec;
use core::hash::Hash;

use super::table::{IdTable, hash_of};
use crate::{Error, StateId};

/// A set that numbers its items in the order in which they came.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<T> {
    table: IdTable,
    items: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { table: IdTable::default(), items: Vec::new() }
    }
}

impl<T: Eq + Hash> Numbering<T> {
    /// One that saves memory even while it is small.
    pub(crate) fn compact() -> Self {
        Self { table: IdTable::compact(), items: Vec::new() }
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn number_of(&self, item: &T) -> Option<usize> {
        self.table.find(hash_of(item), |id| self.items[id] == *item).ok().map(StateId::index)
    }

    /// The number of `item`, which is added if it is new.
    #[inline(always)]
    pub(crate) fn add(&mut self, item: T) -> Result<usize, Error> {
        match self.table.find(hash_of(&item), |id| self.items[id] == item) {
            Ok(id) => Ok(id.index()),
            Err(vacancy) => {
                let id = self.table.insert(&vacancy);
                self.items.push(item);
                self.table.make_room(|id| hash_of(&self.items[id]))?;
                Ok(id.index())
            }
        }
    }

    /// Drops the `count` oldest items. The numbers of the rest fall by as much.
    pub(crate) fn forget_oldest(&mut self, count: usize) {
        if count > 0 {
            self.items.drain(..count);
            self.table.refile(self.items.len(), |id| hash_of(&self.items[id]));
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.table.memory() + size_of_val(self.items.as_slice())
    }
}
