//! The first layer: nodes, roads, turns, geometry, names and source ids. It knows no costs.
//!
//! A *road* is one direction of an edge. Searches run on *vertices* joined by *arcs*. On a plain
//! graph those are the nodes and the roads. Where there are [`Turns`], a vertex is the end of a
//! road and an arc is a turn onto the next.

mod main_piece;
mod scraps;
mod stretch;
mod turn_graph;
mod turns;
mod zones;

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Either;
pub use main_piece::strong_components;
use petgraph::unionfind::UnionFind;
pub use stretch::Stretch;
pub use turns::Turns;

use crate::column::{Column, Lists, all_below, cuts, owner, span};
use crate::geometry::{self, Point};
use crate::network::RowMark;
use crate::streets::{Kind, Snapping};

/// Roads and shortcuts are numbered together in 32 bits.
pub(crate) const MAX_ITEMS: usize = 1 << 30;

/// A column that nothing has a value for is empty.
#[derive(Debug, Default)]
pub struct Topology {
    pub is_on_globe: bool,
    /// Whether the points are known to lie on a plane.
    pub has_plane: bool,
    pub snapping: Snapping,
    /// Where each node's roads begin.
    pub first_road: Column<u32>,
    pub heads: Column<u32>,
    pub turns: Option<Turns>,
    /// Copies of nodes stand for TNTP's zones, and for turn restrictions in an index of version 1. They are
    /// the last nodes, and these are their originals, in order.
    pub originals: Column<u32>,

    // By node.
    pub ids: Lists<u8>,
    pub names: Lists<u8>,
    pub points: Column<Point>,

    // By road.
    pub bends: Lists<Point>,
    /// Beside the items of `bends`.
    pub bend_ids: Column<i64>,
    pub way_ids: Column<i64>,
    pub kinds: Column<Kind>,
    /// Numbers in `street_names`, as are `references`.
    pub streets: Column<u32>,
    pub references: Column<u32>,
    pub street_names: Lists<u8>,
    pub preferences: Column<f32>,
    pub rows: Column<RowMark>,

    // By row of the file.
    pub row_ids: Lists<u8>,
    pub row_lines: Lists<u8>,

    pub derived: Derived,
}

/// Each is found when it is first asked for.
#[derive(Debug, Default)]
pub struct Derived {
    components: OnceLock<Vec<u32>>,
    scraps: OnceLock<Column<u32>>,
    /// By road, and only if they are [tabulated](Topology::tabulate).
    tails: OnceLock<Vec<u32>>,
    bearings: OnceLock<Vec<[u16; 2]>>,
}

impl Topology {
    #[inline]
    pub fn node_count(&self) -> usize {
        self.first_road.len() - 1
    }

    /// The number of nodes that are not copies.
    #[inline]
    pub fn place_count(&self) -> u32 {
        (self.node_count() - self.originals.len()) as u32
    }

    #[inline]
    pub fn road_count(&self) -> usize {
        self.heads.len()
    }

    /// Where each vertex's arcs begin.
    #[inline]
    pub fn first_arc(&self) -> &Column<u32> {
        self.turns.as_ref().map_or(&self.first_road, |turns| &turns.first_turn)
    }

