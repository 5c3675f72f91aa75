//! A topology and a metric, borrowed together for one call.

use foldhash::HashMap;
use oneloop::{Outcome, Path};

use super::{Arcs, Measures, Metric};
use crate::topology::{Stretch, Topology};

#[derive(Clone, Copy, Debug)]
pub struct Costed<'g> {
    pub topology: &'g Topology,
    pub metric: &'g Metric,
}

/// What any search of a graph found, in the graph's own terms.
pub type Found = Outcome<(), Stretch, f64>;

/// What a search from several sources found.
pub struct Leg {
    pub found: Found,
    /// The number of the source that its path starts from.
    pub source: usize,
}

#[inline]
pub fn path_of(stretches: Vec<Stretch>, cost: f64) -> Path<(), Stretch, f64> {
    Path { states: vec![(); stretches.len() + 1], actions: stretches, cost }
}

impl<'g> Costed<'g> {
    #[inline]
    pub fn arcs(self) -> Arcs<'g> {
        Arcs { first: self.topology.first_arc(), all: &self.metric.arcs }
    }

    /// The road that an arc runs along, with the turn onto it.
    #[inline(always)]
    pub fn stretch_of(self, arc: u32) -> Stretch {
        let Some(turns) = &self.topology.turns else { return Stretch::whole(arc) };
        let road = turns.road_of(self.metric.arcs[arc as usize].node);
        Stretch { turn: arc, ..Stretch::whole(road) }
    }

    #[inline]
    pub fn measures_of(self, arc: u32) -> Measures {
        self.metric.measures(&[self.stretch_of(arc)])
    }

    /// Takes out every return to a vertex. Where arcs cost nothing, shortcuts can hide such a cycle.
    pub fn remove_cycles(self, start: u32, arcs: &mut Vec<u32>) {
        let head = |arc: u32| self.metric.arcs[arc as usize].node;
        let last_visit: HashMap<u32, usize> =
            arcs.iter().zip(1..).map(|(&arc, next)| (head(arc), next)).collect();
        let after = |vertex| arcs.get(last_visit.get(&vertex).copied().unwrap_or(0)).copied();
        *arcs = std::iter::successors(after(start), |&arc| after(head(arc))).collect();
    }
}
