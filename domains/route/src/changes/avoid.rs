//! The stretches of road that lie in areas to avoid.

use itertools::Itertools;
use oneloop_route_formats::Crs;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::geometry::{self, Point, longitude_near};
use oneloop_route_graph::topology::Stretch;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};

use super::area::{Area, Polygon};
use crate::graph::Graph;

/// A polygon's box on the map, and by how many degrees the map's longitudes must be turned to fit it.
type Placed<'a> = GeomWithData<Rectangle<[f64; 2]>, (&'a Polygon, f64)>;

fn envelope([low, high]: [Point; 2]) -> AABB<[f64; 2]> {
    AABB::from_corners([low.x, low.y], [high.x, high.y])
}

impl Graph {
    pub(super) fn stretches_in(&self, areas: &[Area]) -> Result<Vec<Stretch>, Error> {
        if areas.is_empty() {
            return Ok(Vec::new());
        }
        let (topology, polygons) = (&*self.topology, RTree::bulk_load(self.placed(areas)?));
        let mut stretches = Vec::new();
        for (road, ends) in (0..).zip(topology.road_ends()) {
            let [tail, head] = ends.map(|node| topology.point(node));
            let points =
                || tail.into_iter().chain(topology.bends.get(road).iter().copied()).chain(head);
            // Across the antimeridian, a road's longitudes run on past 180.
            let unwrapped = |point: Point| match tail {
                Some(tail) if topology.is_on_globe => {
                    Point { x: longitude_near(point.x, tail.x), ..point }
                }
                _ => point,
            };
            let Some(around) = geometry::bounds(points().map(unwrapped)) else { continue };
            for &Placed { data: (polygon, turn), .. } in
                polygons.locate_in_envelope_intersecting(envelope(around))
            {
                let line = points().map(unwrapped).collect_vec();
                if tail.is_none() || head.is_none() {
                    let is_inside = |point: &Point| {
                        !polygon.spans_of([[point.x + turn, point.y]; 2]).is_empty()
                    };
                    stretches.extend(line.iter().any(is_inside).then(|| Stretch::whole(road)));
                    continue;
                }
                let shares = geometry::shares(&line, topology.is_on_globe);
                for (ends, &[from, to]) in line.array_windows().zip(shares.array_windows()) {
                    let at = |share: f64| {
                        if share < 1.0 { (from + (to - from) * share as f32).min(to) } else { to }
                    };
                    let spans = polygon.spans_of(ends.map(|point| [point.x + turn, point.y]));
                    stretches.extend(
                        spans.into_iter().map(|[from, to]| Stretch::part(road, at(from), at(to))),
                    );
                }
            }
        }
        Ok(stretches)
    }

    /// The polygons that lie on the map. An area with none there is an error.
    fn placed<'a>(&self, areas: &'a [Area]) -> Result<Vec<Placed<'a>>, Error> {
        let topology = &*self.topology;
        let points = topology.points.iter().chain(topology.bends.items.iter()).copied();
        let no_points = || {
            Error::no_coordinates(
                "an area to avoid needs coordinates, and the graph has none",
                false,
            )
        };
        let [mut low, mut high] = geometry::bounds(points).ok_or_else(no_points)?;
        if topology.is_on_globe && high.x - low.x > 180.0 {
            (low.x, high.x) = (-360.0, 360.0);
        }
        let turns: &[f64] = if topology.is_on_globe { &[0.0, -360.0, 360.0] } else { &[0.0] };
        let mut placed = Vec::new();
        for area in areas {
            let refuse = |cause: &str| Err(oneloop_files::Error::new(&area.file, cause).into());
            if area.crs.is_some_and(|crs| (crs == Crs::Degrees) != topology.is_on_globe) {
                return refuse("its areas are in another coordinate system than the graph");
            }
            let boxes = area.polygons.iter().cartesian_product(turns).map(|(polygon, &turn)| {
                let [low, high] = polygon.bounds().map(|[x, y]| [x - turn, y]);
                Placed::new(Rectangle::from_corners(low, high), (polygon, turn))
            });
            let count = placed.len();
            placed.extend(
                boxes.filter(|placed| placed.envelope().intersects(&envelope([low, high]))),
            );
            if placed.len() == count {
                let corner = area.polygons.first().map(Polygon::bounds).unwrap_or_default()[0];
                let order = if topology.is_on_globe {
                    "[longitude, latitude]"
                } else {
                    "[x, y] in the graph's own system"
                };
                return refuse(&format!(
                    "the area to avoid at {corner:?} lies outside the map; positions are {order}"
                ));
            }
        }
        Ok(placed)
    }
}
