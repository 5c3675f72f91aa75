//! Many costs at once. Each target climbs once and leaves its cost in a bucket at every vertex that
//! it passes; each source climbs once and reads the buckets that it passes.

use std::ops::Range;

use foldhash::HashMap;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{Arc, Costed, Gate, Measures, add};
use oneloop_route_graph::parallel;

use super::any::{Buffers, Hierarchy};
use super::walk::Climbed;

/// The least cost to each target, and the measures of those routes if they are wanted.
pub struct Row {
    pub costs: Vec<f64>,
    pub measures: Vec<Measures>,
}

impl Row {
    pub const NO_MEASURES: Measures = [f64::INFINITY; 2];

    pub fn new(targets: usize, is_measured: bool) -> Self {
        Self {
            costs: vec![f64::INFINITY; targets],
            measures: vec![Self::NO_MEASURES; if is_measured { targets } else { 0 }],
        }
    }

    /// Takes a route to a target, if it is the cheapest so far.
    #[inline(always)]
    pub fn offer(&mut self, target: usize, cost: f64, measures: impl FnOnce() -> Measures) {
        if cost < self.costs[target] {
            self.costs[target] = cost;
            if let Some(kept) = self.measures.get_mut(target) {
                *kept = measures();
            }
        }
    }
}

pub struct Buckets<'h> {
    hierarchy: Hierarchy<'h>,
    measuring: Option<Costed<'h>>,
    by_rank: HashMap<u32, Range<usize>>,
    /// Each target's number and the cost down to it, and beside them the measures.
    entries: Vec<Arc>,
    measures: Vec<Measures>,
    targets: usize,
}

impl<'h> Buckets<'h> {
    pub fn new(
        hierarchy: Hierarchy<'h>,
        targets: &[Vec<Gate>],
        measuring: Option<Costed<'h>>,
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let climbs = parallel::flat_map_shares(targets, |share| {
            let mut buffers = Buffers::default();
            let climb = |gates: &Vec<Gate>| {
                error::check(limits)
                    .and_then(|()| hierarchy.climb(&mut buffers, gates, true, measuring))
            };
            share.iter().map(climb).collect::<Result<Vec<Vec<Climbed>>, Error>>()
        })?;
        let (mut by_rank, mut total) = (HashMap::<u32, Range<usize>>::default(), 0);
        for climbed in climbs.iter().flatten() {
            by_rank.entry(climbed.rank).or_default().end += 1;
        }
        for bucket in by_rank.values_mut() {
            (*bucket, total) = (total..total, total + bucket.end);
        }
        let (mut entries, mut measures) =
            (vec![Arc { cost: 0.0, node: 0 }; total], vec![Measures::default(); total]);
        for (node, climb) in (0..).zip(&climbs) {
            for climbed in climb {
                let end = &mut by_rank.entry(climbed.rank).or_default().end;
                (entries[*end], measures[*end]) =
                    (Arc { cost: climbed.cost, node }, climbed.measures);
                *end += 1;
            }
        }
        Ok(Self { hierarchy, measuring, by_rank, entries, measures, targets: targets.len() })
    }

    pub fn row(&self, buffers: &mut Buffers, source: &[Gate]) -> Result<Row, Error> {
        let mut row = Row::new(self.targets, self.measuring.is_some());
        for up in self.hierarchy.climb(buffers, source, false, self.measuring)? {
            let Some(bucket) = self.by_rank.get(&up.rank) else { continue };
            if self.measuring.is_none() {
                // With no branch that the processor would have to guess.
                for down in &self.entries[bucket.clone()] {
                    let (offer, least) = (up.cost + down.cost, &mut row.costs[down.node as usize]);
                    *least = if offer < *least { offer } else { *least };
                }
                continue;
            }
            for (down, measures) in
                self.entries[bucket.clone()].iter().zip(&self.measures[bucket.clone()])
            {
                row.offer(down.node as usize, up.cost + down.cost, || add(up.measures, *measures));
            }
        }
        Ok(row)
    }
}
