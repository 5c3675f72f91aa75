//! A route that was found, and what can be read from it.

use std::borrow::Cow;

use foldhash::HashMap;
use itertools::Itertools;
use oneloop::{Outcome, Path};

use crate::stop::At;
use crate::{Graph, Point, Stop, geometry};

/// A road, or the part of it between two shares of its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) road: u32,
    pub(crate) from: f32,
    pub(crate) to: f32,
}

/// What any search of a graph found, in the graph's own terms.
pub(crate) type Found = Outcome<(), Stretch, f64>;

impl Stretch {
    pub(crate) fn whole(road: u32) -> Self {
        Self { road, from: 0.0, to: 1.0 }
    }

    fn share(self) -> f64 {
        f64::from(self.to) - f64::from(self.from)
    }

    pub(crate) fn cost(self, graph: &Graph) -> f64 {
        graph.arc(self.road).cost * self.share()
    }

    pub(crate) fn path(stretches: Vec<Self>, cost: f64) -> Path<(), Self, f64> {
        Path { states: vec![(); stretches.len() + 1], actions: stretches, cost }
    }

    /// Its points, both ends included; none if the graph lacks them.
    pub(crate) fn line(self, graph: &Graph) -> Vec<Point> {
        let points = graph.line(self.road);
        if self == Self::whole(self.road) || points.is_empty() {
            return points;
        }
        let shares = geometry::shares(&points);
        let at = |share: f32| {
            let next = shares.partition_point(|&other| other <= share).clamp(1, shares.len() - 1);
            let part = (share - shares[next - 1]) / (shares[next] - shares[next - 1]);
            let between = || points[next - 1].towards(points[next], part.into());
            match part {
                ..=0.0 => points[next - 1],
                _ if part < 1.0 && graph.about.is_on_globe => between(),
                _ => points[next],
            }
        };
        let inside = points.iter().zip(&shares).filter(|&(_, &s)| self.from < s && s < self.to);
        [at(self.from)].into_iter().chain(inside.map(|(&p, _)| p)).chain([at(self.to)]).collect()
    }
}

/// A way through a [`Graph`].
#[derive(Clone, Debug)]
pub struct Route<'g> {
    pub(crate) graph: &'g Graph,
    /// The node at which it begins, unless that is along a road.
    start: Option<u32>,
    pub(crate) stretches: Vec<Stretch>,
    cost: f64,
}

/// A part of a [`Route`] that keeps one name.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Street<'g> {
    /// Empty where the roads have none.
    pub name: &'g str,
    /// What this part costs.
    pub cost: f64,
    /// Its length in metres, where the graph has lengths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
    /// Its time in seconds, where the graph has times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
}

fn total(measures: &[f64], stretches: &[Stretch]) -> Option<f64> {
    let add = |sum, stretch: &Stretch| sum + measures[stretch.road as usize] * stretch.share();
    (!measures.is_empty()).then(|| stretches.iter().fold(0.0, add))
}

impl<'g> Route<'g> {
    pub(crate) fn new(graph: &'g Graph, from: &Stop, path: Path<(), Stretch, f64>) -> Self {
        let start = if let At::Node(node) = from.0 { Some(node) } else { None };
        Self::starting_at(graph, start, path)
    }

    pub(crate) fn starting_at(
        graph: &'g Graph,
        start: Option<u32>,
        path: Path<(), Stretch, f64>,
    ) -> Self {
        Self { graph, start, stretches: path.actions, cost: path.cost }
    }

    /// The sum of the roads' costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The length in metres, where the graph has lengths.
    pub fn distance_m(&self) -> Option<f64> {
        total(&self.graph.distances, &self.stretches)
    }

    /// The time in seconds, where the graph has times.
    pub fn duration_s(&self) -> Option<f64> {
        total(&self.graph.durations, &self.stretches)
    }

    /// The nodes passed, by their indexes in the [`Network`](crate::Network).
    pub fn nodes(&self) -> Vec<usize> {
        let (arcs, places) = (&*self.graph.arcs, self.graph.place_count());
        let mut nodes = Vec::with_capacity(self.stretches.len() + 1);
        nodes.extend(self.start.map(|node| node as usize));
        for stretch in self.stretches.iter().filter(|stretch| stretch.to >= 1.0) {
            let node = arcs[stretch.road as usize].node;
            nodes.push(if node < places { node } else { self.graph.original(node) } as usize);
        }
        nodes
    }

    /// The ids of the nodes passed, as the file spells them. On OpenStreetMap data the nodes
    /// between junctions are among them.
    pub fn ids(&self) -> Vec<Cow<'g, str>> {
        let graph = self.graph;
        let mut ids: Vec<_> = self.start.iter().map(|&node| graph.ids.text(node).into()).collect();
        for &Stretch { road, from, to } in &self.stretches {
            if !graph.bend_ids(road).is_empty() {
                let bends = graph.bend_ids(road).iter().zip(graph.bend_shares(road));
                let passed = bends.filter(|(_, share)| (from..=to).contains(share));
                ids.extend(passed.map(|(id, _)| Cow::from(id.to_string())));
            }
            if to >= 1.0 {
                ids.push(graph.ids.text(graph.arc(road).node).into());
            }
        }
        ids.dedup();
        ids
    }

    /// The streets in order; none if the graph names no road.
    pub fn streets(&self) -> Vec<Street<'g>> {
        let graph = self.graph;
        let stretches = if graph.streets.is_empty() { &[] } else { &self.stretches[..] };
        let parts = stretches.chunk_by(|a, b| graph.street(a.road) == graph.street(b.road));
        let street = |part: &[Stretch]| Street {
            name: graph.street(part[0].road),
            cost: part.iter().map(|stretch| stretch.cost(graph)).sum(),
            distance_m: total(&graph.distances, part),
            duration_s: total(&graph.durations, part),
        };
        parts.map(street).collect()
    }

    /// Every point on the way, bends included, if the graph has them all.
    pub fn line(&self) -> Option<Vec<Point>> {
        let mut line = Vec::from_iter(self.start.and_then(|node| self.graph.point(node)));
        for stretch in &self.stretches {
            line.extend(Some(stretch.line(self.graph)).filter(|part| !part.is_empty())?);
        }
        Some(line.into_iter().dedup().collect_vec()).filter(|line| !line.is_empty())
    }

    /// Goes on by a route that begins where this one ends.
    pub(crate) fn append(&mut self, next: Self) {
        self.stretches.extend(next.stretches);
        self.cost += next.cost;
    }
}

/// Takes out every return to a node. Where roads cost nothing, shortcuts can hide such a round.
pub(crate) fn without_rounds(graph: &Graph, start: u32, roads: &mut Vec<u32>) {
    let last_visit: HashMap<u32, usize> =
        roads.iter().zip(1..).map(|(&road, next)| (graph.arc(road).node, next)).collect();
    let after = |node| roads.get(last_visit.get(&node).copied().unwrap_or(0)).copied();
    *roads = std::iter::successors(after(start), |&road| after(graph.arc(road).node)).collect();
}
