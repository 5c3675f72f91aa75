//! From a point to the nearest node or road.

use foldhash::HashSet;
use itertools::Itertools;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::geometry::{self, Position, nearest_on_segment, over_ground, straight_distance};
use crate::network::Snapping;
use crate::stop::At;
use crate::{Error, Graph, Point, Stop};

/// A point farther than this many metres from the graph is refused, unless the graph's nodes are
/// themselves farther apart.
const FAR: f64 = 5000.0;
/// A piece is tiny if it has fewer junctions than this, and at most half as many as the largest.
const TINY_PIECE: usize = 200;
/// If the nearest road is in a tiny piece, a point snaps to a connected one up to this many metres
/// farther away.
const DETOUR: f64 = 1000.0;
/// Within this many metres, two points are the same.
const SAME: f64 = 1e-3;
/// Of the roads that meet at the nearest point, no more than this many are looked at.
const MOST_TIES: usize = 64;

#[derive(Debug)]
pub(crate) struct Snapper {
    /// The box around each road, or each node, with its number.
    boxes: RTree<GeomWithData<Rectangle<Position>, u32>>,
    /// For each road, whether it is cut off; empty where that does not matter.
    cut_off: Vec<bool>,
    far: f64,
    same: f64,
}

/// The nearest point of one road, or a node.
#[derive(Clone, Copy)]
pub(crate) struct Near {
    pub(crate) item: u32,
    share: f32,
    pub(crate) distance: f64,
}

impl Snapper {
    fn new(graph: &Graph) -> Self {
        let snaps_to_nodes = graph.about.snapping == Snapping::Node;
        let spans = graph.roads().filter(|_| snaps_to_nodes).filter_map(|(tail, _, arc)| {
            Some(geometry::metres([graph.point(tail)?, graph.point(arc.node)?]))
        });
        let far = FAR.max(spans.sum::<f64>() / graph.arcs.len().max(1) as f64);
        let avoids_pieces = graph.about.snapping == Snapping::ConnectedRoad;
        let cut_off = if avoids_pieces { cut_off_roads(graph) } else { Vec::new() };
        let same = tolerance(graph);

        let (mut boxes, mut spots) = (Vec::new(), HashSet::default());
        for item in 0..if snaps_to_nodes { graph.place_count() } else { graph.arcs.len() as u32 } {
            let positions = positions_of(graph, &points_of(graph, item));
            let Some(&first) = positions.first() else { continue };
            // Of all that lie at one spot the first is chosen, so the others would only slow that.
            let is_spot = positions.iter().all(|&other| straight_distance(first, other) < same);
            let spot = || (first.map(|part| (part / same) as i64), cut_off.get(item as usize));
            if !is_spot || spots.insert(spot()) {
                let around = Rectangle::from_aabb(AABB::from_points(&positions));
                boxes.push(GeomWithData::new(around, item));
            }
        }
        Self { boxes: RTree::bulk_load(boxes), cut_off, far, same }
    }

    /// All that is nearest to `target`, of what is `usable` and within `reach`.
    fn nearest(
        &self,
        graph: &Graph,
        target: Position,
        mut reach: f64,
        usable: impl Fn(u32) -> bool,
    ) -> Vec<Near> {
        let (mut found, mut ties) = (Vec::new(), 0);
        for (entry, squared) in self.boxes.nearest_neighbor_iter_with_distance_2(target) {
            ties += usize::from(!found.is_empty() && squared.sqrt() > reach - self.same);
            if squared.sqrt() > reach + self.same || ties > MOST_TIES {
                break;
            }
            let near = usable(entry.data).then(|| self.nearest_of(graph, entry.data, target));
            if let Some(near) = near.flatten().filter(|near| near.distance <= reach + self.same) {
                reach = reach.min(near.distance);
                found.push(near);
            }
        }
        found.retain(|near| near.distance <= reach + self.same);
        found.sort_by_key(|near| near.item);
        found
    }

    /// Each `usable` road or node within `reach` of `target`.
    pub(crate) fn within(
        &self,
        graph: &Graph,
        target: Position,
        reach: f64,
        usable: impl Fn(u32) -> bool,
    ) -> impl Iterator<Item = Near> {
        let items =
            self.boxes.locate_within_distance(target, reach * reach).map(|entry| entry.data);
        let usable = items.filter(move |&item| usable(item));
        let near = usable.filter_map(move |item| self.nearest_of(graph, item, target));
        near.filter(move |near| near.distance <= reach)
    }

    fn nearest_of(&self, graph: &Graph, item: u32, target: Position) -> Option<Near> {
        let points = points_of(graph, item);
        let positions = positions_of(graph, &points);
        let mut best =
            Near { item, share: 0.0, distance: straight_distance(*positions.first()?, target) };
        let shares = geometry::shares(&points, graph.about.is_on_globe);
        for (&[a, b], &[before, after]) in positions.array_windows().zip(shares.array_windows()) {
            let (part, distance) = nearest_on_segment(a, b, target);
            if distance < best.distance {
                let length = straight_distance(a, b);
                let share = match part {
                    _ if part * length < self.same => before,
                    _ if (1.0 - part) * length < self.same => after,
                    _ => (before + (after - before) * part as f32).min(after),
                };
                best = Near { item, share, distance };
            }
        }
        Some(best)
    }
}

/// The distance within which two points are the same. A plane's unit may be far more than a metre.
fn tolerance(graph: &Graph) -> f64 {
    let corners = graph.is_projected().then(|| geometry::bounds(graph.points.iter().copied()));
    let size = corners.flatten().map(|[low, high]| (high.x - low.x).max(high.y - low.y));
    size.filter(|&size| size > 0.0).map_or(SAME, |size| SAME.min(size * 1e-6))
}

