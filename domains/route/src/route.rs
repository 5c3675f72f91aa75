//! A route that was found, and what can be read from it.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Either, Itertools};
use oneloop_route_graph::about::SecondSource;
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::stop::Stop;
use oneloop_route_graph::topology::Stretch;

use crate::graph::Graph;

/// A path through a [`Graph`].
#[derive(Clone, Debug)]
pub struct Route<'g> {
    pub(crate) graph: &'g Graph,
    /// The node at which it begins, unless that is along a road.
    pub(crate) start: Option<u32>,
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

/// A part of a [`Route`] that keeps to one line, such as a metro's.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Ride<'g> {
    /// Empty where the edges have none.
    pub line: &'g str,
    /// The id of the node at which it begins.
    pub from: &'g str,
    /// That at which it ends.
    pub to: &'g str,
    /// What it costs, with the change onto it.
    pub cost: f64,
}

impl Graph {
    /// What a stretch counts in the second weight; zero if there is none.
    pub(crate) fn second_cost(&self, stretch: Stretch) -> f64 {
        let cost = self.about.second_weight.as_ref().and_then(|weight| match weight.source {
            SecondSource::Own => {
                Some(self.metric.second_costs.get(stretch.road as usize)? * stretch.share())
            }
            SecondSource::Time(unit) => Some(self.metric.seconds(&[stretch])? / unit),
            SecondSource::Metres => self.metric.metres(&[stretch]),
        });
        cost.unwrap_or(0.0)
    }
}

impl<'g> Route<'g> {
    pub(crate) fn new(
        graph: &'g Graph,
        start: Option<u32>,
        stretches: Vec<Stretch>,
        cost: f64,
    ) -> Self {
        Self { graph, start, stretches, cost }
    }

    /// The sum of the costs of its roads and turns.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// What it counts in the graph's [second weight](Graph::second_weight), if there is one.
    pub fn second_cost(&self) -> Option<f64> {
        self.graph.second_weight()?;
        Some(self.stretches.iter().fold(0.0, |sum, &stretch| sum + self.graph.second_cost(stretch)))
    }

