//! Where routes begin and end, and how they get on and off the graph there.

use itertools::Itertools;

use crate::stretch::Stretch;
use crate::{Error, Graph};

/// Where a route begins, calls or ends: at a node, or part of the way along a road.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop(pub(crate) At);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum At {
    Node(u32),
    /// Each direction of the road, with the share of it that lies behind. Never empty.
    Roads(Vec<(u32, f32)>),
}

/// A node by which a route can leave a stop or arrive at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) node: u32,
    pub(crate) cost: f64,
    /// The part of a road between the node and the stop.
    pub(crate) stretch: Option<Stretch>,
}

impl Graph {
    pub(crate) fn check_stop(&self, stop: &Stop) -> Result<(), Error> {
        let fits = match &stop.0 {
            At::Node(node) => *node < self.place_count(),
            At::Roads(roads) => roads.iter().all(|&(road, _)| (road as usize) < self.arcs.len()),
        };
        if fits { Ok(()) } else { Err(Error::ForeignStop) }
    }

    pub(crate) fn component_of(&self, stop: &Stop) -> u32 {
        self.components()[self.departures(stop)[0].node as usize]
    }

    pub(crate) fn departures(&self, stop: &Stop) -> Vec<Gate> {
        match &stop.0 {
            At::Node(node) => vec![Gate { node: *node, cost: 0.0, stretch: None }],
            At::Roads(roads) => roads
                .iter()
                .map(|&(road, from)| {
                    self.gate(self.arc(road).node, Stretch { road, from, to: 1.0 })
                })
                .collect(),
        }
    }

    pub(crate) fn arrivals(&self, stop: &Stop) -> Vec<Gate> {
        match &stop.0 {
            At::Node(node) => std::iter::once(*node)
                .chain(self.copies(*node))
                .map(|node| Gate { node, cost: 0.0, stretch: None })
                .collect(),
            At::Roads(roads) => roads
                .iter()
                .map(|&(road, to)| self.gate(self.tail(road), Stretch { road, from: 0.0, to }))
                .collect(),
        }
    }

    fn gate(&self, node: u32, stretch: Stretch) -> Gate {
        Gate { node, cost: stretch.cost(self), stretch: Some(stretch) }
    }

    /// The cheapest path between two stops on one road that passes no node.
    pub(crate) fn direct(&self, from: &Stop, to: &Stop) -> Option<Stretch> {
        let (At::Roads(starts), At::Roads(ends)) = (&from.0, &to.0) else { return None };
        let pairs = starts.iter().cartesian_product(ends);
        pairs
            .filter(|(start, end)| start.0 == end.0 && start.1 <= end.1)
            .map(|(&(road, from), &(_, to))| Stretch { road, from, to })
            .min_by(|a, b| a.cost(self).total_cmp(&b.cost(self)))
    }
}
