//! A graph with its drawing.

use anyhow::{Result, anyhow, bail};
use oneloop_route::{Graph, RoadClass};

use super::drawing::Drawing;
use super::projection::Projection;
use super::town;

pub(super) const MAX_NODES: usize = 500_000;

pub(crate) struct RoadMap {
    pub(super) graph: Graph,
    pub(super) projection: Projection,
    pub(super) drawing: Drawing,
}

impl RoadMap {
    pub(crate) fn new(title: &str, graph: Graph) -> Result<Self> {
        if graph.node_count() > MAX_NODES {
            bail!(
                "the playground shows graphs of up to 500,000 nodes; `oneloop route` takes larger ones"
            );
        }
        let summary = graph.summary();
        let projection = Projection::fitting(&summary).ok_or_else(|| {
            anyhow!("{title} has no coordinates to draw; open it together with its file of nodes")
        })?;
        let drawing = Drawing::new(title, &graph, summary.nodes, &projection);
        Ok(Self { graph, projection, drawing })
    }

    pub(super) fn sample() -> Result<Self> {
        let title = "A made-up river town, with costs in seconds";
        let mut map = Self::new(title, town::network().freeze()?)?;
        let Drawing { cost_unit, is_in_metres, classes, streets, .. } = &mut map.drawing;
        (*cost_unit, *is_in_metres) = (Some("s"), true);
        for (class, street) in classes.iter_mut().zip(streets) {
            if street.contains(town::AVENUE) {
                *class = RoadClass::Primary;
            }
        }
        Ok(map)
    }
}
