//! Trips summed along their cheapest routes, and the centralities that are such sums.
//!
//! It is Brandes's method with a demand: one search for each origin, a pass that counts the cheapest routes to each
//! vertex, and a pass back that shares the trips equally among them.

mod loader;
mod sweep;

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use loader::Loader;
use oneloop::Limits;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::parallel;
use oneloop_route_graph::stop::Stop;
use oneloop_route_graph::topology::Stretch;

use super::pairs::Pairs;
use super::spread::{Flow, Spread};
use crate::graph::Graph;
use crate::trips::Trips;

const SAMPLED_ORIGINS: usize = 4;
/// A sweep of the hierarchy takes about as long as a search of this share of the graph.
const SWEEP_IN_SEARCHES: f64 = 1.0 / 16.0;

/// The trips on each edge.
#[derive(Clone, Debug)]
pub struct Load<'g> {
    pub(crate) graph: &'g Graph,
    sums: Sums,
}

/// An edge of a [`Load`]. A line that is cut at junctions has one for each piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EdgeLoad {
    pub(crate) road: u32,
    /// The indexes of the nodes that it leads from and to.
    pub ends: [usize; 2],
    /// The trips on it, in both directions.
    pub load: f64,
    /// Those of them that go from its second end to its first, if it goes both ways.
    pub back: Option<f64>,
}

#[derive(Clone, Debug)]
struct Sums {
    by_arc: Vec<f64>,
    /// What begins or ends along a road, until the arcs' trips are added.
    by_road: Vec<f64>,
    /// By vertex, the trips that neither begin nor end there.
    passing: Vec<f64>,
    /// By place, the trips that have a route and begin there, and that end there.
    ending: [Vec<f64>; 2],
    unrouted: f64,
}

impl Sums {
    fn add(&mut self, other: &Self) {
        let [from, to] = &mut self.ending;
        let own = [&mut self.by_arc, &mut self.by_road, &mut self.passing, from, to];
        for (own, other) in own.into_iter().zip([
            &other.by_arc,
            &other.by_road,
            &other.passing,
            &other.ending[0],
            &other.ending[1],
        ]) {
            own.iter_mut().zip(other).for_each(|(sum, more)| *sum += more);
        }
        self.unrouted += other.unrouted;
    }

    fn add_on(&mut self, stretch: Option<Stretch>, trips: f64) {
        if let Some(stretch) = stretch.filter(|stretch| stretch.share() > 0.0) {
            self.by_road[stretch.road as usize] += trips;
        }
    }
}

impl Load<'_> {
    /// How many trips have no route, and so are on no edge.
    pub fn unrouted(&self) -> f64 {
        self.sums.unrouted
    }

    /// The edges in the order of their file.
    pub fn edges(&self) -> Vec<EdgeLoad> {
        let (topology, by_road) = (&*self.graph.topology, &self.sums.by_road);
        let mark = |road: u32| topology.rows.get(road as usize).copied().unwrap_or_default();
        let edge = |(road, ends): (u32, [u32; 2])| {
            let is_twin =
                |&other: &u32| mark(road).row().is_some() && mark(other) == mark(road).reversed();
            let back = topology.opposites(road).find(is_twin).map(|twin| by_road[twin as usize]);
            let (ends, load) = (
                ends.map(|node| topology.original(node) as usize),
                by_road[road as usize] + back.unwrap_or(0.0),
            );
            (back.is_none() || !mark(road).is_reversed()).then_some(EdgeLoad {
                road,
                ends,
                load,
                back,
            })
        };
        (0..)
            .zip(topology.road_ends())
            .filter_map(edge)
            .sorted_by_key(|edge| mark(edge.road).row())
            .collect()
    }

    /// The id of one of its edges: see [`Route::edges`](crate::Route::edges).
    pub fn id_of(&self, edge: &EdgeLoad) -> String {
        self.graph.topology.edge_id(edge.road).map_or_else(String::new, |id| id.to_string())
    }

    /// After trips [between all nodes](Trips::between_all_nodes), the betweenness of each node, with or without the
    /// trips that begin or end there. A graph with turns or zones has none.
    pub fn betweenness(&self, counts_ends: bool) -> Option<Vec<f64>> {
        let Sums { passing, ending: [from, to], .. } = &self.sums;
        let at_ends = |node: usize| if counts_ends { from[node] + to[node] } else { 0.0 };
        let is_by_node = self.graph.topology.nodes_are_vertices()
            && [from.len(), to.len()] == [passing.len(); 2];
        is_by_node.then(|| {
            passing.iter().enumerate().map(|(node, trips)| trips + at_ends(node)).collect()
        })
    }
}

