use alloc::{boxed::Box, vec::Vec};

use super::Frontier;
use super::heads::{BUCKETS, Heads, NONE, WORDS};
use super::overflow::OverflowHeap;
use crate::candidate::Candidate;
use crate::{Cost, StateId, grow};

/// Dial's buckets: a ring with one bucket for each of the next 32,768 integer priorities.
///
/// It suits steps that raise the priority by less than that: an entry is filed once and never
/// compared. Any other entry waits in an overflow heap, so the order is right under every strategy.
#[derive(Clone, Debug)]
pub struct Ring {
    /// The entries that came at the priority of the floor. They come out next, so a plain stack
    /// spares them the way through the pool.
    plateau: Vec<StateId>,
    /// Every bucket is a stack linked through this one pool, which stays in cache.
    pool: Vec<Entry>,
    free: u32,
    slots: Box<Heads>,
    /// How many bits of [`Heads::used`] are set. That of the floor stays until the floor rises.
    used: usize,
    /// No entry in the ring is below this, nor a whole turn above it.
    floor: u64,
    others: OverflowHeap,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: StateId,
    next: u32,
}

impl Default for Ring {
    fn default() -> Self {
        let slots = Heads::empty();
        Self {
            plateau: Vec::new(),
            pool: Vec::new(),
            free: NONE,
            slots,
            used: 0,
            floor: 0,
            others: OverflowHeap::default(),
        }
    }
}

impl Ring {
    /// Raises the floor from its empty bucket to the next with an entry, if there is one.
    #[inline(always)]
    fn raise_floor(&mut self) -> bool {
        let (mut word, bit) = (self.floor / 64, self.floor % 64);
        let used = &mut self.slots.used[word as usize % WORDS];
        self.used -= (*used >> bit & 1) as usize;
        *used &= !(1 << bit);
        if self.used == 0 {
            return false;
        }
        let mut bits = *used >> bit << bit;
        while bits == 0 {
            word += 1;
            bits = self.slots.used[word as usize % WORDS];
        }
        self.floor = word * 64 + u64::from(bits.trailing_zeros());
        true
    }

    #[inline(always)]
    fn remove_other(&mut self) -> Option<StateId> {
        let (key, id) = self.others.pop()?;
        if self.used == 0 {
            self.floor = key;
        }
        Some(id)
    }
}

impl<K: Cost, C> Frontier<K, C> for Ring {
    const ORDERED: bool = K::ORDINAL_IS_EXACT;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: K, _: &Candidate<C>) {
        let key = priority.ordinal();
        if key == self.floor {
            return grow::push(&mut self.plateau, id);
        }
        if key.checked_sub(self.floor).is_none_or(|rise| rise >= BUCKETS as u64) {
            return self.others.push(key, id);
        }
        let slot = key as usize % BUCKETS;
        let entry = Entry { id, next: self.slots.heads[slot] };
        if entry.next == NONE {
            let used = &mut self.slots.used[slot / 64];
            self.used += (!*used >> (slot % 64) & 1) as usize;
            *used |= 1 << (slot % 64);
        }
        if let Some(vacant) = self.pool.get_mut(self.free as usize) {
            self.slots.heads[slot] = self.free;
            self.free = core::mem::replace(vacant, entry).next;
        } else {
            self.slots.heads[slot] = self.pool.len() as u32;
            grow::push(&mut self.pool, entry);
        }
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        if !self.plateau.is_empty() {
            if self.others.least() < self.floor {
                return self.others.pop().map(|(_, id)| id);
            }
            return self.plateau.pop();
        }
        let is_empty =
            self.slots.heads[self.floor as usize % BUCKETS] == NONE && !self.raise_floor();
        if is_empty || self.others.least() < self.floor {
            return self.remove_other();
        }
        let head = &mut self.slots.heads[self.floor as usize % BUCKETS];
        let entry = &mut self.pool[*head as usize];
        (*head, entry.next, self.free) = (entry.next, self.free, *head);
        Some(entry.id)
    }

    fn clear(&mut self) {
        self.slots.clear();
        self.plateau.clear();
        self.pool.clear();
        self.others.clear();
        (self.free, self.used, self.floor) = (NONE, 0, 0);
    }

    fn memory(&self) -> usize {
        size_of_val(self.plateau.as_slice())
            + size_of_val(self.pool.as_slice())
            + self.others.memory()
    }
}
