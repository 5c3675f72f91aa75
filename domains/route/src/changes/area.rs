//! Polygons to avoid.

use itertools::Itertools;
use oneloop_files::{Error, Source};
use oneloop_route_formats::Crs;
use oneloop_route_graph::geometry::Point;
use rstar::primitives::Line;
use rstar::{AABB, RTree};
use serde_json::Value;

type Pair = [f64; 2];

/// A polygon, or the several of one feature.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub(super) polygons: Vec<Polygon>,
    /// The file that it was read from, and the coordinate system that this names.
    pub(super) file: String,
    pub(super) crs: Option<Crs>,
}

/// The sides of a polygon's rings.
#[derive(Clone, Debug)]
pub(super) struct Polygon(RTree<Line<Pair>>);

/// Positive if `point` lies to the left of the line from `a` to `b`.
fn side([a, b]: [Pair; 2], point: Pair) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

impl Area {
    /// Of polygons that are each some rings.
    pub(super) fn new(polygons: &[Vec<Vec<Point>>]) -> Self {
        let polygons =
            polygons.iter().map(|rings| Polygon::new(rings)).filter(|polygon| polygon.0.size() > 0);
        Self { polygons: polygons.collect(), file: String::new(), crs: None }
    }
}

impl Polygon {
    fn new(rings: &[Vec<Point>]) -> Self {
        let sides = rings.iter().flat_map(|ring| ring.iter().circular_tuple_windows());
        let known = sides.filter(|(a, b): &(&Point, &Point)| a.is_known() && b.is_known());
        Self(RTree::bulk_load(known.map(|(a, b)| Line::new([a.x, a.y], [b.x, b.y])).collect()))
    }

    /// The corners of the box around it.
    pub(super) fn bounds(&self) -> [Pair; 2] {
        let around = self.0.root().envelope();
        [around.lower(), around.upper()]
    }

    /// The spans of a segment that lie inside it or on its sides, as shares of the segment.
    pub(super) fn spans_of(&self, segment @ [a, b]: [Pair; 2]) -> Vec<[f64; 2]> {
        let crossing = |own: &Line<Pair>| {
            let [before, after] = segment.map(|end| side([own.from, own.to], end));
            let straddles =
                before * after <= 0.0 && side(segment, own.from) * side(segment, own.to) <= 0.0;
            // Along a side, the whole segment counts.
            let shares =
                if before - after == 0.0 { [0.0, 1.0] } else { [before / (before - after); 2] };
            straddles.then_some(shares)
        };
        let mut spans = self
            .0
            .locate_in_envelope_intersecting(AABB::from_corners(a, b))
            .filter_map(crossing)
            .collect_vec();
        let cuts = spans
            .iter()
            .flatten()
            .copied()
            .chain([0.0, 1.0])
            .sorted_by(f64::total_cmp)
            .dedup()
            .collect_vec();
        let is_inside = |&[from, to]: &[f64; 2]| {
            self.contains([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * from.midpoint(to)))
        };
        let inside = cuts.array_windows().copied().filter(is_inside).collect_vec();
        spans.retain(|span| !inside.iter().any(|wider| wider[0] <= span[0] && span[1] <= wider[1]));
        spans.extend(inside);
        spans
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
    let document: Value = serde_json::from_str(source.text())
        .map_err(|error| source.error_at(error.line(), format!("this is not GeoJSON: {error}")))?;
    let mut areas = Vec::new();
    add_polygons(&document, &mut areas).map_err(|cause| source.error(cause))?;
    if areas.is_empty() {
        return Err(source.error("it has no polygons, so it would close nothing"));
    }
    let crs = Crs::parse(&document["crs"].to_string());
    Ok(areas.into_iter().map(|area| Area { file: source.name().to_owned(), crs, ..area }).collect())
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
        Some("Polygon") => areas.push(Area::new(&[polygon(&value["coordinates"])?])),
        Some("MultiPolygon") => {
            areas.push(Area::new(
                &list("coordinates")?.iter().map(polygon).collect::<Result<Vec<_>, _>>()?,
            ));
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

fn polygon(coordinates: &Value) -> Result<Vec<Vec<Point>>, String> {
    let point = |pair: &Value| {
        Some(Point { x: pair[0].as_f64()?, y: pair[1].as_f64()? }).filter(|p| p.is_known())
    };
    let ring =
        |ring: &Value| ring.as_array().filter(|ring| ring.len() > 2)?.iter().map(point).collect();
    let rings: Option<Vec<Vec<Point>>> =
        coordinates.as_array().and_then(|rings| rings.iter().map(ring).collect());
    let wrong = "a polygon's coordinates should be a list of rings, each of three or more [longitude, latitude]";
    rings.ok_or_else(|| wrong.to_owned())
}
