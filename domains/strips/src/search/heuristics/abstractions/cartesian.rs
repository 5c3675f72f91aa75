//! Cartesian abstractions, refined by counterexamples (Seipp and Helmert, 2018).
//!
//! An abstract state allows a set of values for each variable. A cheapest abstract plan is tried on
//! the task, and the state where it goes wrong is split, so that it cannot go wrong that way again.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{AStar, Indexed, Limits, PathOf, Problem, Search};

use super::system::System;
use super::{Abstraction, Function};
use crate::collections::{Lists, Numbered};
use crate::search::space::{Assignment, Variables};

/// The other end of a transition, and its operator.
type Link = (u32, u32);

/// A node of the tree that leads from a state to its abstract state.
pub(super) enum Split {
    Leaf(u32),
    /// The node to go on at is `first` for a value outside `wanted`, and else the next after it.
    Fork {
        variable: u32,
        wanted: FixedBitSet,
        first: u32,
    },
}

#[derive(Clone, Default)]
struct AbstractState {
    /// The atoms that it allows.
    atoms: FixedBitSet,
    out: Vec<Link>,
    into: Vec<Link>,
    loops: Vec<u32>,
    /// No way to the goal costs less.
    estimate: u64,
    leaf: u32,
}

struct Refinement<'a> {
    variables: &'a Variables,
    costs: &'a [u32],
    goal: &'a [Assignment],
    states: Vec<AbstractState>,
    tree: Vec<Split>,
    start: u32,
    effort: u64,
}

/// An abstraction for reaching `goal`, refined for about `effort`.
pub(super) fn refine(
    variables: &Variables,
    costs: &[u32],
    goal: &[Assignment],
    effort: u64,
    limits: &Limits<'_>,
) -> Abstraction {
    let mut atoms = FixedBitSet::with_capacity(variables.atom_count());
    atoms.insert_range(..);
    let all = AbstractState {
        atoms,
        loops: (0..variables.effects.len()).collect(),
        ..AbstractState::default()
    };
    let tree = vec![Split::Leaf(0)];
    let mut work =
        Refinement { variables, costs, goal, states: vec![all], tree, start: 0, effort: 0 };
    let mut search = Search::from_parts(AStar, Dense::default(), Radix::default());
    while work.effort < effort && limits.raised().is_none() {
        let Ok(outcome) = search.solve(&work, work.start, &Limits::none()) else { break };
        work.effort += 15 * outcome.statistics().generated + 500;
        let Some(plan) = outcome.into_solution() else { break };
        let mut rest = plan.cost;
        for (&state, link) in plan.states.iter().zip(&plan.actions) {
            work.states[state as usize].estimate = rest;
            rest -= u64::from(costs[link.1 as usize]);
        }
        let Some((state, variable, wanted)) = work.flaw(&plan) else { break };
        work.split(state, variable, wanted);
    }
    work.finish()
}

