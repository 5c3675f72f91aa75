//! Many costs at once. Each target climbs once and leaves its cost in a bucket at every vertex that
//! it passes; each source climbs once and reads the buckets that it passes.

use foldhash::HashMap;
use oneloop::Limits;

use super::any::{Buffers, Hierarchy};
use crate::error::{self, Error};
use crate::metric::{Arc, Gate};

pub(crate) struct Buckets<'h> {
    hierarchy: Hierarchy<'h>,
    /// Each target's number and the cost down to it.
    by_rank: HashMap<u32, Vec<Arc>>,
    targets: usize,
}

impl<'h> Buckets<'h> {
    pub(crate) fn new(
        hierarchy: Hierarchy<'h>,
        targets: &[Vec<Gate>],
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let (mut buffers, mut by_rank) = (Buffers::default(), HashMap::<u32, Vec<Arc>>::default());
        for (node, gates) in (0..).zip(targets) {
            error::check(limits)?;
            hierarchy.climb(&mut buffers, gates, true, &mut |rank, cost| {
                by_rank.entry(rank).or_default().push(Arc { cost, node });
            })?;
        }
        Ok(Self { hierarchy, by_rank, targets: targets.len() })
    }

    /// The least cost to each target.
    pub(crate) fn row(&self, buffers: &mut Buffers, source: &[Gate]) -> Result<Vec<f64>, Error> {
        let mut row = vec![f64::INFINITY; self.targets];
        self.hierarchy.climb(buffers, source, false, &mut |rank, cost| {
            for down in self.by_rank.get(&rank).into_iter().flatten() {
                let least = &mut row[down.node as usize];
                *least = least.min(cost + down.cost);
            }
        })?;
        Ok(row)
    }
}
