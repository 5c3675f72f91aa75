//! Isochrones. A point costs what the nearest road does there, as it would if a route were asked for.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::geometry::{
    self, METRES_A_DEGREE, Point, longitude_near, straight_distance,
};
use oneloop_route_graph::streets::{RoadClass, Snapping};
use oneloop_route_graph::topology::Stretch;

use super::Reach;
use super::field::Field;
use crate::search::spread::Flow;

/// A road of the usual length is about so many cells long.
const CELLS_A_ROAD: f64 = 5.0;
/// The longer side of the grid has about so many cells at least, and at most.
const CELLS: [f64; 2] = [200.0, 1000.0];
/// Where there are no other roads, an area reaches past its own by this share of its extent, but at most this share of the
/// distance that a point may snap.
const MARGIN: [f64; 2] = [0.05, 0.5];

/// The area that is reached within a cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// That cost.
    pub within: f64,
    /// Each is its outer ring, anticlockwise, and then its holes. A ring ends where it begins, and touches no other.
    pub polygons: Vec<Vec<Vec<Point>>>,
}

/// From points to cells, true to scale in its middle.
struct Grid {
    low: Point,
    cell: [f64; 2],
    size: [i32; 2],
    /// In cells.
    margin: f64,
    rim: f64,
}

impl Grid {
    /// `most_margin` is in the unit of `y`.
    fn around(lines: &[Vec<Point>], is_on_globe: bool, most_margin: f64) -> Option<Self> {
        let [low, high] = geometry::bounds(lines.iter().flatten().copied())?;
        let squeeze =
            if is_on_globe { low.y.midpoint(high.y).to_radians().cos().max(0.01) } else { 1.0 };
        let apart = |a: Point, b: Point| ((a.x - b.x) * squeeze).hypot(a.y - b.y);
        let spans = lines.iter().filter_map(|line| Some(apart(*line.first()?, *line.last()?)));
        let road = spans.sum::<f64>() / lines.len() as f64;
        let extent = ((high.x - low.x) * squeeze).max(high.y - low.y).max(1e-4);
        let side = (road / CELLS_A_ROAD).clamp(extent / CELLS[1], extent / CELLS[0]);
        let margin = ((extent * MARGIN[0]).min(most_margin) / side).max(2.0);
        // Roads up to twice the margin away may be the nearest to a cell within it.
        let mut grid = Self {
            low,
            cell: [side / squeeze, side],
            size: [0; 2],
            margin,
            rim: (2.0 * margin).ceil() + 2.0,
        };
        grid.size = grid.position(high).map(|cells| (cells + grid.rim) as i32 + 2);
        Some(grid)
    }

    fn position(&self, point: Point) -> [f64; 2] {
        [(point.x - self.low.x) / self.cell[0], (point.y - self.low.y) / self.cell[1]]
            .map(|cells| cells + self.rim)
    }

    fn point(&self, corner: [i32; 2]) -> Point {
        let [x, y] = corner.map(|halves| f64::from(halves) / 2.0 - self.rim);
        Point { x: self.low.x + x * self.cell[0], y: self.low.y + y * self.cell[1] }
    }

    /// Adds a point of the line for each cell that it crosses, with the cost at that share of it.
    fn sample(
        &self,
        line: &[Point],
        is_on_globe: bool,
        field: &mut Field,
        cost_at: impl Fn(f32) -> f64,
    ) {
        for (ends, &[from, to]) in
            line.array_windows().zip(geometry::shares(line, is_on_globe).array_windows())
        {
            let [a, b] = ends.map(|end| self.position(end));
            let steps = ((a[0] - b[0]).abs().max((a[1] - b[1]).abs()) * 1.5).min(1e5) as u32 + 1;
            for part in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
                field.add([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * part), || {
                    cost_at((from + (to - from) * part as f32).min(to))
                });
            }
        }
    }
}

