//! The next cheapest routes: the core's simple paths, guided by the exact cost to go.

use oneloop::{Backward, Limit, Limits, Problem, SimplePaths};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::ArcId;

use super::has_needless_loop;
use crate::route::Route;
use crate::search::trip::{Junction, Trip};
use crate::search::workspace::Flood;

/// Where turns matter, a path may pass a node twice and no state twice. It is passed over, but not without end.
const MOST_PASSED_OVER: usize = 20_000;

struct Guided<'a, 'g> {
    trip: &'a Trip<'g>,
    backward: &'a Flood,
}

impl<'g> Guided<'_, 'g> {
    fn to_go(&self, at: &Junction<'g>) -> Option<f64> {
        self.backward.cost_to(&Backward(self.trip), at)
    }
}

impl<'g> Problem for Guided<'_, 'g> {
    type State = Junction<'g>;
    type Action = ArcId;
    type Cost = f64;

    fn is_goal(&self, at: &Junction<'g>) -> bool {
        self.trip.is_goal(at)
    }

    fn next_actions(&self, at: &Junction<'g>) -> impl Iterator<Item = ArcId> {
        self.trip
            .next_actions(at)
            .filter(|arc| self.to_go(&self.trip.apply_action(at, arc)).is_some())
    }

    fn apply_action(&self, at: &Junction<'g>, arc: &ArcId) -> Junction<'g> {
        self.trip.apply_action(at, arc)
    }

    fn step_cost(&self, at: &Junction<'g>, arc: &ArcId) -> f64 {
        self.trip.step_cost(at, arc)
    }

    /// A hair less, so that rounding cannot make it overshoot.
    fn heuristic(&self, at: &Junction<'g>) -> f64 {
        self.to_go(at).unwrap_or(0.0) * (1.0 - 1e-12)
    }
}

/// Adds routes other than `best` until `found` has `count`, or there are no more.
pub(super) fn add<'g>(
    trip: &Trip<'g>,
    backward: &Flood,
    best: &Route<'g>,
    count: usize,
    limits: &Limits<'_>,
    found: &mut Vec<Route<'g>>,
) -> Result<(), Error> {
    let (problem, best_ids) = (Guided { trip, backward }, best.ids());
    let mut paths = SimplePaths::new(&problem, trip.start());
    for _ in 0..count + MOST_PASSED_OVER {
        let outcome = paths.next_within(limits)?;
        error::check_finished(outcome.status())?;
        let Some(path) = outcome.into_solution() else { return Ok(()) };
        let route = trip.route(&path);
        if route.ids() != best_ids && !has_needless_loop(&route, best) {
            found.push(route);
        }
        if found.len() == count {
            return Ok(());
        }
    }
    Err(Error::Stopped(Limit::Expansions))
}