fn is_usable(graph: &Graph, point: Point) -> bool {
    if graph.about.is_on_globe { point.is_on_globe() } else { point.is_known() }
}

/// The points of a node or a road; none unless all are usable.
fn points_of(graph: &Graph, item: u32) -> Vec<Point> {
    let points = match graph.about.snapping {
        Snapping::Node => graph.point(item).into_iter().collect(),
        _ => graph.line(item),
    };
    if points.iter().all(|&point| is_usable(graph, point)) { points } else { Vec::new() }
}

fn positions_of(graph: &Graph, points: &[Point]) -> Vec<Position> {
    points.iter().map(|point| point.position(graph.about.is_on_globe)).collect()
}

/// A road is cut off unless it lies within a strong component that is not tiny.
fn cut_off_roads(graph: &Graph) -> Vec<bool> {
    let components = graph.strong_components();
    let largest = components.iter().map(Vec::len).max().unwrap_or(0);
    let mut labels = vec![None; graph.node_count()];
    for (label, nodes) in (0_u32..).zip(&components) {
        if nodes.len() >= TINY_PIECE || nodes.len() * 2 > largest {
            for node in nodes {
                labels[node.index()] = Some(label);
            }
        }
    }
    // A map too small to have a main piece, such as a few one-way streets, has none cut off.
    let has_main_piece = largest * 4 > graph.node_count() || largest >= TINY_PIECE;
    let is_joined =
        |a: u32, b: u32| labels[a as usize].is_some_and(|a| labels[b as usize] == Some(a));
    graph.roads().map(|(tail, _, arc)| has_main_piece && !is_joined(tail, arc.node)).collect()
}

impl Graph {
    pub(crate) fn snapper(&self) -> &Snapper {
        self.derived.snapper.get_or_init(|| Snapper::new(self))
    }

    /// The stop nearest to a point on the globe, or on the plane of a projected line layer. On
    /// OpenStreetMap data and line layers that is the nearest place on a road, and otherwise the
    /// nearest node. The first call builds an R-tree.
    ///
    /// # Errors
    /// When the graph has no such coordinates, or the point is far from every road.
    pub fn snap(&self, point: Point) -> Result<Stop, Error> {
        if !self.about.is_on_globe && !self.is_projected() {
            return Err(Error::Coordinates(
                "a place given as lat,lon needs a graph with latitudes and longitudes (see --nodes)",
            ));
        }
        let (snapper, target) = (self.snapper(), point.position(self.about.is_on_globe));
        let mut found = self.nearest_to(point, snapper.far);
        let distance = found.first().ok_or_else(|| self.too_far(point))?.distance;
        let is_joined = |road: u32| snapper.cut_off.get(road as usize) != Some(&true);
        if !found.iter().any(|near| is_joined(near.item)) {
            let joined = snapper.nearest(self, target, distance + DETOUR, is_joined);
            found = if joined.is_empty() { found } else { joined };
        }
        let best = found.iter().find(|near| is_joined(near.item)).unwrap_or(&found[0]);
        Ok(Stop(self.place_of(*best, target)))
    }

    fn nearest_to(&self, point: Point, reach: f64) -> Vec<Near> {
        if !is_usable(self, point) {
            return Vec::new();
        }
        self.snapper().nearest(self, point.position(self.about.is_on_globe), reach, |_| true)
    }

    fn too_far(&self, point: Point) -> Error {
        let Point { x, y } = point;
        let distance = self.nearest_to(point, f64::INFINITY).first().map(|near| near.distance);
        let is_swapped = !self.nearest_to(Point { x: y, y: x }, self.snapper().far).is_empty();
        if self.is_projected() {
            let distance =
                distance.map_or_else(|| "far".to_owned(), |far| format!("{far:.0} units"));
            let hint = if is_swapped {
                format!("x and y look swapped: try {y},{x}")
            } else {
                "the layer is projected, so give x,y in its own coordinates".to_owned()
            };
            return Error::Place(format!("{x},{y} is {distance} from the nearest road; {hint}"));
        }
        let fault = distance.map_or_else(
            || "is not a latitude and a longitude near the graph".to_owned(),
            |far| format!("is {:.0} km from the nearest road", over_ground(far) / 1e3),
        );
        let hint =
            is_swapped.then(|| format!("; latitude and longitude look swapped: try {x},{y}"));
        Error::Place(format!("{y},{x} {fault}{}", hint.unwrap_or_default()))
    }

    fn place_of(&self, best: Near, target: Position) -> At {
        if self.about.snapping == Snapping::Node {
            return At::Node(best.item);
        }
        let [tail, head] =
            [self.tail(best.item), self.arc(best.item).node].map(|node| self.original(node));
        match best.share {
            ..=0.0 => return At::Node(tail),
            1.0.. => return At::Node(head),
            _ => {}
        }
        // Both directions of the road count, but not a bridge that passes over it.
        let roads = self.roads_between(tail, head).chain(self.roads_between(head, tail));
        let snapper = self.snapper();
        let near = roads
            .sorted_unstable()
            .dedup()
            .filter_map(|road| snapper.nearest_of(self, road, target));
        let here = near.filter(|near| near.distance <= best.distance + snapper.same);
        At::Roads(here.map(|near| (near.item, near.share)).collect())
    }

    /// The roads from one junction to another, copies of either included.
    fn roads_between(&self, tail: u32, head: u32) -> impl Iterator<Item = u32> {
        let tails = std::iter::once(tail).chain(self.copies(tail));
        let roads = tails.flat_map(|node| self.roads_from(node));
        roads.filter(move |&road| self.original(self.arc(road).node) == head)
    }
}
