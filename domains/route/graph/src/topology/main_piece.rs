//! Which vertices are connected to the bulk of a map, and which are cut off.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed};

/// A strong component is a main piece if it has this many vertices, or over half as many as the largest.
const LARGE_PIECE: usize = 500;

/// By vertex.
#[derive(Clone, Debug)]
pub struct MainPiece {
    pub is_reached_from: Vec<bool>,
    pub leads_to: Vec<bool>,
}

fn bare_graph(vertices: usize, arcs: impl Iterator<Item = [u32; 2]>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(vertices, 0);
    (0..vertices).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(arcs.map(|[tail, head]| (tail, head)));
    graph
}

/// The sets of vertices that can all reach each other.
pub fn strong_components(
    vertices: usize,
    arcs: impl Iterator<Item = [u32; 2]>,
) -> Vec<Vec<NodeIndex>> {
    petgraph::algo::kosaraju_scc(&bare_graph(vertices, arcs))
}

impl MainPiece {
    pub fn new(vertices: usize, arcs: impl Iterator<Item = [u32; 2]>) -> Self {
        let graph = bare_graph(vertices, arcs);
        let components = petgraph::algo::kosaraju_scc(&graph);
        let largest = components.iter().map(Vec::len).max().unwrap_or(0);
        let is_used = |&vertex: &NodeIndex| graph.neighbors_undirected(vertex).next().is_some();
        // A map too small to have a main piece, such as a few one-way streets, has none cut off.
        let is_small = largest < LARGE_PIECE
            && (largest < 2 || largest * 4 <= graph.node_indices().filter(is_used).count());
        let (mut is_reached_from, mut leads_to) =
            (vec![is_small; vertices], vec![is_small; vertices]);
        let (mut forward, mut backward) = (Dfs::empty(&graph), Dfs::empty(&graph));
        let is_main = |piece: &&Vec<_>| piece.len() >= LARGE_PIECE || piece.len() * 2 > largest;
        for piece in components.iter().filter(is_main) {
            forward.move_to(piece[0]);
            while let Some(vertex) = forward.next(&graph) {
                is_reached_from[vertex.index()] = true;
            }
            backward.move_to(piece[0]);
            while let Some(vertex) = backward.next(Reversed(&graph)) {
                leads_to[vertex.index()] = true;
            }
        }
        Self { is_reached_from, leads_to }
    }
}
