//! GeoJSON lines, joined wherever they share a point.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::Error;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::Builder;
use super::costs::{Roads, named_weight, numeric_columns};
use super::json::{Json, Object, text};
use super::record::{Record, Sheet};
use crate::network::Snapping;
use crate::{Point, Road, geometry};

#[derive(Deserialize)]
struct Feature<'s> {
    #[serde(borrow)]
    geometry: Option<Geometry<'s>>,
    #[serde(borrow)]
    properties: Option<Object<'s>>,
}

#[derive(Deserialize)]
struct Geometry<'s> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    coordinates: Option<&'s RawValue>,
}

/// A longitude and a latitude. A height is passed over.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct Position(Point);

impl TryFrom<Vec<f64>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y, ..] if (Point { x, y }).is_known() => Ok(Self(Point { x: x + 0.0, y: y + 0.0 })),
            _ => Err("a position should be [longitude, latitude]"),
        }
    }
}

fn key(point: Point) -> [u64; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

/// What a file holds.
struct Drawing<'s> {
    /// The lines of each record of `properties`.
    lines: Vec<Vec<Vec<Point>>>,
    properties: Sheet<'s>,
    /// The names that Point features give.
    names: HashMap<[u64; 2], String>,
    passed_over: usize,
}

impl<'s> Drawing<'s> {
    fn add(&mut self, json: &Json<'s>, feature: &'s str) -> Result<(), Error> {
        let Feature { geometry, properties } = json.parse(feature)?;
        let properties = properties.unwrap_or_default();
        let shape =
            geometry.as_ref().and_then(|shape| Some((&*shape.kind, shape.coordinates?.get())));
        let lines: Vec<Vec<Position>> = match shape {
            Some(("LineString", line)) => vec![json.parse(line)?],
            Some(("MultiLineString", lines)) => json.parse(lines)?,
            Some(("Point", point)) => {
                let Position(point) = json.parse(point)?;
                self.names
                    .extend(properties.get("name").map(|name| (key(point), text(name).into())));
                return Ok(());
            }
            _ => {
                self.passed_over += 1;
                return Ok(());
            }
        };
        let points = |line: Vec<Position>| line.into_iter().map(|at| at.0).dedup().collect_vec();
        self.lines.push(lines.into_iter().map(points).filter(|line| line.len() > 1).collect());
        properties
            .iter()
            .try_for_each(|(name, value)| self.properties.set_named(name, &text(value)))?;
        self.properties.end_record(json.line(feature));
        Ok(())
    }

    /// Makes roads, and says whether they cost their length rather than a property.
    fn roads(&self, builder: &mut Builder<'_>) -> Result<(Roads, bool), Error> {
        let Sheet { headings, .. } = &self.properties;
        let mut weights = numeric_columns(headings, &[], self.properties.records());
        weights.extend(headings.find(&["distance"]).is_none().then(|| "distance".to_owned()));
        let (column, by_length) = match builder.options.weight.as_deref().map(str::to_lowercase) {
            None => (headings.find(&["weight", "cost"]), true),
            Some(name) if name == "distance" || name == "length" => (headings.find(&[&name]), true),
            Some(name) => {
                (named_weight(self.properties.source(), headings, &name, &weights)?, false)
            }
        };
        let (roads, by_length) = (Roads::new(headings, column), by_length && column.is_none());
        builder.network.weights = weights;
        if by_length { "distance" } else { roads.weight() }.clone_into(&mut builder.network.weight);
        Ok((roads, by_length))
    }
}

pub(super) fn read<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let (source, (lines, names)) = (json.source, Default::default());
    let mut drawing = Drawing { lines, properties: Sheet::new(source), names, passed_over: 0 };
    if top.contains_key("geometry") {
        drawing.add(json, source.text())?;
    } else if !top.contains_key("features") {
        return Err(source.error("it has no `links` or `edges`, as node-link data has, and no `features`, as GeoJSON has"));
    }
    json.list(top.get("features"))?
        .iter()
        .try_for_each(|feature| drawing.add(json, feature.get()))?;
    if drawing.passed_over > 0 {
        builder.warn(source.error(format!("features that are not lines: {}", drawing.passed_over)));
    }

    let points = || drawing.lines.iter().flatten().flatten().copied();
    let mut uses = HashMap::<_, usize>::default();
    points().for_each(|point| *uses.entry(key(point)).or_default() += 1);
    if let Some(crs) = top.get("crs").filter(|crs| crs.get() != "null") {
        builder.set_crs(crs.get());
    }
    let is_on_globe = builder.is_on_globe != Some(false) && points().all(Point::is_on_globe);
    (builder.is_on_globe, builder.network.snapping) = (Some(is_on_globe), Snapping::Road);
    let length = |line: &[Point]| match line {
        _ if is_on_globe => geometry::metres(line.iter().copied()),
        _ => line.iter().tuple_windows().map(|(a, b)| (a.x - b.x).hypot(a.y - b.y)).sum(),
    };

    let (mut roads, by_length) = drawing.roads(builder)?;
    let oneway = drawing.properties.headings.find(&["oneway", "directed"]);
    for (record, lines) in drawing.properties.records().zip(&drawing.lines) {
        let (record, total) = (record?, lines.iter().map(|line| length(line)).sum::<f64>());
        let whole = roads.road(&record)?;
        let (is_directed, is_reversed) = match oneway.map(|column| (column, record.text(column))) {
            Some((_, "-1" | "reverse")) => (true, true),
            Some((_, "reversible" | "alternating")) | None => (false, false),
            Some((column, _)) => (record.flag(column)? == Some(true), false),
        };
        for line in lines {
            let is_node =
                |point: Point| uses[&key(point)] > 1 || drawing.names.contains_key(&key(point));
            let cuts =
                (0..line.len()).filter(|&at| at == 0 || at + 1 == line.len() || is_node(line[at]));
            for (first, last) in cuts.tuple_windows() {
                let part = length(&line[first..=last]);
                let share = if total > 0.0 { part / total } else { 0.0 };
                let road = Road {
                    cost: if by_length { part } else { whole.cost * share },
                    distance_m: is_on_globe.then_some(part),
                    duration_s: whole.duration_s.map(|seconds| seconds * share),
                    ..whole.clone().through(&line[first + 1..last])
                };
                let [from, to] = [line[first], line[last]].map(|point| {
                    let Point { x, y } = point;
                    let node = builder.node(&if is_on_globe {
                        format!("{y},{x}")
                    } else {
                        format!("{x},{y}")
                    });
                    let place = &mut builder.network.graph[node];
                    (place.point, place.name) =
                        (Some(point), drawing.names.get(&key(point)).cloned());
                    node
                });
                let (from, to, road) =
                    if is_reversed { (to, from, road.reversed()) } else { (from, to, road) };
                builder.join(from, to, road, is_directed);
            }
        }
    }
    Ok(())
}
