//! Points on the globe or on a plane, and distances between them.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;

/// The mean radius of the Earth in metres.
const RADIUS: f64 = 6_371_008.8;
/// Of latitude.
pub const METRES_A_DEGREE: f64 = RADIUS.to_radians();

/// A longitude and a latitude in degrees, or a point on a plane.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// The longitude, or how far to the right.
    pub x: f64,
    /// The latitude, or how far up.
    pub y: f64,
}

/// A point in space. Straight lines between these obey the triangle inequality, and know no date line.
pub type Position = [f64; 3];

impl Point {
    pub const UNKNOWN: Self = Self { x: f64::NAN, y: f64::NAN };

    /// A point on the globe.
    #[inline]
    pub fn lat_lon(latitude: f64, longitude: f64) -> Self {
        Self { x: longitude, y: latitude }
    }

    #[inline]
    pub fn is_known(self) -> bool {
        self.x.abs() < 1e100 && self.y.abs() < 1e100
    }

    #[inline]
    pub fn is_on_globe(self) -> bool {
        self.x.abs() <= 180.0 && self.y.abs() <= 90.0
    }

    #[inline]
    pub fn position(self, on_globe: bool) -> Position {
        if !on_globe {
            return [self.x, self.y, 0.0];
        }
        let (sin_lat, cos_lat) = sin_cos(self.y);
        let (sin_lon, cos_lon) = sin_cos(self.x);
        [cos_lat * cos_lon, cos_lat * sin_lon, sin_lat].map(|part| part * RADIUS)
    }

    /// The point that lies `share` of the way to `other`; on the globe, the short way round.
    #[inline]
    pub fn towards(self, other: Self, share: f64, on_globe: bool) -> Self {
        let wrapped = |x: f64| if on_globe { longitude_near(x, 0.0) } else { x };
        let x = wrapped(self.x + wrapped(other.x - self.x) * share);
        Self { x, y: self.y + (other.y - self.y) * share }
    }
}

/// The sine and the cosine of each half degree from -180 to 180.
static HALF_DEGREES: LazyLock<[(f64, f64); 721]> = LazyLock::new(|| {
    std::array::from_fn(|step| (step as f64 / 2.0 - 180.0).to_radians().sin_cos())
});

/// Snapping spends most of its time here. A table and a short series are as exact as `f64::sin_cos`, and faster.
#[inline]
fn sin_cos(degrees: f64) -> (f64, f64) {
    let step = (2.0 * degrees + 360.5) as u32;
    let Some(&(sin, cos)) = HALF_DEGREES.get(step as usize).filter(|_| degrees >= -180.0) else {
        return degrees.to_radians().sin_cos();
    };
    let rest = (degrees - (f64::from(step) / 2.0 - 180.0)).to_radians();
    let square = rest * rest;
    let sine = rest + rest * square * (square * (1.0 / 120.0) - 1.0 / 6.0);
    let versine = square * (0.5 - square * (1.0 / 24.0));
    (sin + (cos * sine - sin * versine), cos - (sin * sine + cos * versine))
}

/// The same meridian, as a number within 180 degrees of `near`.
#[inline]
pub fn longitude_near(longitude: f64, near: f64) -> f64 {
    longitude - 360.0 * ((longitude - near) / 360.0).round_ties_even()
}

#[inline]
pub fn straight_distance(a: Position, b: Position) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

/// The length on the ground of a straight line through the globe.
#[inline]
pub(crate) fn over_ground(straight: f64) -> f64 {
    let sine = straight * (0.5 / RADIUS);
    // Up to a kilometre, the next term of the arcsine's series is lost in rounding.
    if straight < 1e3 {
        straight + straight * sine * sine * (1.0 / 6.0)
    } else {
        2.0 * RADIUS * sine.min(1.0).asin()
    }
}

/// The length in metres of a line on the globe.
pub fn metres(line: impl IntoIterator<Item = Point>) -> f64 {
    let positions = line.into_iter().map(|point| point.position(true));
    positions.tuple_windows().map(|(a, b)| over_ground(straight_distance(a, b))).sum()
}

/// The length of a line from its first point to each of its points.
#[inline]
pub(crate) fn lengths_along(
    line: impl Iterator<Item = Position>,
    on_globe: bool,
) -> impl Iterator<Item = f64> {
    let (mut before, mut length) = (None, 0.0);
    line.map(move |here| {
        let straight = straight_distance(before.replace(here).unwrap_or(here), here);
        length += if on_globe { over_ground(straight) } else { straight };
        length
    })
}

/// The share of a line that lies before a point, from the number and the length along of that point and of the last.
#[inline]
pub(crate) fn share_before((index, length): (usize, f64), (last, total): (usize, f64)) -> f32 {
    (if total > 0.0 { length / total } else { index as f64 / last as f64 }) as f32
}

