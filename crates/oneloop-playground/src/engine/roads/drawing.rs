//! All that the page needs to draw a graph.

use std::collections::HashMap;

use itertools::Itertools;
use oneloop_route::{Graph, RoadClass};
use serde::Serialize;

use super::projection::{Projection, Spot};

#[derive(Debug, Serialize)]
pub(super) struct Drawing {
    pub(super) title: String,
    /// Names this graph in a link, alike in every engine.
    fingerprint: String,
    /// Names it in a request to this engine, and changes with any bit of a cost.
    pub(super) handle: String,
    weight: String,
    profile: Option<String>,
    /// `s` or `m`, if that is known to be what costs count.
    pub(super) cost_unit: Option<&'static str>,
    /// The length of one unit of the drawing.
    unit_length: f64,
    pub(super) is_in_metres: bool,
    /// By node; no point where the file gives none.
    pub(super) points: Vec<Option<Spot>>,
    names: Vec<String>,
    /// Each road once, whichever ways it goes.
    pub(super) lines: Vec<Vec<Spot>>,
    /// By line.
    pub(super) classes: Vec<RoadClass>,
    /// By line; empty where it has no name.
    pub(super) streets: Vec<String>,
    /// Towns, streets and addresses, to suggest in a search.
    listed: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// By road.
    #[serde(skip)]
    pub(super) line_of_road: Vec<Option<usize>>,
}

impl Drawing {
    pub(super) fn new(title: &str, graph: &Graph, nodes: usize, projection: &Projection) -> Self {
        let point = |node| Some(projection.of(graph.point_of(&graph.stop_at(node)?)?));
        let name = |node| graph.id_and_label(node).unwrap_or_default()[1].to_owned();
        let cost_unit = if graph.weight() == "time" { "s" } else { "m" };
        let fingerprint = fingerprint(graph);
        let mut costs = crc32fast::Hasher::new();
        graph.atlas_roads().for_each(|road| costs.update(&road.cost.to_le_bytes()));
        let mut drawing = Self {
            title: title.to_owned(),
            handle: format!("{fingerprint}{:08x}", costs.finalize()),
            fingerprint,
            weight: graph.weight().to_owned(),
            profile: graph.profile().map(str::to_owned),
            cost_unit: graph.profile().map(|_| cost_unit),
            unit_length: projection.unit_length(),
            is_in_metres: projection.is_on_globe,
            points: (0..nodes).map(point).collect(),
            names: (0..nodes).map(name).collect(),
            lines: Vec::new(),
            classes: Vec::new(),
            streets: Vec::new(),
            listed: graph.listed_names().dedup().map(str::to_owned).collect(),
            warnings: Vec::new(),
            line_of_road: Vec::new(),
        };
        drawing.add_roads(graph, projection);
        drawing
    }

    fn add_roads(&mut self, graph: &Graph, projection: &Projection) {
        let mut drawn = HashMap::new();
        for road in graph.atlas_roads() {
            let line = road.line.iter().map(|&point| projection.of(point)).collect_vec();
            if line.is_empty() {
                self.line_of_road.push(None);
                continue;
            }
            let back = line.iter().rev().copied().collect_vec();
            let number = *drawn.entry(back.min(line.clone())).or_insert(self.lines.len());
            if number == self.lines.len() {
                self.lines.push(line);
                self.classes.push(road.class);
                self.streets.push(road.name.to_owned());
            }
            self.line_of_road.push(Some(number));
        }
    }
}

/// Links hold it, so it must not change for the same graph. A browser's sines differ from the system's
/// in their last digit, so numbers count as `f32`, and costs only as one sum: among
/// thousands of short roads, one would round the other way. Each has its own factor, so a swap shows.
fn fingerprint(graph: &Graph) -> String {
    let mut sum = crc32fast::Hasher::new();
    let ids = (0..graph.node_count()).filter_map(|node| Some(graph.id_and_label(node)?[0]));
    for text in ids.chain(graph.profile()) {
        sum.update(text.as_bytes());
        sum.update(b"\n");
    }
    let mut total_cost = 0.0;
    for (road, number) in graph.atlas_roads().zip(1_u32..) {
        let factor = 1.0 + (f64::from(number) * std::f64::consts::SQRT_2).fract();
        total_cost += if road.cost.is_finite() { road.cost * factor } else { 0.0 };
        for node in road.ends {
            sum.update(&(node as u32).to_le_bytes());
        }
        for coordinate in road.line.iter().flat_map(|point| [point.x, point.y]) {
            sum.update(&(coordinate as f32).to_le_bytes());
        }
    }
    sum.update(&(total_cost as f32).to_le_bytes());
    format!("{:08x}", sum.finalize())
}

#[cfg(test)]
mod tests {
    use oneloop_route::Road;

    use super::super::town;

    #[test]
    fn a_fingerprint_hears_of_another_cost_but_not_of_rounding() {
        let with_cost = |cost| {
            let mut network = town::network();
            *network.graph.edge_weights_mut().next().unwrap() = Road::new(cost);
            super::fingerprint(&network.freeze().unwrap())
        };
        let between_two_singles = 1.0 + f64::from(f32::EPSILON) / 2.0;
        assert_eq!(with_cost(between_two_singles - 1e-10), with_cost(between_two_singles + 1e-10));
        assert_ne!(with_cost(1.0), with_cost(2.0));
    }
}
