//! Everything within a cost: the loop with a bound and no goal.

use oneloop::Limits;

use crate::stretch::Stretch;
use crate::trip::Trip;
use crate::{Error, Graph, Point, Stop, Workspace, error};

/// How far past its bound a place may lie, however large the bound.
const MOST_SLACK: f64 = 1e-6;

/// What can be reached from a stop within a cost.
#[derive(Clone, Debug)]
pub struct Reach<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) within: f64,
    /// Nodes and their costs, cheapest first.
    pub(crate) places: Vec<(u32, f64)>,
    /// The roads as far as they are reached, each with the cost at its beginning.
    pub(crate) stretches: Vec<(Stretch, f64)>,
}

impl<'g> Reach<'g> {
    /// The id and the least cost of each node reached, cheapest first.
    pub fn places(&self) -> impl ExactSizeIterator<Item = (&'g str, f64)> {
        self.places.iter().map(|&(node, cost)| (self.graph.ids.text(node), cost))
    }

    /// The line of each road as far as it is reached, with the cost at its beginning.
    pub fn lines(&self) -> impl Iterator<Item = (Vec<Point>, f64)> {
        let lines = self.stretches.iter().map(|&(stretch, cost)| (stretch.line(self.graph), cost));
        lines.filter(|(line, _)| !line.is_empty())
    }
}

impl Graph {
    /// Everything that costs at most `within` to reach.
    ///
    /// # Errors
    /// When a limit is reached, or `within` is NaN.
    pub fn reach(&self, from: &Stop, within: f64, limits: &Limits<'_>) -> Result<Reach<'_>, Error> {
        let graph = self;
        graph.check_stop(from)?;
        if within.is_nan() {
            return Err(oneloop::Error::NotANumber.into());
        }
        // Sums round, and a place at exactly the bound belongs inside.
        let bound = within + (within * 1e-12).min(MOST_SLACK);
        let trip = &Trip::from(graph, from);
        let mut nodes =
            Workspace::default().flood(trip, Some(bound), limits, |search, status| {
                error::check_finished(status)?;
                let reached = search.reached().filter(|id| id.index() < graph.node_count());
                Ok(reached.map(|id| (id.index() as u32, search.cost(trip, id))).collect::<Vec<_>>())
            })?;
        nodes.sort_by(|a, b| a.1.total_cmp(&b.1));

        let first =
            graph.departures(from).into_iter().filter_map(|gate| Some((gate.stretch?, 0.0)));
        let later = nodes.iter().flat_map(|&(node, cost)| {
            graph.roads_from(node).map(move |road| (Stretch::whole(road), cost))
        });
        let shortened = first.chain(later).filter_map(|(stretch, cost): (Stretch, f64)| {
            let affordable = (within - cost).max(0.0) / graph.arc(stretch.road).cost;
            let to = stretch.to.min(stretch.from + affordable as f32);
            (to > stretch.from).then_some((Stretch { to, ..stretch }, cost))
        });
        let places = nodes.iter().map(|&(node, cost)| (graph.original(node), cost));
        let places = itertools::Itertools::unique_by(places, |place| place.0).collect();
        Ok(Reach { graph, within, places, stretches: shortened.collect() })
    }
}
