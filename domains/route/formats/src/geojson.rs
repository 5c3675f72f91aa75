//! GeoJSON: a collection of features, one feature, or a bare geometry.

use oneloop_files::Error;
use oneloop_route_graph::geometry::Point;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::Builder;
use super::crs::{self, Crs};
use super::json_text::{Json, Object, text};
use super::layer::Layer;
use super::levels::Vertex;
use super::record::Sheet;

const MAX_DEPTH: usize = 8;

/// A feature or a geometry.
#[derive(Deserialize)]
struct Member<'s> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    geometry: Option<&'s RawValue>,
    #[serde(borrow)]
    properties: Option<Object<'s>>,
    #[serde(borrow)]
    coordinates: Option<&'s RawValue>,
    #[serde(borrow)]
    geometries: Option<Vec<&'s RawValue>>,
}

/// A longitude, a latitude and perhaps a height.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Option<f64>>")]
struct Position(Vertex);

impl TryFrom<Vec<Option<f64>>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<Option<f64>>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [Some(x), Some(y), ..] if (Point { x, y }).is_known() => Ok(Self(Vertex::new(
                Point { x: x + 0.0, y: y + 0.0 },
                numbers.get(2).copied().flatten(),
            ))),
            _ => Err("a position should be [longitude, latitude]"),
        }
    }
}

/// What one geometry holds.
#[derive(Default)]
struct Shapes {
    lines: Vec<Vec<Position>>,
    points: Vec<Position>,
}

impl Shapes {
    fn add<'s>(&mut self, json: &Json<'s>, geometry: &'s str, depth: usize) -> Result<(), Error> {
        let Member { kind, coordinates, geometries, .. } = json.parse(geometry)?;
        let fault = |cause: String| json.source.error_at(json.line(geometry), cause);
        let is = |name: &str| kind.as_ref().is_some_and(|kind| kind.eq_ignore_ascii_case(name));
        match coordinates.map(RawValue::get) {
            _ if depth > MAX_DEPTH => {
                return Err(fault(format!("geometries are nested more than {MAX_DEPTH} deep")));
            }
            _ if kind.is_none() => {
                let remedy = "convert Esri's JSON with `ogr2ogr roads.geojson FILE`";
                return Err(fault(format!("this geometry has no `type`; {remedy}")));
            }
            Some(line) if is("LineString") => self.lines.push(json.parse(line)?),
            Some(lines) if is("MultiLineString") => self.lines.append(&mut json.parse(lines)?),
            // An empty point has no numbers, or nulls for them.
            Some(point) if is("Point") && point.contains(|c: char| c.is_ascii_digit()) => {
                self.points.push(json.parse(point)?);
            }
            Some(_) if !["Point", "MultiPoint", "Polygon", "MultiPolygon"].into_iter().any(is) => {
                return Err(fault(format!(
                    "`{}` is no geometry of GeoJSON",
                    kind.unwrap_or_default()
                )));
            }
            _ => {}
        }
        geometries.iter().flatten().try_for_each(|inner| self.add(json, inner.get(), depth + 1))
    }
}

pub(super) fn is_geojson(top: &Object<'_>) -> bool {
    ["features", "geometry", "coordinates", "geometries"].iter().any(|key| top.contains_key(*key))
}

pub(super) fn read<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let members = match top.get("features").or(top.get("geometries")) {
        Some(list) => json.list(Some(list))?.into_iter().map(RawValue::get).collect(),
        None => vec![json.source.text()],
    };
    let (mut layer, mut sheet) = (Layer::new(json.source), Sheet::new(json.source));
    for member in members {
        let Member { geometry, properties, coordinates, geometries, .. } = json.parse(member)?;
        let is_bare = coordinates.is_some() || geometries.is_some();
        let (mut shapes, properties) = (Shapes::default(), properties.unwrap_or_default());
        if let Some(geometry) = geometry.map(RawValue::get).or(is_bare.then_some(member)) {
            shapes.add(json, geometry, 0)?;
        }
        if !shapes.lines.is_empty() {
            let points = |line: Vec<Position>| line.into_iter().map(|at| at.0).collect();
            layer.add_feature(shapes.lines.into_iter().map(points).collect());
            properties.iter().try_for_each(|(name, value)| sheet.set_named(name, &text(value)))?;
            sheet.end_record(json.line(member));
        } else if let [Position(Vertex { point, .. })] = shapes.points[..] {
            let name = properties.iter().rfind(|(key, _)| key.eq_ignore_ascii_case("name"));
            if let Some((_, name)) = name {
                layer.add_name(point, &text(name));
            }
        } else {
            layer.passed_over += 1;
        }
    }
    if let Some(crs) = top.get("crs").filter(|crs| crs.get() != "null") {
        builder.set_crs(json.source, crs.get())?;
    }
    // GeoJSON is in degrees unless its points cannot be. Maps of the Pacific count on past 180.
    let is_pacific = |point: Point| point.x.abs() >= 90.0 && crs::wrapped(point).is_on_globe();
    let is_in_degrees = layer.points().all(Point::is_on_globe) || layer.points().all(is_pacific);
    if is_in_degrees && top.get("crs").is_none_or(|crs| crs.get() != "null") {
        builder.crs.get_or_insert(Crs::Degrees);
    }
    layer.build(builder, &sheet.headings, || sheet.records())
}
