//! Where routes begin, call and end.

use crate::geometry::Point;

/// Where a route begins, calls or ends: at a node, or part of the way along a road.
#[derive(Clone, Debug)]
pub struct Stop {
    pub(crate) at: At,
    /// The point that was asked for, if it was snapped to the graph.
    pub(crate) asked: Option<Point>,
    pub(crate) snapped_m: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum At {
    Node(u32),
    /// Each direction of the road, with the share of it that lies behind. Never empty.
    Roads(Vec<(u32, f32)>),
}

impl Stop {
    pub(crate) fn exactly(at: At) -> Self {
        Self { at, asked: None, snapped_m: 0.0 }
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
