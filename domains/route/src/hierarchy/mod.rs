//! Contraction hierarchies.
//!
//! Nodes are taken out one by one, the least important first, and shortcuts keep the costs between
//! those that remain. Some cheapest route then climbs from each end to a top, so a query looks
//! only upwards and sees a few hundred nodes. The top-level distance table spares it the highest.

mod buckets;
mod contract;
mod layout;
mod query;
mod remaining;
mod top_table;
mod unpack;
mod upward;
mod witness;

use std::ops::Range;

pub(crate) use buckets::{Buckets, Climb};
use bytemuck::{Pod, Zeroable};
use oneloop::Signal;
pub(crate) use query::Query;
pub(crate) use top_table::TopTable;

use crate::graph::{Arc, Column, cuts};
use crate::{Error, Graph};

/// Within it a node is known by its rank, so the top, which every query visits, lies together.
///
/// An *arc id* is the number of a road, or the number of roads plus that of a shortcut.
#[derive(Debug)]
pub(crate) struct Hierarchy {
    pub(crate) ranks: Column<u32>,
    /// A rank's arcs to higher ranks are in three runs: those that only lead up, those that cost
    /// the same up and down, and those that only lead down. This has the start of each run.
    pub(crate) first_arc: Column<u32>,
    pub(crate) arcs: Column<Arc>,
    /// For each arc, its arc ids upwards and downwards.
    pub(crate) arc_ids: Column<[u32; 2]>,
    pub(crate) shortcuts: Column<Shortcut>,
    pub(crate) top_table: TopTable,
}

/// The arcs that lead up from `rank`, and those that lead down to it.
#[inline(always)]
fn runs(first_arc: &[u32], rank: u32) -> [Range<usize>; 2] {
    let starts = &first_arc[3 * rank as usize..][..4];
    [starts[0] as usize..starts[2] as usize, starts[1] as usize..starts[3] as usize]
}

/// Two arc ids, one after the other.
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
        let arc_ids = roads + self.shortcuts.len();
        let all_below = |numbers: &[u32], limit: usize| {
            numbers.is_empty() || (numbers.iter().fold(0, |a, &b| a.max(b)) as usize) < limit
        };
        self.ranks.len() == nodes
            && all_below(&self.ranks, nodes)
            && cuts(&self.first_arc, 3 * nodes, self.arcs.len())
            && Arc::are_sound(&self.arcs, nodes)
            && self.arc_ids.len() == self.arcs.len()
            && all_below(self.arc_ids.as_flattened(), arc_ids)
            && self.top_table.is_sound(nodes)
            && u32::try_from(arc_ids).is_ok()
            && self.shortcuts.iter().zip(roads as u32..).fold(true, |sound, (shortcut, arc_id)| {
                sound
                    & (shortcut.halves[0].max(shortcut.halves[1]) < arc_id)
                    & (shortcut.length > 1)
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
        self.prepare_within(signal, u64::MAX)
    }

    /// Stops, as at a limit on expansions, once witness searches have generated `budget` nodes.
    pub(crate) fn prepare_within(&mut self, signal: &Signal, budget: u64) -> Result<(), Error> {
        if self.hierarchy.is_none() {
            let hierarchy = contract::contract(self, signal, budget)?;
            let top_table = TopTable::new(&hierarchy, signal)?;
            self.hierarchy = Some(Hierarchy { top_table, ..hierarchy });
        }
        Ok(())
    }
}
