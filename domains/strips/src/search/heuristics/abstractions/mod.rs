//! Pattern databases and Cartesian abstractions, added up by saturated cost partitioning.

mod cartesian;
mod partitioning;
mod patterns;
mod system;

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use itertools::Itertools;
use oneloop::{Heuristic, Limit, Limits, Node, Problem};

use self::cartesian::Split;
use self::partitioning::{Partition, Partitioner, estimate};
use self::patterns::Projector;
use self::system::System;
use super::Meter;
use crate::ground::check;
use crate::search::planner::Planner;
use crate::search::space::{State, Variables};

const SAMPLES: usize = 200;

/// The same throws on every run.
struct Dice(u64);

impl Dice {
    /// Zero if `end` is.
    fn below(&mut self, end: usize) -> usize {
        self.0 += 1;
        (FixedState::default().hash_one(self.0) % end.max(1) as u64) as usize
    }
}

struct Abstraction {
    system: System,
    function: Function,
}

/// From the variables' values to an abstract state.
enum Function {
    /// Each variable of the pattern, with its stride.
    Projection(Vec<(u32, u32)>),
    Tree(Vec<Split>),
}

impl Function {
    #[inline]
    fn of(&self, values: &[u32]) -> u32 {
        match self {
            Self::Projection(pattern) => {
                pattern.iter().map(|&(variable, stride)| values[variable as usize] * stride).sum()
            }
            Self::Tree(tree) => {
                let mut node = 0;
                loop {
                    match &tree[node as usize] {
                        Split::Leaf(state) => return *state,
                        Split::Fork { variable, wanted, first } => {
                            node = first
                                + u32::from(wanted.contains(values[*variable as usize] as usize));
                        }
                    }
                }
            }
        }
    }

    fn effort(&self) -> u64 {
        match self {
            Self::Projection(pattern) => 3 + pattern.len() as u64,
            Self::Tree(tree) => 10 * u64::from(tree.len().ilog2() + 1),
        }
    }
}

pub(super) struct Abstractions {
    variables: Variables,
    /// Those that some partition uses.
    functions: Vec<Function>,
    partitions: Vec<Partition>,
    values: Vec<u32>,
    states: Vec<u32>,
    meter: Meter,
    effort_each: u64,
}

impl Abstractions {
    /// Takes about `effort` to build: a quarter for patterns, a quarter for Cartesian abstractions
    /// and half for partitions.
    pub(super) fn new(
        planner: &Planner,
        costs: &[u32],
        effort: u64,
        meter: Meter,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let (variables, mut dice) = (Variables::new(planner), Dice(0));
        let mut all = Projector::new(&variables).collect(effort / 4, &mut dice, limits);
        // One for the whole goal, and one for each part of it that gets enough to say anything.
        let parts = (effort / 8 / (500 * costs.len() as u64)) as usize;
        let parts =
            variables.goal.chunks(1).take(parts).filter(|_| variables.goal.len() > 1).collect_vec();
        let each = effort / 8 / parts.len().max(1) as u64;
        for (goal, effort) in
            parts.into_iter().map(|part| (part, each)).chain([(&variables.goal[..], effort / 8)])
        {
            check(limits)?;
            all.push(cartesian::refine(&variables, costs, goal, effort, limits));
        }
        check(limits)?;

        let abstracted = |state: &State| {
            let values = variables.values(state).collect_vec();
            all.iter().map(|abstraction| abstraction.function.of(&values)).collect_vec()
        };
        let (mut partitioner, start) =
            (Partitioner::new(&all, costs), abstracted(&planner.start()));
        let mut partitions = vec![partitioner.partition_for(&start, false)];
        let mean_cost =
            costs.iter().map(|&cost| u64::from(cost)).sum::<u64>() as f64 / costs.len() as f64;
        let depth = f64::from(estimate(&partitions[0], &start).unwrap_or(0))
            / mean_cost.max(f64::MIN_POSITIVE);
        let walks = (0..SAMPLES)
            .map(|_| abstracted(&walk(planner, depth.min(200.0) as usize * 2 + 10, &mut dice)));
        let samples = [start]
            .into_iter()
            .chain(walks.take_while(|_| limits.raised().is_none()))
            .collect_vec();
        // A dead end is as high as an estimate gets.
        let height =
            |partition: &Partition, sample: &[u32]| estimate(partition, sample).unwrap_or(u32::MAX);
        let mut best = samples.iter().map(|sample| height(&partitions[0], sample)).collect_vec();
        for (number, sample) in samples.iter().enumerate() {
            check(limits)?;
            if partitioner.effort > effort / 2 {
                break;
            }
            let partition = partitioner.partition_for(sample, number % 4 == 0);
            let heights = samples.iter().map(|sample| height(&partition, sample));
            let raised = heights
                .zip(&mut best)
                .map(|(new, best)| new > std::mem::replace(best, new.max(*best)));
            // Every partition slows every estimate, so it has to raise more than a stray sample.
            if raised.filter(|&is_raised| is_raised).count() > SAMPLES / 100 {
                partitions.push(partition);
            }
        }
        Ok(Self::of_partitions(variables, all, partitions, meter))
    }

    fn of_partitions(
        variables: Variables,
        all: Vec<Abstraction>,
        mut partitions: Vec<Partition>,
        meter: Meter,
    ) -> Self {
        let (mut unused, mut numbers) =
            (all.into_iter().map(|own| Some(own.function)).collect_vec(), Vec::new());
        numbers.resize(unused.len(), 0);
        let mut functions = Vec::new();
        for (abstraction, _) in partitions.iter_mut().flatten() {
            if let Some(function) = unused[*abstraction].take() {
                numbers[*abstraction] = functions.len();
                functions.push(function);
            }
            *abstraction = numbers[*abstraction];
        }
        let look_ups = partitions.iter().map(Vec::len).sum::<usize>() as u64;
        let effort_each = variables.sizes.len() as u64
            + functions.iter().map(Function::effort).sum::<u64>()
            + 3 * look_ups;
        Self {
            variables,
            functions,
            partitions,
            values: Vec::new(),
            states: Vec::new(),
            meter,
            effort_each,
        }
    }
}

/// Where a random walk of up to `most` steps ends.
fn walk(planner: &Planner, most: usize, dice: &mut Dice) -> State {
    let mut state = planner.start();
    for _ in 0..dice.below(most) {
        let moves = planner.space.moves(&state);
        let Some(action) = moves.get(dice.below(moves.len())) else { break };
        state = planner.apply_action(&state, action);
    }
    state
}

impl Heuristic<Planner> for Abstractions {
    fn estimate(&mut self, _: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        self.meter.spend(self.effort_each);
        self.values.clear();
        self.values.extend(self.variables.values(node.state));
        self.states.clear();
        self.states.extend(self.functions.iter().map(|function| function.of(&self.values)));
        let mut estimates =
            self.partitions.iter().map(|partition| estimate(partition, &self.states));
        estimates.try_fold(0, |most, own| Some(most.max(own?.into())))
    }

    fn is_admissible(&self, _: &Planner) -> bool {
        true
    }

    fn memory(&self) -> usize {
        self.partitions.iter().flatten().map(|(_, distances)| size_of_val(&distances[..])).sum()
    }
}
