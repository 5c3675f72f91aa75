//! From a graph's coordinates to the drawing's and back.

use oneloop_route::{Point, Summary};

/// The longer side of the drawing, which is in whole numbers to keep it short.
const EXTENT: f64 = 100_000.0;
const METRES_A_DEGREE: f64 = 111_195.0;

/// A point of the drawing, where y grows downward.
pub(super) type Spot = [i32; 2];

pub(super) struct Projection {
    pub(super) is_on_globe: bool,
    left: f64,
    top: f64,
    per_x: f64,
    per_y: f64,
}

impl Projection {
    /// `None` if the graph has no coordinates.
    pub(super) fn fitting(summary: &Summary) -> Option<Self> {
        let ([left, bottom, right, top], is_on_globe) = (summary.bounds?, summary.geographic);
        let squeeze = if is_on_globe { top.midpoint(bottom).to_radians().cos() } else { 1.0 };
        let width = east_of(left, right, is_on_globe);
        let per_y = EXTENT / (width * squeeze).max(top - bottom).max(1e-9);
        Some(Self { is_on_globe, left, top, per_x: per_y * squeeze, per_y })
    }

    pub(super) fn of(&self, point: Point) -> Spot {
        let east = east_of(self.left, point.x, self.is_on_globe);
        [east * self.per_x, (self.top - point.y) * self.per_y].map(|units| units.round() as i32)
    }

    pub(super) fn back(&self, [x, y]: Spot) -> Point {
        let (x, y) = (self.left + f64::from(x) / self.per_x, self.top - f64::from(y) / self.per_y);
        Point { x: if self.is_on_globe && x > 180.0 { x - 360.0 } else { x }, y }
    }

    /// The length of one unit of the drawing: in metres on the globe, and else in the graph's unit.
    pub(super) fn unit_length(&self) -> f64 {
        (if self.is_on_globe { METRES_A_DEGREE } else { 1.0 }) / self.per_y
    }
}

/// A graph may lie across the antimeridian. The margin is for rounding at its western edge.
fn east_of(left: f64, x: f64, is_on_globe: bool) -> f64 {
    if is_on_globe && x < left - 1e-6 { x - left + 360.0 } else { x - left }
}

#[cfg(test)]
mod tests {
    use oneloop_route::{Network, Place};

    use super::*;

    #[test]
    fn a_graph_across_the_antimeridian_is_drawn_in_one_piece() {
        let points = [Point::lat_lon(0.0, 179.5), Point::lat_lon(0.0, -179.5)];
        let mut network = Network::default();
        network.is_on_globe = true;
        for point in points {
            let mut place = Place::new(point.x.to_string());
            place.point = Some(point);
            network.graph.add_node(place);
        }
        let projection = Projection::fitting(&network.freeze().unwrap().summary()).unwrap();
        assert_eq!(points.map(|point| projection.of(point)), [[0, 0], [100_000, 0]]);
        assert!((projection.back([75_000, 0]).x + 179.75).abs() < 1e-9);
    }
}
