use super::{Frontier, Heap, Radix};
use crate::candidate::Candidate;
use crate::{Cost, StateId};

/// The fastest frontier for priorities that seldom fall, whatever their type: a radix heap where
/// that keeps the order, and else a binary heap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rising<C: Cost> {
    radix: Radix<C>,
    heap: Heap<C, C>,
}

impl<C: Cost> Frontier<C, C> for Rising<C> {
    const ORDERED: bool = true;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: C, node: &Candidate<C>) {
        if C::ORDINAL_IS_EXACT {
            self.radix.insert(id, priority, node);
        } else {
            self.heap.insert(id, priority, node);
        }
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        if C::ORDINAL_IS_EXACT {
            Frontier::<C, C>::remove_choice(&mut self.radix)
        } else {
            self.heap.remove_choice()
        }
    }

    fn clear(&mut self) {
        Frontier::<C, C>::clear(&mut self.radix);
        self.heap.clear();
    }

    fn memory(&self) -> usize {
        Frontier::<C, C>::memory(&self.radix) + self.heap.memory()
    }
}
