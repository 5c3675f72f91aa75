//! A route that was found, and what can be read from it.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use oneloop::Path;

use crate::stop::At;
use crate::stretch::Stretch;
use crate::{Graph, Point, Stop};

/// A path through a [`Graph`].
#[derive(Clone, Debug)]
pub struct Route<'g> {
    pub(crate) graph: &'g Graph,
    /// The node at which it begins, unless that is along a road.
    start: Option<u32>,
    pub(crate) stretches: Vec<Stretch>,
    cost: f64,
}

/// A node of the graph, or an OpenStreetMap node between two of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passed {
    Node(u32),
    Bend(i64),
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
        let mut ids = Vec::with_capacity(self.stretches.len() + 1);
        self.for_each_passed(|passed| {
            ids.push(match passed {
                Passed::Node(node) => self.graph.ids.text(node).into(),
                Passed::Bend(id) => id.to_string().into(),
            });
        });
        ids
    }

    /// Tells `visit` of all that has an id, in order. Where two legs meet, it is told once.
    #[inline]
    pub(crate) fn for_each_passed(&self, mut visit: impl FnMut(Passed)) {
        let (graph, arcs, places) = (self.graph, &*self.graph.arcs, self.graph.place_count());
        let has_bend_ids = !graph.bend_ids.is_empty();
        let mut last = self.start.map(Passed::Node);
        last.into_iter().for_each(&mut visit);
        for &stretch in &self.stretches {
            if has_bend_ids {
                for bend in graph.bend_ids(stretch.road)[stretch.bends(graph)]
                    .iter()
                    .copied()
                    .map(Passed::Bend)
                {
                    if last.replace(bend) != Some(bend) {
                        visit(bend);
                    }
                }
            }
            let head = arcs[stretch.road as usize].node;
            let head = Passed::Node(if head < places { head } else { graph.original(head) });
            if stretch.to >= 1.0 && last.replace(head) != Some(head) {
                visit(head);
            }
        }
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

    /// The route along some of its stretches, which begin at `from`.
    pub(crate) fn part(&self, from: &Stop, stretches: Range<usize>) -> Self {
        let stretches = self.stretches[stretches].to_vec();
        let cost = stretches.iter().fold(0.0, |sum, stretch| sum + stretch.cost(self.graph));
        Self::new(self.graph, from, Stretch::path(stretches, cost))
    }

    /// Goes on by a route that begins where this one ends.
    pub(crate) fn append(&mut self, next: Self) {
        self.stretches.extend(next.stretches);
        self.cost += next.cost;
    }
}