/// For each point of a line, the share of the line that lies before it.
pub fn shares(line: &[Point], on_globe: bool) -> Vec<f32> {
    let lengths =
        lengths_along(line.iter().map(|point| point.position(on_globe)), on_globe).collect_vec();
    let end = lengths.iter().copied().enumerate().next_back().unwrap_or_default();
    lengths.into_iter().enumerate().map(|point| share_before(point, end)).collect()
}

/// The share of the way from `a` to `b` at which `target` is nearest, and how near.
#[inline]
pub fn nearest_on_segment(a: Position, b: Position, target: Position) -> (f64, f64) {
    let dot = |p: Position| (0..3).map(|i| (p[i] - a[i]) * (b[i] - a[i])).sum::<f64>();
    let share = if dot(b) > 0.0 { (dot(target) / dot(b)).clamp(0.0, 1.0) } else { 0.0 };
    (share, straight_distance([0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * share), target))
}

/// The lower left and upper right corners of the points that are known.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> Option<[Point; 2]> {
    let corners = points.into_iter().filter(|point| point.is_known()).map(|point| [point; 2]);
    corners.reduce(|[low, high], [point, _]| {
        let low = Point { x: low.x.min(point.x), y: low.y.min(point.y) };
        [low, Point { x: high.x.max(point.x), y: high.y.max(point.y) }]
    })
}

/// As [`bounds`]. If the points fit in a half of the globe that holds the antimeridian, the
/// western corner has the greater longitude, as in RFC 7946.
pub fn bounds_on_globe(points: impl Iterator<Item = Point> + Clone) -> Option<[Point; 2]> {
    let around = |near| move |point: Point| Point { x: longitude_near(point.x, near), ..point };
    let width = |[west, east]: [Point; 2]| east.x - west.x;
    let plain = bounds(points.clone())?;
    if width(plain) <= 180.0 {
        return Some(plain);
    }
    let across = bounds(points.clone().map(around(180.0))).filter(|&across| width(across) < 180.0);
    if across.is_none() {
        return Some(plain);
    }
    // Taken from the points themselves, since adding 360 rounds.
    let longitudes = points.map(|point| point.x);
    let west = longitudes.clone().filter(|&x| x >= 0.0).fold(180.0, f64::min);
    let east = longitudes.filter(|&x| x < 0.0).fold(-180.0, f64::max);
    Some([Point { x: west, ..plain[0] }, Point { x: east, ..plain[1] }])
}

/// The parts of a line on either side of the antimeridian, each with its point on it.
pub fn cut_at_antimeridian(line: &[Point]) -> Vec<Vec<Point>> {
    let (mut parts, mut part) = (Vec::new(), Vec::from_iter(line.first().copied()));
    for &[here, next] in line.array_windows() {
        if (next.x - here.x).abs() > 180.0 {
            let (edge, span) = (180_f64.copysign(here.x), longitude_near(next.x, here.x) - here.x);
            let share = if span == 0.0 { 0.0 } else { (edge - here.x) / span };
            let y = if share < 1.0 { here.y + (next.y - here.y) * share } else { next.y };
            part.push(Point { x: edge, y });
            parts.push(std::mem::replace(&mut part, vec![Point { x: -edge, y }]));
        }
        part.push(next);
    }
    parts.push(part);
    parts.iter_mut().for_each(Vec::dedup);
    parts.retain(|part| part.len() > 1);
    parts
}

/// Degrees clockwise from north in which a line sets out from `start`; zero if it goes nowhere. On the globe it
/// looks about ten metres ahead, past any kink at a junction.
pub fn heading(start: Point, onward: impl Iterator<Item = Point>, on_globe: bool) -> f64 {
    let (squeeze, enough) = if on_globe { (start.y.to_radians().cos(), 1e-4) } else { (1.0, 0.0) };
    let (mut east, mut north) = (0.0, 0.0);
    for point in onward {
        let x = if on_globe && (point.x - start.x).abs() > 180.0 {
            longitude_near(point.x, start.x)
        } else {
            point.x
        };
        (east, north) = ((x - start.x) * squeeze, point.y - start.y);
        if east * east + north * north > enough * enough {
            break;
        }
    }
    let degrees = east.atan2(north).to_degrees();
    if degrees < 0.0 { degrees + 360.0 } else { degrees }
}

/// A difference of bearings as a turn of up to 180 degrees: positive to the right.
#[inline]
pub fn turn_angle(degrees: f64) -> f64 {
    longitude_near(degrees, 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_are_as_exact_as_the_library() {
        for degrees in (-20_000..20_000).map(|step| f64::from(step) * 0.009_37) {
            let (ours, exact) = (sin_cos(degrees), degrees.to_radians().sin_cos());
            assert!((ours.0 - exact.0).abs().max((ours.1 - exact.1).abs()) < 1e-15, "{degrees}");
        }
        assert!(sin_cos(f64::NAN).0.is_nan());
        for straight in [0.0, 0.3, 999.9, 1000.1, 5e6] {
            let exact = 2.0 * RADIUS * (straight / (2.0 * RADIUS)).asin();
            assert!((over_ground(straight) - exact).abs() <= 1e-15 * exact, "{straight}");
        }
    }
}
