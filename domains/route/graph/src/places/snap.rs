//! From a point to the nearest node or road.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::box_tree::{self, BoxTree};
use crate::column::{Lists, all_below};
use crate::geometry::{self, Point, Position, nearest_on_segment, over_ground, straight_distance};
use crate::stop::{At, Stop};
use crate::streets::Snapping;
use crate::topology::Topology;

/// Within this many metres, two points are the same.
const SAME: f64 = 1e-3;
/// The lines of more items than this would take too long to tabulate between two requests.
const MOST_TABULATED: usize = 1 << 20;

#[derive(Debug)]
pub struct Snapper {
    /// Of roads, or of nodes.
    pub tree: BoxTree,
    pub same: f64,
    /// The lines of all items, once as many have been worked out one by one.
    lines: OnceLock<Option<Lists<Position>>>,
    lines_worked_out: AtomicUsize,
}

/// The nearest point of one road, or a node.
#[derive(Clone, Copy)]
pub struct Near {
    pub item: u32,
    pub share: f32,
    pub distance: f64,
}

fn item_count(topology: &Topology) -> usize {
    match topology.snapping {
        Snapping::Node => topology.place_count() as usize,
        _ => topology.road_count(),
    }
}

impl Snapper {
    pub(super) fn new(topology: &Topology) -> Self {
        let same = tolerance(topology);

        let (mut entries, mut spots) = (Vec::new(), HashSet::default());
        let mut positions = Line::new();
        for item in 0..item_count(topology) as u32 {
            line_of(topology, item, &mut positions);
            let Some(&first) = positions.first() else { continue };
            // Of all that lie at one spot the first is chosen, so the others would only slow that.
            let is_spot = positions.iter().all(|&other| straight_distance(first, other) < same);
            if !is_spot || spots.insert(first.map(|part| (part / same) as i64)) {
                entries.push((box_tree::around(&positions), item));
            }
        }
        Self::with_tree(BoxTree::new(entries), same)
    }

    pub fn with_tree(tree: BoxTree, same: f64) -> Self {
        Self { tree, same, lines: OnceLock::new(), lines_worked_out: AtomicUsize::new(0) }
    }

    fn line<'a>(&'a self, topology: &Topology, item: u32, room: &'a mut Line) -> &'a [Position] {
        if let Some(Some(lines)) = self.lines.get() {
            return lines.get(item);
        }
        let items = item_count(topology);
        if items <= MOST_TABULATED && self.lines_worked_out.fetch_add(1, Relaxed) == items {
            let line = |item| {
                line_of(topology, item, room);
                room.to_vec()
            };
            let lines = (0..items as u32).map(line).collect_vec();
            _ = self.lines.set(Lists::new(lines.iter().map(Vec::as_slice)));
        }
        line_of(topology, item, room);
        room
    }

    pub fn is_sound(&self, topology: &Topology) -> bool {
        self.tree.is_sound() && all_below(&self.tree.items, item_count(topology))
    }

    /// The road or node nearest to `point` that is `usable` and within `reach`.
    pub fn nearest(
        &self,
        topology: &Topology,
        point: Point,
        reach: f64,
        usable: &dyn Fn(&Near) -> bool,
    ) -> Option<Near> {
        let target = is_usable(topology, point).then(|| point.position(topology.is_on_globe))?;
        let (mut best, mut reach) = (None, reach + self.same);
        self.tree.search(target, reach, &mut |item| {
            let near = self.nearest_of(topology, item, target, reach);
            if let Some(near) = near.filter(usable) {
                (best, reach) = (Some(near), near.distance - self.same);
            }
            reach
        });
        best
    }

    /// The roads or nodes whose boxes lie within `reach` of `target`.
    pub fn items_near(&self, target: Position, reach: f64) -> Vec<u32> {
        let mut items = Vec::new();
        self.tree.search(target, reach, &mut |item| {
            items.push(item);
            reach
        });
        items
    }

    /// Each `usable` road or node within `reach` of `target`.
    pub fn within(
        &self,
        topology: &Topology,
        target: Position,
        reach: f64,
        usable: &dyn Fn(u32) -> bool,
    ) -> Vec<Near> {
        let mut found = Vec::new();
        self.tree.search(target, reach, &mut |item| {
            let near = usable(item).then(|| self.nearest_of(topology, item, target, reach));
            found.extend(near.flatten());
            reach
        });
        found
    }

