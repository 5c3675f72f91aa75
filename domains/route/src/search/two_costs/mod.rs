//! Routes under two costs: the cheapest within a budget, and the Pareto front. Both rest on the core's dominance.

mod to_go;

use oneloop::check::Checker;
use oneloop::store::Hashed;
use oneloop::{Dominance, Limits, Outcome, Problem, Statistics, Undominated, pareto_front};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::ArcId;
use oneloop_solve::{Choice, Driver, Record};
use to_go::{Relaxation, ToGo, cost_of};

use super::spread::with_slack;
use super::trip::{Junction, Trip};
use crate::route::Route;

/// A trip, with the least of each cost from every vertex to its goal.
pub(crate) struct Bounds<'t, 'g> {
    trip: &'t Trip<'g>,
    to_go: [ToGo; 2],
}

impl<'t, 'g> Bounds<'t, 'g> {
    pub(crate) fn new(trip: &'t Trip<'g>, limits: &Limits<'_>) -> Result<Self, Error> {
        let least = |weights| ToGo::everywhere(trip, weights, limits);
        Ok(Self { trip, to_go: [least([1.0, 0.0])?, least([0.0, 1.0])?] })
    }

    fn to_go(&self, which: usize, at: Junction<'_>) -> f64 {
        self.to_go[which].least_from(at)
    }

    pub(crate) fn least_second_cost(&self) -> f64 {
        self.to_go(1, self.trip.start())
    }

    fn leads_to_the_goal(&self, at: Junction<'g>, id: ArcId) -> bool {
        self.to_go(0, self.trip.apply_action(&at, &id)).is_finite()
    }

    /// The estimate of a search. It is a hair less than the truth, so that rounding cannot make it overshoot.
    fn estimate(&self, at: Junction<'_>) -> f64 {
        Some(self.to_go(0, at) * (1.0 - 1e-12)).filter(|cost| cost.is_finite()).unwrap_or(0.0)
    }

    pub(crate) fn cheapest_within(
        &self,
        budget: f64,
        driver: &mut Driver<'_>,
    ) -> Result<(Record, Vec<Route<'g>>), Error> {
        let budget = with_slack(budget);
        let relaxation = Relaxation::new(self.trip, &self.to_go, budget, &driver.limits());
        let (problem, start) = (
            WithinBudget { bounds: self, budget, relaxation },
            Spent { at: self.trip.start(), bits: 0 },
        );
        // Without the dominance, whose dropped states the checker would take for dead ends.
        driver.check(|| Checker::new(&problem, start))?;
        let outcome = driver.search_shared(
            &problem,
            start,
            &mut Hashed::default(),
            &mut Undominated::default(),
            driver.observer(),
        )?;
        Ok((
            driver.record(&outcome),
            outcome.solution().map(|path| self.trip.route_by(&path.actions)).into_iter().collect(),
        ))
    }

    /// Those of the front that keep within `budget`, the cheapest first.
    pub(crate) fn pareto_front(
        &self,
        budget: f64,
        driver: &mut Driver<'_>,
    ) -> Result<(Record, Vec<Route<'g>>), Error> {
        if !matches!(driver.choice(), Choice::Auto | Choice::AStar) {
            return Err(oneloop_files::Error::new(
                "",
                "a Pareto front is found by astar, and by no other strategy",
            )
            .into());
        }
        let front = pareto_front(&BothCosts(self), self.trip.start(), &driver.limits())?;
        let (mut routes, second) =
            (Vec::<Route<'g>>::new(), |route: &Route<'_>| route.second_cost().unwrap_or(0.0));
        for route in front
            .paths
            .iter()
            .map(|path| self.trip.route_by(&path.actions))
            .filter(|route| second(route) <= with_slack(budget))
        {
            // Sums that differ only by rounding are no trade.
            if routes.last().is_none_or(|last| with_slack(second(&route)) < second(last)) {
                routes.pop_if(|last| route.cost() <= with_slack(last.cost()));
                routes.push(route);
            }
        }
        let outcome: Outcome<(), (), f64> = match (routes.first(), front.stopped_by) {
            (Some(_), _) => Outcome::solved(oneloop::Path::default(), true, Statistics::default()),
            (None, Some(limit)) => Outcome::stopped(limit, None, Statistics::default()),
            (None, None) => Outcome::unsolvable(Statistics::default()),
        };
        let mut record = Record::new(&outcome, Choice::AStar);
        record.note = front
            .stopped_by
            .filter(|_| !routes.is_empty())
            .map(|limit| format!("The search for the rest of the front was {limit}."));
        Ok((record, routes))
    }
}

