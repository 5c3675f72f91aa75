//! The frontiers whose priority is the order of arrival.

use alloc::{collections::VecDeque, vec::Vec};

use super::Frontier;
use crate::StateId;
use crate::candidate::Candidate;

/// First in, first out.
#[derive(Clone, Debug, Default)]
pub struct Queue(VecDeque<StateId>);

impl<K, C> Frontier<K, C> for Queue {
    const ORDERED: bool = false;
    const OLDEST_FIRST: bool = true;

    #[inline]
    fn insert(&mut self, id: StateId, _: K, _: &Candidate<C>) {
        self.0.push_back(id);
    }

    #[inline]
    fn remove_choice(&mut self) -> Option<StateId> {
        self.0.pop_front()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn memory(&self) -> usize {
        self.0.len() * size_of::<StateId>()
    }
}

/// Last in, first out.
#[derive(Clone, Debug, Default)]
pub struct Stack(Vec<StateId>);

impl<K, C> Frontier<K, C> for Stack {
    const ORDERED: bool = false;

    #[inline]
    fn insert(&mut self, id: StateId, _: K, _: &Candidate<C>) {
        self.0.push(id);
    }

    #[inline]
    fn remove_choice(&mut self) -> Option<StateId> {
        self.0.pop()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn memory(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
