//! What routes are made of.

use std::ops::Range;

use foldhash::HashMap;
use oneloop::{Outcome, Path};

use crate::{Graph, Point, geometry};

/// A road, or the part of it between two shares of its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) road: u32,
    pub(crate) from: f32,
    pub(crate) to: f32,
}

/// What any search of a graph found, in the graph's own terms.
pub(crate) type Found = Outcome<(), Stretch, f64>;

impl Stretch {
    pub(crate) fn whole(road: u32) -> Self {
        Self { road, from: 0.0, to: 1.0 }
    }

    pub(crate) fn share(self) -> f64 {
        f64::from(self.to) - f64::from(self.from)
    }

    pub(crate) fn cost(self, graph: &Graph) -> f64 {
        graph.arc(self.road).cost * self.share()
    }

    pub(crate) fn path(stretches: Vec<Self>, cost: f64) -> Path<(), Self, f64> {
        Path { states: vec![(); stretches.len() + 1], actions: stretches, cost }
    }

    /// Which of its road's bends it passes.
    pub(crate) fn bends(self, graph: &Graph) -> Range<usize> {
        if self == Self::whole(self.road) {
            return 0..graph.bends.range(self.road).len();
        }
        let shares: Vec<_> = graph.bend_shares(self.road).collect();
        let first = shares.iter().take_while(|&&share| share < self.from).count();
        first..first + shares[first..].iter().take_while(|&&share| share <= self.to).count()
    }

    /// Its points, both ends included; none if the graph lacks them.
    pub(crate) fn line(self, graph: &Graph) -> Vec<Point> {
        let points = graph.line(self.road);
        if self == Self::whole(self.road) || points.is_empty() {
            return points;
        }
        let on_globe = graph.about.is_on_globe;
        let shares = geometry::shares(&points, on_globe);
        let at = |share: f32| {
            let next = shares.partition_point(|&other| other <= share).clamp(1, shares.len() - 1);
            let part = (share - shares[next - 1]) / (shares[next] - shares[next - 1]);
            match part {
                ..=0.0 => points[next - 1],
                ..1.0 => points[next - 1].towards(points[next], part.into(), on_globe),
                _ => points[next],
            }
        };
        let inside = points.iter().zip(&shares).filter(|&(_, &s)| self.from < s && s < self.to);
        [at(self.from)].into_iter().chain(inside.map(|(&p, _)| p)).chain([at(self.to)]).collect()
    }
}

/// Takes out every return to a node. Where roads cost nothing, shortcuts can hide such a cycle.
pub(crate) fn without_cycles(graph: &Graph, start: u32, roads: &mut Vec<u32>) {
    let last_visit: HashMap<u32, usize> =
        roads.iter().zip(1..).map(|(&road, next)| (graph.arc(road).node, next)).collect();
    let after = |node| roads.get(last_visit.get(&node).copied().unwrap_or(0)).copied();
    *roads = std::iter::successors(after(start), |&road| after(graph.arc(road).node)).collect();
}
