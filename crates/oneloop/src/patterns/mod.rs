//! Pattern databases: the exact costs to go in a smaller problem, as an estimate for a larger one.

mod build;
mod bytes;

pub(crate) use build::least_costs;

use alloc::vec::Vec;

use crate::heuristic::Admissible;
use crate::{Backward, Error, Indexed, Limits, Problem, Reversible, Tree, TreeOf, prefetch};

const DEAD_END: u8 = u8::MAX;
const MOST: u8 = DEAD_END - 1;

/// The cost to go from every state of a smaller, numbered problem, at a byte each.
///
/// It is an admissible estimate [through](Self::through) any projection that takes goals to goals,
/// and each step to a step that costs no more, or to no step. Each step's cost is rounded down to a
/// whole number, and a total above 254 counts as 254.
#[derive(Clone, Debug)]
pub struct PatternDatabase<Q> {
    pub(crate) smaller: Q,
    pub(crate) entries: Vec<u8>,
}

impl<Q: Indexed<Cost: From<u8>>> PatternDatabase<Q> {
    /// Searches `smaller` backwards from its goals, on all cores.
    ///
    /// # Errors
    /// [`Error::Stopped`] at the signal or the memory limit, and when a cost is NaN or negative.
    pub fn build(smaller: Q, limits: &Limits<'_>) -> Result<Self, Error>
    where
        Q: Reversible + Sync,
    {
        let entries = least_costs(&&Backward(&smaller), smaller.goal_states(), limits)?;
        Ok(Self { smaller, entries })
    }

    /// The cost to go from `pattern`; `None` if it can reach no goal, which makes it a deadlock.
    #[inline]
    pub fn cost(&self, pattern: &Q::State) -> Option<Q::Cost> {
        self.read(self.ask(pattern))
    }

    /// The first half of [`cost`](Self::cost), for [`Lookup::ask`](crate::Lookup::ask).
    #[inline]
    pub fn ask(&self, pattern: &Q::State) -> usize {
        self.smaller.index_of(pattern)
    }

    /// Has the entry at `index` brought into the cache, for [`Lookup::fetch`](crate::Lookup::fetch).
    #[inline]
    pub fn fetch(&self, index: usize) {
        prefetch(self.entries.as_ptr().wrapping_add(index));
    }

    /// The second half. Of an index outside the table nothing is known, so it gives zero.
    #[inline]
    pub fn read(&self, index: usize) -> Option<Q::Cost> {
        let entry = self.entries.get(index).copied().unwrap_or(0);
        (entry != DEAD_END).then(|| entry.into())
    }

    /// The heuristic for a larger problem, whose states `project` turns into patterns.
    pub fn through<S>(
        &self,
        project: impl Fn(&S) -> Q::State + Clone,
    ) -> Admissible<impl Fn(&S) -> Option<Q::Cost> + Clone> {
        Admissible(move |state: &S| self.cost(&project(state)))
    }
}

/// As [`PatternDatabase`], for a smaller problem whose states have no numbers. It keeps each state
/// with its exact cost, is built on one thread, and cannot be turned into bytes.
pub struct HashedPatternDatabase<Q: Problem>(TreeOf<Q>);

impl<Q: Reversible> HashedPatternDatabase<Q> {
    /// Searches `smaller` backwards from its goals.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit, and when a cost overflows, is NaN or is negative.
    pub fn build(smaller: &Q, limits: &Limits<'_>) -> Result<Self, Error> {
        let tree = Tree::grow(&Backward(smaller), smaller.goal_states(), limits)?;
        tree.stopped_by().map_or(Ok(Self(tree)), |limit| Err(Error::Stopped(limit)))
    }

    /// The cost to go from `pattern`; `None` if it can reach no goal.
    pub fn cost(&self, pattern: &Q::State) -> Option<Q::Cost> {
        self.0.cost_to(pattern)
    }

    /// The heuristic for a larger problem, whose states `project` turns into patterns.
    pub fn through<S>(
        &self,
        project: impl Fn(&S) -> Q::State + Clone,
    ) -> Admissible<impl Fn(&S) -> Option<Q::Cost> + Clone> {
        Admissible(move |state: &S| self.cost(&project(state)))
    }
}
