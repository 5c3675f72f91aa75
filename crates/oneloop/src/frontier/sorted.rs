use alloc::vec::Vec;

use super::Frontier;
use super::overflow::OverflowHeap;
use crate::candidate::Candidate;
use crate::{Cost, StateId, grow};

const LONGEST_LIST: usize = 128;

/// A sorted list, for searches in which only some tens of states wait, as in a contraction
/// hierarchy. What does not fit waits in a binary heap, so a large search is slower but still right.
#[derive(Clone, Debug, Default)]
pub struct Sorted {
    /// The least priority is last.
    list: Vec<(u64, StateId)>,
    overflow: OverflowHeap,
}

impl<K: Cost, C> Frontier<K, C> for Sorted {
    const ORDERED: bool = K::ORDINAL_IS_EXACT;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: K, _: &Candidate<C>) {
        let entry = (priority.ordinal(), id);
        let mut place = self.list.len();
        if place == LONGEST_LIST {
            return self.overflow.push(entry.0, id);
        }
        grow::push(&mut self.list, entry);
        let list = &mut self.list[..=place];
        while place > 0 && list[place - 1].0 < entry.0 {
            list[place] = list[place - 1];
            place -= 1;
        }
        list[place] = entry;
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        let listed = self.list.pop_if(|(key, _)| *key <= self.overflow.least());
        Some(if let Some(entry) = listed { entry } else { self.overflow.pop()? }.1)
    }

    fn clear(&mut self) {
        self.list.clear();
        self.overflow.clear();
    }

    fn memory(&self) -> usize {
        size_of_val(self.list.as_slice()) + self.overflow.memory()
    }
}
