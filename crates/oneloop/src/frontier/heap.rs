use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::Frontier;
use crate::candidate::Candidate;
use crate::cost::compare;
use crate::{Cost, StateId, grow};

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

/// `Less` if an entry of priority and cost `a` comes out before one of `b`.
#[inline(always)]
fn rank<K: Cost, C: Cost>(a: (K, C), b: (K, C)) -> Ordering {
    if K::ORDINAL_IS_EXACT && C::ORDINAL_IS_EXACT {
        let key = |(priority, cost): (K, C)| {
            u128::from(priority.ordinal()) << 64 | u128::from(!cost.ordinal())
        };
        key(a).cmp(&key(b))
    } else {
        compare(a.0, b.0).then_with(|| compare(b.1, a.1))
    }
}

impl<K: Cost, C: Cost> Heap<K, C> {
    /// Whether its next entry comes out before a newer one of this priority and cost.
    #[inline]
    pub(super) fn precedes(&self, priority: K, cost: C) -> bool {
        self.0.peek().is_some_and(|next| rank((next.priority, next.cost), (priority, cost)).is_le())
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

impl<K: Cost, C: Cost> Frontier<K, C> for Heap<K, C> {
    const ORDERED: bool = true;

    #[inline]
    fn insert(&mut self, id: StateId, priority: K, node: &Candidate<C>) {
        if self.0.capacity() == 0 {
            self.0.reserve(grow::FIRST_CAPACITY);
        }
        self.0.push(Entry { priority, cost: node.cost, order: node.order as u32, id });
    }

    #[inline]
    fn remove_choice(&mut self) -> Option<StateId> {
        self.0.pop().map(|entry| entry.id)
    }

    fn least(&self) -> Option<K> {
        self.0.peek().map(|entry| entry.priority)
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
        rank((other.priority, other.cost), (self.priority, self.cost))
            .then(other.order.cmp(&self.order))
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
