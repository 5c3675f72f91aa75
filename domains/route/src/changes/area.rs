//! Polygons to avoid.

use itertools::Itertools;
use oneloop_files::{Error, Source};
use rstar::primitives::Line;
use rstar::{AABB, RTree};
use serde_json::Value;

use crate::geometry::Point;

type Pair = [f64; 2];

/// The sides of a polygon's rings.
#[derive(Clone, Debug)]
pub(super) struct Area(RTree<Line<Pair>>);

/// Positive if `point` lies to the left of the line from `a` to `b`.
fn side([a, b]: [Pair; 2], point: Pair) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

impl Area {
    pub(super) fn new(rings: &[Vec<Point>]) -> Self {
        let sides = rings.iter().flat_map(|ring| ring.iter().circular_tuple_windows());
        let known = sides.filter(|(a, b): &(&Point, &Point)| a.is_known() && b.is_known());
        Self(RTree::bulk_load(known.map(|(a, b)| Line::new([a.x, a.y], [b.x, b.y])).collect()))
    }

    /// The corners of the box around it.
    pub(super) fn bounds(&self) -> [Pair; 2] {
        let around = self.0.root().envelope();
        [around.lower(), around.upper()]
    }

    pub(super) fn touches(&self, line: &[Point]) -> bool {
        let mut points = line.iter().map(|point| [point.x, point.y]);
        points.clone().tuple_windows().any(|(a, b)| self.crosses([a, b]))
            || points.next().is_some_and(|first| self.contains(first))
    }

    fn crosses(&self, segment @ [a, b]: [Pair; 2]) -> bool {
        let straddles = |line, [a, b]: [Pair; 2]| side(line, a) * side(line, b) <= 0.0;
        let mut near = self.0.locate_in_envelope_intersecting(AABB::from_corners(a, b));
        near.any(|own| {
            straddles(segment, [own.from, own.to]) && straddles([own.from, own.to], segment)
        })
    }

    /// Whether a ray to the east crosses its sides an odd number of times.
    fn contains(&self, point: Pair) -> bool {
        let ray = AABB::from_corners(point, [f64::MAX, point[1]]);
        let is_crossed = |own: &&Line<Pair>| {
            let (starts_above, ends_above) = (own.from[1] > point[1], own.to[1] > point[1]);
            starts_above != ends_above && (side([own.from, own.to], point) > 0.0) == ends_above
        };
        self.0.locate_in_envelope_intersecting(ray).filter(is_crossed).count() % 2 == 1
    }
}

pub(super) fn read(source: &Source) -> Result<Vec<Area>, Error> {
    let document = serde_json::from_str(source.text())
        .map_err(|error| source.error_at(error.line(), format!("this is not GeoJSON: {error}")))?;
    let mut areas = Vec::new();
    add_polygons(&document, &mut areas).map_err(|cause| source.error(cause))?;
    Ok(areas)
}

fn add_polygons(value: &Value, areas: &mut Vec<Area>) -> Result<(), String> {
    let list =
        |key: &str| value[key].as_array().ok_or_else(|| format!("a list `{key}` is missing"));
    match value["type"].as_str() {
        Some("FeatureCollection") => {
            list("features")?.iter().try_for_each(|part| add_polygons(part, areas))?;
        }
        Some("GeometryCollection") => {
            list("geometries")?.iter().try_for_each(|part| add_polygons(part, areas))?;
        }
        Some("Feature") if value["geometry"].is_null() => {}
        Some("Feature") => add_polygons(&value["geometry"], areas)?,
        Some("Polygon") => areas.push(polygon(&value["coordinates"])?),
        Some("MultiPolygon") => {
            areas.extend(list("coordinates")?.iter().map(polygon).collect::<Result<Vec<_>, _>>()?);
        }
        Some(other) => {
            return Err(format!(
                "an area to avoid is a Polygon or a MultiPolygon, and not a {other}"
            ));
        }
        None => return Err("this is not GeoJSON: an object has no `type`".to_owned()),
    }
    Ok(())
}

fn polygon(coordinates: &Value) -> Result<Area, String> {
    let point = |pair: &Value| {
        Some(Point { x: pair[0].as_f64()?, y: pair[1].as_f64()? }).filter(|p| p.is_known())
    };
    let ring =
        |ring: &Value| ring.as_array().filter(|ring| ring.len() > 2)?.iter().map(point).collect();
    let rings: Option<Vec<Vec<Point>>> =
        coordinates.as_array().and_then(|rings| rings.iter().map(ring).collect());
    let wrong = "a polygon's coordinates should be a list of rings, each of three or more [longitude, latitude]";
    rings.map(|rings| Area::new(&rings)).ok_or_else(|| wrong.to_owned())
}
