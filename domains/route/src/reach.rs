//! Everything within a cost: the loop with a bound and no goal.

use itertools::Itertools;
use oneloop::Limits;

use crate::locate::Role;
use crate::topology::Stretch;
use crate::trip::Trip;
use crate::{Error, Graph, Point, Stop, Workspace, error};

/// How far past its bound a place may lie, however large the bound.
const MOST_SLACK: f64 = 1e-6;

/// What can be reached from a stop within a cost.
#[derive(Clone, Debug)]
pub struct Reach<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) within: f64,
    pub(crate) snapped_m: f64,
    /// Nodes and their costs, cheapest first.
    pub(crate) places: Vec<(u32, f64)>,
    /// The roads as far as they are reached, each with the cost at its beginning.
    pub(crate) stretches: Vec<(Stretch, f64)>,
}

impl<'g> Reach<'g> {
    /// How far the start was moved to reach a road.
    pub fn snapped_m(&self) -> f64 {
        self.snapped_m
    }

    /// The id and the least cost of each node reached, cheapest first.
    pub fn places(&self) -> impl ExactSizeIterator<Item = (&'g str, f64)> {
        self.places.iter().map(|&(node, cost)| (self.graph.topology.ids.text(node), cost))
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
    /// Everything that costs at most `within` to reach.
    ///
    /// # Errors
    /// When a limit is reached, or `within` is NaN.
    pub fn reach(&self, from: &Stop, within: f64, limits: &Limits<'_>) -> Result<Reach<'_>, Error> {
        self.check_stop(from)?;
        if within.is_nan() {
            return Err(oneloop::Error::NotANumber.into());
        }
        let moved = self.better_connected(from, Role::START);
        let (from, roads, topology) =
            (moved.as_ref().unwrap_or(from), self.roads(), &*self.topology);
        // Sums round, and a place at exactly the bound belongs inside.
        let bound = within + (within * 1e-12).min(MOST_SLACK);
        let trip = &Trip::from(self, from);
        let mut vertices =
            Workspace::default().flood(trip, Some(bound), limits, |search, status| {
                error::check_finished(status)?;
                let reached = search.reached().filter(|id| id.index() < topology.vertex_count());
                Ok(reached.map(|id| (id.index() as u32, search.cost(trip, id))).collect_vec())
            })?;
        vertices.sort_by(|a, b| a.1.total_cmp(&b.1));

        let departures = roads.departures(&roads.sources(&from.at));
        let first = departures.iter().filter_map(|gate| Some((gate.stretch?, 0.0)));
        let later = vertices.iter().flat_map(|&(vertex, cost)| {
            let stretches =
                roads.arcs().open_from(vertex).map(move |(arc, _)| roads.stretch_of(arc));
            stretches
                .map(move |stretch| (stretch, cost + roads.metric.cost_of_delay(stretch.delay)))
        });
        let entered = first.chain(later).sorted_by(|a, b| a.1.total_cmp(&b.1));
        let once_each = entered.unique_by(|(stretch, _)| (stretch.road, stretch.from.to_bits()));
        let stretches = once_each.filter_map(|(stretch, cost)| {
            let affordable = (within - cost).max(0.0) / self.metric.road_cost(stretch.road);
            let to = stretch.to.min(stretch.from + affordable as f32);
            (to > stretch.from && cost <= bound).then_some((Stretch { to, ..stretch }, cost))
        });

        let may_end =
            |&&(at, _): &&(u32, f64)| topology.turns.iter().all(|turns| turns.may_end_on(at));
        let places =
            vertices.iter().filter(may_end).map(|&(vertex, cost)| (topology.node_of(vertex), cost));
        let start = from.node().filter(|_| within >= 0.0).map(|node| (node, 0.0));
        let places = start.into_iter().chain(places).unique_by(|place| place.0).collect();
        Ok(Reach {
            graph: self,
            within,
            snapped_m: from.snapped_m,
            places,
            stretches: stretches.collect(),
        })
    }
}
