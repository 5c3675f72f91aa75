use alloc::collections::{BTreeMap, VecDeque};

use super::Frontier;
use crate::candidate::Candidate;
use crate::{Cost, StateId};

/// The extra turns that the preferred queues get on progress, as in the LAMA planner.
const BOOST: i64 = 1000;

/// Four queues that take turns: one by priority and one by the second estimate, each with a twin
/// for preferred entries alone. A new lowest estimate gives the twins a long run of turns.
#[derive(Clone, Debug, Default)]
pub struct Alternating<C> {
    /// For each estimate, the queue of all entries and the queue of preferred ones.
    queues: [[Ranking; 2]; 2],
    lowest: [Option<C>; 2],
    len: usize,
}

#[derive(Clone, Debug, Default)]
struct Ranking {
    by_estimate: BTreeMap<u64, VecDeque<StateId>>,
    turns_taken: i64,
}

impl<C: Cost> Frontier<C, C> for Alternating<C> {
    const ORDERED: bool = false;

    fn insert(&mut self, id: StateId, priority: C, node: &Candidate<C>) {
        let mut progress = false;
        for (which, estimate) in [Some(priority), node.second_estimate].into_iter().enumerate() {
            let Some(estimate) = estimate else { continue };
            for queue in &mut self.queues[which][..=usize::from(node.preferred)] {
                queue.by_estimate.entry(estimate.ordinal()).or_default().push_back(id);
                self.len += 1;
            }
            if self.lowest[which].is_none_or(|lowest| estimate < lowest) {
                progress |= self.lowest[which].replace(estimate).is_some();
            }
        }
        if progress {
            self.queues.iter_mut().for_each(|[_, preferred]| preferred.turns_taken -= BOOST);
        }
    }

    fn remove_choice(&mut self) -> Option<StateId> {
        let waiting = self.queues.iter_mut().flatten().filter(|q| !q.by_estimate.is_empty());
        let queue = waiting.min_by_key(|queue| queue.turns_taken)?;
        queue.turns_taken += 1;
        self.len -= 1;
        let mut lowest = queue.by_estimate.first_entry()?;
        let id = lowest.get_mut().pop_front();
        if lowest.get().is_empty() {
            lowest.remove();
        }
        id
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn memory(&self) -> usize {
        self.len * size_of::<StateId>()
    }
}