impl Refinement<'_> {
    fn allows(&self, state: u32, assignment: Assignment) -> bool {
        self.states[state as usize].atoms.contains(self.variables.atom(assignment))
    }

    /// The state in which the plan fails, and a variable with the values that would have done.
    fn flaw(&mut self, plan: &PathOf<Self>) -> Option<(u32, u32, FixedBitSet)> {
        let (variables, mut values) = (self.variables, self.variables.start.clone());
        let size = |variable: u32| variables.sizes[variable as usize];
        // The variable that is refined most already, which keeps the abstraction on few.
        let share_left = |state: u32, variable: u32| {
            let left = self.states[state as usize].atoms.count_ones(variables.atoms_of(variable));
            (left << 16) / size(variable) as usize
        };
        let wanting = |state, variable, is_wanted: &dyn Fn(u32) -> bool| {
            let mut wanted = FixedBitSet::with_capacity(size(variable) as usize);
            wanted.extend(
                (0..size(variable)).filter(|&value| is_wanted(value)).map(|value| value as usize),
            );
            Some((state, variable, wanted))
        };
        let unmet = |state, needs: &[Assignment], values: &[u32]| {
            let unmet =
                needs.iter().filter(|&&(variable, value)| values[variable as usize] != value);
            let &(variable, needed) = unmet.min_by_key(|needed| share_left(state, needed.0))?;
            wanting(state, variable, &|value| value == needed)
        };
        let mut flaw = None;
        for (&state, &(next, operator)) in plan.states.iter().zip(&plan.actions) {
            flaw = unmet(state, &variables.preconditions[operator], &values).or_else(|| {
                variables.effects[operator]
                    .iter()
                    .for_each(|&(variable, value)| values[variable as usize] = value);
                // Only a variable that the operator leaves alone can have gone astray.
                let astray = (0..)
                    .zip(&values)
                    .filter(|&(variable, &value)| !self.allows(next, (variable, value)));
                let variable = astray
                    .map(|(variable, _)| variable)
                    .min_by_key(|&variable| share_left(state, variable))?;
                wanting(state, variable, &|value| self.allows(next, (variable, value)))
            });
            if flaw.is_some() {
                break;
            }
        }
        let flaw = flaw.or_else(|| unmet(*plan.states.last()?, self.goal, &values));
        self.effort += 2 * (plan.states.len() * values.len()) as u64;
        flaw
    }

    /// Whether `operator` leads from one state to the other, as far as `variable` goes.
    fn connects(&self, from: u32, operator: u32, to: u32, variable: u32) -> bool {
        let allows = |state, value| self.allows(state, (variable, value));
        match self.variables.on(operator, variable) {
            (Some(needs), gives) => allows(from, needs) && allows(to, gives.unwrap_or(needs)),
            (None, Some(gives)) => allows(to, gives),
            (None, None) if from == to => true,
            (None, None) => (0..self.variables.sizes[variable as usize])
                .any(|value| allows(from, value) && allows(to, value)),
        }
    }

    /// Moves the `wanted` values of `variable` from `old` to a new state.
    fn split(&mut self, old: u32, variable: u32, wanted: FixedBitSet) {
        let (new, first) = (self.states.len() as u32, self.tree.len() as u32);
        let whole = std::mem::take(&mut self.states[old as usize]);
        let part = |is_wanted: bool| {
            let mut atoms = whole.atoms.clone();
            let values = self.variables.atoms_of(variable).enumerate();
            values
                .filter(|&(value, _)| wanted.contains(value) != is_wanted)
                .for_each(|(_, atom)| atoms.remove(atom));
            AbstractState {
                atoms,
                estimate: whole.estimate,
                leaf: first + u32::from(is_wanted),
                ..AbstractState::default()
            }
        };
        let parts = (part(false), part(true));
        self.states[old as usize] = parts.0;
        self.states.push(parts.1);
        if self.start == old && wanted.contains(self.variables.start[variable as usize] as usize) {
            self.start = new;
        }
        self.tree[whole.leaf as usize] = Split::Fork { variable, wanted, first };
        self.tree.extend([Split::Leaf(old), Split::Leaf(new)]);

        for other in
            whole.into.iter().chain(&whole.out).map(|link| link.0).sorted_unstable().dedup()
        {
            let AbstractState { out, into, .. } = &mut self.states[other as usize];
            self.effort += (out.len() + into.len()) as u64;
            out.retain(|link| link.0 != old);
            into.retain(|link| link.0 != old);
        }
        let halves = [old, new];
        let into =
            whole.into.iter().flat_map(|&(from, operator)| halves.map(|to| (from, operator, to)));
        let out =
            whole.out.iter().flat_map(|&(to, operator)| halves.map(|from| (from, operator, to)));
        let within = whole.loops.iter().flat_map(|&operator| {
            [(old, old), (old, new), (new, old), (new, new)].map(|(from, to)| (from, operator, to))
        });
        for (from, operator, to) in into.chain(out).chain(within) {
            self.effort += 15;
            if !self.connects(from, operator, to, variable) {
                continue;
            }
            if from == to {
                self.states[from as usize].loops.push(operator);
            } else {
                self.states[from as usize].out.push((to, operator));
                self.states[to as usize].into.push((from, operator));
            }
        }
    }

    fn finish(self) -> Abstraction {
        let mut operators = Numbered::default();
        let mut labelled =
            |&(from, operator): &Link| (from, operators.insert_full(operator).0 as u32);
        let mut into = Lists::default();
        for state in &self.states {
            into.push(state.into.iter().map(&mut labelled));
        }
        let goals = (0..self.states.len() as u32).filter(|state| self.is_goal(state)).collect();
        let system = System {
            into,
            labels: operators.into_iter().map(|operator| [operator]).collect(),
            goals,
        };
        Abstraction { system, function: Function::Tree(self.tree) }
    }
}

impl Problem for Refinement<'_> {
    type State = u32;
    type Action = Link;
    type Cost = u64;

    fn is_goal(&self, state: &u32) -> bool {
        self.goal.iter().all(|&assignment| self.allows(*state, assignment))
    }

    fn next_actions(&self, state: &u32) -> impl Iterator<Item = Link> {
        self.states[*state as usize].out.iter().copied()
    }

    fn apply_action(&self, _: &u32, link: &Link) -> u32 {
        link.0
    }

    fn step_cost(&self, _: &u32, link: &Link) -> u64 {
        self.costs[link.1 as usize].into()
    }

    fn heuristic(&self, state: &u32) -> u64 {
        self.states[*state as usize].estimate
    }
}

impl Indexed for Refinement<'_> {
    /// With room to grow, so that the store is seldom allocated again.
    fn state_count(&self) -> usize {
        self.states.len().next_power_of_two()
    }

    fn index_of(&self, state: &u32) -> usize {
        *state as usize
    }

    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}
