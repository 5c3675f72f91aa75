//! Pattern databases: the task projected on a few variables.

use indexmap::IndexMap;
use itertools::Itertools;
use oneloop::Limits;

use super::system::System;
use super::{Abstraction, Dice, Function};
use crate::collections::{Lists, Numbered};
use crate::search::space::Variables;

/// Growing a pattern is tried this many times in a row before all are taken to be known.
const MOST_REPEATS: usize = 200;

pub(super) struct Projector<'a> {
    variables: &'a Variables,
    /// By variable: the operators that change it, and the variables that those need or change.
    changers: Lists,
    causes: Vec<Option<Vec<u32>>>,
    known: Numbered<Vec<u32>>,
    effort: u64,
}

impl<'a> Projector<'a> {
    pub(super) fn new(variables: &'a Variables) -> Self {
        let changed: Lists =
            variables.effects.iter().map(|effects| effects.iter().map(|effect| effect.0)).collect();
        let (changers, causes) =
            (changed.inverted(variables.sizes.len()), vec![None; variables.sizes.len()]);
        Self { variables, changers, causes, known: Numbered::default(), effort: 0 }
    }

    /// Each goal variable alone and with each of its causes, and then patterns grown at random from a
    /// goal along the causal graph, ever larger. It stops at about `effort`.
    pub(super) fn collect(
        &mut self,
        effort: u64,
        dice: &mut Dice,
        limits: &Limits<'_>,
    ) -> Vec<Abstraction> {
        let is_within = |spent, effort| spent < effort && limits.raised().is_none();
        let goals = self.variables.goal.iter().map(|goal| goal.0).collect_vec();
        let (mut found, most_each) = (Vec::new(), effort / 8);
        for &goal in &goals {
            if is_within(self.effort, effort) {
                found.extend(self.project(vec![goal], most_each));
            }
        }
        let mut pairs = goals
            .iter()
            .flat_map(|&goal| {
                self.causes(goal).iter().map(|&cause| vec![goal, cause]).collect_vec()
            })
            .collect_vec();
        while !pairs.is_empty() && is_within(self.effort, effort / 2) {
            let pair = pairs.swap_remove(dice.below(pairs.len()));
            found.extend(self.project(pair, most_each));
        }
        let (mut repeats, mut most_states) = (0, 64.0);
        while !goals.is_empty() && is_within(self.effort, effort) && repeats < MOST_REPEATS {
            let pattern = self.grow(goals[dice.below(goals.len())], most_states as u64, dice);
            let projection = self.project(pattern, most_each);
            repeats = if projection.is_some() { 0 } else { repeats + 1 };
            most_states = f64::min(most_states * 1.1, most_each as f64 / 200.0);
            found.extend(projection);
        }
        found
    }

    fn causes(&mut self, variable: u32) -> &[u32] {
        let (variables, operators) = (self.variables, &self.changers[variable]);
        self.causes[variable as usize].get_or_insert_with(|| {
            let is_a_goal =
                |other: &u32| variables.goal.binary_search_by_key(other, |goal| goal.0).is_ok();
            let needed = operators
                .iter()
                .flat_map(|&operator| &variables.preconditions[operator])
                .map(|own| own.0);
            let changed = operators
                .iter()
                .flat_map(|&operator| &variables.effects[operator])
                .map(|own| own.0);
            needed
                .chain(changed.filter(is_a_goal))
                .filter(|&other| other != variable)
                .unique()
                .collect()
        })
    }

    fn grow(&mut self, goal: u32, most_states: u64, dice: &mut Dice) -> Vec<u32> {
        const TRIES: usize = 40;
        let (mut pattern, sizes) = (vec![goal], &self.variables.sizes);
        let mut states = u64::from(sizes[goal as usize]);
        for _ in 0..TRIES {
            let causes = self.causes(pattern[dice.below(pattern.len())]);
            let Some(&cause) = causes.get(dice.below(causes.len())) else { continue };
            let more = states * u64::from(sizes[cause as usize]);
            if more <= most_states && !pattern.contains(&cause) {
                pattern.push(cause);
                states = more;
            }
        }
        pattern
    }

    /// `None` if the pattern is known, or would take more than `most` effort.
    fn project(&mut self, mut pattern: Vec<u32>, most: u64) -> Option<Abstraction> {
        const EFFORT_A_TRANSITION: u64 = 25;
        pattern.sort_unstable();
        self.known.insert(pattern.clone()).then_some(())?;
        let variables = self.variables;
        let sizes =
            pattern.iter().map(|&variable| variables.sizes[variable as usize]).collect_vec();
        let states = sizes.iter().try_fold(1_u32, |states, &size| states.checked_mul(size))?;
        let strides = sizes
            .iter()
            .scan(1, |stride, size| Some(std::mem::replace(stride, *stride * size)))
            .collect_vec();

        let mut labels: IndexMap<Vec<_>, Vec<u32>, foldhash::fast::FixedState> =
            IndexMap::default();
        for &operator in pattern.iter().map(|&variable| &self.changers[variable]).kmerge().dedup() {
            let does = pattern.iter().map(|&variable| variables.on(operator, variable)).collect();
            labels.entry(does).or_default().push(operator);
            self.effort += 60 + 20 * pattern.len() as u64;
        }
        let sources = |does: &Vec<(Option<u32>, Option<u32>)>| -> u64 {
            does.iter()
                .zip(&sizes)
                .map(|((needs, _), &size)| needs.map_or(size.into(), |_| 1))
                .product()
        };
        let effort =
            EFFORT_A_TRANSITION * (labels.keys().map(sources).sum::<u64>() + u64::from(states));
        self.effort += Some(effort).filter(|&effort| effort <= most)?;

        // Every pair of a state that fits `does`, and the state that it makes of it.
        let pairs = |does: &[(Option<u32>, Option<u32>)]| {
            does.iter().zip(sizes.iter().zip(&strides)).fold(
                vec![(0, 0)],
                |pairs, (&(needs, gives), (&size, &stride))| {
                    let values = needs.map_or(0..size, |value| value..value + 1);
                    let extend = |(value, &(from, to)): (u32, &(u32, u32))| {
                        (from + value * stride, to + gives.unwrap_or(value) * stride)
                    };
                    values.cartesian_product(&pairs).map(extend).collect()
                },
            )
        };
        let mut transitions = Vec::new();
        for (label, does) in (0..).zip(labels.keys()) {
            transitions.extend(
                pairs(does)
                    .into_iter()
                    .filter(|(from, to)| from != to)
                    .map(|(from, to)| (to, (from, label))),
            );
        }
        let wanted = |variable: &u32| {
            (variables.goal.iter().find(|goal| goal.0 == *variable).map(|goal| goal.1), None)
        };
        let system = System {
            into: Lists::grouped(states as usize, transitions.iter().copied()),
            labels: labels.into_values().collect(),
            goals: pairs(&pattern.iter().map(wanted).collect_vec())
                .into_iter()
                .map(|(state, _)| state)
                .collect(),
        };
        Some(Abstraction {
            system,
            function: Function::Projection(pattern.into_iter().zip(strides).collect()),
        })
    }
}
