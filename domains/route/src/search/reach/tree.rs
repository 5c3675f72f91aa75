//! The tree of cheapest paths from several nodes, by their indexes.

use oneloop::frontier::Heap;
use oneloop::{Dijkstra, Limits, Search, StateId, Step};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{Ends, Store};

use crate::graph::Graph;
use crate::search::trip::Trip;
use crate::search::workspace::Workspace;

/// A node of a [`Graph::tree`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settled {
    /// Its index in the [`Network`](crate::Network).
    pub node: usize,
    /// The least cost from any root.
    pub cost: f64,
    /// The node before it; `None` at a root.
    pub previous: Option<usize>,
}

impl Graph {
    /// The nodes that cost at most `within` from any of `roots`, in the order in which the textbook's
    /// Dijkstra settles them: of equals, the one that was reached first.
    ///
    /// # Errors
    /// When the signal of `limits` is raised, a root is no node, or the graph has turns or zones. For those there
    /// is [`reach`](Self::reach).
    pub fn tree(
        &self,
        roots: &[usize],
        within: f64,
        workspace: &mut Workspace,
        limits: &Limits<'_>,
    ) -> Result<Vec<Settled>, Error> {
        if !self.topology.nodes_are_vertices() {
            return Err(Error::Network("a graph with turns or zones has no tree".to_owned()));
        }
        if roots.iter().any(|&root| root >= self.node_count()) {
            return Err(Error::ForeignStop);
        }
        if within.is_nan() {
            return Err(oneloop::Error::NotANumber.into());
        }
        let (trip, store) =
            (&Trip::between(self, Ends::default()), std::mem::take(&mut workspace.second_store));
        let mut search: Search<_, Store, Heap<f64, f64>> =
            Search::from_parts(Dijkstra, store, Heap::default());
        search.set_cost_bound(within.is_finite().then_some(within.max(0.0)));
        search.start(trip, roots.iter().map(|&root| trip.junction(root as u32)))?;
        let mut tree = Vec::new();
        while let Step::Expanded(id) = search.step(trip)? {
            error::check(limits)?;
            let previous = search.last_step(id).map(|(before, _)| before).map(StateId::index);
            tree.push(Settled { node: id.index(), cost: search.cost(trip, id), previous });
        }
        workspace.second_store = search.into_store();
        tree.retain(|settled| settled.cost <= within || settled.previous.is_none());
        Ok(tree)
    }
}
