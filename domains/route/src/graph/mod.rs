//! A network frozen into flat arrays.

mod column;
mod derived;
mod freeze;
#[cfg(feature = "disk")]
mod index;
mod summary;

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
pub(crate) use column::{Column, Lists, cuts};
pub(crate) use derived::{Estimates, Incoming};
pub use summary::Summary;

use crate::gaps::Gaps;
use crate::hierarchy::Hierarchy;
use crate::locate::Directory;
use crate::network::Snapping;
use crate::snap::Snapper;
use crate::spelling::Spellings;
use crate::{Point, geometry};

/// A [`Network`](crate::Network) frozen for queries. Threads share one, and each has a
/// [`Router`](crate::Router). Nodes keep the numbers that they had in the network.
#[derive(Debug)]
pub struct Graph {
    pub(crate) about: About,
    /// Where each node's arcs begin. An arc's place in `arcs` is the number of its road.
    pub(crate) first_arc: Column<u32>,
    pub(crate) arcs: Column<Arc>,
    pub(crate) hierarchy: Option<Hierarchy>,
    /// The junctions that the last nodes are copies of, in order.
    pub(crate) originals: Column<u32>,

    // By node, then by road. A column that nothing has a value for is empty.
    pub(crate) ids: Lists<u8>,
    pub(crate) names: Lists<u8>,
    pub(crate) points: Column<Point>,
    pub(crate) distances: Column<f64>,
    pub(crate) durations: Column<f64>,
    pub(crate) streets: Column<u32>,
    pub(crate) bends: Lists<Point>,
    /// Beside the items of `bends`.
    pub(crate) bend_ids: Column<i64>,
    pub(crate) street_names: Lists<u8>,

    pub(crate) derived: Derived,
}

/// What an index keeps as JSON.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct About {
    pub(crate) weight: String,
    pub(crate) weights: Vec<String>,
    pub(crate) is_on_globe: bool,
    pub(crate) is_undirected: bool,
    pub(crate) snapping: Snapping,
    /// The name of the profile that OpenStreetMap data was read with.
    pub(crate) profile: Option<String>,
    pub(crate) profile_checksum: Option<u32>,
    pub(crate) costs_are_equal: bool,
}

/// Tables that only some questions need, each built when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Derived {
    incoming: OnceLock<Incoming>,
    estimates: OnceLock<Estimates>,
    suits_buckets: OnceLock<bool>,
    has_plain_ids: OnceLock<bool>,
    components: OnceLock<Vec<u32>>,
    pub(crate) directory: OnceLock<Directory>,
    pub(crate) spellings: OnceLock<Spellings>,
    pub(crate) gaps: OnceLock<Gaps>,
    pub(crate) snapper: OnceLock<Snapper>,
}

/// The far end of an arc, and its cost, in 12 bytes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Arc {
    pub(crate) cost: f64,
    pub(crate) node: u32,
}

impl Arc {
    #[expect(clippy::needless_bitwise_bool, reason = "without branches it is checked in bulk")]
    pub(crate) fn are_sound(arcs: &[Self], nodes: usize) -> bool {
        // A shortcut may cost more than any road, but never so much that a sum overflows.
        let is_cost = |cost: f64| (0.0..=crate::MAX_COST * 1e20).contains(&cost);
        arcs.iter().fold(true, |ok, arc| ok & ((arc.node as usize) < nodes) & is_cost(arc.cost))
    }
}

/// Has the arcs that begin at `first_arc[place]` brought into the cache while their node waits in
/// the frontier.
#[inline(always)]
pub(crate) fn prefetch_arcs(first_arc: &[u32], arcs: &[Arc], place: usize) {
    const NEAREST_CACHE: i32 = 0;
    let first = first_arc.get(place).map_or(0, |&first| first as usize);
    // A junction's few arcs often lie across two cache lines.
    for arc in [first, first + 3] {
        branches::prefetch_read_data::<_, NEAREST_CACHE>(arcs.as_ptr().wrapping_add(arc));
    }
}

impl Graph {
    /// The number of nodes, with the copies of junctions that turn restrictions need.
    pub fn node_count(&self) -> usize {
        self.first_arc.len() - 1
    }

    /// Whether there is a contraction hierarchy, from [`prepare`](Self::prepare) or from an index.
    pub fn is_prepared(&self) -> bool {
        self.hierarchy.is_some()
    }

    /// The name of what costs measure.
    pub fn weight(&self) -> &str {
        &self.about.weight
    }

    /// The number of nodes that are not copies.
    pub(crate) fn place_count(&self) -> u32 {
        (self.node_count() - self.originals.len()) as u32
    }

    /// A node's name, or else its id.
    pub(crate) fn label(&self, node: u32) -> &str {
        Some(self.names.text(node)).filter(|name| !name.is_empty()).unwrap_or(self.ids.text(node))
    }

    /// Whether it is a line layer on a plane, whose places are given as `x,y`.
    pub(crate) fn is_projected(&self) -> bool {
        !self.about.is_on_globe && self.about.snapping == Snapping::Road && !self.points.is_empty()
    }

    pub(crate) fn shortcut_count(&self) -> Option<usize> {
        self.hierarchy.as_ref().map(|hierarchy| hierarchy.shortcuts.len())
    }

    pub(crate) fn original(&self, node: u32) -> u32 {
        node.checked_sub(self.place_count()).map_or(node, |copy| self.originals[copy as usize])
    }

    pub(crate) fn copies(&self, node: u32) -> Range<u32> {
        let before = |node| self.originals.partition_point(|&other| other < node) as u32;
        self.place_count() + before(node)..self.place_count() + before(node + 1)
    }

    pub(crate) fn roads_from(&self, node: u32) -> Range<u32> {
        self.first_arc[node as usize]..self.first_arc[node as usize + 1]
    }

    /// Every road as its tail, its number and its arc.
    pub(crate) fn roads(&self) -> impl Iterator<Item = (u32, u32, Arc)> {
        let arcs = &*self.arcs;
        (0..self.node_count() as u32).flat_map(move |tail| {
            self.roads_from(tail).map(move |road| (tail, road, arcs[road as usize]))
        })
    }

    pub(crate) fn tail(&self, road: u32) -> u32 {
        self.first_arc.partition_point(|&first| first <= road) as u32 - 1
    }

    pub(crate) fn arc(&self, road: u32) -> Arc {
        self.arcs[road as usize]
    }

    pub(crate) fn point(&self, node: u32) -> Option<Point> {
        self.points.get(node as usize).copied().filter(|point| point.is_known())
    }

    pub(crate) fn street(&self, road: u32) -> &str {
        self.streets.get(road as usize).map_or("", |&name| self.street_names.text(name))
    }

    pub(crate) fn bend_ids(&self, road: u32) -> &[i64] {
        self.bend_ids.get(self.bends.range(road)).unwrap_or_default()
    }

    /// A road's points from end to end; none unless both ends are known.
    pub(crate) fn line(&self, road: u32) -> Vec<Point> {
        let ends = self.point(self.tail(road)).zip(self.point(self.arc(road).node));
        ends.map_or_else(Vec::new, |(tail, head)| [&[tail], self.bends.get(road), &[head]].concat())
    }

    /// The share of a road that lies before each of its bends.
    pub(crate) fn bend_shares(&self, road: u32) -> impl Iterator<Item = f32> + use<> {
        let shares = geometry::shares(&self.line(road), self.about.is_on_globe);
        shares.into_iter().skip(1).take(self.bends.range(road).len())
    }
}
