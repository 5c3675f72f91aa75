//! All that the page needs to draw a graph.

use std::collections::HashMap;

use itertools::Itertools;
use oneloop_route::{AtlasRoad, Graph, RoadClass};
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
        let mut drawing = Self {
            title: title.to_owned(),
            fingerprint: String::new(),
            handle: String::new(),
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
        let (mut fingerprint, mut costs) = (Fingerprint::new(graph), crc32fast::Hasher::new());
        let mut drawn = HashMap::new();
        for road in graph.atlas_roads() {
            fingerprint.add(&road);
            costs.update(&road.cost.to_le_bytes());
            let line = road.line.iter().map(|&point| projection.of(point)).collect_vec();
            let number = (!line.is_empty()).then(|| drawing.add_line(line, &road, &mut drawn));
            drawing.line_of_road.push(number);
        }
        drawing.fingerprint = fingerprint.finish();
        drawing.handle = format!("{}{:08x}", drawing.fingerprint, costs.finalize());
        drawing
    }

    /// The number of the line, which is added unless it is `drawn` in either direction.
    fn add_line(
        &mut self,
        line: Vec<Spot>,
        road: &AtlasRoad<'_>,
        drawn: &mut HashMap<Vec<Spot>, usize>,
    ) -> usize {
        let back = line.iter().rev().copied().collect_vec();
        let number = *drawn.entry(back.min(line.clone())).or_insert(self.lines.len());
        if number == self.lines.len() {
            self.lines.push(line);
            self.classes.push(road.class);
            self.streets.push(road.name.to_owned());
        }
        number
    }
}

/// Links hold it, so it must not change for the same graph. A browser's sines differ from the system's
/// in their last digit, so numbers count as `f32`, and costs only as one sum: among
/// thousands of short roads, one would round the other way. Each has its own factor, so a swap shows.
struct Fingerprint {
    sum: crc32fast::Hasher,
    roads: u32,
    total_cost: f64,
}

impl Fingerprint {
    fn new(graph: &Graph) -> Self {
        let mut sum = crc32fast::Hasher::new();
        let ids = (0..graph.node_count()).filter_map(|node| Some(graph.id_and_label(node)?[0]));
        for text in ids.chain(graph.profile()) {
            sum.update(text.as_bytes());
            sum.update(b"\n");
        }
        Self { sum, roads: 0, total_cost: 0.0 }
    }

    fn add(&mut self, road: &AtlasRoad<'_>) {
        self.roads += 1;
        let factor = 1.0 + (f64::from(self.roads) * std::f64::consts::SQRT_2).fract();
        self.total_cost += if road.cost.is_finite() { road.cost * factor } else { 0.0 };
        for node in road.ends {
            self.sum.update(&(node as u32).to_le_bytes());
        }
        for coordinate in road.line.iter().flat_map(|point| [point.x, point.y]) {
            self.sum.update(&(coordinate as f32).to_le_bytes());
        }
    }

    fn finish(mut self) -> String {
        self.sum.update(&(self.total_cost as f32).to_le_bytes());
        format!("{:08x}", self.sum.finalize())
    }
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
            let graph = network.freeze().unwrap();
            let mut fingerprint = super::Fingerprint::new(&graph);
            graph.atlas_roads().for_each(|road| fingerprint.add(&road));
            fingerprint.finish()
        };
        let between_two_singles = 1.0 + f64::from(f32::EPSILON) / 2.0;
        assert_eq!(with_cost(between_two_singles - 1e-10), with_cost(between_two_singles + 1e-10));
        assert_ne!(with_cost(1.0), with_cost(2.0));
    }
}
