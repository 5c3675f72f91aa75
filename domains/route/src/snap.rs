//! From a latitude and a longitude to the nearest node or road.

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
/// How many metres farther a point goes to avoid a tiny piece.
const DETOUR: f64 = 1000.0;
/// Within this many metres, two points are the same.
const SAME: f64 = 1e-3;

#[derive(Debug)]
pub(crate) struct Snapper {
    /// The box around each road, or each node, with its number.
    boxes: RTree<GeomWithData<Rectangle<Position>, u32>>,
    /// For each road, whether it is cut off; empty where that does not matter.
    cut_off: Vec<bool>,
    far: f64,
}

/// The nearest point of one road, or a node.
#[derive(Clone, Copy)]
struct Near {
    item: u32,
    share: f32,
    distance: f64,
}

impl Snapper {
    fn new(graph: &Graph) -> Self {
        let snaps_to_nodes = graph.about.snapping == Snapping::Node;
        let count = if snaps_to_nodes { graph.place_count() } else { graph.arcs.len() as u32 };
        let boxes = (0..count).filter_map(|item| {
            let positions: Vec<_> =
                points_of(graph, item).iter().map(|p| p.position(true)).collect();
            let around = || Rectangle::from_aabb(AABB::from_points(&positions));
            (!positions.is_empty()).then(|| GeomWithData::new(around(), item))
        });
        let spans = graph.roads().filter(|_| snaps_to_nodes).filter_map(|(tail, _, arc)| {
            Some(geometry::metres([graph.point(tail)?, graph.point(arc.node)?]))
        });
        let far = FAR.max(spans.sum::<f64>() / graph.arcs.len().max(1) as f64);
        let avoids_pieces = graph.about.snapping == Snapping::ConnectedRoad;
        let cut_off = if avoids_pieces { cut_off_roads(graph) } else { Vec::new() };
        Self { boxes: RTree::bulk_load(boxes.collect()), cut_off, far }
    }

    /// All that is nearest to `target`, of what is `usable` and within `reach`.
    fn nearest(
        &self,
        graph: &Graph,
        target: Position,
        mut reach: f64,
        usable: impl Fn(u32) -> bool,
    ) -> Vec<Near> {
        let mut found = Vec::new();
        for (entry, squared) in self.boxes.nearest_neighbor_iter_with_distance_2(target) {
            if squared.sqrt() > reach + SAME {
                break;
            }
            if usable(entry.data) {
                let near = nearest_of(graph, entry.data, target);
                reach = reach.min(near.distance);
                found.push(near);
            }
        }
        found.retain(|near| near.distance <= reach + SAME);
        found.sort_by_key(|near| near.item);
        found
    }
}

/// The points of a node or a road; none unless all are on the globe.
fn points_of(graph: &Graph, item: u32) -> Vec<Point> {
    let points = match graph.about.snapping {
        Snapping::Node => graph.point(item).into_iter().collect(),
        _ => graph.line(item),
    };
    if points.iter().all(|point| point.is_on_globe()) { points } else { Vec::new() }
}

fn nearest_of(graph: &Graph, item: u32, target: Position) -> Near {
    let points = points_of(graph, item);
    let (shares, first) = (geometry::shares(&points), points[0].position(true));
    let mut best = Near { item, share: 0.0, distance: straight_distance(first, target) };
    for (ends, shares) in points.windows(2).zip(shares.windows(2)) {
        let (a, b) = (ends[0].position(true), ends[1].position(true));
        let (part, distance) = nearest_on_segment(a, b, target);
        if distance < best.distance {
            let length = straight_distance(a, b);
            let share = match part {
                _ if part * length < SAME => shares[0],
                _ if (1.0 - part) * length < SAME => shares[1],
                _ => (shares[0] + (shares[1] - shares[0]) * part as f32).min(shares[1]),
            };
            best = Near { item, share, distance };
        }
    }
    best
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
    /// The stop nearest to a point on the globe. On OpenStreetMap and GeoJSON data that is the
    /// nearest place on a road, and otherwise the nearest node. The first call builds an R-tree.
    ///
    /// # Errors
    /// When the graph has no latitudes and longitudes, or the point is far from every road.
    pub fn snap(&self, point: Point) -> Result<Stop, Error> {
        if !self.about.is_on_globe {
            return Err(Error::Coordinates(
                "a place given as lat,lon needs a graph with latitudes and longitudes (see --nodes)",
            ));
        }
        let snapper = self.derived.snapper.get_or_init(|| Snapper::new(self));
        let near = |point: Point, reach| {
            if point.is_on_globe() {
                snapper.nearest(self, point.position(true), reach, |_| true)
            } else {
                Vec::new()
            }
        };
        let mut found = near(point, snapper.far);
        let Some(&Near { distance, .. }) = found.first() else {
            let fault = near(point, f64::INFINITY).first().map_or_else(
                || "is not a latitude and a longitude near the graph".to_owned(),
                |near| {
                    format!("is {:.0} km from the nearest road", over_ground(near.distance) / 1e3)
                },
            );
            let Point { x, y } = point;
            let hint = match near(Point { x: y, y: x }, snapper.far)[..] {
                [] => String::new(),
                _ => format!("; latitude and longitude look swapped: try {x},{y}"),
            };
            return Err(Error::Place(format!("{y},{x} {fault}{hint}")));
        };
        let is_joined = |road: u32| snapper.cut_off.get(road as usize) != Some(&true);
        if !found.iter().any(|near| is_joined(near.item)) {
            let joined = snapper.nearest(self, point.position(true), distance + DETOUR, is_joined);
            found = if joined.is_empty() { found } else { joined };
        }
        let best = found.iter().find(|near| is_joined(near.item)).unwrap_or(&found[0]);
        Ok(Stop(self.place_of(*best, point.position(true), snapper)))
    }

    fn place_of(&self, best: Near, target: Position, snapper: &Snapper) -> At {
        if self.about.snapping == Snapping::Node {
            return At::Node(best.item);
        }
        let ends = |road| [self.tail(road), self.arc(road).node].map(|node| self.original(node));
        let [tail, head] = ends(best.item);
        match best.share {
            ..=0.0 => At::Node(tail),
            1.0.. => At::Node(head),
            // Both directions of the road count, but not a bridge that passes over it.
            _ => At::Roads(
                snapper
                    .nearest(self, target, best.distance, |road| {
                        ends(road) == [tail, head] || ends(road) == [head, tail]
                    })
                    .iter()
                    .map(|near| (near.item, near.share))
                    .collect(),
            ),
        }
    }
}
