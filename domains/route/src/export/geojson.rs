use std::io::{self, Write};

use itertools::Itertools;
use oneloop_route_graph::geometry::{Point, cut_at_antimeridian};
use serde_json::{Value, json};

use super::Drawn;
use crate::graph::Graph;
use crate::search::reach::{Band, Reach, Reached};

fn feature(kind: &str, coordinates: &Value, mut properties: Value) -> Value {
    if let Value::Object(properties) = &mut properties {
        properties.retain(|_, value| !value.is_null());
    }
    let geometry = json!({ "type": kind, "coordinates": coordinates });
    json!({ "type": "Feature", "geometry": geometry, "properties": properties })
}

/// RFC 7946 wants a line that crosses the antimeridian cut in two there.
fn line_feature(graph: &Graph, line: &[Point], properties: Value) -> Value {
    let positions =
        |line: &[Point]| line.iter().map(|point| json!([point.x, point.y])).collect::<Value>();
    let parts =
        if graph.topology.is_on_globe { cut_at_antimeridian(line) } else { vec![line.to_vec()] };
    match &parts[..] {
        [part] if part.len() > 1 => feature("LineString", &positions(part), properties),
        // A line needs two positions, even if the route goes nowhere.
        [] | [_] => feature("LineString", &positions(&[line[0]; 2]), properties),
        _ => feature(
            "MultiLineString",
            &parts.iter().map(|part| positions(part)).collect(),
            properties,
        ),
    }
}

/// One feature a line, written as it comes.
fn collection(features: impl Iterator<Item = Value>, out: &mut dyn Write) -> io::Result<()> {
    let features = features.format(",\n");
    writeln!(out, "{{\"type\":\"FeatureCollection\",\"features\":[\n{features}\n]}}")
}

pub(super) fn routes(graph: &Graph, routes: &[Drawn<'_>], out: &mut dyn Write) -> io::Result<()> {
    let features = routes.iter().map(|Drawn { route, places, line, is_alternative }| {
        let streets = route.streets().into_iter().map(|street| street.name);
        let properties = json!({
            "from": places.first(),
            "to": places.last(),
            "alternative": is_alternative.then_some(true),
            "cost": route.cost(),
            "distance_m": route.distance_m(),
            "duration_s": route.duration_s(),
            "streets": streets.filter(|name| !name.is_empty()).dedup().collect_vec(),
        });
        line_feature(graph, line, properties)
    });
    collection(features, out)
}

impl Reach<'_> {
    /// Writes the roads as far as they are reached, and then the nodes.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_geojson(&self, out: &mut dyn Write) -> io::Result<()> {
        let graph = self.graph;
        let roads =
            self.lines().map(|(line, cost)| line_feature(graph, &line, json!({ "cost": cost })));
        let nodes = self.places.iter().filter_map(|&Reached { node, cost, .. }| {
            let Point { x, y } = graph.topology.point(node)?;
            let name = Some(graph.topology.names.text(node)).filter(|name| !name.is_empty());
            let properties =
                json!({ "id": graph.topology.ids.text(node), "name": name, "cost": cost });
            Some(feature("Point", &json!([x, y]), properties))
        });
        collection(roads.chain(nodes), out)
    }
}

impl Band {
    /// A GeoJSON feature: a `MultiPolygon`, with the property `within`.
    pub fn feature(&self) -> Value {
        let ring = |ring: &Vec<Point>| {
            ring.iter().map(|point| json!([point.x, point.y])).collect::<Value>()
        };
        let polygons = self.polygons.iter().map(|rings| rings.iter().map(ring).collect::<Value>());
        feature("MultiPolygon", &polygons.collect(), json!({ "within": self.within }))
    }

    /// Writes a feature for each, the widest first, so that a map draws the others on top of it.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_geojson(bands: &[Self], out: &mut dyn Write) -> io::Result<()> {
        collection(
            bands.iter().sorted_by(|a, b| b.within.total_cmp(&a.within)).map(Self::feature),
            out,
        )
    }
}
