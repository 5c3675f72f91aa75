//! The costs of many pairs of stops, without their routes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::iproduct;
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::parallel;
use oneloop_route_graph::stop::Stop;
use oneloop_route_hierarchy::HubLabels;

use crate::graph::Graph;
use crate::search::router::Router;

/// Labels answer this many pairs between two looks at the limits.
const PAIRS_AT_ONCE: usize = 1024;

impl Graph {
    /// The least cost from the first stop of each pair to the second; infinity where there is no route. It uses the
    /// threads of the current rayon pool, and the [labels](Self::prepare_labels) or the hierarchy if there are any.
    ///
    /// # Errors
    /// When a limit is reached, or a stop is from another graph.
    pub fn costs(&self, pairs: &[[Stop; 2]], limits: &Limits<'_>) -> Result<Vec<f64>, Error> {
        let done = AtomicUsize::new(0);
        let report = |count: usize| {
            let done = done.fetch_add(count, Relaxed) + count;
            limits
                .attached_signal()
                .into_iter()
                .for_each(|signal| signal.report(done, pairs.len()));
            error::check(limits)
        };
        if let Some(labels) = self.labels() {
            return parallel::flat_map_chunks(pairs, PAIRS_AT_ONCE, |pairs| {
                report(pairs.len())?;
                pairs.as_flattened().iter().try_for_each(|stop| self.check_stop(stop))?;
                Ok(self.look_up(labels, pairs.iter().map(<[Stop; 2]>::each_ref)))
            });
        }
        parallel::flat_map_shares(pairs, |pairs| {
            let mut router = Router::new(self).with_limits(*limits);
            let cost = |[from, to]: &[Stop; 2]| {
                report(1)?;
                Ok(router.cost(from, to)?.unwrap_or(f64::INFINITY))
            };
            pairs.iter().map(cost).collect()
        })
    }

    /// A stop may be left or reached by several vertices, and each pair of those is looked up.
    pub(crate) fn look_up<'s>(
        &self,
        labels: &HubLabels,
        pairs: impl Iterator<Item = [&'s Stop; 2]>,
    ) -> Vec<f64> {
        let nodes_are_vertices = self.topology.nodes_are_vertices();
        let (mut least, mut vertices, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (pair, [from, to]) in pairs.enumerate() {
            if let (true, Some(from), Some(to)) = (nodes_are_vertices, from.node(), to.node()) {
                least.push(f64::INFINITY);
                vertices.push([from, to]);
                owners.push((pair, 0.0));
                continue;
            }
            let ends = self.roads().ends_between(&from.at, &to.at);
            least.push(ends.direct.map_or(f64::INFINITY, |direct| direct.cost));
            for (departure, arrival) in iproduct!(&ends.departures, &ends.arrivals) {
                vertices.push([departure.vertex, arrival.vertex]);
                owners.push((pair, departure.cost + arrival.cost));
            }
        }
        for (cost, (pair, at_the_ends)) in
            labels.costs(&vertices, self.topology.vertex_count()).into_iter().zip(owners)
        {
            least[pair] = least[pair].min(cost + at_the_ends);
        }
        least
    }
}
