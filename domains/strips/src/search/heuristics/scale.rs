//! Estimates add 32-bit costs. Wider ones are rounded down, which keeps an estimate admissible.

use super::Measure;
use crate::search::planner::Planner;

/// No operator counts for more, so one prohibitive action does not blur the others.
const COSTLIEST: u64 = 1 << 28;
/// What is kept of the median cost, in bits.
const MEDIAN_BITS: u32 = 20;

/// Each operator's cost, with a last zero for the rules that belong to none, and how many low bits
/// the costs have lost.
pub(super) fn operator_costs(planner: &Planner, measure: Measure) -> (Vec<u32>, u32) {
    let costs = &planner.costs;
    if measure == Measure::Steps {
        return (costs.iter().map(|_| 1).chain([0]).collect(), 0);
    }
    let shift = if costs.iter().all(|&cost| cost >> MEDIAN_BITS == 0) {
        0
    } else {
        let median = *costs.clone().select_nth_unstable(costs.len() / 2).1;
        (u64::BITS - median.leading_zeros()).saturating_sub(MEDIAN_BITS)
    };
    (costs.iter().map(|cost| (cost >> shift).min(COSTLIEST) as u32).chain([0]).collect(), shift)
}
