//! Cutting ways into roads from junction to junction.

use foldhash::HashMap;
use itertools::Itertools;
use petgraph::graph::NodeIndex;

use super::nodes::Nodes;
use super::ways::Ways;
use crate::{Network, Place, Road, geometry};

const KILOMETRES_AN_HOUR: f64 = 1.0 / 3.6;

/// Where an edge of the network came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) way: i64,
    /// Both directions of one road have the same.
    pub(super) piece: usize,
}

#[derive(Default)]
pub(super) struct Built {
    /// By a node's place in [`Nodes`].
    pub(super) junctions: HashMap<usize, NodeIndex>,
    /// By edge.
    pub(super) origins: Vec<Origin>,
    pub(super) incomplete_ways: usize,
}

pub(super) fn build(ways: &Ways, nodes: &Nodes, network: &mut Network) -> Built {
    let (mut built, by_time) = (Built::default(), network.weight == "time");
    let graph = &mut network.graph;
    for way in &ways.usable {
        let all = ways.nodes[way.nodes.clone()]
            .iter()
            .dedup()
            .filter_map(|&id| nodes.find(id))
            .collect_vec();
        built.incomplete_ways += usize::from(all.iter().any(|&node| nodes.point(node).is_none()));
        let metres =
            |part: &[usize]| geometry::metres(part.iter().filter_map(|&node| nodes.point(node)));
        let timed_speed = way.passage.seconds.map(|seconds| metres(&all) / f64::from(seconds));

        for run in all.split(|&node| nodes.point(node).is_none()) {
            let is_cut = |&at: &usize| at == 0 || at + 1 == run.len() || nodes.is_junction[run[at]];
            for (first, last) in (0..run.len()).filter(is_cut).tuple_windows() {
                let [from, to] = [run[first], run[last]].map(|node| {
                    *built.junctions.entry(node).or_insert_with(|| {
                        let (name, point) = (nodes.names.get(&node).cloned(), nodes.point(node));
                        graph.add_node(Place { id: nodes.ids[node].to_string(), name, point })
                    })
                });
                let (bends, length) = (&run[first + 1..last], metres(&run[first..=last]));
                let points = bends.iter().filter_map(|&node| nodes.point(node)).collect_vec();
                let ids = bends.iter().map(|&node| nodes.ids[node]).collect_vec();
                let road =
                    Road { distance_m: Some(length), name: way.name.clone(), ..Road::new(length) };
                let road = road.through_nodes(&points, &ids);

                let origin = Origin { way: way.id, piece: graph.edge_count() };
                let directions = [(to, from, road.reversed()), (from, to, road)].into_iter().rev();
                for ((from, to, road), speed) in directions.zip(way.passage.speeds) {
                    let Some(speed) = speed.map(|speed| f64::from(speed) * KILOMETRES_AN_HOUR)
                    else {
                        continue;
                    };
                    let seconds =
                        length / timed_speed.filter(|&timed| timed > 0.0).unwrap_or(speed);
                    let cost = if by_time { seconds } else { length };
                    graph.add_edge(from, to, Road { cost, duration_s: Some(seconds), ..road });
                    built.origins.push(origin);
                }
            }
        }
    }
    built
}
