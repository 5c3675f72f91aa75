//! Costs from labels, with several pairs' cache misses in flight.

use std::ops::{Add, Range};

use oneloop::prefetch;

use super::{HubLabels, LANES, NO_WHOLE_COST};

/// How many pairs ahead the labels are fetched.
const LOOKAHEAD: usize = 3;

trait LabelCost: Copy + PartialOrd + Add<Output = Self> + Into<f64> {
    const NONE: Self;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

impl LabelCost for u32 {
    const NONE: Self = NO_WHOLE_COST;
}

impl LabelCost for f64 {
    const NONE: Self = Self::INFINITY;
}

impl HubLabels {
    /// The least cost from the first vertex of each pair to the second, of `vertices` in all; infinity if there is no route.
    pub fn costs(&self, pairs: &[[u32; 2]], vertices: usize) -> Vec<f64> {
        let (spans, arriving) = (&*self.spans, self.spans.len() - vertices);
        let blocks = |at: usize| spans[at][0] as usize..spans[at][1] as usize;
        let pairs: Vec<_> = pairs
            .iter()
            .map(|&[from, to]| [blocks(from as usize), blocks(arriving + to as usize)])
            .collect();
        if self.costs.is_empty() {
            least_costs(&self.hubs, &self.whole_costs, &pairs)
        } else {
            least_costs(&self.hubs, &self.costs, &pairs)
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+avx512f+avx512vl", "x86_64+avx2"))]
fn least_costs<C: LabelCost>(
    hubs: &[[u32; LANES]],
    costs: &[[C; LANES]],
    pairs: &[[Range<usize>; 2]],
) -> Vec<f64> {
    let mut found = Vec::with_capacity(pairs.len());
    for (at, [from, to]) in pairs.iter().enumerate() {
        for label in pairs.get(at + LOOKAHEAD).into_iter().flatten() {
            fetch(&hubs[label.clone()]);
            fetch(&costs[label.clone()]);
        }
        let (mut here, mut there, mut least) = (from.start, to.start, [C::NONE; LANES]);
        while here < from.end && there < to.end {
            least = meet(least, (&hubs[here], &costs[here]), (&hubs[there], &costs[there]));
            let (last_here, last_there) = (hubs[here][LANES - 1], hubs[there][LANES - 1]);
            here += usize::from(last_here <= last_there);
            there += usize::from(last_there <= last_here);
        }
        let least = least.into_iter().fold(C::NONE, C::least);
        found.push(if least < C::NONE { least.into() } else { f64::INFINITY });
    }
    found
}

type Block<'l, C> = (&'l [u32; LANES], &'l [C; LANES]);

/// Lowers `least` by the routes through the hubs that two blocks share. Every pair is compared, which needs no branch.
#[inline(always)]
fn meet<C: LabelCost>(
    mut least: [C; LANES],
    here: Block<'_, C>,
    there: Block<'_, C>,
) -> [C; LANES] {
    let mut onward = [C::NONE; LANES];
    for (hub, &cost) in there.0.iter().zip(there.1) {
        for (own, onward) in here.0.iter().zip(&mut onward) {
            *onward = if own == hub { cost } else { *onward };
        }
    }
    for ((least, &cost), onward) in least.iter_mut().zip(here.1).zip(onward) {
        *least = least.least(cost.least(C::NONE) + onward.least(C::NONE));
    }
    least
}

#[inline(always)]
fn fetch<T>(blocks: &[T]) {
    const CACHE_LINE: usize = 64;
    let first = blocks.as_ptr().cast::<u8>();
    for line in 0..=size_of_val(blocks) / CACHE_LINE {
        prefetch(first.wrapping_add(line * CACHE_LINE));
    }
}