impl Reach<'_> {
    /// The area within each of `bounds`, which are at most its own. A band holds all those of lower bounds. Across
    /// the antimeridian, longitudes run on past 180. There are no polygons if the graph has no coordinates.
    pub fn bands(&self, bounds: &[f64]) -> Vec<Band> {
        self.bands_under(bounds, &Limits::none()).unwrap_or_default()
    }

    /// As [`bands`](Self::bands), for work that may be stopped.
    ///
    /// # Errors
    /// When the signal of `limits` is raised.
    pub fn bands_under(&self, bounds: &[f64], limits: &Limits<'_>) -> Result<Vec<Band>, Error> {
        let (topology, widest) =
            (&*self.graph.topology, bounds.iter().copied().fold(0.0, f64::max));
        topology.tabulate_tails_for(self.stretches.len());
        let parts = self
            .stretches
            .iter()
            .filter_map(|&(stretch, cost)| self.affordable(stretch, widest - cost));
        let lines = parts.take_while(|_| limits.raised().is_none()).map(|part| part.line(topology));
        let lines = lines
            .chain(self.starts().map(|start| vec![start; 2]))
            .map(|line| self.unwrapped(line))
            .collect_vec();
        let a_unit = if topology.is_on_globe {
            METRES_A_DEGREE
        } else {
            self.graph.metres_per_unit().unwrap_or(0.0)
        };
        let grid = Grid::around(
            &lines,
            topology.is_on_globe,
            self.graph.snap_within.max(1.0) * MARGIN[1] / a_unit,
        );
        let field = grid.as_ref().map(|grid| self.field(grid, limits));
        let band = |&within: &f64| {
            error::check(limits)?;
            let polygons = grid.iter().zip(&field).flat_map(|(grid, field)| {
                let ring = |corners: &Vec<_>| {
                    corners
                        .iter()
                        .chain(corners.first())
                        .map(|&corner| grid.point(corner))
                        .collect()
                };
                field
                    .area(within, grid.margin)
                    .outlines()
                    .into_iter()
                    .map(move |rings| rings.iter().map(ring).collect())
            });
            Ok(Band { within, polygons: polygons.collect() })
        };
        bounds.iter().map(band).collect()
    }

    /// With no jump at the antimeridian.
    fn unwrapped(&self, mut line: Vec<Point>) -> Vec<Point> {
        let is_near_it =
            self.graph.topology.is_on_globe && line.iter().any(|point| point.x.abs() > 90.0);
        if is_near_it && let Some(start) = self.starts().next() {
            for point in &mut line {
                point.x = longitude_near(point.x, start.x);
            }
        }
        line
    }

    /// The roads that may cross the grid, reached or not.
    fn roads_on(&self, grid: &Grid) -> Vec<u32> {
        let topology = &*self.graph.topology;
        let [middle, corners @ ..] = [[1, 1], [0, 0], [0, 2]].map(|[x, y]| {
            grid.point([grid.size[0] * x, grid.size[1] * y]).position(topology.is_on_globe)
        });
        let radius =
            corners.map(|corner| straight_distance(middle, corner)).into_iter().fold(0.0, f64::max);
        let items = self.graph.places.snapper(topology).items_near(middle, radius);
        let roads = match topology.snapping {
            Snapping::Node => {
                items.into_iter().flat_map(|node| topology.roads_from(node)).collect()
            }
            _ => items,
        };
        roads
            .into_iter()
            .chain(self.stretches.iter().map(|(stretch, _)| stretch.road))
            .sorted_unstable()
            .dedup()
            .collect()
    }

    fn field(&self, grid: &Grid, limits: &Limits<'_>) -> Field {
        let (graph, topology, mut field) =
            (self.graph, &*self.graph.topology, Field::new(grid.size));
        let mut reached = HashMap::<u32, Vec<(Stretch, f64)>>::default();
        self.stretches.iter().for_each(|&own| reached.entry(own.0.road).or_default().push(own));
        let cost_on = |&(stretch, cost): &(Stretch, f64), share: f32| {
            let part = if self.flow == Flow::Outbound {
                Stretch { to: share, ..stretch }
            } else {
                Stretch { from: share, ..stretch }
            };
            if (stretch.from..=stretch.to).contains(&share) {
                cost + graph.metric.cost(part)
            } else {
                f64::INFINITY
            }
        };
        for road in self.roads_on(grid).into_iter().take_while(|_| limits.raised().is_none()) {
            let (kind, opposites) = (topology.kind(road), topology.opposites(road).collect_vec());
            let along = reached.get(&road).into_iter().flatten().map(|own| (own, false));
            let parts = along
                .chain(
                    opposites
                        .iter()
                        .filter_map(|other| reached.get(other))
                        .flatten()
                        .map(|own| (own, true)),
                )
                .collect_vec();
            // No point snaps to these.
            let is_passed_over = kind.class() == RoadClass::Ferry
                || graph.about.excluded.covers(kind)
                || parts.is_empty() && graph.is_scrap(road);
            if !is_passed_over && opposites.iter().all(|&other| other > road) {
                let cost_at = |share: f32| {
                    parts
                        .iter()
                        .map(|&(own, is_back)| {
                            cost_on(own, if is_back { 1.0 - share } else { share })
                        })
                        .fold(f64::INFINITY, f64::min)
                };
                grid.sample(
                    &self.unwrapped(topology.line(road)),
                    topology.is_on_globe,
                    &mut field,
                    cost_at,
                );
            }
        }
        self.unwrapped(self.starts().collect())
            .into_iter()
            .for_each(|start| field.add_origin(grid.position(start)));
        field.fill();
        field
    }
}
