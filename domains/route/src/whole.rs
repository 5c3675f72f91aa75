//! Searches for trips whose costs are small whole numbers, for which Dial's buckets are fastest.

use oneloop::frontier::{Frontier, Ring};
use oneloop::strategy::Candidate;
use oneloop::{Bidirectional, Dijkstra, Search, StateId};

use crate::metric::{Store, is_whole};

/// Dial's buckets for priorities that are floats, but whole.
#[derive(Debug, Default)]
pub(crate) struct WholeBuckets(Ring);

impl Frontier<f64, f64> for WholeBuckets {
    const ORDERED: bool = true;

    #[inline(always)]
    fn insert(&mut self, id: StateId, priority: f64, node: &Candidate<f64>) {
        debug_assert!(is_whole(priority));
        // The signed conversion is the cheaper one.
        self.0.insert(id, priority as i64 as u64, node);
    }

    #[inline(always)]
    fn remove_choice(&mut self) -> Option<StateId> {
        Frontier::<u64, f64>::remove_choice(&mut self.0)
    }

    fn clear(&mut self) {
        Frontier::<u64, f64>::clear(&mut self.0);
    }

    fn memory(&self) -> usize {
        Frontier::<u64, f64>::memory(&self.0)
    }
}

/// Each is built on first use, and kept with its frontier.
#[derive(Debug, Default)]
pub(crate) struct WholeSearches {
    pub(crate) forward: Option<Search<Dijkstra, Store, WholeBuckets>>,
    pub(crate) both_ends: Option<Bidirectional<Store, WholeBuckets>>,
}
