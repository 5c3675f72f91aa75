//! Directed graphs without cycles.

mod read;
mod walk;

pub use read::DagReader;
pub use walk::{Aim, DagPath, DagWalk, Edge, Place};

use indexmap::IndexSet;
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::error::Error;

/// A directed graph without cycles, with named nodes and costs of either sign.
#[derive(Clone, Debug)]
pub struct Dag {
    /// In topological order, so a node's number is its rank.
    names: Vec<String>,
    /// The edges out of each node.
    edges: Vec<Vec<Edge>>,
}

impl Dag {
    /// A graph from its edges: from, to and cost.
    ///
    /// ```
    /// use oneloop_trellis::{Aim, Dag};
    ///
    /// let dag = Dag::from_edges([("a", "b", 2.0), ("b", "c", -3.0), ("a", "c", 0.0)])?;
    /// let path = dag.walk(Some("a"), Some("c"), Aim::Cheapest)?.solve()?.expect("a path");
    /// assert_eq!((path.nodes, path.cost), (vec!["a", "b", "c"], -1.0));
    /// # Ok::<(), oneloop_trellis::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the edges form a cycle, which is named, or a cost is not finite.
    pub fn from_edges<N: Into<String>>(
        edges: impl IntoIterator<Item = (N, N, f64)>,
    ) -> Result<Self, Error> {
        let (mut names, mut graph) = (IndexSet::<String>::new(), DiGraph::<(), f64>::new());
        for (from, to, cost) in edges {
            if !cost.is_finite() {
                return Err(Error::EdgeCost(from.into(), to.into()));
            }
            let [from, to] = [from, to].map(|name| names.insert_full(name.into()).0 as u32);
            graph.extend_with_edges([(from, to, cost)]);
        }
        let name = |node: NodeIndex| names[node.index()].clone();
        let order = toposort(&graph, None)
            .map_err(|_| Error::Cycle(cycle(&graph).into_iter().map(name).collect()))?;
        let mut rank = vec![0; order.len()];
        for (place, node) in order.iter().enumerate() {
            rank[node.index()] = place;
        }
        let edges_from = |&node: &NodeIndex| {
            graph
                .edges(node)
                .map(|edge| Edge { to: rank[edge.target().index()], cost: *edge.weight() })
                .collect()
        };
        let edges = order.iter().map(edges_from).collect();
        Ok(Self { names: order.into_iter().map(name).collect(), edges })
    }

    /// The question of the best path between two nodes. Without `from` it may begin at any node
    /// that no edge enters, and without `to` end at any that no edge leaves.
    ///
    /// # Errors
    /// When there is no such node.
    pub fn walk(
        &self,
        from: Option<&str>,
        to: Option<&str>,
        aim: Aim,
    ) -> Result<DagWalk<'_>, Error> {
        let node = |name: &str| {
            let place = self.names.iter().position(|known| known == name);
            place.ok_or_else(|| Error::unknown("node", name, &self.names))
        };
        let starts = match from {
            Some(from) => vec![node(from)?],
            None => self.sources(),
        };
        Ok(DagWalk::new(self, starts, to.map(node).transpose()?, aim))
    }

    fn sources(&self) -> Vec<usize> {
        let mut is_entered = vec![false; self.names.len()];
        for &Edge { to, .. } in self.edges.iter().flatten() {
            is_entered[to] = true;
        }
        (0..self.names.len()).filter(|&node| !is_entered[node]).collect()
    }
}

/// A cycle, with its first node repeated at the end. Inside a strongly connected component every
/// node has an edge that stays in it, so following those edges must come round.
fn cycle(graph: &DiGraph<(), f64>) -> Vec<NodeIndex> {
    let is_cyclic = |nodes: &Vec<_>| nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]);
    let component: IndexSet<_> =
        kosaraju_scc(graph).into_iter().find(is_cyclic).into_iter().flatten().collect();
    let (mut trail, mut next) = (IndexSet::new(), component.iter().min().copied());
    while let Some(node) = next {
        if let (first, false) = trail.insert_full(node) {
            return trail.into_iter().skip(first).chain([node]).collect();
        }
        next = graph.neighbors(node).find(|neighbour| component.contains(neighbour));
    }
    Vec::new()
}
