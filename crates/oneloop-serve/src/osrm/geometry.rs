//! Lines in the form that was asked for.

use oneloop_route::Point;
use serde::Serialize;

use super::polyline;

/// A simplified line is true to within a pixel on a screen of so many.
const PIXELS: f64 = 2000.0;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// With so many units in a degree.
    Polyline(f64),
    GeoJson,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Geometry {
    Polyline(String),
    GeoJson { r#type: &'static str, coordinates: Vec<[f64; 2]> },
}

/// The longitude and the latitude, to six decimals.
pub(super) fn location(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|degrees| (degrees * 1e6).round() / 1e6)
}

impl Encoding {
    pub(super) fn of(self, line: &[Point]) -> Geometry {
        match (self, line) {
            // A line needs two positions, even if it goes nowhere.
            (_, &[only]) => self.of(&[only; 2]),
            (Self::Polyline(scale), _) => Geometry::Polyline(polyline::encode(line, scale)),
            (Self::GeoJson, _) => Geometry::GeoJson {
                r#type: "LineString",
                coordinates: line.iter().copied().map(location).collect(),
            },
        }
    }
}

/// By Douglas and Peucker's method.
pub(super) fn simplified(line: &[Point]) -> Vec<Point> {
    let Some(&first) = line.first() else { return Vec::new() };
    let squeeze = first.y.to_radians().cos();
    let flat: Vec<_> =
        line.iter().map(|point| [(point.x - first.x) * squeeze, point.y - first.y]).collect();
    let tolerance =
        flat.as_flattened().iter().fold(0.0, |extent: f64, part| extent.max(part.abs())) / PIXELS;
    let (mut kept, mut start, mut ends) = (vec![first], 0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let offsets =
            (start + 1..end).map(|at| (squared_offset(flat[start], flat[end], flat[at]), at));
        if let Some((_, farthest)) = offsets
            .filter(|offset| offset.0 > tolerance * tolerance)
            .max_by(|a, b| a.0.total_cmp(&b.0))
        {
            ends.push(farthest);
        } else {
            kept.push(line[end]);
            start = end;
            ends.pop();
        }
    }
    kept
}

fn squared_offset(a: [f64; 2], b: [f64; 2], point: [f64; 2]) -> f64 {
    let along = |[x, y]: [f64; 2]| (x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1]);
    let share = if along(b) > 0.0 { (along(point) / along(b)).clamp(0.0, 1.0) } else { 0.0 };
    (0..2).map(|axis| (a[axis] + (b[axis] - a[axis]) * share - point[axis]).powi(2)).sum()
}
