//! The pass over the matrix. It has arrays of fixed length and no branch on a cost, so that the
//! compiler turns it into vector instructions.

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

use super::{Cells, DenseLayers, count_finite};
use crate::{Error, Limits, Outcome, Path, Statistics};

/// So many rows of the matrix are read side by side, which a processor can still fetch ahead.
const BAND: usize = 32;

#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets(
        "x86_64+avx2+avx512f+avx512bw+avx512dq+avx512vl",
        "x86_64+avx2"
    ))
)]
pub(super) fn cheapest_path(
    layers: &DenseLayers,
    kinds: &[usize],
    limits: &Limits<'_>,
) -> Result<Cells, Error> {
    match layers.width() {
        // A constant width unrolls the loops, which in a narrow layer cost more than its steps.
        1 => sweep::<u8, 1>(layers, 1, kinds, limits),
        2 => sweep::<u8, 2>(layers, 2, kinds, limits),
        3 => sweep::<u8, 3>(layers, 3, kinds, limits),
        4 => sweep::<u8, 4>(layers, 4, kinds, limits),
        width @ ..8 => sweep::<u8, 4>(layers, width, kinds, limits),
        width @ ..16 => sweep::<u8, 8>(layers, width, kinds, limits),
        width @ ..=256 => sweep::<u8, 16>(layers, width, kinds, limits),
        width => sweep::<u16, 16>(layers, width, kinds, limits),
    }
}

/// The number of a cell in the layer before.
trait Parent: Copy + Default + Into<usize> {
    fn of(cell: u64) -> Self;
}

impl Parent for u8 {
    #[inline(always)]
    fn of(cell: u64) -> Self {
        cell as Self
    }
}

impl Parent for u16 {
    #[inline(always)]
    fn of(cell: u64) -> Self {
        cell as Self
    }
}

#[inline(always)]
fn sweep<P: Parent, const LANES: usize>(
    layers: &DenseLayers,
    width: usize,
    kinds: &[usize],
    limits: &Limits<'_>,
) -> Result<Cells, Error> {
    let mut statistics = Statistics::default();
    statistics.generated += 1;
    let mut parents = Vec::<P>::new();
    let cells = kinds.len().saturating_sub(1).saturating_mul(width);
    parents.try_reserve_exact(cells).map_err(|_| Error::TooManyStates)?;
    parents.resize(cells, P::default());

    let (mut costs, mut next) = (vec![0.0; width], vec![0.0; width]);
    if let Some(&kind) = kinds.first() {
        for ((cost, first), entry) in costs.iter_mut().zip(&layers.first).zip(layers.entries(kind))
        {
            *cost += first + entry;
        }
        statistics.generated += count_finite(&costs);
        statistics.expanded += 1;
    }
    let (mut costs, mut next) = (&mut costs[..width], &mut next[..width]);
    for (&kind, parents) in kinds.iter().skip(1).zip(parents.chunks_exact_mut(width)) {
        let reached = count_finite(&costs[..width]);
        if reached == 0 {
            break;
        }
        limits.report(statistics.expanded);
        if let Err(limit) = limits.stride(statistics.expanded, 0) {
            return Ok(Outcome::stopped(limit, None, statistics));
        }
        let entries = &layers.entries[kind * width..][..width];
        relax::<P, LANES>(&layers.transitions, entries, &costs[..width], next, parents);
        statistics.expanded += reached;
        statistics.generated += count_steps(layers, kind, &costs[..width]);
        core::mem::swap(&mut costs, &mut next);
    }
    statistics.expanded += if kinds.is_empty() { 1 } else { count_finite(costs) };
    Ok(trace_back(costs, &parents, kinds.len(), statistics))
}

/// Finds the cheapest step into each cell of the next layer, for `LANES` cells at a time.
#[inline(always)]
fn relax<P: Parent, const LANES: usize>(
    transitions: &[f64],
    entries: &[f64],
    costs: &[f64],
    next: &mut [f64],
    parents: &mut [P],
) {
    let width = costs.len();
    for band in 0..width.div_ceil(BAND) {
        let froms = band * BAND..width.min((band + 1) * BAND);
        for block in 0..width.div_ceil(LANES) {
            // The last block overlaps the one before it, so that no row needs padding.
            let to = (block * LANES).min(width - LANES);
            let entries = *lanes::<_, LANES>(entries, to);
            let (mut least, mut best) = ([f64::INFINITY; LANES], [0_u64; LANES]);
            if band > 0 {
                least = *lanes(next, to);
                for (best, &parent) in best.iter_mut().zip(lanes::<_, LANES>(parents, to)) {
                    *best = parent.into() as u64;
                }
            }
            for from in froms.clone() {
                let (cost, row) = (costs[from], lanes::<_, LANES>(transitions, from * width + to));
                for lane in 0..LANES {
                    // Added in the order in which the loop adds them, so that both round alike.
                    let total = cost + (row[lane] + entries[lane]);
                    let is_cheaper = total < least[lane];
                    best[lane] = select_unpredictable(is_cheaper, from as u64, best[lane]);
                    least[lane] = if is_cheaper { total } else { least[lane] };
                }
            }
            next[to..][..LANES].copy_from_slice(&least);
            for (parent, best) in parents[to..][..LANES].iter_mut().zip(best) {
                *parent = P::of(best);
            }
        }
    }
}

#[inline(always)]
fn lanes<T, const LANES: usize>(items: &[T], first: usize) -> &[T; LANES] {
    items[first..first + LANES].try_into().expect("the range has that length")
}

/// The allowed steps out of the cells that were reached, into a layer of this kind.
#[inline(always)]
fn count_steps(layers: &DenseLayers, kind: usize, costs: &[f64]) -> u64 {
    if layers.is_open[kind] {
        let cells = costs.iter().zip(&layers.degrees[..costs.len()]);
        return cells.map(|(&cost, &degree)| u64::from(cost < f64::INFINITY) * degree).sum();
    }
    let mut count = 0;
    for (&cost, row) in costs.iter().zip(layers.transitions.chunks_exact(costs.len())) {
        if cost < f64::INFINITY {
            for (transition, entry) in row.iter().zip(layers.entries(kind)) {
                count += u64::from(transition + entry < f64::INFINITY);
            }
        }
    }
    count
}

/// Follows the parents from the cheapest cell of the last layer.
fn trace_back<P: Parent>(last: &[f64], parents: &[P], depth: usize, counts: Statistics) -> Cells {
    let cheaper = |best, cell: usize| if last[cell] < last[best] { cell } else { best };
    let mut cell = (1..last.len()).fold(0, cheaper);
    let cost = last[cell];
    if cost.is_infinite() {
        return Outcome::unsolvable(counts);
    }
    let mut actions = vec![cell; depth];
    for (action, parents) in actions.iter_mut().zip(parents.chunks_exact(last.len())).rev() {
        cell = parents[cell].into();
        *action = cell;
    }
    Outcome::solved(Path { states: vec![(); depth + 1], actions, cost }, true, counts)
}
