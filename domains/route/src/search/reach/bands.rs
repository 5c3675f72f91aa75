//! Isochrones: the roads that are reached, drawn on a raster, with the blocks between them filled in.

use itertools::Itertools;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::geometry::{self, Point, longitude_near};
use oneloop_route_graph::topology::Stretch;

use super::Reach;
use super::raster::Raster;

/// Roads are widened by so many cells, and the area then shrunk by so many. That fills narrower gaps.
const WIDENING: i32 = 6;
const SHRINKING: i32 = 4;
const RIM: i32 = WIDENING + SHRINKING + 2;
/// The longer side of the raster has about so many cells at least, and at most.
const CELLS: [f64; 2] = [40.0, 600.0];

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
}

impl Grid {
    /// About a block fits into what widening fills.
    fn around(lines: &[Vec<Point>], is_on_globe: bool) -> Option<Self> {
        let [low, high] = geometry::bounds(lines.iter().flatten().copied())?;
        let squeeze =
            if is_on_globe { low.y.midpoint(high.y).to_radians().cos().max(0.01) } else { 1.0 };
        let apart = |a: Point, b: Point| ((a.x - b.x) * squeeze).hypot(a.y - b.y);
        let spans = lines.iter().filter_map(|line| Some(apart(*line.first()?, *line.last()?)));
        let block = spans.sum::<f64>() / lines.len() as f64;
        let extent = ((high.x - low.x) * squeeze).max(high.y - low.y).max(1e-4);
        let side = (block / f64::from(SHRINKING)).clamp(extent / CELLS[1], extent / CELLS[0]);
        let mut grid = Self { low, cell: [side / squeeze, side], size: [0; 2] };
        grid.size = grid.position(high).map(|cells| cells as i32 + RIM + 2);
        Some(grid)
    }

    fn position(&self, point: Point) -> [f64; 2] {
        [(point.x - self.low.x) / self.cell[0], (point.y - self.low.y) / self.cell[1]]
            .map(|cells| cells + f64::from(RIM))
    }

    fn point(&self, corner: [i32; 2]) -> Point {
        let [x, y] = corner.map(|halves| f64::from(halves) / 2.0 - f64::from(RIM));
        Point { x: self.low.x + x * self.cell[0], y: self.low.y + y * self.cell[1] }
    }

    fn draw(&self, line: &[Point], raster: &mut Raster) {
        for [a, b] in line.array_windows().map(|ends| ends.map(|end| self.position(end))) {
            let steps = (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) as u32 + 1;
            for share in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
                let cell =
                    [0, 1].map(|axis| (a[axis] + (b[axis] - a[axis]) * share).round() as i32);
                raster.fill([0, 1].map(|axis| cell[axis].clamp(RIM, self.size[axis] - RIM - 1)));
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
        let topology = &*self.graph.topology;
        let near = self.start.filter(|_| topology.is_on_globe).map(|start| start.x);
        let lines_within = |within: f64| {
            let parts = self.stretches.iter().filter_map(|&(stretch, cost)| {
                self.graph.metric.affordable(stretch, within - cost)
            });
            let lines = parts
                .take_while(|_| limits.raised().is_none())
                .map(|part: Stretch| part.line(topology))
                .chain(self.start.map(|start| vec![start; 2]));
            let unwrapped = |point: Point| Point {
                x: near.map_or(point.x, |near| longitude_near(point.x, near)),
                ..point
            };
            lines.map(|line| line.into_iter().map(unwrapped).collect_vec()).collect_vec()
        };
        let grid = Grid::around(
            &lines_within(bounds.iter().copied().fold(0.0, f64::max)),
            topology.is_on_globe,
        );
        let mut bands =
            bounds.iter().map(|&within| Band { within, polygons: Vec::new() }).collect_vec();
        let Some(grid) = grid else { return error::check(limits).map(|()| bands) };
        let mut raster = Raster::new(grid.size);
        for band in bands.iter_mut().sorted_by(|a, b| a.within.total_cmp(&b.within)) {
            for line in lines_within(band.within) {
                grid.draw(&line, &mut raster);
            }
            error::check(limits)?;
            let ring = |corners: &Vec<_>| {
                corners.iter().chain(corners.first()).map(|&corner| grid.point(corner)).collect()
            };
            let outlines = raster.spread(true, WIDENING).spread(false, SHRINKING).outlines();
            band.polygons = outlines.iter().map(|rings| rings.iter().map(ring).collect()).collect();
        }
        Ok(bands)
    }
}
