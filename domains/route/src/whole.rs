//! Searches for trips whose costs are small whole numbers, for which Dial's buckets are fastest.

use oneloop::frontier::{Frontier, Ring};
use oneloop::strategy::Candidate;
use oneloop::{Bidirectional, Dijkstra, Search, StateId};

use crate::graph::Arc;
use crate::trip::Store;

/// A more expensive step goes past the buckets, into an overflow heap.
const BUCKET_SPAN: f64 = 32_768.0;
/// Half of what a float counts exactly, which leaves room for a trip's ramps.
const MOST_TOTAL: f64 = (1_u64 << 52) as f64;

/// Whether all costs are whole, all sums exact, and nine steps in ten within the buckets.
pub(crate) fn suits(arcs: &[Arc]) -> bool {
    let costs = || arcs.iter().map(|arc| arc.cost);
    costs().all(is_whole)
        && costs().sum::<f64>() < MOST_TOTAL
        && costs().filter(|&cost| cost >= BUCKET_SPAN).count() <= arcs.len() / 10
}

#[expect(clippy::float_cmp, reason = "only an exact whole number will do")]
pub(crate) fn is_whole(cost: f64) -> bool {
    cost as i64 as f64 == cost
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_are_for_small_whole_costs_with_exact_sums() {
        let with = |others: &[f64]| {
            let arcs = [7.0; 9].iter().chain(others).map(|&cost| Arc { cost, node: 0 });
            suits(&arcs.collect::<Vec<_>>())
        };
        assert!(with(&[0.0]) && with(&[1e9]));
        assert!(!with(&[0.5]) && !with(&[1e9, 1e9]) && !with(&[1e16]) && !with(&[1e100]));
    }
}
