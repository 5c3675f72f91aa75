//! Everything within a cost: the loop with a bound and no goal.

mod bands;
mod raster;
mod tree;

pub use bands::Band;
use itertools::Itertools;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::stop::Stop;
use oneloop_route_graph::topology::Stretch;
pub use tree::Settled;

use crate::graph::Graph;
use crate::search::trip::Trip;
use crate::search::workspace::Workspace;

/// How far past its bound a place may lie, however large the bound.
const MOST_SLACK: f64 = 1e-6;

/// What can be reached from a stop within a cost.
#[derive(Clone, Debug)]
pub struct Reach<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) within: f64,
    pub(crate) snapped_m: f64,
    pub(crate) start: Option<Point>,
    /// Cheapest first.
    pub(crate) places: Vec<Reached>,
    /// The roads as far as they are reached, each with the cost at its beginning.
    stretches: Vec<(Stretch, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub(crate) node: u32,
    pub(crate) cost: f64,
    /// The node before it on its cheapest route.
    pub(crate) previous: Option<u32>,
}

impl<'g> Reach<'g> {
    /// How far the start was moved to reach a road.
    pub fn snapped_m(&self) -> f64 {
        self.snapped_m
    }

    /// The id and the least cost of each node reached, cheapest first.
    pub fn places(&self) -> impl ExactSizeIterator<Item = (&'g str, f64)> {
        self.places.iter().map(|place| (self.graph.topology.ids.text(place.node), place.cost))
    }

    /// The same as [`places`](Self::places) and [`predecessors`](Self::predecessors), by the nodes' indexes.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Settled> {
        self.places.iter().map(|&Reached { node, cost, previous }| Settled {
            node: node as usize,
            cost,
            previous: previous.map(|node| node as usize),
        })
    }

    /// For each of the [`places`](Self::places), the id of the node before it on its cheapest route. Where turns
    /// matter, that route may come to the node before by another than its own cheapest.
    pub fn predecessors(&self) -> impl ExactSizeIterator<Item = Option<&'g str>> {
        self.places.iter().map(|place| Some(self.graph.topology.ids.text(place.previous?)))
    }

    /// The line of each road as far as it is reached, with the cost at its beginning.
    pub fn lines(&self) -> impl Iterator<Item = (Vec<Point>, f64)> {
        let lines = self
            .stretches
            .iter()
            .map(|&(stretch, cost)| (stretch.line(&self.graph.topology), cost));
        lines.filter(|(line, _)| !line.is_empty())
    }
}

impl Graph {
    /// Everything that costs at most `within` to reach. With infinity it is the whole tree of cheapest paths.
    ///
    /// # Errors
    /// When a limit is reached, or `within` is NaN.
    pub fn reach(&self, from: &Stop, within: f64, limits: &Limits<'_>) -> Result<Reach<'_>, Error> {
        self.check_stop(from)?;
        if within.is_nan() {
            return Err(oneloop::Error::NotANumber.into());
        }
        let (roads, topology, trip) = (self.roads(), &*self.topology, &Trip::from(self, from));
        // Sums round, and a place at exactly the bound belongs inside.
        let bound = within + (within * 1e-12).min(MOST_SLACK);
        let mut vertices = Workspace::default().flood(
            trip,
            (bound < f64::INFINITY).then_some(bound),
            limits,
            |search, status| {
                error::check_finished(status)?;
                let node =
                    |id: oneloop::StateId| self.visited_node(id.index()).map(|node| node as u32);
                let reached = search.reached().filter_map(|id| {
                    let previous =
                        search.last_step(id).and_then(|(before, _)| node(before).or(from.node()));
                    Some((
                        id.index() as u32,
                        Reached { node: node(id)?, cost: search.cost(trip, id), previous },
                    ))
                });
                Ok(reached.collect_vec())
            },
        )?;
        vertices.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));

        // A road that is closed farther on is still reached up to there.
        let first = roads.sources(&from.at).into_iter().filter_map(|(pose, _)| pose.along);
        let first = first.map(|(road, share)| (Stretch::part(road, share, 1.0), 0.0));
        let later = vertices.iter().flat_map(|&(vertex, Reached { cost, .. })| {
            let stretches = roads.arcs().range(vertex).map(move |arc| roads.stretch_of(arc as u32));
            stretches
                .map(move |stretch| (stretch, cost + roads.metric.cost_of_delay(stretch.delay)))
        });
        let (mut is_entered, mut is_listed) =
            (vec![false; topology.road_count()], vec![false; self.node_count()]);
        let entered = first.chain(later).sorted_by(|a, b| a.1.total_cmp(&b.1));
        let once_each = entered.filter(|(stretch, _)| {
            stretch.from > 0.0 || !std::mem::replace(&mut is_entered[stretch.road as usize], true)
        });
        let stretches = once_each
            .filter_map(|(stretch, cost)| {
                Some((self.metric.affordable(stretch, within - cost)?, cost))
            })
            .collect();

        let ends = vertices
            .iter()
            .filter(|(at, _)| topology.turns.iter().all(|turns| turns.may_end_on(*at)));
        let start = from.node().filter(|_| within >= 0.0).map(|node| Reached {
            node,
            cost: 0.0,
            previous: None,
        });
        let places = start.into_iter().chain(ends.map(|&(_, place)| place));
        let places = places
            .filter(|place| !std::mem::replace(&mut is_listed[place.node as usize], true))
            .collect();
        Ok(Reach {
            graph: self,
            within,
            snapped_m: from.snapped_m,
            start: self.point_of(from),
            places,
            stretches,
        })
    }

    /// The least cost from a stop to every node, by its index; infinity where there is no route. With a
    /// contraction hierarchy that is one sweep down its ranks (PHAST), many times as fast as a search.
    ///
    /// # Errors
    /// When a limit is reached, or the stop is from another graph.
    pub fn costs_from(
        &self,
        from: &Stop,
        workspace: &mut Workspace,
        limits: &Limits<'_>,
    ) -> Result<Vec<f64>, Error> {
        self.check_stop(from).and(error::check(limits))?;
        let (roads, topology) = (self.roads(), &*self.topology);
        let by_vertex: Vec<f64> = if let Some(hierarchy) = &self.contracted {
            workspace
                .hierarchy
                .climb
                .costs_to_all(hierarchy, &roads.departures(&roads.sources(&from.at)))?
        } else {
            workspace.costs_to_all(&Trip::from(self, from), topology.vertex_count(), limits)?
        };
        if topology.nodes_are_vertices() {
            return Ok(by_vertex);
        }
        let least = |node| {
            let ends = topology
                .vertices_at(node)
                .filter(|&at| topology.turns.iter().all(|turns| turns.may_end_on(at)));
            ends.map(|at| by_vertex[at as usize])
                .fold(if from.node() == Some(node) { 0.0 } else { f64::INFINITY }, f64::min)
        };
        Ok((0..self.node_count() as u32).map(|node| least(topology.original(node))).collect())
    }
}
