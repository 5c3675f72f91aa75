use alloc::collections::BinaryHeap;
use core::cmp::Reverse;
use core::mem::take;

use crate::StateId;

type Entries = BinaryHeap<Reverse<(u64, StateId)>>;

/// A binary heap for the few entries that do not suit a faster frontier. Its code stays out of the
/// loop, and gets the entries by value for the reason given at [`push`](crate::grow::push).
#[derive(Clone, Debug)]
pub(super) struct OverflowHeap {
    entries: Entries,
    least: u64,
}

impl Default for OverflowHeap {
    fn default() -> Self {
        Self { entries: Entries::new(), least: u64::MAX }
    }
}

impl OverflowHeap {
    /// The least key; `u64::MAX` if there is none.
    #[inline(always)]
    pub(super) fn least(&self) -> u64 {
        self.least
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, id: StateId) {
        #[cold]
        #[inline(never)]
        fn with(mut entries: Entries, entry: (u64, StateId)) -> Entries {
            entries.push(Reverse(entry));
            entries
        }
        self.entries = with(take(&mut self.entries), (key, id));
        self.least = self.least.min(key);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, StateId)> {
        #[cold]
        #[inline(never)]
        fn without_least(mut entries: Entries) -> (Option<Reverse<(u64, StateId)>>, Entries) {
            (entries.pop(), entries)
        }
        let (popped, entries) = without_least(take(&mut self.entries));
        self.least = entries.peek().map_or(u64::MAX, |Reverse((key, _))| *key);
        self.entries = entries;
        popped.map(|Reverse(entry)| entry)
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.least = u64::MAX;
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }
}
