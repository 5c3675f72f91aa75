//! Holds symmetry, dominance, look-ups and undoable steps against the plain five methods.

use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt::Debug;

use super::routes::{compare, run};
use super::space::{Space, Transition, differ, exceeds};
use super::{Fault, Report};
use crate::store::hash_of;
use crate::{
    AStar, Cost, Dijkstra, Dominance, Folded, Lookup, Node, Parent, Problem, Search, Selective,
    StateId, Symmetric, Undominated,
};

/// A state is compared with this many others of its key.
const RIVALS: usize = 32;
/// The successors of a form are checked after this many steps from each state.
const STEPS_FOLLOWED: usize = 2;

pub(super) fn undoable<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    if !space.problem.steps_can_be_undone() {
        return;
    }
    for (place, Transition { action, to, .. }) in
        space.all_steps().take_while(|_| !space.is_stopped())
    {
        if !space.plain_steps(&space.places[*to].state).any(|(_, back, _)| back == place.state) {
            let message = format_args!("no step undoes {action:?}, against `steps_can_be_undone`");
            return report.add(Fault::Undoable, &place.state, message);
        }
    }
}

pub(super) fn symmetric<P: Symmetric<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    let steps = |state: &P::State| -> Vec<_> {
        space.plain_steps(state).map(|(_, next, cost)| (problem.canonical(&next), cost)).collect()
    };
    for place in space.places.iter().take(4 * report.states) {
        let (state, form) = (&place.state, problem.canonical(&place.state));
        if space.is_stopped() {
            return;
        }
        if problem.is_goal(state) != problem.is_goal(&form) {
            let message = format_args!("of it and its canonical form {form:?}, only one is a goal");
            return report.add(Fault::Symmetry, state, message);
        }
        let (ours, theirs) = (steps(state), steps(&form));
        for (some, others) in [(&ours, &theirs), (&theirs, &ours)] {
            let is_matched = |(next, cost): &&(P::State, P::Cost)| {
                others.iter().any(|other| other.0 == *next && !differ(other.1, *cost))
            };
            if let Some((next, cost)) = some.iter().find(|step| !is_matched(step)) {
                let message = format_args!(
                    "of it and its canonical form {form:?}, only one has a step to the form \
                     {next:?} at a cost of {cost:?}"
                );
                return report.add(Fault::Symmetry, state, message);
            }
        }
        if let Some(way) = place.to_goal.filter(|_| problem.heuristic_is_admissible())
            && exceeds(problem.heuristic(&form), way)
        {
            let message = format_args!(
                "a goal is {way:?} away, and the estimate of its form {form:?} is more"
            );
            report.add(Fault::Overshoot, state, message);
        }
        check_successor_forms(space, &form, None, report);
        for (action, next, _) in space.plain_steps(&form).take(STEPS_FOLLOWED) {
            let parent = Parent { id: StateId(0), state: &form, action: &action };
            check_successor_forms(space, &problem.canonical(&next), Some(parent), report);
        }
    }
    if report.is_sound() && !space.is_ranked {
        compare(space, (Fault::Symmetry, "`successor_forms`"), report, &|start, limits| {
            run(Dijkstra, &Folded(problem), problem.canonical(&start), limits)
        });
    }
}

fn check_successor_forms<P: Symmetric<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    form: &P::State,
    parent: Option<Parent<'_, P::State, P::Action>>,
    report: &mut Report,
) {
    let (problem, node) =
        (space.problem, Node { id: StateId(1), state: form, cost: P::Cost::ZERO, parent });
    let steps: Vec<_> =
        space.plain_steps(form).map(|(_, next, cost)| (problem.canonical(&next), cost)).collect();
    problem.successor_forms(&node, |action, next, cost| {
        if !steps.iter().any(|step| step.0 == next && !differ(step.1, cost)) {
            let message = format_args!(
                "`successor_forms` gives {action:?} to {next:?} at a cost of {cost:?}, and the \
                 five methods have no such step"
            );
            report.add(Fault::Symmetry, form, message);
        }
    });
}

