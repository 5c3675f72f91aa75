//! Holds the heuristic to its promise.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::space::{Space, Transition, differ, exceeds};
use super::{Fault, Report};
use crate::cost::check_estimate;
use crate::{Cost, Heuristic, Problem};

pub(super) fn check<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    heuristic: &mut impl Heuristic<P>,
    report: &mut Report,
) {
    // A ranked search asks for no estimates, and its costs to go may lie below the default of zero.
    if space.is_ranked {
        return;
    }
    let is_admissible = heuristic.is_admissible(space.problem);
    let mut estimates = Vec::new();
    heuristic.reset();
    for (index, place) in space.places.iter().enumerate().take_while(|_| !space.is_stopped()) {
        let (node, state) = (space.node(index), &place.state);
        let estimate = heuristic.estimate(space.problem, &node);
        estimates.push(estimate);
        if !space.steps(index).is_empty() {
            heuristic.enter(space.problem, &node);
        }
        match (estimate, place.to_goal) {
            (Some(estimate), _) if check_estimate(estimate).is_err() => {
                report.add(
                    Fault::InvalidEstimate,
                    state,
                    format_args!("the estimate is {estimate:?}"),
                );
            }
            (Some(estimate), Some(way)) if is_admissible && exceeds(estimate, way) => {
                if space.problem.is_goal(state) {
                    let message = format_args!("this is a goal, but its estimate is {estimate:?}");
                    report.add(Fault::EstimateAtGoal, state, message);
                } else {
                    let message = format_args!(
                        "the estimate is {estimate:?}, but a goal is only {way:?} away"
                    );
                    report.add(Fault::Overshoot, state, message);
                }
            }
            (None, Some(way)) if is_admissible => {
                let message = format_args!("it is called a dead end, but a goal is {way:?} away");
                report.add(Fault::Overshoot, state, message);
            }
            _ => {}
        }
    }
    for (index, place) in space.listed().filter(|_| is_admissible) {
        for Transition { action, to, cost } in space.steps(index) {
            if let (Some(&Some(before)), Some(&Some(after))) =
                (estimates.get(index), estimates.get(*to))
                && *cost >= P::Cost::ZERO
                && exceeds(before, after.saturating_add(*cost))
            {
                let message = format_args!(
                    "the estimate is inconsistent: it falls from {before:?} to {after:?} over \
                     {action:?}, which costs {cost:?}"
                );
                report.add(Fault::Inconsistent, &place.state, message);
            }
        }
    }
}

pub(super) fn check_updates<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    for (index, place) in space.listed().take_while(|_| !space.is_stopped()) {
        let before = problem.heuristic(&place.state);
        for Transition { action, to, .. } in space.steps(index) {
            let Some(updated) = problem.heuristic_after(&place.state, action, before) else {
                continue;
            };
            let afresh = problem.heuristic(&space.places[*to].state);
            if differ(updated, afresh) {
                let message = format_args!(
                    "after {action:?}, `heuristic_after` gives {updated:?} and `heuristic` {afresh:?}"
                );
                report.add(Fault::HeuristicUpdate, &place.state, message);
            }
        }
    }
}
