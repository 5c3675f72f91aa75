//! Saturated cost partitioning (Seipp, Keller and Helmert, 2020).
//!
//! Each abstraction in turn takes only so much of each operator's cost as keeps its distances, and
//! leaves the rest to the next. So their estimates add up without overshooting. Which order is best
//! depends on the state, so several are kept, each made for a sample.

use itertools::Itertools;

use super::Abstraction;
use super::system::{Buffers, System};
use crate::search::heuristics::agenda::{UNREACHED, add};

/// The abstractions that have a share, each with its distances under that share.
pub(super) type Partition = Vec<(usize, Vec<u32>)>;

/// What `partition` makes of a state, given as its state in each abstraction.
#[inline]
pub(super) fn estimate(partition: &Partition, states: &[u32]) -> Option<u32> {
    partition.iter().try_fold(0, |sum, (abstraction, distances)| {
        let distance = distances[states[*abstraction] as usize];
        (distance != UNREACHED).then(|| add(sum, distance))
    })
}

pub(super) struct Partitioner<'a> {
    abstractions: &'a [Abstraction],
    costs: &'a [u32],
    search: Buffers,
    /// For each abstraction: its distances under the whole costs, and how much of what it needs
    /// for them the others want too.
    alone: Vec<(Vec<u32>, u64)>,
    pub(super) effort: u64,
}

impl<'a> Partitioner<'a> {
    pub(super) fn new(abstractions: &'a [Abstraction], costs: &'a [u32]) -> Self {
        let (mut search, mut demand) = (Buffers::default(), vec![0_u64; costs.len()]);
        let systems = || abstractions.iter().map(|abstraction| &abstraction.system);
        let distances = systems().map(|system| system.distances(costs, &mut search)).collect_vec();
        for (system, distances) in systems().zip(&distances) {
            system.saturate(distances, |operator, cost| demand[operator] += u64::from(cost));
        }
        let contested = |(system, distances): (&System, Vec<u32>)| {
            let mut stolen = 0;
            system.saturate(&distances, |operator, cost| {
                stolen += demand[operator].saturating_sub(costs[operator].into()).min(cost.into());
            });
            (distances, stolen)
        };
        let alone = systems().zip(distances).map(contested).collect();
        Self { abstractions, costs, search, alone, effort: systems().map(System::effort).sum() }
    }

    /// A partition for a state. Those come first that give it most for what they take from others,
    /// or else, if `is_bold`, those that give it most.
    pub(super) fn partition_for(&mut self, states: &[u32], is_bold: bool) -> Partition {
        let worth = |&abstraction: &usize| {
            let (distances, stolen) = &self.alone[abstraction];
            let distance = f64::from(distances[states[abstraction] as usize]);
            let share = distance / (*stolen).max(1) as f64;
            if is_bold { (distance, share) } else { (share, distance) }
        };
        let is_worth_more = |a: &usize, b: &usize| {
            worth(b).partial_cmp(&worth(a)).unwrap_or(std::cmp::Ordering::Equal)
        };
        let (mut left, mut partition) = (self.costs.to_vec(), Partition::new());
        for abstraction in (0..self.abstractions.len()).sorted_by(is_worth_more) {
            let system = &self.abstractions[abstraction].system;
            let distances = system.distances(&left, &mut self.search);
            self.effort += system.effort();
            if distances.iter().any(|&distance| distance > 0) {
                system.saturate(&distances, |operator, cost| left[operator] -= cost);
                partition.push((abstraction, distances));
            }
        }
        // Dead ends are the same under any costs, so a table that knows only those is seldom worth a look.
        let knows_more = |(abstraction, distances): &(usize, Vec<u32>)| {
            distances[states[*abstraction] as usize] == UNREACHED
                || distances.iter().any(|distance| (1..UNREACHED).contains(distance))
        };
        partition.retain(knows_more);
        partition
    }
}
