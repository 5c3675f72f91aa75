//! Other routes that a person would consider, by the plateau method.
//!
//! One tree of cheapest paths grows from the start and one from the goal. Where they share a run of
//! arcs, a *plateau*, the route through it has no needless detour that is shorter than that run.

use foldhash::HashSet;
use itertools::Itertools;
use oneloop::{Backward, Path, PathOf, StateId};
use oneloop_route_graph::metric::ArcId;
use oneloop_route_graph::topology::Stretch;

use super::has_needless_loop;
use crate::route::Route;
use crate::search::trip::Trip;
use crate::search::workspace::Flood;

// Each is a share of what the best route costs.
pub(super) const MOST_COST: f64 = 1.4;
const MOST_OVERLAP: f64 = 0.75;
const LEAST_PLATEAU: f64 = 0.15;
/// Where it leaves the best route, it may cost this many times the part that it avoids.
const MOST_DETOUR: f64 = 1.7;
const MOST_CANDIDATES: usize = 200;

pub(super) struct Trees<'a, 'g> {
    pub(super) trip: &'a Trip<'g>,
    pub(super) forward: &'a Flood,
    pub(super) backward: &'a Flood,
}

impl<'g> Trees<'_, 'g> {
    /// The cheapest first.
    pub(super) fn distinct_routes(&self, best: &Route<'g>, count: usize) -> Vec<Route<'g>> {
        let mut chosen = vec![best.clone()];
        for plateau in self.plateaus(best.cost()).into_iter().take(MOST_CANDIDATES) {
            let route = self.trip.route(&self.path_through(plateau));
            if is_distinct(&route, &chosen) {
                chosen.push(route);
            }
            if chosen.len() > count {
                break;
            }
        }
        chosen.into_iter().skip(1).sorted_by(|a, b| a.cost().total_cmp(&b.cost())).collect()
    }

    fn so_far(&self, id: StateId) -> f64 {
        self.forward.cost(self.trip, id)
    }

    fn to_go(&self, id: StateId) -> Option<f64> {
        self.backward.cost_to(&Backward(self.trip), &self.trip.junction(id.index() as u32))
    }

    /// The state after this one, if the arc to it is in both trees.
    fn next_on_plateau(&self, id: StateId) -> Option<StateId> {
        let (next, arc) = self.backward.last_step(id)?;
        self.forward.id_of(self.trip, &self.trip.junction(next.index() as u32))?;
        (self.forward.last_step(next)?.1 == arc).then_some(next)
    }

    /// The first state of each plateau that is long enough, the most promising first.
    fn plateaus(&self, least: f64) -> Vec<StateId> {
        let promise = |first: StateId| {
            let total = Some(self.so_far(first) + self.to_go(first)?)
                .filter(|&total| total <= least * MOST_COST)?;
            let before = self.forward.last_step(first).map(|(before, _)| before);
            let is_on_plateau = |before| {
                self.to_go(before).is_some() && self.next_on_plateau(before) == Some(first)
            };
            if before.is_some_and(is_on_plateau) {
                return None;
            }
            let end = std::iter::successors(Some(first), |&id| self.next_on_plateau(id)).last()?;
            // Only a part of the route that holds the arcs on both sides too can fail to be cheapest.
            let after = self.backward.last_step(end).and_then(|(after, _)| self.to_go(after));
            let outside = before.map_or(0.0, |before| self.so_far(before)) + after.unwrap_or(0.0);
            let is_no_detour = total <= least * (1.0 + 1e-9);
            (is_no_detour || total - outside >= least * LEAST_PLATEAU)
                .then_some((total + outside / 4.0, first))
        };
        let plateaus =
            self.forward.reached().filter_map(promise).sorted_by(|a, b| a.0.total_cmp(&b.0));
        plateaus.map(|(_, first)| first).collect()
    }

    fn path_through(&self, id: StateId) -> PathOf<Trip<'g>> {
        let mut actions: Vec<ArcId> = self.forward.path(self.trip, id).actions;
        actions.extend(self.backward.path(&Backward(self.trip), id).actions.into_iter().rev());
        Path { states: Vec::new(), actions, cost: 0.0 }
    }
}

/// `chosen` begins with the best route.
fn is_distinct(route: &Route<'_>, chosen: &[Route<'_>]) -> bool {
    let shared_with = |other: &Route<'_>| {
        let roads: HashSet<u32> = other.stretches.iter().map(|stretch| stretch.road).collect();
        let shared = route.stretches.iter().filter(|stretch| roads.contains(&stretch.road));
        shared.map(|&stretch: &Stretch| route.graph.metric.cost(stretch)).sum::<f64>()
    };
    let (least, shared) = (chosen[0].cost(), shared_with(&chosen[0]));
    chosen.iter().all(|other| shared_with(other) < least * MOST_OVERLAP)
        && route.cost() - shared <= (least - shared) * MOST_DETOUR
        && !has_needless_loop(route, &chosen[0])
}