    /// The id of each edge taken: from the file's `id` column, or else its row's number. On OpenStreetMap data they are
    /// the ids of the ways. An index from before edges had ids gives none.
    pub fn edges(&self) -> Vec<Cow<'g, str>> {
        self.edge_ids().map(|id| id.either(|number| number.to_string().into(), Cow::from)).collect()
    }

    /// As [`edges`](Self::edges), with no text made for a number.
    pub(crate) fn edge_ids(&self) -> impl Iterator<Item = Either<i64, &'g str>> {
        let topology = &*self.graph.topology;
        // A line is cut into roads at its junctions, and a road into stretches at its stops.
        let is_one_edge = move |a: &u32, b: &u32| {
            if topology.way_ids.is_empty() {
                topology.rows.get(*a as usize) == topology.rows.get(*b as usize)
            } else {
                topology.way_ids[*a as usize] == topology.way_ids[*b as usize]
            }
        };
        let roads = self
            .stretches
            .iter()
            .filter(|stretch| stretch.share() > 0.0)
            .map(|stretch| stretch.road);
        roads.dedup_by(is_one_edge).filter_map(|road| topology.edge_id(road))
    }

    /// The lines in order; none unless the edges have a column `line`, or one that a transfer is counted in.
    pub fn rides(&self) -> Vec<Ride<'g>> {
        let Graph { topology, metric, .. } = self.graph;
        let stretches = if topology.row_lines.items.is_empty() { &[] } else { &self.stretches[..] };
        let ride = |part: &[Stretch]| Ride {
            line: topology.line_name(part[0].road),
            from: topology.ids.text(topology.tail(part[0].road)),
            to: topology.ids.text(topology.head(part[part.len() - 1].road)),
            cost: metric.total(part),
        };
        stretches
            .chunk_by(|a, b| topology.line_name(a.road) == topology.line_name(b.road))
            .map(ride)
            .collect()
    }

    /// The length in metres, where the graph has lengths.
    pub fn distance_m(&self) -> Option<f64> {
        self.graph.metric.metres(&self.stretches)
    }

    /// The time in seconds, where the graph has times.
    pub fn duration_s(&self) -> Option<f64> {
        self.graph.metric.seconds(&self.stretches)
    }

    /// The nodes passed, by their indexes in the [`Network`](crate::Network).
    pub fn nodes(&self) -> Vec<usize> {
        let mut nodes = Vec::with_capacity(self.stretches.len() + 1);
        nodes.extend(self.start.map(|node| node as usize));
        let (ended, head) =
            (self.stretches.iter().filter(|stretch| stretch.to >= 1.0), self.heads());
        nodes.extend(ended.map(|stretch| head(stretch.road) as usize));
        nodes
    }

    /// The node that a road leads to. Where roads are arcs, the search has just had those in the cache.
    #[inline(always)]
    fn heads(&self) -> impl Fn(u32) -> u32 {
        let (topology, arcs) = (&*self.graph.topology, self.graph.metric.arcs.items());
        let is_plain = topology.nodes_are_vertices();
        move |road| if is_plain { arcs[road as usize].node } else { topology.head(road) }
    }

    /// The ids of the nodes passed, as the file spells them. On OpenStreetMap data the nodes
    /// between junctions are among them.
    pub fn ids(&self) -> Vec<Cow<'g, str>> {
        let mut ids = Vec::with_capacity(self.stretches.len() + 1);
        self.for_each_passed(|passed| {
            ids.push(match passed {
                Passed::Node(node) => self.graph.topology.ids.text(node).into(),
                Passed::Bend(id) => id.to_string().into(),
            });
        });
        ids
    }

    /// Tells `visit` of all that has an id, in order. Where two legs meet, it is told once.
    #[inline]
    pub(crate) fn for_each_passed(&self, mut visit: impl FnMut(Passed)) {
        let (topology, head) = (&*self.graph.topology, self.heads());
        let has_bend_ids = !topology.bend_ids.is_empty();
        let mut last = self.start.map(Passed::Node);
        last.into_iter().for_each(&mut visit);
        for &stretch in &self.stretches {
            if has_bend_ids {
                for bend in topology.bend_ids(stretch.road)[stretch.bends(topology)]
                    .iter()
                    .copied()
                    .map(Passed::Bend)
                {
                    if last.replace(bend) != Some(bend) {
                        visit(bend);
                    }
                }
            }
            let head = Passed::Node(head(stretch.road));
            if stretch.to >= 1.0 && last.replace(head) != Some(head) {
                visit(head);
            }
        }
    }

    /// The streets in order; none if the graph names no road.
    pub fn streets(&self) -> Vec<Street<'g>> {
        let Graph { topology, metric, .. } = self.graph;
        let stretches = if topology.streets.is_empty() { &[] } else { &self.stretches[..] };
        let parts = stretches.chunk_by(|a, b| topology.street(a.road) == topology.street(b.road));
        let street = |part: &[Stretch]| Street {
            name: topology.street(part[0].road),
            cost: metric.total(part),
            distance_m: metric.metres(part),
            duration_s: metric.seconds(part),
        };
        parts.map(street).collect()
    }

    /// Every point on the way, bends included, if the graph has them all.
    pub fn line(&self) -> Option<Vec<Point>> {
        let mut line = vec![self.first_point()?];
        for stretch in &self.stretches {
            stretch.extend_line(&self.graph.topology, &mut line);
        }
        Some(line)
    }

    /// Where it begins, if the graph has every point on the way.
    pub(crate) fn first_point(&self) -> Option<Point> {
        let topology = &*self.graph.topology;
        self.stretches
            .iter()
            .try_for_each(|stretch| topology.point(topology.head(stretch.road)).map(drop))?;
        match self.start {
            Some(node) => topology.point(node),
            None => self.stretches.first()?.line(topology).first().copied(),
        }
    }

    /// The route along some of its stretches, which begin at `from`.
    pub(crate) fn part(&self, from: &Stop, stretches: Range<usize>) -> Self {
        let stretches = &self.stretches[stretches];
        Self::new(self.graph, from.node(), stretches.to_vec(), self.graph.metric.total(stretches))
    }
}
