//! A transposition table.

use alloc::vec::Vec;

use crate::store::hash_of;
use crate::{Heuristic, Node, Problem};

const FIRST_BUCKETS: usize = 256;

#[derive(Clone, Debug)]
struct Visit<S, C> {
    state: S,
    cost: C,
    pass: u64,
}

/// How [`Ida::with_table`](crate::Ida::with_table) remembers the cheapest visits to states.
///
/// It holds costs from the start, which are true on any path. Costs to go would be wrong wherever a
/// cycle had been cut off. Forgetting a visit only repeats work.
#[derive(Clone, Debug)]
pub struct Transpositions<S, C, H> {
    inner: H,
    /// The first of a bucket is the visit nearer the start, which saves more. The second is the newest.
    buckets: Vec<[Option<Visit<S, C>>; 2]>,
    most_buckets: usize,
    added: usize,
    pass: u64,
}

impl<S, C, H> Transpositions<S, C, H> {
    pub(super) fn new(inner: H, bytes: usize, heap_bytes_a_state: usize) -> Self {
        let most_buckets = bytes / 2 / (size_of::<Option<Visit<S, C>>>() + heap_bytes_a_state);
        Self { inner, buckets: Vec::new(), most_buckets, added: 0, pass: 0 }
    }

    /// Starts again with a larger table, so that a small search never pays for the stated size.
    #[cold]
    fn grow(&mut self) {
        let size = self.buckets.len().saturating_mul(4).max(FIRST_BUCKETS).min(self.most_buckets);
        (self.buckets, self.added) = (Vec::new(), 0);
        self.buckets.resize_with(size, || [None, None]);
    }
}

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for Transpositions<P::State, P::Cost, H> {
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        if self.added >= self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let (state, cost, pass) = (node.state, node.cost, self.pass);
        let place = (u128::from(hash_of(state)) * self.buckets.len() as u128) >> 64;
        if let Some(bucket) = self.buckets.get_mut(place as usize).filter(|_| node.parent.is_some())
        {
            if let Some(known) = bucket.iter_mut().flatten().find(|known| known.state == *state) {
                if known.cost < cost || (known.cost == cost && known.pass == pass) {
                    return None;
                }
                (known.cost, known.pass) = (cost, pass);
            } else {
                bucket[1] = Some(Visit { state: state.clone(), cost, pass });
                if bucket[0].as_ref().is_none_or(|first| cost < first.cost) {
                    bucket.swap(0, 1);
                }
                self.added = self.added.saturating_add(1);
            }
        }
        self.inner.estimate(problem, node)
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.inner.is_admissible(problem)
    }

    fn reset(&mut self) {
        self.pass += 1;
        self.inner.reset();
    }
}
