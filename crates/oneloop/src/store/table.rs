use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use super::prefetch::prefetch;
use super::record::MAX_STATES;
use crate::{Error, StateId};

const FIRST_SIZE: usize = 256;
/// A table of up to this many slots is kept at most half full, and grows fourfold: it fits the cache,
/// where probing and filing again are what costs. A larger one saves memory instead.
const ROOMY: usize = 1 << 17;

/// A fixed seed: the core has no source of randomness, and no path depends on the hash.
#[inline(always)]
pub(crate) fn hash_of(value: &(impl Hash + ?Sized)) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A hash set of the ids `0..len`, whose states live elsewhere.
///
/// A slot is four bytes: the id plus one in the low bits, and as much of the hash as fits above
/// it. So a look-up touches one cache line, and seldom reads a state that does not match.
#[derive(Clone, Debug)]
pub(super) struct IdTable {
    slots: Vec<u32>,
    len: usize,
    /// It grows once it has more ids than this.
    most: usize,
    /// [`ROOMY`], or zero in a table that saves memory at every size.
    roomy: usize,
}

/// Where a missing state would go.
pub(super) struct Vacancy {
    slot: usize,
    tag: u32,
}

impl Default for IdTable {
    fn default() -> Self {
        Self { slots: alloc::vec![0; FIRST_SIZE], len: 0, most: FIRST_SIZE / 2, roomy: ROOMY }
    }
}

impl IdTable {
    /// For one of many tables, which together do not fit the cache however small each is.
    pub(super) fn compact() -> Self {
        Self { roomy: 0, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.slots.truncate(FIRST_SIZE);
        self.slots.fill(0);
        (self.len, self.most) = (0, FIRST_SIZE / 2);
    }

    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u64,
        is_match: impl Fn(usize) -> bool,
    ) -> Result<StateId, Vacancy> {
        let mask = self.slots.len() - 1;
        let tag = (hash >> 32) as u32 & !(mask as u32);
        let mut slot = hash as usize & mask;
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(Vacancy { slot, tag });
            }
            let id = (entry ^ tag).wrapping_sub(1);
            if (id as usize) < mask && is_match(id as usize) {
                return Ok(StateId(id));
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Has the slot where a look-up would begin brought into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(hash as usize & (self.slots.len() - 1)));
    }

    /// Files the next id. [`make_room`](Self::make_room) must come before the next look-up.
    #[inline(always)]
    pub(super) fn insert(&mut self, vacancy: &Vacancy) -> StateId {
        self.len += 1;
        self.slots[vacancy.slot] = vacancy.tag | self.len as u32;
        StateId(self.len as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, hash_of_id: impl Fn(usize) -> u64) -> Result<(), Error> {
        if self.len > self.most { self.grow(hash_of_id) } else { Ok(()) }
    }

    /// Files every id again from its state, so the old slots and the new are never both in memory.
    #[cold]
    fn grow(&mut self, hash_of_id: impl Fn(usize) -> u64) -> Result<(), Error> {
        let factor = if self.slots.len() <= self.roomy / 4 { 4 } else { 2 };
        let size = self.slots.len().checked_mul(factor).filter(|size| size - 1 <= MAX_STATES);
        let size = size.ok_or(Error::TooManyStates)?;
        self.most = if size <= self.roomy { size / 2 } else { size / 16 * 13 };
        self.slots.clear();
        self.slots.resize(size, 0);
        self.file_all(hash_of_id);
        Ok(())
    }

    /// Holds the ids `0..len` instead, which are no more than it had.
    pub(super) fn refile(&mut self, len: usize, hash_of_id: impl Fn(usize) -> u64) {
        self.slots.fill(0);
        self.len = len;
        self.file_all(hash_of_id);
    }

    fn file_all(&mut self, hash_of_id: impl Fn(usize) -> u64) {
        for id in 0..self.len {
            if let Err(vacancy) = self.find(hash_of_id(id), |_| false) {
                self.slots[vacancy.slot] = vacancy.tag | (id as u32 + 1);
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }
}
