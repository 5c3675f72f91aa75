//! Dijkstra with no goal, from many vertices at once, along the arrows or against them.

use oneloop::frontier::Calendar;
use oneloop::{Backward, Dijkstra, Indexed, Limits, Search, Step};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{ArcId, Costed, Ends, Gate, Store};
use oneloop_route_graph::stop::Stop;

use super::trip::Trip;
use crate::graph::Graph;

/// How far past its bound a cost may lie, however large the bound.
const MOST_SLACK: f64 = 1e-6;

/// Sums round, and a cost of exactly the bound belongs inside.
pub(crate) fn with_slack(bound: f64) -> f64 {
    bound + (bound * 1e-12).min(MOST_SLACK)
}

/// Whether routes lead away from some places or towards them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// They begin there.
    Outbound,
    /// They end there.
    Inbound,
}

impl Flow {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Outbound { Self::Inbound } else { Self::Outbound }
    }

    /// The vertices that a search in this direction starts from, for a stop.
    pub(crate) fn gates(self, roads: Costed<'_>, stop: &Stop) -> Vec<Gate> {
        match self {
            Self::Outbound => roads.departures(&roads.sources(&stop.at)),
            Self::Inbound => roads.arrivals(&roads.targets(&stop.at)),
        }
    }
}

/// A vertex and its least cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub(crate) vertex: u32,
    pub(crate) cost: f64,
}

#[derive(Debug)]
pub(crate) struct Spread {
    search: Search<Dijkstra, Store, Calendar>,
    /// Those of the last search, the cheapest first.
    pub(crate) settled: Vec<Label>,
}

impl Default for Spread {
    fn default() -> Self {
        Self { search: Search::default().ignoring_goals(), settled: Vec::new() }
    }
}

impl Spread {
    /// Settles vertices as far as `bound`, for as long as it `goes_on` after each.
    pub(crate) fn run<'a>(
        &mut self,
        graph: &Graph,
        flow: Flow,
        gates: impl IntoIterator<Item = &'a Gate>,
        bound: f64,
        limits: &Limits<'_>,
        goes_on: &mut dyn FnMut(Label) -> bool,
    ) -> Result<(), Error> {
        let starts: Vec<_> = gates.into_iter().map(|gate| (gate.vertex, gate.cost)).collect();
        let trip = Trip::between(graph, Ends::default());
        match flow {
            Flow::Outbound => self.over(&trip, &starts, bound, limits, goes_on),
            Flow::Inbound => self.over(&Backward(&trip), &starts, bound, limits, goes_on),
        }
    }

    /// As [`run`](Self::run), on any problem whose states are numbered as the vertices are.
    pub(crate) fn over<P: Indexed<Action = ArcId, Cost = f64>>(
        &mut self,
        problem: &P,
        starts: &[(u32, f64)],
        bound: f64,
        limits: &Limits<'_>,
        goes_on: &mut dyn FnMut(Label) -> bool,
    ) -> Result<(), Error> {
        self.settled.clear();
        self.search.set_cost_bound(bound.is_finite().then_some(bound.max(0.0)));
        let starts = starts.iter().filter(|start| start.1 <= bound);
        self.search.start_with_costs(
            problem,
            starts.map(|&(vertex, cost)| (problem.state_at(vertex as usize), cost)),
        )?;
        while let Step::Expanded(id) | Step::DeadEnd(id) = self.search.step(problem)? {
            error::check(limits)?;
            let label = Label { vertex: id.index() as u32, cost: self.search.cost(problem, id) };
            self.settled.push(label);
            if !goes_on(label) {
                break;
            }
        }
        Ok(())
    }

    /// What the last search found a vertex to cost, if it settled that.
    pub(crate) fn cost(&self, trip: &Trip<'_>, vertex: u32) -> Option<f64> {
        let id = self
            .search
            .id_of(trip, &trip.junction(vertex))
            .filter(|&id| self.search.is_settled(id))?;
        Some(self.search.cost(trip, id))
    }

    /// The arcs by which it came to a vertex, the last first.
    pub(crate) fn arcs_to<P: Indexed<Action = ArcId, Cost = f64>>(
        &self,
        problem: &P,
        vertex: u32,
    ) -> impl Iterator<Item = ArcId> {
        let end = self.search.id_of(problem, &problem.state_at(vertex as usize));
        let last = end.and_then(|id| self.search.last_step(id));
        std::iter::successors(last, |&(id, _)| self.search.last_step(id)).map(|(_, &arc)| arc)
    }

    /// The vertex from which it came to this one, and by which arc.
    pub(crate) fn last_step(&self, trip: &Trip<'_>, vertex: u32) -> Option<(u32, u32)> {
        let (before, arc) =
            self.search.last_step(self.search.id_of(trip, &trip.junction(vertex))?)?;
        Some((before.index() as u32, arc.index() as u32))
    }
}
