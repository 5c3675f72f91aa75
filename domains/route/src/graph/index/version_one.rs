//! Version 1 has a fixed row of arrays, of which the last two are optional. It has no turns and no order.

use std::sync::Arc;

use bytemuck::Pod;
use oneloop_route_graph::column::{Column, Lists};
use oneloop_route_graph::freeze::Layers;
use oneloop_route_graph::metric::{self, Metric};
use oneloop_route_graph::places::Places;
use oneloop_route_graph::topology::Topology;
use oneloop_route_hierarchy::{Contracted, TopTable};

use super::content::Content;
use super::sections::Header;
use crate::graph::Graph;

fn lists<T: Pod>(content: &mut Content) -> Option<Lists<T>> {
    Some(Lists { starts: content.column()?, items: content.column()? })
}

pub(super) fn graph(mut content: Content) -> Option<Graph> {
    let content = &mut content;
    let Header { about, is_on_globe, snapping, costs_are_equal, .. } =
        serde_json::from_slice(&content.column()?).ok()?;
    let (first_road, arcs): (_, Column<metric::Arc>) = (content.column()?, content.column()?);
    let mut contracted = Contracted {
        ranks: content.column()?,
        first_arc: content.column()?,
        arcs: content.column()?,
        arc_ids: content.column()?,
        shortcuts: content.column()?,
        ..Contracted::default()
    };
    let (originals, ids, names) = (content.column()?, lists(content)?, lists(content)?);
    let (points, distances, durations) = (content.column()?, content.column()?, content.column()?);
    let topology = Topology {
        streets: content.column()?,
        bends: lists(content)?,
        bend_ids: content.column()?,
        street_names: lists(content)?,
        heads: arcs.iter().map(|arc| arc.node).collect(),
        is_on_globe,
        snapping,
        first_road,
        originals,
        ids,
        names,
        points,
        ..Topology::default()
    };
    if !content.is_used_up() {
        contracted.top_table = TopTable { costs: content.column()?, last_legs: content.column()? };
    }
    let metric = Metric { arcs, costs_are_equal, distances, durations, ..Metric::default() };
    let graph = Graph::new(Layers { about, topology, metric, places: Places::default() });
    content.is_used_up().then(|| Graph { contracted: Some(Arc::new(contracted)), ..graph })
}
