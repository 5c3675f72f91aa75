//! Holds each opt-in against the plain five methods.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::routes::{compare, run};
use super::space::{Space, Transition, differ, exceeds};
use super::{Fault, Report};
use crate::frontier::Heap;
use crate::gather::Gather;
use crate::store::HashedFor;
use crate::{Bidirectional, ByRank, Dijkstra, Ida, InPlace, Indexed, Problem, Ranked, Reversible};

/// Of a longer list of goals, only the beginning is looked at.
const MOST_GOALS: usize = 10_000;

pub(super) fn successors<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    // Beside steps that vary, every comparison would fail for that one reason.
    if report.has(Fault::Varying) {
        return;
    }
    let problem = space.problem;
    for (index, place) in space.listed().take_while(|_| !space.is_stopped()) {
        let mut emitted = Vec::new();
        problem.successors(&space.node(index), &mut Gather(&mut emitted));
        for (action, next, cost) in emitted {
            if !space.has_step(index, &next, cost)
                || problem.apply_action(&place.state, &action) != next
                || differ(problem.step_cost(&place.state, &action), cost)
            {
                let message = format_args!(
                    "`successors` gives {action:?} to {next:?} at a cost of {cost:?}, and the five \
                     methods have no such step"
                );
                report.add(Fault::Successors, &place.state, message);
            }
        }
    }
    if !space.is_ranked {
        compare(space, (Fault::Successors, "`successors`"), report, &|start, limits| {
            run(Dijkstra, problem, start, limits)
        });
    }
}

pub(super) fn indexed<P: Indexed<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let count = space.problem.state_count();
    for state in space.places.iter().map(|place| &place.state) {
        let index = space.problem.index_of(state);
        if index >= count {
            let message = format_args!("`index_of` gives {index}, but `state_count` is {count}");
            report.add(Fault::Indexed, state, message);
        } else if let Some(other) = Some(space.problem.state_at(index)).filter(|it| it != state) {
            let message =
                format_args!("`index_of` gives {index}, but `state_at` that is {other:?}");
            report.add(Fault::Indexed, state, message);
        }
    }
}

pub(super) fn in_place<P: InPlace<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    for (index, place) in space.listed().take_while(|_| !space.is_stopped()) {
        let state = &place.state;
        let actions = space.steps(index).iter().map(|step| step.action.clone());
        for action in actions.chain(problem.actions_after(state, space.node(index).last_action())) {
            let (mut moved, next) = (state.clone(), problem.apply_action(state, &action));
            if !space.has_step(index, &next, problem.step_cost(state, &action)) {
                let message =
                    format_args!("`actions_after` gives {action:?}, and `next_actions` does not");
                return report.add(Fault::InPlace, state, message);
            }
            problem.apply(&mut moved, &action);
            if moved != next {
                let message = format_args!(
                    "for {action:?}, `apply` gives {moved:?} and `apply_action` {next:?}"
                );
                return report.add(Fault::InPlace, state, message);
            }
            problem.undo(&mut moved, &action);
            if moved != *state {
                let message = format_args!("`apply` and `undo` of {action:?} leave {moved:?}");
                return report.add(Fault::InPlace, state, message);
            }
        }
    }
    // IDA* loses optima to a faulty estimate too, and that has been reported as what it is.
    if report.is_sound() && problem.heuristic_is_admissible() {
        compare(space, (Fault::InPlace, "`actions_after`"), report, &|start, limits| {
            Ida::in_place(problem, start).run(limits)
        });
    }
}

pub(super) fn reversible<P: Reversible<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    let goals: Vec<_> = problem.goal_states().take(MOST_GOALS).collect();
    if let Some(state) = goals.iter().find(|state| !problem.is_goal(state)) {
        report.add(
            Fault::Reversible,
            state,
            format_args!("`goal_states` lists it, but it is no goal"),
        );
    }
    let mut states = space.places.iter().map(|place| &place.state);
    if let Some(state) = states.find(|state| problem.is_goal(state) && !goals.contains(state))
        && goals.len() < MOST_GOALS
    {
        report.add(
            Fault::Reversible,
            state,
            format_args!("it is a goal, but `goal_states` does not list it"),
        );
    }
    // The two directions of a hierarchy have different arcs by design.
    if !problem.is_hierarchy() {
        check_steps_back(space, report);
    }
    if report.is_sound() && goals.len() < MOST_GOALS {
        compare(space, (Fault::Reversible, "`predecessors`"), report, &|start, limits| {
            let mut search = Bidirectional::<HashedFor<P>, Heap<P::Cost, P::Cost>>::default();
            search.start(problem, [start])?;
            search.run(problem, limits)
        });
    }
}

fn check_steps_back<P: Reversible<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    let steps_into = |state: &P::State| -> Vec<_> {
        let step_back = |action| {
            let before = problem.previous_state(state, &action);
            let cost = problem.step_cost(&before, &action);
            (action, before, cost)
        };
        problem.previous_actions(state).map(step_back).collect()
    };
    for (index, place) in space.listed().take_while(|_| !space.is_stopped()) {
        let state = &place.state;
        let mut emitted = steps_into(state);
        problem.predecessors(
            &crate::Node { parent: None, ..space.node(index) },
            &mut Gather(&mut emitted),
        );
        for (action, before, cost) in emitted {
            let is_this = |(_, next, own): (_, P::State, _)| next == *state && !differ(own, cost);
            if !space.plain_steps(&before).any(is_this)
                || problem.apply_action(&before, &action) != *state
            {
                let message = format_args!(
                    "{action:?} is said to lead here from {before:?} at a cost of {cost:?}, and the \
                     five methods have no such step"
                );
                report.add(Fault::Reversible, state, message);
            }
        }
        for Transition { action, to, cost } in space.steps(index) {
            let next = &space.places[*to].state;
            if !steps_into(next).iter().any(|back| back.1 == *state && !exceeds(back.2, *cost)) {
                let message = format_args!(
                    "{action:?} leads to {next:?}, but `previous_actions` has no way back"
                );
                report.add(Fault::Reversible, state, message);
            }
        }
    }
}

pub(super) fn ranked<P: Ranked<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    let problem = space.problem;
    for (place, Transition { action, to, .. }) in space.all_steps() {
        let (before, after) = (problem.rank(&place.state), problem.rank(&space.places[*to].state));
        if after <= before {
            let message = format_args!("{action:?} takes the rank from {before} to {after}");
            return report.add(Fault::Ranked, &place.state, message);
        }
    }
    compare(space, (Fault::Successors, "`successors`"), report, &|start, limits| {
        run(ByRank, problem, start, limits)
    });
}
