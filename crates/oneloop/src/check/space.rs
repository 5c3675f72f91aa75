//! The part of the space that the plain five methods show. It shares no code with the loop, so that
//! it can be the judge.

use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt::Debug;
use core::hash::BuildHasher;

use super::erased::{Erased, Shelved};
use super::{Checker, Fault, Report};
pub(super) use crate::cost::exceeds;
use crate::{Cost, Limits, Node, Parent, Problem, StateId};

/// A state that is new by its hash is compared with this many of the latest.
const COMPARED_STATES: usize = 1000;
/// A space with many actions gets fewer states.
const STEPS_A_STATE: usize = 100;

pub(super) struct Transition<P: Problem> {
    pub(super) action: P::Action,
    pub(super) to: usize,
    pub(super) cost: P::Cost,
}

pub(super) struct Place<P: Problem> {
    pub(super) state: P::State,
    /// `None` until they are listed.
    steps: Option<Vec<Transition<P>>>,
    /// The place from which this one was first reached, and which of its steps did it.
    arrival: Option<(usize, usize)>,
    cost: P::Cost,
    /// The cost of the cheapest known way to a goal.
    pub(super) to_goal: Option<P::Cost>,
}

pub(super) struct Space<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) limits: Limits<'a>,
    /// Each comes after the one that it was first reached from.
    pub(super) places: Vec<Place<P>>,
    pub(super) is_ranked: bool,
    by_hash: BTreeMap<u64, Vec<usize>>,
    /// States that were reached again, each with the place that it equals.
    pub(super) twins: Vec<(usize, P::State)>,
    most_twins: usize,
}

pub(super) fn differ<C: Cost>(a: C, b: C) -> bool {
    exceeds(a, b) || exceeds(b, a)
}

impl<'a, P: Problem<State: Debug, Action: Debug>> Space<'a, P> {
    /// Follows `way` for as long as it is legal, and then spreads out from every state seen.
    pub(super) fn explore(checker: &Checker<'a, P>, way: &[P::State], report: &mut Report) -> Self {
        let &Checker { problem, limits, is_ranked, states, .. } = checker;
        let (places, by_hash, twins) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut space =
            Self { problem, limits, is_ranked, places, by_hash, twins, most_twins: states };
        space.place_of(checker.start.clone(), None, P::Cost::ZERO, report);
        let mut here = Some(0);
        for next in way.iter().skip(1) {
            let Some(index) = here.filter(|_| !space.is_stopped()) else { break };
            space.list_steps(index, report);
            here = space.steps(index).iter().map(|step| step.to).find(|&to| space.is(to, next));
        }
        let most_steps = states.saturating_mul(STEPS_A_STATE);
        let mut index = 0;
        while index < space.places.len() && !space.is_stopped() {
            if report.states >= states || report.steps >= most_steps {
                break;
            }
            space.list_steps(index, report);
            index += 1;
        }
        space.check_step_costs(report);
        space.find_ways_to_goals();
        report.is_whole_space = report.states == space.places.len();
        report.states_with_a_way =
            space.listed().filter(|(_, place)| place.to_goal.is_some()).count();
        space
    }

    fn is(&self, index: usize, state: &P::State) -> bool {
        self.places[index].state == *state
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.limits.raised().is_some()
    }

    fn place_of(
        &mut self,
        state: P::State,
        arrival: Option<(usize, usize)>,
        cost: P::Cost,
        report: &mut Report,
    ) -> usize {
        let hash = foldhash::quality::FixedState::default().hash_one(&state);
        let mut alike = self.by_hash.get(&hash).into_iter().flatten().copied();
        if let Some(index) = alike.find(|&index| self.is(index, &state)) {
            if self.twins.len() < self.most_twins {
                self.twins.push((index, state));
            }
            return index;
        }
        let count = self.places.len();
        if let Some(index) = (0..count).rev().take(COMPARED_STATES).find(|&i| self.is(i, &state)) {
            let twin = &self.places[index].state;
            report.add(
                Fault::Hash,
                &state,
                format_args!("it equals {twin:?}, but hashes differently"),
            );
            return index;
        }
        self.by_hash.entry(hash).or_default().push(count);
        self.places.push(Place { state, steps: None, arrival, cost, to_goal: None });
        count
    }

    /// What the five methods say can be done in `state`.
    pub(super) fn plain_steps(
        &self,
        state: &P::State,
    ) -> impl Iterator<Item = (P::Action, P::State, P::Cost)> {
        self.problem.next_actions(state).map(move |action| {
            let next = self.problem.apply_action(state, &action);
            let cost = self.problem.step_cost(state, &action);
            (action, next, cost)
        })
    }

