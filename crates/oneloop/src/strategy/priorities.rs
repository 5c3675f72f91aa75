//! The one decision. Of all the states waiting, the one with the least priority comes out next.

use super::Candidate;
use crate::Cost;

/// The fewest steps from the start.
#[inline]
pub fn breadth_first<C: Cost>(node: &Candidate<C>) -> u32 {
    node.steps
}

/// The newest.
#[inline]
pub fn depth_first<C: Cost>(node: &Candidate<C>) -> i64 {
    -(node.order as i64)
}

/// The cheapest so far.
#[inline]
pub fn dijkstra<C: Cost>(node: &Candidate<C>) -> C {
    node.cost
}

/// The one that looks closest to a goal.
#[inline]
pub fn greedy<C: Cost>(node: &Candidate<C>) -> C {
    node.estimate
}

/// The one that looks cheapest from start to goal.
#[inline]
pub fn a_star<C: Cost>(node: &Candidate<C>) -> C {
    node.cost.saturating_add(node.estimate)
}
