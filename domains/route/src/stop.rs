//! Where routes begin, call and end.

use crate::geometry::Point;

/// Where a route begins, calls or ends: at a node, or part of the way along a road.
#[derive(Clone, Debug)]
pub struct Stop {
    pub(crate) at: At,
    /// The point that was asked for, if it was snapped to the graph.
    pub(crate) asked: Option<Point>,
    pub(crate) snapped_m: f64,
    pub(crate) snap: Snap,
}

/// Conditions on the road that a point [snaps](crate::Graph::snap_to_nearest) to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// The most metres that it may be moved.
    pub within_m: Option<f64>,
    /// The direction of travel, in degrees clockwise from north, and by how many degrees it may be off.
    pub bearing: Option<[f64; 2]>,
    /// Whether it stays on the nearest road even if that is cut off.
    pub stays: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum At {
    Node(u32),
    /// Each direction of the road, with the share of it that lies behind. Never empty.
    Roads(Vec<(u32, f32)>),
}

impl Stop {
    pub(crate) fn exactly(at: At) -> Self {
        Self { at, asked: None, snapped_m: 0.0, snap: Snap::default() }
    }

    /// The same, never to be moved.
    pub(crate) fn staying(&self) -> Self {
        Self { snap: Snap { stays: true, ..self.snap }, ..self.clone() }
    }

    /// The node that it lies at, unless it is along a road.
    pub(crate) fn node(&self) -> Option<u32> {
        if let At::Node(node) = self.at { Some(node) } else { None }
    }

    /// How many metres the point that was asked for lies from here; zero for a node's id or name. On
    /// a projected layer it is in the layer's own unit.
    pub fn snapped_m(&self) -> f64 {
        self.snapped_m
    }
}

/// Two stops are equal if they lie at one place, however they were asked for.
impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}