/// A junction, and the bits of what the route to it counts in the second weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spent<'g> {
    at: Junction<'g>,
    bits: u64,
}

impl std::fmt::Debug for Spent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} for {}", self.at, f64::from_bits(self.bits))
    }
}

struct WithinBudget<'b, 'g> {
    bounds: &'b Bounds<'b, 'g>,
    budget: f64,
    relaxation: Option<Relaxation>,
}

impl<'g> Problem for WithinBudget<'_, 'g> {
    type State = Spent<'g>;
    type Action = ArcId;
    type Cost = f64;

    fn is_goal(&self, state: &Spent<'g>) -> bool {
        self.bounds.trip.is_goal(&state.at)
    }

    fn next_actions(&self, state: &Spent<'g>) -> impl Iterator<Item = ArcId> {
        self.bounds.trip.next_actions(&state.at).filter(move |id| {
            let next = self.apply_action(state, id);
            self.bounds.leads_to_the_goal(state.at, *id)
                && f64::from_bits(next.bits) + self.bounds.to_go(1, next.at) <= self.budget
        })
    }

    fn apply_action(&self, state: &Spent<'g>, id: &ArcId) -> Spent<'g> {
        let spent = f64::from_bits(state.bits) + cost_of(self.bounds.trip, 1, *id);
        Spent { at: self.bounds.trip.apply_action(&state.at, id), bits: spent.to_bits() }
    }

    fn step_cost(&self, state: &Spent<'g>, id: &ArcId) -> f64 {
        self.bounds.trip.step_cost(&state.at, id)
    }

    fn heuristic(&self, state: &Spent<'g>) -> f64 {
        let relaxed = |it: &Relaxation| it.estimate(state.at, f64::from_bits(state.bits));
        self.bounds.estimate(state.at).max(self.relaxation.as_ref().map_or(0.0, relaxed))
    }
}

impl<'g> Dominance for WithinBudget<'_, 'g> {
    type Key = Junction<'g>;

    fn key(&self, state: &Spent<'g>) -> Junction<'g> {
        state.at
    }

    fn dominates(&self, state: &Spent<'g>, other: &Spent<'g>) -> bool {
        f64::from_bits(state.bits) <= f64::from_bits(other.bits)
    }
}

/// A trip under both costs. The second is reduced by its least to go, so a route that cannot beat the last one of the
/// front is dropped as soon as that is certain.
struct BothCosts<'b, 'g>(&'b Bounds<'b, 'g>);

impl<'g> Problem for BothCosts<'_, 'g> {
    type State = Junction<'g>;
    type Action = ArcId;
    type Cost = (f64, f64);

    fn is_goal(&self, at: &Junction<'g>) -> bool {
        self.0.trip.is_goal(at)
    }

    fn next_actions(&self, at: &Junction<'g>) -> impl Iterator<Item = ArcId> {
        self.0.trip.next_actions(at).filter(|&id| self.0.leads_to_the_goal(*at, id))
    }

    fn apply_action(&self, at: &Junction<'g>, id: &ArcId) -> Junction<'g> {
        self.0.trip.apply_action(at, id)
    }

    fn step_cost(&self, at: &Junction<'g>, id: &ArcId) -> (f64, f64) {
        let onward = cost_of(self.0.trip, 1, *id) + self.0.to_go(1, self.apply_action(at, id));
        (self.0.trip.step_cost(at, id), (onward - self.0.to_go(1, *at)).max(0.0))
    }

    fn heuristic(&self, at: &Junction<'g>) -> (f64, f64) {
        (self.0.estimate(*at), 0.0)
    }
}
