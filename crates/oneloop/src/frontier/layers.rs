use alloc::vec::Vec;

use super::Frontier;
use crate::candidate::Candidate;
use crate::{Cost, StateId};

/// The frontier of a beam: when one layer is used up, the best entries of the next take its place
/// and the others are dropped.
#[derive(Clone, Debug)]
pub struct Layers<K> {
    width: usize,
    /// Worst first, so that the best is popped.
    current: Vec<Entry<K>>,
    next: Vec<Entry<K>>,
    next_may_repeat_a_state: bool,
    dropped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry<K> {
    priority: K,
    order: u32,
    id: StateId,
}

impl<K: Cost> Layers<K> {
    /// A beam that keeps `width` entries of each layer.
    pub fn new(width: usize) -> Self {
        let (current, next) = (Vec::new(), Vec::new());
        Self { width, current, next, next_may_repeat_a_state: false, dropped: false }
    }

    fn begin_next_layer(&mut self) {
        let rank = |entry: &Entry<K>| (entry.priority.ordinal(), entry.order);
        if core::mem::take(&mut self.next_may_repeat_a_state) {
            self.next.sort_unstable_by_key(|entry| (entry.id, rank(entry)));
            self.next.dedup_by_key(|entry| entry.id);
        }
        if self.next.len() > self.width {
            self.next.select_nth_unstable_by_key(self.width, rank);
            self.next.truncate(self.width);
            self.dropped = true;
        }
        self.next.sort_unstable_by_key(|entry| core::cmp::Reverse(rank(entry)));
        core::mem::swap(&mut self.current, &mut self.next);
    }
}

impl<K: Cost, C> Frontier<K, C> for Layers<K> {
    const ORDERED: bool = false;

    #[inline]
    fn insert(&mut self, id: StateId, priority: K, node: &Candidate<C>) {
        self.next_may_repeat_a_state |= node.again;
        self.next.push(Entry { priority, order: self.next.len() as u32, id });
    }

    #[inline]
    fn remove_choice(&mut self) -> Option<StateId> {
        if self.current.is_empty() {
            self.begin_next_layer();
        }
        self.current.pop().map(|entry| entry.id)
    }

    fn clear(&mut self) {
        self.current.clear();
        self.next.clear();
        self.dropped = false;
    }

    fn memory(&self) -> usize {
        (self.current.len() + self.next.len()) * size_of::<Entry<K>>()
    }

    fn has_dropped(&self) -> bool {
        self.dropped
    }
}
