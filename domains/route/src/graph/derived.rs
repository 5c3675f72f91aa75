//! Tables that follow from the arcs and the points.

use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use super::freeze::group;
use super::{Arc, Graph};
use crate::geometry::{Position, straight_distance};

/// The arcs by the node that they lead into.
#[derive(Debug)]
pub(crate) struct Incoming {
    pub(crate) first_arc: Vec<u32>,
    pub(crate) arcs: Vec<Arc>,
    pub(crate) roads: Vec<u32>,
}

/// What A\* estimates with. Both are empty or zero if a road has an end without a point.
#[derive(Debug, Default)]
pub(crate) struct Estimates {
    pub(crate) positions: Vec<Position>,
    /// The least cost of a unit of straight distance on any road, so that the estimate never
    /// overshoots, whatever the unit of cost.
    pub(crate) scale: f64,
}

impl Graph {
    pub(crate) fn incoming(&self) -> &Incoming {
        self.derived.incoming.get_or_init(|| {
            let (first_arc, roads) = group(self.node_count(), self.arcs.iter().map(|arc| arc.node));
            let turned: Vec<_> = self.roads().map(|(node, _, arc)| Arc { node, ..arc }).collect();
            let arcs = roads.iter().map(|&road| turned[road as usize]).collect();
            Incoming { first_arc, arcs, roads }
        })
    }

    pub(crate) fn suits_buckets(&self) -> bool {
        *self.derived.suits_buckets.get_or_init(|| crate::whole::suits(&self.arcs))
    }

    /// Whether every id is ASCII that JSON writes as it is.
    pub(crate) fn has_plain_ids(&self) -> bool {
        let is_plain = |&byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        *self.derived.has_plain_ids.get_or_init(|| self.ids.items.iter().all(is_plain))
    }

    pub(crate) fn estimates(&self) -> &Estimates {
        self.derived.estimates.get_or_init(|| {
            let positions: Vec<_> =
                self.points.iter().map(|point| point.position(self.about.is_on_globe)).collect();
            let least = self.roads().try_fold(f64::INFINITY, |least, (tail, _, arc)| {
                self.point(tail).and(self.point(arc.node))?;
                let length =
                    straight_distance(positions[tail as usize], positions[arc.node as usize]);
                Some(if length > 0.0 { least.min(arc.cost / length) } else { least })
            });
            // A hair less, so that rounding cannot make it overshoot.
            let scale = least.filter(|scale| scale.is_normal()).map(|scale| scale * (1.0 - 1e-9));
            scale.map(|scale| Estimates { positions, scale }).unwrap_or_default()
        })
    }

    /// For each node, one node that stands for all that it is joined to in either direction.
    pub(crate) fn components(&self) -> &[u32] {
        self.derived.components.get_or_init(|| {
            let mut sets = UnionFind::new(self.node_count());
            let copies = (self.place_count()..).zip(self.originals.iter().copied());
            for (a, b) in self.roads().map(|(tail, _, arc)| (tail, arc.node)).chain(copies) {
                sets.union(a, b);
            }
            sets.into_labeling()
        })
    }

    /// The sets of nodes that can all reach each other.
    pub(crate) fn strong_components(&self) -> Vec<Vec<petgraph::graph::NodeIndex>> {
        let mut bare = DiGraph::<(), ()>::with_capacity(self.node_count(), self.arcs.len());
        (0..self.node_count()).for_each(|_| _ = bare.add_node(()));
        bare.extend_with_edges(self.roads().map(|(tail, _, arc)| (tail, arc.node)));
        petgraph::algo::kosaraju_scc(&bare)
    }
}