pub(super) fn dominance<P: Dominance<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    let beats =
        |a: &P::State, b: &P::State| problem.key(a) == problem.key(b) && problem.dominates(a, b);
    let mut by_key = BTreeMap::<u64, Vec<usize>>::new();
    for (index, place) in space.listed().take_while(|_| !space.is_stopped()) {
        let rivals = by_key.entry(hash_of(&problem.key(&place.state))).or_default();
        let pairs =
            rivals.iter().rev().take(RIVALS).flat_map(|&rival| [(rival, index), (index, rival)]);
        for (better, worse) in pairs {
            let [state, other] = [better, worse].map(|index| &space.places[index].state);
            if problem.is_goal(state) || !beats(state, other) {
                continue;
            }
            if problem.is_goal(other) {
                let message = format_args!("it is no goal, but dominates the goal {other:?}");
                return report.add(Fault::Dominance, state, message);
            }
            let is_matched = |step: &Transition<P>| {
                let theirs = &space.places[step.to].state;
                space.steps(better).iter().any(|own| {
                    let ours = &space.places[own.to].state;
                    !exceeds(own.cost, step.cost) && (ours == theirs || beats(ours, theirs))
                })
            };
            if let Some(Transition { action, .. }) =
                space.steps(worse).iter().find(|step| !is_matched(step))
            {
                let message = format_args!(
                    "it dominates {other:?}, but has no step as good as {action:?} is there"
                );
                return report.add(Fault::Dominance, state, message);
            }
        }
        rivals.push(index);
    }
    // What `successors` prunes and what dominance prunes may each be safe alone, but not together.
    if report.is_sound() && problem.heuristic_is_admissible() && !space.is_ranked {
        compare(space, (Fault::Dominance, "`dominates`"), report, &|start, limits| {
            Search::of(problem, AStar)
                .with_heuristic(Undominated::default())
                .solve(problem, start, limits)
        });
    }
}

pub(super) fn lookup<P: Lookup<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    for place in space.places.iter().filter(|_| problem.heuristic_is_admissible()) {
        let estimate = problem.read(&problem.ask(&place.state));
        if let Some(way) = place.to_goal
            && estimate.is_none_or(|estimate| exceeds(estimate, way))
        {
            let message =
                format_args!("`ask` and `read` give {estimate:?}, but a goal is {way:?} away");
            return report.add(Fault::Lookup, &place.state, message);
        }
        for action in problem.actions_after(&place.state, None) {
            let (ticket, mut asked) =
                (problem.ask_after(&place.state, &action), place.state.clone());
            problem.apply_asked(&mut asked, &action, &ticket);
            let next = problem.apply_action(&place.state, &action);
            if asked != next || problem.read(&ticket) != problem.read(&problem.ask(&next)) {
                let message =
                    format_args!("`ask_after` or `apply_asked` is wrong about {action:?}");
                return report.add(Fault::Lookup, &place.state, message);
            }
        }
    }
}

pub(super) fn selection<P: Selective<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    let agrees = |state: &P::State, last: Option<&P::Action>, bound| {
        let step = |action: P::Action| {
            let next = problem.apply_action(state, &action);
            (problem.step_cost(state, &action).saturating_add(problem.heuristic(&next)), next)
        };
        let steps: Vec<_> = problem.actions_after(state, last).map(step).collect();
        let (listed, bits) = problem.select(state, last, P::Cost::ZERO, bound);
        let made = (0..8)
            .filter(|bit| bits >> bit & 1 == 1)
            .map(|bit| problem.selected(state, last, bit).1);
        usize::from(listed) == steps.len()
            && steps.iter().all(|step| step.0 <= bound || step.0 >= problem.bound_after(bound))
            && made.eq(steps.into_iter().filter(|step| step.0 <= bound).map(|step| step.1))
    };
    let holds = |state: &P::State, last: Option<&P::Action>| {
        let least = problem.heuristic(state);
        agrees(state, last, least) && agrees(state, last, problem.bound_after(least))
    };
    for state in space.places.iter().map(|place| &place.state) {
        let after = |last| holds(&problem.apply_action(state, &last), Some(&last));
        if !(holds(state, None) && problem.next_actions(state).all(after)) {
            let message =
                format_args!("`select`, `selected` or `bound_after` is wrong here, or a step on");
            return report.add(Fault::Lookup, state, message);
        }
    }
}
