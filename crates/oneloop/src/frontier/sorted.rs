use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::Frontier;
use crate::strategy::Candidate;
use crate::{Cost, StateId};

const LONGEST_LIST: usize = 128;

/// A sorted list, for searches in which only some tens of states wait, as in a contraction
/// hierarchy. What does not fit waits in a binary heap, so a large search is slower but still right.
#[derive(Clone, Debug, Default)]
pub struct Sorted {
    /// The least priority is last.
    list: Vec<(u64, StateId)>,
    overflow: BinaryHeap<Reverse<(u64, StateId)>>,
}

impl Sorted {
    #[cold]
    fn insert_past_the_list(&mut self, entry: (u64, StateId)) {
        self.overflow.push(Reverse(entry));
    }

    #[cold]
    fn remove_from_either(&mut self) -> Option<(u64, StateId)> {
        let Reverse((least, _)) = *self.overflow.peek()?;
        let listed = self.list.pop_if(|(key, _)| *key <= least);
        listed.or_else(|| self.overflow.pop().map(|Reverse(entry)| entry))
    }
}

impl<K: Cost, C> Frontier<K, C> for Sorted {
    const ORDERED: bool = true;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: K, _: &Candidate<C>) {
        let entry = (priority.ordinal(), id);
        let mut place = self.list.len();
        if place == LONGEST_LIST {
            return self.insert_past_the_list(entry);
        }
        self.list.push(entry);
        let list = &mut self.list[..=place];
        while place > 0 && list[place - 1].0 < entry.0 {
            list[place] = list[place - 1];
            place -= 1;
        }
        list[place] = entry;
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        let entry =
            if self.overflow.is_empty() { self.list.pop() } else { self.remove_from_either() };
        entry.map(|(_, id)| id)
    }

    fn clear(&mut self) {
        self.list.clear();
        self.overflow.clear();
    }

    fn memory(&self) -> usize {
        size_of_val(self.list.as_slice()) + size_of_val(self.overflow.as_slice())
    }
}
