use alloc::{boxed::Box, vec::Vec};

use super::Frontier;
use super::overflow::OverflowHeap;
use crate::candidate::Candidate;
use crate::{Cost, StateId, grow};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Eleven digits cover 64 bits; a power of two spares the bounds checks.
const LEVELS: usize = 16;
const NONE: u32 = u32::MAX;

/// A radix heap in base 64, for integers and floats.
///
/// An entry is filed under the highest digit in which its priority differs from the floor, the
/// last one out. When the floor reaches a bucket, its entries move to lower digits, so each is
/// touched a few times and never compared. That needs priorities that never fall; those that do
/// wait in a binary heap and come out first, so the order is right under every strategy.
#[derive(Clone, Debug)]
pub struct Radix<K> {
    /// Every bucket is a list linked through this one pool, which stays in cache.
    pool: Vec<Entry<K>>,
    free: u32,
    heads: Box<[[u32; DIGITS]; LEVELS]>,
    /// A bit for each bucket with an entry, and for each level with such a bucket.
    occupied: [u64; LEVELS],
    occupied_levels: u32,
    floor: u64,
    fallen: OverflowHeap,
}

#[derive(Clone, Copy, Debug)]
struct Entry<K> {
    priority: K,
    id: StateId,
    next: u32,
}

impl<K> Default for Radix<K> {
    fn default() -> Self {
        Self {
            pool: Vec::new(),
            free: NONE,
            heads: Box::new([[NONE; DIGITS]; LEVELS]),
            occupied: [0; LEVELS],
            occupied_levels: 0,
            floor: 0,
            fallen: OverflowHeap::default(),
        }
    }
}

impl<K: Cost> Radix<K> {
    /// Puts `slot` at the head of the bucket for `key`, and returns the former head.
    #[inline(always)]
    fn file(&mut self, key: u64, slot: u32) -> u32 {
        let level = (((key ^ self.floor) | 1).ilog2() / DIGIT_BITS) as usize % LEVELS;
        let digit = (key >> (level as u32 * DIGIT_BITS)) as usize % DIGITS;
        self.occupied[level] |= 1 << digit;
        self.occupied_levels |= 1 << level;
        core::mem::replace(&mut self.heads[level][digit], slot)
    }

    /// Raises the floor to the least priority, which brings its entries to level zero.
    #[inline(always)]
    fn raise_floor(&mut self) -> Option<()> {
        self.occupied_levels &= !1;
        if self.occupied_levels == 0 {
            return None;
        }
        let level = self.occupied_levels.trailing_zeros() as usize % LEVELS;
        let digit = self.occupied[level].trailing_zeros() as usize % DIGITS;
        self.occupied[level] &= self.occupied[level] - 1;
        self.occupied_levels &= !(u32::from(self.occupied[level] == 0) << level);
        let mut slot = core::mem::replace(&mut self.heads[level][digit], NONE);

        // Reversing the list on the way keeps the newest first once it is filed again.
        let (mut least, mut reversed) = (u64::MAX, NONE);
        while let Some(entry) = self.pool.get_mut(slot as usize) {
            least = least.min(entry.priority.ordinal());
            (reversed, slot) = (slot, core::mem::replace(&mut entry.next, reversed));
        }
        self.floor = least;
        while let Some(&Entry { priority, next, .. }) = self.pool.get(reversed as usize) {
            self.pool[reversed as usize].next = self.file(priority.ordinal(), reversed);
            reversed = next;
        }
        Some(())
    }
}

impl<K: Cost, C> Frontier<K, C> for Radix<K> {
    const ORDERED: bool = K::ORDINAL_IS_EXACT;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: K, _: &Candidate<C>) {
        let key = priority.ordinal();
        if key < self.floor {
            return self.fallen.push(key, id);
        }
        if self.free == NONE {
            self.free = self.pool.len() as u32;
            grow::push(&mut self.pool, Entry { priority, id, next: NONE });
        }
        let slot = self.free;
        let entry = Entry { priority, id, next: self.file(key, slot) };
        self.free = core::mem::replace(&mut self.pool[slot as usize], entry).next;
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        if !self.fallen.is_empty() {
            return self.fallen.pop().map(|(_, id)| id);
        }
        if self.occupied[0] == 0 {
            self.raise_floor()?;
        }
        let digit = self.occupied[0].trailing_zeros() as usize % DIGITS;
        let slot = self.heads[0][digit];
        let entry = &mut self.pool[slot as usize];
        self.heads[0][digit] = entry.next;
        self.occupied[0] &= !(u64::from(entry.next == NONE) << digit);
        entry.next = core::mem::replace(&mut self.free, slot);
        Some(entry.id)
    }

    fn clear(&mut self) {
        for (heads, occupied) in self.heads.iter_mut().zip(&mut self.occupied) {
            while *occupied != 0 {
                heads[occupied.trailing_zeros() as usize] = NONE;
                *occupied &= *occupied - 1;
            }
        }
        self.pool.clear();
        self.fallen.clear();
        (self.free, self.occupied_levels, self.floor) = (NONE, 0, 0);
    }

    fn memory(&self) -> usize {
        size_of_val(self.pool.as_slice()) + self.fallen.memory()
    }
}
