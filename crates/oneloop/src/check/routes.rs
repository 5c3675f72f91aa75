//! Whole searches: one to find a goal to explore around, and others to see that no optimum is lost.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::space::{Space, exceeds};
use super::{Checker, Fault, Report};
use crate::{Cost, Error, Greedy, Heuristic, Limits, OutcomeOf, Problem, Search, Status, Strategy};

/// Searches start from this many states, spread from the nearest to a goal to the farthest.
const STARTS: usize = 24;
/// Each search may expand this many times the states that are explored.
const SEARCH_BUDGET: u64 = 10;

type WholeSearch<'a, P> =
    &'a dyn Fn(<P as Problem>::State, &Limits<'_>) -> Result<OutcomeOf<P>, Error>;

/// The states on some way to a goal, or toward one.
pub(super) fn way_to_a_goal<P: Problem>(
    checker: &Checker<'_, P>,
    heuristic: &mut impl Heuristic<P>,
) -> Vec<P::State> {
    let limits = checker.limits.at_most(SEARCH_BUDGET.saturating_mul(checker.states as u64));
    let mut search = Search::new::<P>(Greedy).with_heuristic(heuristic);
    let started = search.start(checker.problem, [checker.start.clone()]);
    let outcome = started.and_then(|()| search.run(checker.problem, &limits));
    outcome.ok().and_then(OutcomeOf::<P>::into_solution).map_or_else(Vec::new, |path| path.states)
}

pub(super) fn run<P: Problem>(
    strategy: impl Strategy<P>,
    problem: &P,
    start: P::State,
    limits: &Limits<'_>,
) -> Result<OutcomeOf<P>, Error> {
    let mut search = Search::new::<P>(strategy);
    search.start(problem, [start])?;
    search.run(problem, limits)
}

/// Some of these places, from the nearest to a goal to the farthest. It is apart so that the sort is compiled once.
fn spread<C: Cost>(mut places: Vec<(usize, C)>) -> Vec<(usize, C)> {
    places.sort_by(|(_, a), (_, b)| crate::cost::compare(*a, *b));
    let stride = places.len().div_ceil(STARTS).max(1);
    places.into_iter().skip(stride - 1).step_by(stride).collect()
}

/// Holds `search`, which promises the least cost and uses what `opt_in` names, to the known ways.
pub(super) fn compare<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    (fault, opt_in): (Fault, &str),
    report: &mut Report,
    search: WholeSearch<'_, P>,
) {
    let limits = space.limits.at_most(SEARCH_BUDGET * space.listed().count() as u64);
    let starts = space.listed().filter_map(|(index, place)| Some((index, place.to_goal?)));
    let own_start = space.places.first().and_then(|place| Some((0, place.to_goal?)));
    for (index, way) in spread(starts.collect()).into_iter().chain(own_start) {
        let start = &space.places[index].state;
        if report.has(fault) {
            return;
        }
        // What makes a search fail is reported as a fault of its own.
        let Ok(outcome) = search(start.clone(), &limits) else { return };
        match outcome.cost() {
            // The starts that follow are farther still.
            None if matches!(outcome.status(), Status::Stopped(_)) => return,
            Some(cost) if !exceeds(cost, way) => {}
            Some(cost) => {
                let message = format_args!(
                    "a search with {opt_in} finds a cost of {cost:?}, and the five methods {way:?}"
                );
                report.add(fault, start, message);
            }
            None => {
                let message = format_args!(
                    "a search with {opt_in} finds no goal, and the five methods one at {way:?}"
                );
                report.add(fault, start, message);
            }
        }
        report.searches += 1;
    }
}