    fn list_steps(&mut self, index: usize, report: &mut Report) {
        let Place { state, steps: None, cost: so_far, .. } = &self.places[index] else { return };
        let (listed, so_far): (Vec<_>, _) = (self.plain_steps(state).collect(), *so_far);
        let again: Vec<_> = self.plain_steps(state).collect();
        let agree = |(a, b): (&(_, _, _), &(_, _, _))| a.1 == b.1 && !differ(a.2, b.2);
        if listed.len() != again.len() || !listed.iter().zip(&again).all(agree) {
            let message =
                format_args!("two calls give different successors, or give them in another order");
            report.add(Fault::Varying, state, message);
        }
        (report.states, report.steps) = (report.states + 1, report.steps + listed.len());
        let steps = listed.into_iter().enumerate().map(|(nth, (action, next, cost))| {
            let to = self.place_of(next, Some((index, nth)), so_far.saturating_add(cost), report);
            Transition { action, to, cost }
        });
        self.places[index].steps = Some(steps.collect());
    }

    fn check_step_costs(&self, report: &mut Report) {
        let mut usual = None;
        for (place, Transition { action, cost, .. }) in self.all_steps() {
            if cost.to_f64().is_nan() || (*cost < P::Cost::ZERO && !self.is_ranked) {
                report.add(
                    Fault::NegativeStep,
                    &place.state,
                    format_args!("{action:?} costs {cost:?}"),
                );
            }
            let usual = *usual.get_or_insert(*cost);
            if self.problem.steps_cost_the_same() && differ(usual, *cost) {
                let message = format_args!(
                    "{action:?} costs {cost:?} and another step {usual:?}, against `steps_cost_the_same`"
                );
                report.add(Fault::UnequalSteps, &place.state, message);
            }
        }
    }

    /// Bellman-Ford, from the goals backwards.
    fn find_ways_to_goals(&mut self) {
        for place in &mut self.places {
            place.to_goal = self.problem.is_goal(&place.state).then_some(P::Cost::ZERO);
        }
        for _ in 0..self.places.len() {
            let mut has_changed = false;
            for index in (0..self.places.len()).rev() {
                for nth in 0..self.steps(index).len() {
                    let Transition { to, cost, .. } = self.steps(index)[nth];
                    let through = self.places[to].to_goal.and_then(|rest| rest.checked_add(cost));
                    let is_allowed = cost >= P::Cost::ZERO || self.is_ranked;
                    let known = &mut self.places[index].to_goal;
                    if is_allowed && through.is_some() && (known.is_none() || through < *known) {
                        (*known, has_changed) = (through, true);
                    }
                }
            }
            if !has_changed || self.is_stopped() {
                break;
            }
        }
    }

    pub(super) fn steps(&self, index: usize) -> &[Transition<P>] {
        self.places[index].steps.as_deref().unwrap_or_default()
    }

    /// The places whose steps are known.
    pub(super) fn listed(&self) -> impl Iterator<Item = (usize, &Place<P>)> {
        self.places.iter().enumerate().filter(|(_, place)| place.steps.is_some())
    }

    pub(super) fn all_steps(&self) -> impl Iterator<Item = (&Place<P>, &Transition<P>)> {
        self.listed().flat_map(|(index, place)| self.steps(index).iter().map(move |s| (place, s)))
    }

    pub(super) fn has_step(&self, index: usize, to: &P::State, cost: P::Cost) -> bool {
        self.steps(index).iter().any(|step| self.is(step.to, to) && !differ(step.cost, cost))
    }

    /// The place as a search would see it, having come the way that found it first.
    pub(super) fn node(&self, index: usize) -> Node<'_, P> {
        let Place { state, arrival, cost, .. } = &self.places[index];
        let parent = arrival.map(|(from, nth)| Parent {
            id: StateId(from as u32),
            state: &self.places[from].state,
            action: &self.steps(from)[nth].action,
        });
        Node { id: StateId(index as u32), state, cost: *cost, parent }
    }
}

impl<C: Cost> Space<'_, Erased<'_, C>> {
    /// The same places, with the problem's own states and actions.
    pub(super) fn typed<'a, P: Problem<Cost = C>>(
        self,
        shelved: &Shelved<'a, P>,
        limits: Limits<'a>,
    ) -> Space<'a, P> {
        let step = |step: &Transition<Erased<'_, C>>| Transition {
            action: P::Action::clone(&shelved.actions.get(&step.action)),
            to: step.to,
            cost: step.cost,
        };
        let place = |place: &Place<Erased<'_, C>>| Place {
            state: P::State::clone(&shelved.state(&place.state)),
            steps: place.steps.as_ref().map(|steps| steps.iter().map(step).collect()),
            arrival: place.arrival,
            cost: place.cost,
            to_goal: place.to_goal,
        };
        Space {
            problem: shelved.problem,
            limits,
            places: self.places.iter().map(place).collect(),
            is_ranked: self.is_ranked,
            by_hash: BTreeMap::new(),
            twins: Vec::new(),
            most_twins: 0,
        }
    }
}
