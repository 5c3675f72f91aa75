//! A contraction hierarchy as it is stored and searched.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use oneloop_route_graph::column::{Column, Items, all_below, cuts};
use oneloop_route_graph::metric::{Arc, Measures};
use oneloop_route_graph::network::MAX_COST;

use crate::labels::HubLabels;

/// Within it a node is known by its rank, so the top, which every query visits, lies together.
///
/// An *arc id* is the number of a road, or the number of roads plus that of a shortcut.
#[derive(Clone, Debug, Default)]
pub struct Contracted {
    pub ranks: Column<u32>,
    /// A rank's arcs to higher ranks are in three runs: those that only lead up, those that cost
    /// the same up and down, and those that only lead down. This has the start of each run.
    pub first_arc: Column<u32>,
    pub arcs: Column<Arc>,
    /// For each arc, its arc ids upwards and downwards.
    pub arc_ids: Column<[u32; 2]>,
    pub shortcuts: Column<Shortcut>,
    pub top_table: TopTable,
    /// Empty unless they were asked for.
    pub labels: HubLabels,
    /// The ends and the cost of each arc downwards, those into higher ranks first; listed when first asked for.
    pub descent: OnceLock<Vec<([u32; 2], f64)>>,
    /// The vertex of each rank of the top table; listed when first asked for.
    pub top_vertices: OnceLock<Vec<u32>>,
    /// Beside `arc_ids`; found when they are first asked for.
    pub measures: OnceLock<Vec<[Measures; 2]>>,
}

/// The arcs that lead up from `rank`, and those that lead down to it.
#[inline(always)]
pub(crate) fn runs(first_arc: Items<'_, u32>, rank: u32) -> [Range<usize>; 2] {
    let starts = &first_arc[3 * rank as usize..3 * rank as usize + 4];
    [starts[0] as usize..starts[2] as usize, starts[1] as usize..starts[3] as usize]
}

/// Two arc ids, one after the other.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Shortcut {
    pub(super) halves: [u32; 2],
    /// How many roads it stands for.
    pub(super) length: u32,
}

impl Contracted {
    /// Whether a search stays within the arrays. Whether shortcuts are what they claim to be is
    /// checked as they are unpacked.
    #[expect(clippy::needless_bitwise_bool, reason = "without branches it is checked in bulk")]
    pub fn is_sound(&self, nodes: usize, roads: usize) -> bool {
        let arc_ids = roads + self.shortcuts.len();
        // A shortcut may cost more than any road, but never so much that a sum overflows.
        let fits = move |Arc { cost, node }| {
            ((node as usize) < nodes) & (0.0..=MAX_COST * 1e20).contains(&cost)
        };
        self.ranks.len() == nodes
            && all_below(&self.ranks, nodes)
            && cuts(&self.first_arc, 3 * nodes, self.arcs.len())
            && self.arcs.each_is(fits)
            && self.arc_ids.len() == self.arcs.len()
            && self.arc_ids.each_is(move |[up, down]| (up.max(down) as usize) < arc_ids)
            && self.top_table.is_sound(nodes)
            && self.labels.is_sound(nodes)
            && u32::try_from(arc_ids).is_ok()
            && self.shortcuts.keeps_to(move |first, run| {
                run.iter().zip((roads + first) as u32..).fold(true, |sound, (shortcut, arc_id)| {
                    sound
                        & (shortcut.halves[0].max(shortcut.halves[1]) < arc_id)
                        & (shortcut.length > 1)
                })
            })
    }
}

/// Two square tables, with a row for where a route begins. Rows count from the lowest rank here.
#[derive(Clone, Debug, Default)]
pub struct TopTable {
    pub costs: Column<f64>,
    /// The id of the route's last arc, and the row of the rank where that arc begins.
    pub last_legs: Column<[u32; 2]>,
}

impl TopTable {
    /// Whether the tables are square and hold costs. A route is checked when it is unpacked.
    fn is_sound(&self, nodes: usize) -> bool {
        let size = self.costs.len().isqrt();
        size <= nodes
            && [self.costs.len(), self.last_legs.len()] == [size * size; 2]
            && self.costs.each_is(|cost| cost >= 0.0)
    }
}
