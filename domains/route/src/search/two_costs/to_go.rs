//! What a route must still cost from each vertex, by searches back from the goal.

use oneloop::{Indexed, Limits, Problem, Reversible};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::ArcId;

use crate::search::spread::Spread;
use crate::search::trip::{Junction, Trip, indexed_as_its_trip};

/// The search for a multiplier mostly ends after half as many.
const MOST_MULTIPLIERS: usize = 12;
/// More than rounding can make two sums of one route differ.
const ROUNDING: f64 = 1e-9;

/// The first cost of an action, or the second.
pub(super) fn cost_of(trip: &Trip<'_>, which: usize, id: ArcId) -> f64 {
    let graph = trip.graph;
    trip.stretch(id).map_or(0.0, |stretch| {
        if which == 0 { graph.metric.cost(stretch) } else { graph.second_cost(stretch) }
    })
}

/// The least weighted sum of the two costs, from each vertex to the goal.
pub(super) struct ToGo {
    by_vertex: Vec<f64>,
    /// Both costs of a route from the start that has the least sum.
    of_best_route: [f64; 2],
}

impl ToGo {
    pub(super) fn everywhere(
        trip: &Trip<'_>,
        weights: [f64; 2],
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        Self::as_far_as(None, &Weighted { trip, weights }, &mut Spread::default(), limits)
    }

    /// Vertices that are farther than `last` count as no farther.
    fn as_far_as(
        last: Option<u32>,
        problem: &Weighted<'_, '_>,
        spread: &mut Spread,
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let (trip, goal) = (problem.trip, [(problem.trip.goal().vertex(), 0.0)]);
        spread.over(problem, &goal, f64::INFINITY, limits, &mut |it| Some(it.vertex) != last)?;
        let reached = spread.settled.last().filter(|label| Some(label.vertex) == last);
        let mut by_vertex = vec![reached.map_or(f64::INFINITY, |it| it.cost); trip.state_count()];
        spread.settled.iter().for_each(|label| by_vertex[label.vertex as usize] = label.cost);
        let total = |which| {
            spread.arcs_to(problem, trip.start().vertex()).map(|id| cost_of(trip, which, id)).sum()
        };
        Ok(Self { by_vertex, of_best_route: [0, 1].map(total) })
    }

    pub(super) fn least_from(&self, at: Junction<'_>) -> f64 {
        self.by_vertex[at.vertex() as usize]
    }
}

/// A Lagrangian relaxation of the budget: each unit of the second cost has a price, and what is left of the budget is
/// refunded at that price. No route within the budget costs less than that, whatever the price.
pub(super) struct Relaxation {
    multiplier: f64,
    budget: f64,
    to_go: ToGo,
}

impl Relaxation {
    /// Finds the multiplier as LARAC does: the price at which the best routes over and within the budget tie. `None` if
    /// the budget rules out nothing or everything. It only speeds a search up, so a limit just ends it early.
    pub(super) fn new(
        trip: &Trip<'_>,
        least: &[ToGo; 2],
        budget: f64,
        limits: &Limits<'_>,
    ) -> Option<Self> {
        let [mut over, mut within] = least.each_ref().map(|it| it.of_best_route);
        let (start, mut spread, mut found) = (trip.start(), Spread::default(), None);
        for _ in 0..MOST_MULTIPLIERS {
            let multiplier = (within[0] - over[0]) / (over[1] - within[1]);
            if !(within[1]..over[1]).contains(&budget) || !(0.0..f64::MAX).contains(&multiplier) {
                break;
            }
            let problem = Weighted { trip, weights: [1.0, multiplier] };
            let Ok(to_go) = ToGo::as_far_as(Some(start.vertex()), &problem, &mut spread, limits)
            else {
                break;
            };
            let is_tie =
                to_go.least_from(start) >= (over[0] + multiplier * over[1]) * (1.0 - ROUNDING);
            *(if to_go.of_best_route[1] > budget { &mut over } else { &mut within }) =
                to_go.of_best_route;
            found = Some(Self { multiplier, budget, to_go });
            if is_tie {
                break;
            }
        }
        found
    }

    /// It may be negative.
    pub(super) fn estimate(&self, at: Junction<'_>, spent: f64) -> f64 {
        let left = self.budget * (1.0 + ROUNDING) - spent;
        self.to_go.least_from(at) * (1.0 - ROUNDING) - self.multiplier * left
    }
}

/// A trip backwards, under a weighted sum of its costs.
struct Weighted<'t, 'g> {
    trip: &'t Trip<'g>,
    weights: [f64; 2],
}

impl<'g> Problem for Weighted<'_, 'g> {
    type State = Junction<'g>;
    type Action = ArcId;
    type Cost = f64;

    fn is_goal(&self, _: &Junction<'g>) -> bool {
        false
    }

    fn next_actions(&self, at: &Junction<'g>) -> impl Iterator<Item = ArcId> {
        self.trip.previous_actions(at)
    }

    fn apply_action(&self, at: &Junction<'g>, id: &ArcId) -> Junction<'g> {
        self.trip.previous_state(at, id)
    }

    fn step_cost(&self, _: &Junction<'g>, id: &ArcId) -> f64 {
        let counted = (0..2).filter(|&which| self.weights[which] > 0.0);
        counted.fold(0.0, |sum, which| sum + self.weights[which] * cost_of(self.trip, which, *id))
    }
}

indexed_as_its_trip!(Weighted);
