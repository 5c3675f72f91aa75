use foldhash::HashMap;
use itertools::Itertools;
use petgraph::graph::Edge;

use super::{About, Arc, Column, Derived, Graph, Lists};
use crate::{Error, MAX_COST, Network, Point, Road};

/// Roads and shortcuts are numbered together in 32 bits.
pub(super) const MAX_ITEMS: usize = 1 << 30;

impl Network {
    /// Makes the flat arrays that queries run on, in linear time.
    ///
    /// # Errors
    /// When a cost is negative, NaN or above [`MAX_COST`], or the network is too large to number.
    pub fn freeze(&self) -> Result<Graph, Error> {
        let (nodes, edges) = (self.graph.raw_nodes(), self.graph.raw_edges());
        let too_large = || Error::Network("the graph is past the limit on size".to_owned());
        if nodes.len().max(edges.len()) > MAX_ITEMS {
            return Err(too_large());
        }
        self.check()?;
        let (first_arc, order) =
            group(nodes.len(), edges.iter().map(|edge| edge.source().index() as u32));
        let edges = || order.iter().map(|&edge| &edges[edge as usize]);
        let roads = || edges().map(|edge| &edge.weight);
        let places = || nodes.iter().map(|node| &node.weight);
        let measure = |of: fn(&Road) -> Option<f64>| {
            roads().map(of).collect::<Option<Column<f64>>>().unwrap_or_default()
        };

        let names: Vec<&str> = roads().filter_map(|road| road.name.as_deref()).unique().collect();
        let numbers: HashMap<&str, u32> = names.iter().copied().zip(1..).collect();
        let street = |road: &Road| road.name.as_deref().map_or(0, |name| numbers[name]);
        let street_names = std::iter::once("").chain(names.iter().copied()).map(str::as_bytes);

        let has_points = places().any(|place| place.point.is_some());
        let points = places().filter(|_| has_points).map(|p| p.point.unwrap_or(Point::UNKNOWN));
        let bends = Lists::new(roads().map(Road::bends)).ok_or_else(too_large)?;
        let ids = roads().filter_map(|road| road.bends.as_ref()).flat_map(|bends| &bends.ids);
        let bend_ids = Some(ids.copied().collect::<Column<i64>>());
        let arc =
            |edge: &Edge<Road>| Arc { cost: edge.weight.cost, node: edge.target().index() as u32 };
        Ok(Graph {
            about: About {
                weight: if self.weight.is_empty() { "cost" } else { &self.weight }.to_owned(),
                weights: self.weights.clone(),
                is_on_globe: self.is_on_globe && has_points,
                is_undirected: self.is_undirected,
                snapping: self.snapping,
                profile: self.profile.clone(),
                profile_checksum: self.profile_checksum,
                costs_are_equal: roads().map(|road| road.cost).all_equal(),
            },
            first_arc: first_arc.into(),
            arcs: edges().map(arc).collect(),
            hierarchy: None,
            originals: self.originals.iter().map(|node| node.index() as u32).collect(),
            ids: Lists::new(places().map(|place| place.id.as_bytes())).ok_or_else(too_large)?,
            names: Lists::new(places().map(|p| p.name.as_deref().unwrap_or_default().as_bytes()))
                .ok_or_else(too_large)?,
            points: points.collect(),
            distances: measure(|road| road.distance_m),
            durations: measure(|road| road.duration_s),
            streets: roads().take_while(|_| !names.is_empty()).map(street).collect(),
            bend_ids: bend_ids.filter(|ids| ids.len() == bends.items.len()).unwrap_or_default(),
            bends,
            street_names: Lists::new(street_names).ok_or_else(too_large)?,
            derived: Derived::default(),
        })
    }

    fn check(&self) -> Result<(), Error> {
        let is_bad = |edge: &&Edge<Road>| !(0.0..=MAX_COST).contains(&edge.weight.cost);
        if let Some(edge) = self.graph.raw_edges().iter().find(is_bad) {
            let (from, to) = (&self.graph[edge.source()].id, &self.graph[edge.target()].id);
            let cost = edge.weight.cost;
            return Err(Error::Network(format!(
                "the road from `{from}` to `{to}` costs {cost}; a cost is from 0 to {MAX_COST:e}"
            )));
        }
        let copies = self.graph.node_indices().rev().map(Some).chain([None]);
        let is_intact = self.originals.iter().rev().zip(copies).all(|(&original, copy)| {
            copy.is_some_and(|copy| {
                original < copy && self.graph[original].id == self.graph[copy].id
            })
        });
        let changed = "nodes were added to or removed from a network with turn restrictions";
        if is_intact { Ok(()) } else { Err(Error::Network(changed.to_owned())) }
    }
}

/// A counting sort: where each key's items begin, and the items' numbers in order of their keys.
pub(super) fn group(
    key_count: usize,
    keys: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
) -> (Vec<u32>, Vec<u32>) {
    let (mut starts, mut order) = (vec![0; key_count + 1], vec![0; keys.len()]);
    keys.clone().for_each(|key| starts[key as usize] += 1);
    for key in 0..key_count {
        starts[key + 1] += starts[key];
    }
    for (item, key) in keys.enumerate().rev() {
        starts[key as usize] -= 1;
        order[starts[key as usize] as usize] = item as u32;
    }
    (starts, order)
}
