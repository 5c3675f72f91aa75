use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::Drawn;
use crate::{Graph, Point, Reach};

fn feature(kind: &str, coordinates: &Value, mut properties: Value) -> Value {
    if let Value::Object(properties) = &mut properties {
        properties.retain(|_, value| !value.is_null());
    }
    let geometry = json!({ "type": kind, "coordinates": coordinates });
    json!({ "type": "Feature", "geometry": geometry, "properties": properties })
}

fn line_feature(line: &[Point], properties: Value) -> Value {
    // A line needs two positions, even if the route goes nowhere.
    let positions = line.iter().cycle().take(line.len().max(2)).map(|point| [point.x, point.y]);
    feature("LineString", &json!(positions.collect_vec()), properties)
}

/// One feature a line, written as it comes.
fn collection(features: impl Iterator<Item = Value>, out: &mut dyn Write) -> io::Result<()> {
    let features = features.format(",\n");
    writeln!(out, "{{\"type\":\"FeatureCollection\",\"features\":[\n{features}\n]}}")
}

pub(super) fn routes(_: &Graph, routes: &[Drawn<'_>], out: &mut dyn Write) -> io::Result<()> {
    let features = routes.iter().map(|Drawn { route, places, line }| {
        let streets = route.streets().into_iter().map(|street| street.name);
        let properties = json!({
            "from": places.first(),
            "to": places.last(),
            "cost": route.cost(),
            "distance_m": route.distance_m(),
            "duration_s": route.duration_s(),
            "streets": streets.filter(|name| !name.is_empty()).dedup().collect_vec(),
        });
        line_feature(line, properties)
    });
    collection(features, out)
}

pub(in crate::cli) fn reach(reach: &Reach<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = reach.graph;
    let roads = reach.lines().map(|(line, cost)| line_feature(&line, json!({ "cost": cost })));
    let nodes = reach.places.iter().filter_map(|&(node, cost)| {
        let Point { x, y } = graph.point(node)?;
        let name = Some(graph.names.text(node)).filter(|name| !name.is_empty());
        let properties = json!({ "id": graph.ids.text(node), "name": name, "cost": cost });
        Some(feature("Point", &json!([x, y]), properties))
    });
    collection(roads.chain(nodes), out)
}
