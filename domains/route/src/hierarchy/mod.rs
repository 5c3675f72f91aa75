//! Contraction hierarchies.
//!
//! Nodes are taken out one by one, the least important first, and shortcuts keep the costs between
//! those that remain. Some cheapest route then climbs from each end to a top, so a query looks
//! only upwards and sees a few hundred nodes. A table of the summit spares it the highest.

mod buckets;
mod contract;
mod layout;
mod query;
mod remaining;
mod summit;
mod unpack;
mod upward;
mod witness;

use std::ops::Range;

pub(crate) use buckets::{Buckets, Climb};
use bytemuck::{Pod, Zeroable};
use oneloop::Signal;
pub(crate) use query::Query;
pub(crate) use summit::Summit;

use crate::graph::{Arc, Column, cuts};
use crate::{Error, Graph};

/// Within it a node is known by its rank, so the top, which every query visits, lies together.
///
/// A *way* is the number of a road, or the number of roads plus that of a shortcut.
#[derive(Debug)]
pub(crate) struct Hierarchy {
    pub(crate) ranks: Column<u32>,
    /// A rank's arcs to higher ranks are in three runs: those that only lead up, those that cost
    /// the same up and down, and those that only lead down. This has the start of each run.
    pub(crate) first_arc: Column<u32>,
    pub(crate) arcs: Column<Arc>,
    /// For each arc, the way up it and the way down it.
    pub(crate) ways: Column<[u32; 2]>,
    pub(crate) shortcuts: Column<Shortcut>,
    pub(crate) summit: Summit,
}

/// The arcs that lead up from `rank`, and those that lead down to it.
#[inline(always)]
fn runs(first_arc: &[u32], rank: u32) -> [Range<usize>; 2] {
    let starts = &first_arc[3 * rank as usize..][..4];
    [starts[0] as usize..starts[2] as usize, starts[1] as usize..starts[3] as usize]
}

/// Two ways, one after the other.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shortcut {
    halves: [u32; 2],
    /// How many roads it stands for.
    length: u32,
}

impl Hierarchy {
    /// Whether a search stays within the arrays. Whether shortcuts are what they claim to be is
    /// checked as they are unpacked.
    #[expect(clippy::needless_bitwise_bool, reason = "without branches it is checked in bulk")]
    pub(crate) fn is_sound(&self, nodes: usize, roads: usize) -> bool {
        let ways = roads + self.shortcuts.len();
        let all_below = |numbers: &[u32], limit: usize| {
            numbers.is_empty() || (numbers.iter().fold(0, |a, &b| a.max(b)) as usize) < limit
        };
        self.ranks.len() == nodes
            && all_below(&self.ranks, nodes)
            && cuts(&self.first_arc, 3 * nodes, self.arcs.len())
            && Arc::are_sound(&self.arcs, nodes)
            && self.ways.len() == self.arcs.len()
            && all_below(self.ways.as_flattened(), ways)
            && self.summit.is_sound(nodes)
            && u32::try_from(ways).is_ok()
            && self.shortcuts.iter().zip(roads as u32..).fold(true, |sound, (shortcut, way)| {
                sound & (shortcut.halves[0].max(shortcut.halves[1]) < way) & (shortcut.length > 1)
            })
    }
}

impl Graph {
    /// Builds a contraction hierarchy, on the threads of the current rayon pool. The result does
    /// not depend on their number. Progress goes to `signal`, and raising that stops the work.
    ///
    /// # Errors
    /// When the signal is raised. The graph is then as it was.
    pub fn prepare(&mut self, signal: &Signal) -> Result<(), Error> {
        if self.hierarchy.is_none() {
            let hierarchy = contract::contract(self, signal)?;
            let summit = Summit::new(&hierarchy, signal)?;
            self.hierarchy = Some(Hierarchy { summit, ..hierarchy });
        }
        Ok(())
    }
}
