//! Turn restrictions and barriers. A road that arrives under one is led to a copy of its junction,
//! which has only the exits that are allowed, so every search keeps the rules without knowing them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::Itertools;
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::nodes::Nodes;
use super::roads::Built;
use super::ways::Ways;
use crate::Network;

/// Each copy has its own exits, so the work grows with the square of a junction's roads.
const MAX_EXITS: usize = 64;

/// By junction and arriving road, the exits that are left.
type Allowed = BTreeMap<(NodeIndex, EdgeIndex), Vec<EdgeIndex>>;

/// Gives the number of restrictions that do not fit the roads.
pub(super) fn apply(ways: &mut Ways, nodes: &Nodes, built: &Built, network: &mut Network) -> usize {
    let graph = &network.graph;
    let junction = |id| built.junctions.get(&nodes.find(id)?).copied();
    let edges = |node, direction| graph.edges_directed(node, direction).map(|edge| edge.id());
    let is_plausible = |&node: &NodeIndex| {
        edges(node, Outgoing).chain(edges(node, Incoming)).nth(2 * MAX_EXITS).is_none()
    };
    let origin = |edge: EdgeIndex| built.origins[edge.index()];
    let mut allowed = Allowed::new();
    let mut keep = |node, entry, is_allowed: &dyn Fn(EdgeIndex) -> bool| {
        let exits = allowed.entry((node, entry)).or_insert_with(|| edges(node, Outgoing).collect());
        exits.retain(|&exit| is_allowed(exit));
    };

    for node in nodes.barriers.iter().filter_map(|&id| junction(id)).filter(is_plausible) {
        for entry in edges(node, Incoming) {
            keep(node, entry, &|exit| origin(exit) == origin(entry));
        }
    }
    ways.closed.sort_unstable();
    let mut broken = 0;
    for rule in &ways.restrictions {
        let is_closed = |way: &i64| ways.closed.binary_search_by_key(way, |&(id, _)| id).is_ok();
        if rule.from.iter().all(is_closed) || rule.to.iter().all(is_closed) {
            continue;
        }
        let touches = |node, ways: &[i64]| {
            edges(node, Incoming)
                .chain(edges(node, Outgoing))
                .any(|edge| ways.contains(&origin(edge).way))
        };
        let fits = |&node: &NodeIndex| touches(node, &rule.from) && touches(node, &rule.to);
        let Some(node) = junction(rule.via).filter(is_plausible).filter(fits) else {
            broken += 1;
            continue;
        };
        for entry in edges(node, Incoming).filter(|&edge| rule.from.contains(&origin(edge).way)) {
            // A way that runs on through the junction has two exits, and one of them turns back.
            let is_named = |exit| {
                let (from, to) = (origin(entry), origin(exit));
                rule.to.contains(&to.way) && (from.way != to.way || rule.is_u_turn == (from == to))
            };
            if edges(node, Outgoing).any(is_named) {
                keep(node, entry, &|exit| is_named(exit) == rule.is_only);
            }
        }
    }
    copy_junctions(&allowed, network);
    broken
}

fn copy_junctions(allowed: &Allowed, network: &mut Network) {
    let graph = &mut network.graph;
    let mut copies = HashMap::default();
    for &(node, entry) in allowed.keys() {
        copies.insert(entry, graph.add_node(graph[node].clone()));
        network.originals.push(node);
    }
    for (&(_, entry), exits) in allowed {
        for exit in exits {
            let head =
                copies.get(exit).copied().unwrap_or(graph.raw_edges()[exit.index()].target());
            graph.add_edge(copies[&entry], head, graph[*exit].clone());
        }
    }
    // Removing an edge gives its number to the last one, so the highest go first.
    for (&entry, &copy) in copies.iter().sorted_unstable().rev() {
        let tail = graph.raw_edges()[entry.index()].source();
        if let Some(road) = graph.remove_edge(entry) {
            graph.add_edge(tail, copy, road);
        }
    }
}