    fn nearest_of(
        &self,
        topology: &Topology,
        item: u32,
        target: Position,
        reach: f64,
    ) -> Option<Near> {
        let room = &mut Line::new();
        let line = self.line(topology, item, room);
        let mut best = (0, 0.0, straight_distance(*line.first()?, target));
        for (segment, &[before, here]) in line.array_windows().enumerate() {
            let (part, distance) = nearest_on_segment(before, here, target);
            if distance < best.2 {
                best = (segment, part, distance);
            }
        }
        let (segment, part, distance) = Some(best).filter(|best| best.2 <= reach)?;
        let Some(&[a, b]) = line[segment..].first_chunk() else {
            return Some(Near { item, share: 0.0, distance });
        };
        let (mut ends, mut last) = ([(0, 0.0); 2], (0, 0.0));
        for point in geometry::lengths_along(line.iter().copied(), topology.is_on_globe).enumerate()
        {
            if let Some(end) = ends.get_mut(point.0.wrapping_sub(segment)) {
                *end = point;
            }
            last = point;
        }
        let ([before, after], length) =
            (ends.map(|end| geometry::share_before(end, last)), straight_distance(a, b));
        let share = match part {
            _ if part * length < self.same => before,
            _ if (1.0 - part) * length < self.same => after,
            _ => (before + (after - before) * part as f32).min(after),
        };
        Some(Near { item, share, distance })
    }

    pub fn stop_at(&self, topology: &Topology, near: Near, asked: Point) -> Stop {
        let at = self.place_of(topology, near, asked.position(topology.is_on_globe));
        let distance =
            if topology.is_on_globe { over_ground(near.distance) } else { near.distance };
        Stop { at, snapped_m: if distance < self.same { 0.0 } else { distance } }
    }

    /// The roads out of a node at their beginnings, and those into it at their ends.
    pub fn roads_at(&self, topology: &Topology, node: u32) -> Vec<(u32, f32)> {
        let here = topology.point(node).map(|point| point.position(topology.is_on_globe));
        let leads_here = |road| topology.head(road) == node;
        let incoming =
            here.into_iter().flat_map(|here| self.within(topology, here, self.same, &leads_here));
        topology
            .roads_from_any_copy(node)
            .map(|road| (road, 0.0))
            .chain(incoming.map(|near| (near.item, 1.0)))
            .collect()
    }

    fn place_of(&self, topology: &Topology, best: Near, target: Position) -> At {
        if topology.snapping == Snapping::Node {
            return At::Node(best.item);
        }
        let (tail, head) = (topology.tail(best.item), topology.head(best.item));
        match best.share {
            ..=0.0 => return At::Node(tail),
            1.0.. => return At::Node(head),
            _ => {}
        }
        // Both directions of the road count, but not a bridge that passes over it.
        let roads = topology.roads_between(tail, head).chain(topology.roads_between(head, tail));
        let mut roads: SmallVec<[u32; 4]> = roads.collect();
        roads.sort_unstable();
        let near = roads.into_iter().dedup().filter_map(|road| {
            if road == best.item {
                Some(best)
            } else {
                self.nearest_of(topology, road, target, f64::INFINITY)
            }
        });
        let here = near.filter(|near| near.distance <= best.distance + self.same);
        At::Roads(here.map(|near| (near.item, near.share)).collect())
    }
}

/// The distance within which two points are the same. A plane's unit may be far more than a metre.
fn tolerance(topology: &Topology) -> f64 {
    let corners =
        topology.is_projected().then(|| geometry::bounds(topology.points.iter().copied()));
    let size = corners.flatten().map(|[low, high]| (high.x - low.x).max(high.y - low.y));
    size.filter(|&size| size > 0.0).map_or(SAME, |size| SAME.min(size * 1e-6))
}

fn is_usable(topology: &Topology, point: Point) -> bool {
    if topology.is_on_globe { point.is_on_globe() } else { point.is_known() }
}

type Line = SmallVec<[Position; 32]>;

/// Leaves in `line` the points of a node or a road; none unless all are usable.
#[inline]
fn line_of(topology: &Topology, item: u32, line: &mut Line) {
    let (first, bends, last) = match topology.snapping {
        Snapping::Node => (topology.point(item), &[][..], None),
        _ => match topology.point(topology.tail(item)).zip(topology.point(topology.head(item))) {
            Some((tail, head)) => (Some(tail), topology.bends.get(item), Some(head)),
            None => (None, &[][..], None),
        },
    };
    line.clear();
    for points in [first.as_slice(), bends, last.as_slice()] {
        for &point in points {
            if !is_usable(topology, point) {
                return line.clear();
            }
            line.push(point.position(topology.is_on_globe));
        }
    }
}
