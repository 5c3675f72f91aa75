use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::Frontier;
use crate::candidate::Candidate;
use crate::{Cost, StateId};

/// A binary heap. Ties go to the entry that has come further, then to the older.
#[derive(Clone, Debug, Default)]
pub struct Heap<K: Cost, C: Cost>(BinaryHeap<Entry<K, C>>);

#[derive(Clone, Debug)]
struct Entry<K, C> {
    priority: K,
    cost: C,
    order: u32,
    id: StateId,
}

/// Sorts entries so that the next one out is the least.
pub(super) fn rank<K: Cost, C: Cost>(priority: K, cost: C) -> u128 {
    u128::from(priority.ordinal()) << 64 | u128::from(!cost.ordinal())
}

impl<K: Cost, C: Cost> Heap<K, C> {
    /// The [`rank`] of the next entry out.
    #[inline]
    pub(super) fn next_rank(&self) -> Option<u128> {
        self.0.peek().map(|entry| rank(entry.priority, entry.cost))
    }
}

impl<K: Cost, C: Cost> Frontier<K, C> for Heap<K, C> {
    const ORDERED: bool = true;

    #[inline]
    fn insert(&mut self, id: StateId, priority: K, node: &Candidate<C>) {
        self.0.push(Entry { priority, cost: node.cost, order: node.order as u32, id });
    }

    #[inline]
    fn remove_choice(&mut self) -> Option<StateId> {
        self.0.pop().map(|entry| entry.id)
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn memory(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

impl<K: Cost, C: Cost> Ord for Entry<K, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |entry: &Self| (rank(entry.priority, entry.cost), entry.order);
        key(other).cmp(&key(self))
    }
}

impl<K: Cost, C: Cost> PartialOrd for Entry<K, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Cost, C: Cost> PartialEq for Entry<K, C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost, C: Cost> Eq for Entry<K, C> {}