impl Trips {
    /// Puts them on the cheapest routes, on the threads of the current rayon pool. Routes that cost the same share
    /// equally. An edge counts a trip that takes any part of it.
    ///
    /// # Errors
    /// When the signal of `limits` is raised, or a stop is from another graph.
    pub fn load<'g>(&self, graph: &'g Graph, limits: &Limits<'_>) -> Result<Load<'g>, Error> {
        let (pairs, done) =
            (Pairs::new(graph, &self.places[0], &self.places[1])?, AtomicUsize::new(0));
        let origins = (0..self.places[0].len()).collect_vec();
        let mut prepared = Cow::Borrowed(graph);
        let searched = self.share_searched(graph, &pairs, limits)?;
        if !graph.is_prepared() {
            let sweeps = (origins.len() as f64 * searched) as usize;
            prepared
                .to_mut()
                .prepare_for_sweeps(&self.places[0].iter().take(sweeps).collect_vec(), limits)?;
        }
        let shares = parallel::flat_map_shares(&origins, |share| {
            let mut loader =
                Loader::new(&prepared, self, &pairs).sweeping_if(searched > SWEEP_IN_SEARCHES);
            for &origin in share {
                loader.add(origin, limits)?;
                limits
                    .attached_signal()
                    .into_iter()
                    .for_each(|signal| signal.report(done.fetch_add(1, Relaxed), origins.len()));
            }
            Ok::<_, Error>(vec![loader.sums])
        })?;
        let mut sums = Loader::new(graph, self, &pairs).sums;
        for share in &shares {
            sums.add(share);
        }
        for (arc, trips) in (0..).zip(std::mem::take(&mut sums.by_arc)) {
            sums.add_on(Some(graph.roads().stretch_of(arc)), trips);
        }
        Ok(Load { graph, sums })
    }

    /// The share of the graph that the search from an origin settles, by a sample; zero if there are too few for one.
    fn share_searched(
        &self,
        graph: &Graph,
        pairs: &Pairs,
        limits: &Limits<'_>,
    ) -> Result<f64, Error> {
        let stride = self.places[0].len() / SAMPLED_ORIGINS;
        if self.demands.is_none() || stride < 2 {
            return Ok(f64::from(self.demands.is_none()));
        }
        let mut loader = Loader::new(graph, self, pairs);
        let share =
            |sample| Ok(loader.share_searched(sample * stride, limits)? / SAMPLED_ORIGINS as f64);
        (0..SAMPLED_ORIGINS).map(share).sum()
    }
}

/// For each of `stops`, how many nodes can reach it, itself among them, and the sum of their costs: what closeness
/// centrality is made of.
///
/// # Errors
/// When the signal of `limits` is raised, a stop is from another graph, or the graph has turns or zones.
pub fn farness(
    graph: &Graph,
    stops: &[Stop],
    limits: &Limits<'_>,
) -> Result<Vec<(usize, f64)>, Error> {
    if !graph.topology.nodes_are_vertices() {
        return Err(Error::Network("a graph with turns or zones has no closeness".to_owned()));
    }
    parallel::flat_map_shares(stops, |share| {
        let mut spread = Spread::default();
        let of = |stop| {
            graph.check_stop(stop)?;
            spread.run(
                graph,
                Flow::Inbound,
                &Flow::Inbound.gates(graph.roads(), stop),
                f64::INFINITY,
                limits,
                &mut |_| true,
            )?;
            Ok((spread.settled.len(), spread.settled.iter().map(|label| label.cost).sum()))
        };
        share.iter().map(of).collect()
    })
}
