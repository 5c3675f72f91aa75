//! Tables that follow from the costs, each built when it is first asked for.

use std::sync::OnceLock;

use super::{Arc, Costed};
use crate::column::group;
use crate::geometry::{Position, straight_distance};

#[derive(Debug, Default)]
pub struct Derived {
    incoming: OnceLock<Incoming>,
    estimates: OnceLock<Estimates>,
    has_closures: OnceLock<bool>,
}

/// A metric is copied to be changed, which would outdate them.
impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The arcs by the vertex that they lead into, each turned round and with its number.
#[derive(Debug)]
pub struct Incoming {
    pub first: Vec<u32>,
    pub arcs: Vec<Arc>,
    pub numbers: Vec<u32>,
}

/// What A\* estimates with. Both are empty or zero if a road has an end without a point.
#[derive(Debug, Default)]
pub struct Estimates {
    /// By vertex.
    pub positions: Vec<Position>,
    /// The least cost of a unit of straight distance on any arc, so that the estimate never
    /// overshoots, whatever the unit of cost.
    pub scale: f64,
}

impl<'g> Costed<'g> {
    pub fn incoming(self) -> &'g Incoming {
        self.metric.derived.incoming.get_or_init(|| {
            let arcs = self.arcs();
            let (first, numbers) = group(arcs.vertex_count(), arcs.all.iter().map(|arc| arc.node));
            let turned: Vec<_> = arcs.with_tails().map(|(node, arc)| Arc { node, ..arc }).collect();
            let arcs = numbers.iter().map(|&arc| turned[arc as usize]).collect();
            Incoming { first, arcs, numbers }
        })
    }

    pub fn has_closures(self) -> bool {
        let is_closed = |road| !self.metric.is_open(road);
        *self
            .metric
            .derived
            .has_closures
            .get_or_init(|| (0..self.topology.road_count() as u32).any(is_closed))
    }

    pub fn estimates(self) -> &'g Estimates {
        let topology = self.topology;
        self.metric.derived.estimates.get_or_init(|| {
            let nodes = (0..topology.vertex_count() as u32).map(|vertex| topology.node_of(vertex));
            let points = nodes.filter_map(|node| topology.points.get(node as usize));
            let positions: Vec<_> =
                points.map(|point| point.position(topology.is_on_globe)).collect();
            let position = |vertex: u32| {
                topology.point(topology.node_of(vertex)).map(|_| positions[vertex as usize])
            };
            let least = self.arcs().with_tails().try_fold(f64::INFINITY, |least, (tail, arc)| {
                let length = straight_distance(position(tail)?, position(arc.node)?);
                Some(if length > 0.0 { least.min(arc.cost / length) } else { least })
            });
            // A hair less, so that rounding cannot make it overshoot.
            let scale = least.filter(|scale| scale.is_normal()).map(|scale| scale * (1.0 - 1e-9));
            scale.map(|scale| Estimates { positions, scale }).unwrap_or_default()
        })
    }
}
