//! The landmark heuristic: what every plan must still pass through, given the way here.

mod graph;
mod labels;

use std::rc::Rc;

use oneloop::{Heuristic, Limit, Limits, Node};

use self::graph::Graph;
use super::agenda::add;
use super::relaxed::{NONE, Relaxed};
use crate::search::planner::Planner;

/// Where 64 landmarks stand in one state, a bit each.
#[derive(Clone, Copy, Default)]
struct Standing {
    holds: u64,
    has_held: u64,
    /// It must be reached, or reached again.
    is_due: u64,
}

pub(super) struct Landmarks {
    relaxed: Rc<Relaxed>,
    graph: Graph,
    costs: Vec<u32>,
    now: Vec<Standing>,
    /// The standings of the states estimated so far, and where each state's begin.
    standings: Vec<Standing>,
    places: Vec<u32>,
}

fn bit(landmark: usize) -> (usize, u64) {
    (landmark / 64, 1 << (landmark % 64))
}

impl Landmarks {
    pub(super) fn new(
        planner: &Planner,
        relaxed: Rc<Relaxed>,
        operator_costs: &[u32],
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let graph = Graph::new(planner, &relaxed, limits)?;
        let costs = graph.landmarks.iter().map(|landmark| {
            let rules = landmark.atoms.iter().flat_map(|&atom| &relaxed.achieved_by[atom]);
            let costs =
                rules.map(|&rule| operator_costs[relaxed.operators[rule as usize] as usize]);
            costs.min().unwrap_or_default().max(1)
        });
        let now = vec![Standing::default(); graph.landmarks.len().div_ceil(64)];
        Ok(Self {
            costs: costs.collect(),
            now,
            standings: Vec::new(),
            places: Vec::new(),
            graph,
            relaxed,
        })
    }

    /// Sets `now` from what holds in the node, and from its parent's standing.
    fn advance(&mut self, planner: &Planner, node: &Node<'_, Planner>) {
        self.now.fill(Standing::default());
        self.relaxed.each_atom(planner, node.state, |atom| {
            let landmark = self.graph.landmark_of[atom as usize];
            if landmark != NONE {
                let (word, bit) = bit(landmark as usize);
                self.now[word].holds |= bit;
            }
        });
        let place = node.parent.and_then(|parent| self.places.get(parent.id.index()));
        let first =
            place.filter(|&&place| place != NONE).map(|&place| place as usize * self.now.len());
        for (word, now) in self.now.iter_mut().enumerate() {
            let nothing_yet = Standing { is_due: u64::MAX, ..Standing::default() };
            let before = first.map_or(nothing_yet, |first| self.standings[first + word]);
            now.has_held = before.has_held | now.holds;
            now.is_due = before.is_due & (before.holds | !now.holds);
        }
    }

    fn remember(&mut self, id: usize) {
        self.places.resize(self.places.len().max(id + 1), NONE);
        if self.places[id] == NONE {
            self.places[id] = (self.standings.len() / self.now.len().max(1)) as u32;
            self.standings.extend(&self.now);
        }
        let first = self.places[id] as usize * self.now.len();
        self.standings[first..][..self.now.len()].copy_from_slice(&self.now);
    }
}

impl Heuristic<Planner> for Landmarks {
    fn estimate(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        self.relaxed.meter.spend(6 * self.costs.len() as u64);
        self.advance(planner, node);
        let mut estimate = 0;
        for (number, landmark) in self.graph.landmarks.iter().enumerate() {
            let is_ahead = |&other: &usize| self.now[bit(other).0].has_held & bit(other).1 == 0;
            let (word, bit) = bit(number);
            let is_lost = self.now[word].holds & bit == 0;
            if self.now[word].is_due & bit != 0
                || is_lost && (landmark.is_goal || landmark.needed_for.iter().any(is_ahead))
                || landmark.undone_by.iter().any(is_ahead)
            {
                self.now[word].is_due |= bit;
                estimate = add(estimate, self.costs[number]);
            }
        }
        self.remember(node.id.index());
        Some(if planner.space.is_goal(node.state) { 0 } else { estimate.into() })
    }

    fn is_admissible(&self, _: &Planner) -> bool {
        false
    }

    fn reset(&mut self) {
        self.standings.clear();
        self.places.clear();
    }

    fn memory(&self) -> usize {
        size_of_val(&self.standings[..]) + size_of_val(&self.places[..])
    }
}
