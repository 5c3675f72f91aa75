//! A cheap cycle by iterated local search: 2-opt and Or-opt moves, with a double bridge to get out of
//! each local optimum. Costs may differ by direction.

use itertools::Itertools;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};

/// A descent looks at each pair of stops a few times. All of them together have about this many pairs.
const PAIRS_IN_ALL: usize = 10_000_000;
const MOST_DESCENTS: usize = 1000;
/// Or-opt moves runs of up to this many stops.
const LONGEST_RUN: usize = 3;

pub(super) fn length(costs: &[Vec<f64>], cycle: &[usize]) -> f64 {
    cycle.iter().circular_tuple_windows().map(|(&from, &to)| costs[from][to]).sum()
}

/// The stops in order from stop zero. It has a pair with no route only if it found nothing better.
pub(super) fn cheap_cycle(costs: &[Vec<f64>], limits: &Limits<'_>) -> Result<Vec<usize>, Error> {
    let count = costs.len();
    let costliest =
        costs.iter().flatten().copied().filter(|cost| cost.is_finite()).fold(1e-9, f64::max);
    let finite =
        |row: &Vec<f64>| row.iter().map(|cost| cost.min(costliest * 2.0 * count as f64)).collect();
    let costs: &[Vec<f64>] = &costs.iter().map(finite).collect_vec();
    let least_gain = costliest * 1e-7;

    let (mut best, mut seed) = (nearest_neighbours(costs), 1_u64);
    let mut cycle = best.clone();
    for _ in 0..(PAIRS_IN_ALL / (count * count)).clamp(1, MOST_DESCENTS) {
        while reverse_runs(costs, &mut cycle, least_gain) | move_runs(costs, &mut cycle, least_gain)
        {
            error::check(limits)?;
        }
        if length(costs, &cycle) < length(costs, &best) {
            best.clone_from(&cycle);
        }
        cycle.clone_from(&best);
        let mut cuts = [(); 3].map(|()| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            1 + (seed >> 33) as usize % count
        });
        cuts.sort_unstable();
        cycle[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
    }
    Ok(best)
}

fn nearest_neighbours(costs: &[Vec<f64>]) -> Vec<usize> {
    let mut cycle = (0..costs.len()).collect_vec();
    for next in 1..cycle.len() {
        let row = &costs[cycle[next - 1]];
        let nearest = cycle[next..].iter().position_min_by(|&&a, &&b| row[a].total_cmp(&row[b]));
        cycle.swap(next, next + nearest.unwrap_or(0));
    }
    cycle
}

/// 2-opt: turns round each run of stops that is cheaper so, and gives whether there was one.
fn reverse_runs(costs: &[Vec<f64>], cycle: &mut [usize], least_gain: f64) -> bool {
    let mut has_gained = false;
    for first in 1..cycle.len() {
        let (before, mut gain_inside) = (cycle[first - 1], 0.0);
        for last in first + 1..cycle.len() {
            let (head, tail, after) =
                (cycle[first], cycle[last], cycle.get(last + 1).map_or(0, |&stop| stop));
            gain_inside += costs[cycle[last - 1]][tail] - costs[tail][cycle[last - 1]];
            if gain_inside + costs[before][head] + costs[tail][after]
                - costs[before][tail]
                - costs[head][after]
                > least_gain
            {
                cycle[first..=last].reverse();
                has_gained = true;
                break;
            }
        }
    }
    has_gained
}

/// Or-opt: moves each short run of stops that is cheaper elsewhere, and gives whether there was one.
fn move_runs(costs: &[Vec<f64>], cycle: &mut [usize], least_gain: f64) -> bool {
    let (count, mut has_gained) = (cycle.len(), false);
    for (first, size) in
        (1..count).cartesian_product(1..=LONGEST_RUN).filter(|(first, size)| first + size <= count)
    {
        let (end, stop) = (first + size, |at: usize| cycle.get(at).map_or(0, |&stop| stop));
        let added = |before: usize, after: usize| {
            costs[before][cycle[first]] + costs[cycle[end - 1]][after] - costs[before][after]
        };
        let saved = added(cycle[first - 1], stop(end));
        match (1..first)
            .chain(end + 1..=count)
            .find(|&at| saved - added(cycle[at - 1], stop(at)) > least_gain)
        {
            Some(at) if at < first => cycle[at..end].rotate_right(size),
            Some(at) => cycle[first..at].rotate_left(size),
            None => continue,
        }
        has_gained = true;
    }
    has_gained
}