    /// The vertex that each arc leads to.
    pub fn arc_heads(&self) -> &Column<u32> {
        self.turns.as_ref().map_or(&self.heads, |turns| &turns.next)
    }

    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.first_arc().len() - 1
    }

    /// The node where a vertex lies.
    #[inline]
    pub fn node_of(&self, vertex: u32) -> u32 {
        match &self.turns {
            Some(turns) => self.heads[turns.road_of(vertex) as usize],
            None => self.original(vertex),
        }
    }

    pub fn vertices_at(&self, node: u32) -> impl Iterator<Item = u32> {
        match &self.turns {
            Some(turns) => Either::Left(turns.at_node.get(node).iter().copied()),
            None => Either::Right(self.with_copies(node)),
        }
    }

    /// Whether each node is one vertex, of its own number: there are no turns, and no copies for zones.
    #[inline]
    pub fn nodes_are_vertices(&self) -> bool {
        self.turns.is_none() && self.originals.is_empty()
    }

    /// The turns onto `road`, each after the vertex that it starts from.
    pub(crate) fn turns_onto(&self, road: u32) -> impl Iterator<Item = (u32, u32)> {
        self.turns.iter().flat_map(move |turns| {
            let vertices = turns.at_node.get(self.tail(road)).iter();
            let all = vertices
                .flat_map(|&at| span(&turns.first_turn, at).map(move |turn| (at, turn as u32)));
            all.filter(move |&(_, turn)| turns.road_of(turns.next[turn as usize]) == road)
        })
    }

    #[inline]
    pub fn original(&self, node: u32) -> u32 {
        node.checked_sub(self.place_count()).map_or(node, |copy| self.originals[copy as usize])
    }

    fn with_copies(&self, node: u32) -> impl Iterator<Item = u32> + use<> {
        let before = |node| self.originals.partition_point(|&other| other < node) as u32;
        let copies = self.place_count() + before(node)..self.place_count() + before(node + 1);
        std::iter::once(node).chain(copies)
    }

    #[inline]
    pub fn roads_from(&self, node: u32) -> Range<u32> {
        let roads = span(&self.first_road, node);
        roads.start as u32..roads.end as u32
    }

    pub fn roads_from_any_copy(&self, node: u32) -> impl Iterator<Item = u32> {
        self.with_copies(node).flat_map(|node| self.roads_from(node))
    }

    /// The roads from one node to another, those of their copies included.
    pub fn roads_between(&self, tail: u32, head: u32) -> impl Iterator<Item = u32> {
        self.roads_from_any_copy(tail).filter(move |&road| self.head(road) == head)
    }

    /// Every road as its tail and its head, which may be copies.
    pub fn road_ends(&self) -> impl Iterator<Item = [u32; 2]> {
        let heads = &*self.heads;
        (0..self.node_count() as u32).flat_map(move |tail| {
            self.roads_from(tail).map(move |road| [tail, heads[road as usize]])
        })
    }

    #[inline]
    pub fn tail(&self, road: u32) -> u32 {
        let tabulated = self.derived.tails.get().map(|tails| tails[road as usize]);
        tabulated.unwrap_or_else(|| self.original(owner(&self.first_road, road)))
    }

    /// Builds a table of the roads' [tails](Self::tail), if that pays for this many look-ups.
    pub fn tabulate_tails_for(&self, count: usize) {
        if count > self.road_count() / 16 {
            let tails = || self.road_ends().map(|[tail, _]| self.original(tail)).collect();
            self.derived.tails.get_or_init(tails);
        }
    }

    /// Where a road heads from its tail, in whole degrees clockwise from north.
    pub fn bearing_from_tail(&self, road: u32) -> u16 {
        let tabulated = self.derived.bearings.get().map(|all| all[road as usize][0]);
        tabulated.unwrap_or_else(|| {
            self.bearing(self.point(self.tail(road)), self.points_after_tail(road))
        })
    }

    /// Where it lies as seen from its head.
    pub fn bearing_from_head(&self, road: u32) -> u16 {
        let tabulated = self.derived.bearings.get().map(|all| all[road as usize][1]);
        tabulated.unwrap_or_else(|| {
            self.bearing(self.point(self.head(road)), self.points_before_head(road))
        })
    }

    pub fn bearing(&self, from: Option<Point>, onward: impl Iterator<Item = Point>) -> u16 {
        from.map_or(0, |from| {
            geometry::heading(from, onward, self.is_on_globe).round() as u16 % 360
        })
    }

    /// Works out each road's tail and bearings, which pays after thousands of routes.
    pub fn tabulate(&self) {
        self.tabulate_tails_for(usize::MAX);
        let both = |road| [self.bearing_from_tail(road), self.bearing_from_head(road)];
        self.derived.bearings.get_or_init(|| (0..self.road_count() as u32).map(both).collect());
    }

    #[inline]
    pub fn head(&self, road: u32) -> u32 {
        self.original(self.heads[road as usize])
    }

    /// A node's name, or else its id.
    #[inline]
    pub fn label(&self, node: u32) -> &str {
        Some(self.names.text(node)).filter(|name| !name.is_empty()).unwrap_or(self.ids.text(node))
    }

    /// Whether it is a map on a plane, whose places are given as `x,y`.
    #[inline]
    pub fn is_projected(&self) -> bool {
        !self.is_on_globe
            && (self.has_plane || self.snapping == Snapping::Road)
            && !self.points.is_empty()
    }

    #[inline]
    pub fn point(&self, node: u32) -> Option<Point> {
        self.points.get(node as usize).copied().filter(|point| point.is_known())
    }

    #[inline]
    pub fn street(&self, road: u32) -> &str {
        self.streets.get(road as usize).map_or("", |&name| self.street_names.text(name))
    }

    #[inline]
    pub fn reference(&self, road: u32) -> &str {
        self.references.get(road as usize).map_or("", |&name| self.street_names.text(name))
    }

    /// Its row's id, or its way's, or else its row's number. Earlier indexes may have none.
    pub fn edge_id(&self, road: u32) -> Option<Either<i64, &str>> {
        if let Some(&way) = self.way_ids.get(road as usize) {
            return Some(Either::Left(way));
        }
        let row = self.rows.get(road as usize)?.row()?;
        Some(match self.row_ids.text(row) {
            "" => Either::Left(i64::from(row) + 1),
            id => Either::Right(id),
        })
    }

    /// The line that it belongs to, such as a metro's; or empty.
    pub fn line_name(&self, road: u32) -> &str {
        self.rows
            .get(road as usize)
            .and_then(|mark| mark.row())
            .map_or("", |row| self.row_lines.text(row))
    }

    /// The roads that run back along the same line.
    pub fn opposites(&self, road: u32) -> impl Iterator<Item = u32> {
        let back = self.roads_between(self.head(road), self.tail(road));
        back.filter(move |&other| {
            other != road && self.bends.get(other).iter().rev().eq(self.bends.get(road))
        })
    }

    #[inline]
    pub fn kind(&self, road: u32) -> Kind {
        self.kinds.get(road as usize).copied().unwrap_or(Kind::STREET)
    }

    pub(crate) fn points_after_tail(&self, road: u32) -> impl Iterator<Item = Point> {
        self.bends.get(road).iter().copied().chain(self.point(self.head(road)))
    }

    /// Backwards. The tail is looked up only if it is come to.
    pub(crate) fn points_before_head(&self, road: u32) -> impl Iterator<Item = Point> {
        let tail = std::iter::once_with(move || self.point(self.tail(road))).flatten();
        self.bends.get(road).iter().rev().copied().chain(tail)
    }

    #[inline]
    pub fn bend_ids(&self, road: u32) -> &[i64] {
        self.bend_ids.get(self.bends.range(road)).unwrap_or_default()
    }

    /// A road's points from end to end; none unless both ends are known.
    #[inline]
    pub fn line(&self, road: u32) -> Vec<Point> {
        let ends = self.point(self.tail(road)).zip(self.point(self.head(road)));
        ends.map_or_else(Vec::new, |(tail, head)| [&[tail], self.bends.get(road), &[head]].concat())
    }

    /// The share of a road that lies before each of its bends.
    pub fn bend_shares(&self, road: u32) -> impl Iterator<Item = f32> + use<> {
        let shares = geometry::shares(&self.line(road), self.is_on_globe);
        shares.into_iter().skip(1).take(self.bends.range(road).len())
    }

    /// The short pieces of road that are cut off from the bulk of the map, in order.
    #[inline]
    pub fn scraps(&self) -> &Column<u32> {
        self.derived.scraps.get_or_init(|| scraps::find(self).into())
    }

    /// Takes them from an index.
    #[inline]
    pub fn set_scraps(&self, roads: Column<u32>) {
        self.derived.scraps.get_or_init(|| roads);
    }

    /// For each node, one node that stands for all that it is joined to in either direction.
    pub fn components(&self) -> &[u32] {
        self.derived.components.get_or_init(|| {
            let mut sets = UnionFind::new(self.node_count());
            let copies = (self.place_count()..).zip(self.originals.iter().copied());
            for [a, b] in self.road_ends().chain(copies.map(Into::into)) {
                sets.union(a, b);
            }
            sets.into_labeling()
        })
    }

    /// Whether every number that is used as an index is in range.
    pub fn is_sound(&self) -> bool {
        let Some(nodes) = self.first_road.len().checked_sub(1) else { return false };
        let roads = self.road_count();
        let fits = |length, expected| length == 0 || length == expected;
        let by_road = [
            self.way_ids.len(),
            self.kinds.len(),
            self.streets.len(),
            self.references.len(),
            self.preferences.len(),
            self.rows.len(),
        ];
        nodes.max(roads) <= MAX_ITEMS
            && cuts(&self.first_road, nodes, roads)
            && all_below(&self.heads, nodes)
            && self.originals.is_sorted()
            && all_below(&self.originals, nodes.saturating_sub(self.originals.len()))
            && self
                .turns
                .iter()
                .all(|turns| self.originals.is_empty() && turns.is_sound(nodes, roads))
            && self.ids.is_sound(nodes)
            && self.names.is_sound(nodes)
            && self.bends.is_sound(roads)
            && [&self.street_names, &self.row_ids, &self.row_lines]
                .iter()
                .all(|texts| texts.is_well_cut())
            && fits(self.points.len(), nodes)
            && fits(self.bend_ids.len(), self.bends.items.len())
            && by_road.iter().all(|&length| fits(length, roads))
    }
}
