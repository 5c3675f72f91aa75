//! Checking a plan against the task as it was written, without grounding it.

use std::fmt;

use itertools::Itertools;
use oneloop_files::did_you_mean;

use crate::collections::{Numbered, Tuple};
use crate::ground::Reached;
use crate::plan::PlanStep;
use crate::price::{self, Price};
use crate::read::arguments;
use crate::task::{Formula, Schema, Task, UNBOUND, Variable};

/// How many ways to read a plan are followed at once, where actions share a name.
const MAX_READINGS: usize = 256;

/// Why a plan is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    step: Option<(usize, PlanStep)>,
    cause: String,
}

impl Flaw {
    /// The first step that fails, counted from one; `None` if all apply but the goal is not reached.
    pub fn step(&self) -> Option<usize> {
        self.step.as_ref().map(|(number, _)| *number)
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Some((number, step)) => write!(f, "step {number}, {step}: {}", self.cause),
            None => write!(f, "the goal is not reached: {}", self.cause),
        }
    }
}

impl std::error::Error for Flaw {}

impl Task {
    /// What the plan costs, if each step applies and the goal holds at the end. Where actions share
    /// a name, a step may mean any that applies, and the cheapest valid reading counts.
    ///
    /// # Errors
    /// The first step and condition that fail.
    pub fn validate(&self, plan: &[PlanStep]) -> Result<f64, Flaw> {
        let schemas = self.schemas.iter().into_group_map_by(|schema| schema.name.as_str());
        let mut worlds = vec![World { task: self, facts: self.start.clone(), spent: 0 }];
        worlds[0].derive();
        let mut doubt = String::new();
        for (step, number) in plan.iter().zip(1..) {
            let flaw =
                |cause: String| Flaw { step: Some((number, step.clone())), cause: cause + &*doubt };
            let named = schemas.get(step.name()).ok_or_else(|| {
                let hint = did_you_mean(step.name(), self.schemas.iter().map(|s| &s.name));
                flaw(format!("there is no action `{}`{hint}", step.name()))
            })?;
            worlds = after(worlds, named, step).map_err(flaw)?;
            if worlds.len() > MAX_READINGS {
                worlds.truncate(MAX_READINGS);
                doubt = format!(
                    "; but actions share a name, and only {MAX_READINGS} readings of the plan were tried"
                );
            }
        }
        let ends = worlds.iter().map(|world| {
            let mut binding = vec![UNBOUND; self.goal_variables.len()];
            world.require(&self.goal, &self.goal_variables, &mut binding).map(|()| world.spent)
        });
        let spent =
            ends.reduce(|first, next| if first.is_ok() || next.is_err() { first } else { next });
        let spent = spent.unwrap_or(Ok(0));
        spent.map(price::to_number).map_err(|cause| Flaw { step: None, cause: cause + &*doubt })
    }
}

/// The distinct worlds that `step` can lead to, cheapest first, or why it leads to none.
fn after<'t>(
    worlds: Vec<World<'t>>,
    named: &[&Schema],
    step: &PlanStep,
) -> Result<Vec<World<'t>>, String> {
    let (mut next, mut first_cause) = (Vec::new(), None);
    for world in worlds {
        let tries = named.iter().map(|&schema| Ok((schema, world.check(schema, step)?)));
        let (readings, causes): (Vec<_>, Vec<String>) = tries.partition_result();
        first_cause = first_cause.or(causes.into_iter().next());
        let copies = std::iter::repeat_n(world, readings.len());
        for (mut world, (schema, (mut binding, price))) in copies.zip(readings) {
            world.apply(schema, &mut binding);
            world.spent += price;
            next.push(world);
        }
    }
    next.sort_by_key(|world| world.spent);
    let mut distinct = Vec::<World<'t>>::new();
    for world in next {
        if distinct.iter().all(|other| other.facts != world.facts) {
            distinct.push(world);
        }
    }
    first_cause.filter(|_| distinct.is_empty()).map_or(Ok(distinct), Err)
}

/// For each predicate, where it holds now, and what the steps so far have cost.
#[derive(Clone)]
struct World<'t> {
    task: &'t Task,
    facts: Vec<Numbered<Tuple>>,
    spent: Price,
}

impl World<'_> {
    fn holds(&self, formula: &Formula, variables: &[Variable], binding: &mut [u32]) -> bool {
        match formula {
            Formula::Atom { atom, holds } => {
                self.facts[atom.symbol].contains(&atom.arguments(binding)) == *holds
            }
            Formula::Equal { terms: [a, b], holds } => {
                (a.value(binding) == b.value(binding)) == *holds
            }
            Formula::And(parts) => parts.iter().all(|part| self.holds(part, variables, binding)),
            Formula::Or(parts) => parts.iter().any(|part| self.holds(part, variables, binding)),
            Formula::Forall(slot, body) | Formula::Exists(slot, body) => {
                let decisive = matches!(formula, Formula::Exists(..));
                let is_decided = self.task.range(&variables[*slot]).iter().any(|&object| {
                    binding[*slot] = object;
                    self.holds(body, variables, binding) == decisive
                });
                is_decided == decisive
            }
        }
    }

    /// Names the first part of `formula` that does not hold.
    fn require(
        &self,
        formula: &Formula,
        variables: &[Variable],
        binding: &mut [u32],
    ) -> Result<(), String> {
        self.task.each_conjunct(formula, variables, binding, &mut |part, binding| {
            if self.holds(part, variables, &mut binding.to_vec()) {
                return Ok(());
            }
            Err(format!("{} does not hold", self.task.show(part, variables, binding)))
        })
    }

    /// The binding and the price of a step that applies.
    fn check(&self, schema: &Schema, step: &PlanStep) -> Result<(Vec<u32>, Price), String> {
        let Task { objects, types, .. } = self.task;
        if step.arguments().len() != schema.arity {
            let (wanted, found) = (arguments(schema.arity), step.arguments().len());
            return Err(format!("`{}` takes {wanted}, not {found}", schema.name));
        }
        let mut binding = vec![UNBOUND; schema.variables.len()];
        for (slot, name) in step.arguments().iter().enumerate() {
            let unknown = || format!("there is no object `{name}`{}", did_you_mean(name, objects));
            let object = objects.get_index_of(name).ok_or_else(unknown)?;
            let kind = &types[schema.variables[slot].kind];
            if !kind.includes.contains(object) {
                return Err(format!("`{name}` is not of the type `{}`", kind.name));
            }
            binding[slot] = object as u32;
        }
        self.require(&schema.precondition, &schema.variables, &mut binding)?;
        let price = self.task.price(schema, &binding).ok_or("the task gives it no cost")?;
        Ok((binding, price))
    }

    /// Visits every way to fill `slots`.
    fn each_binding(
        &self,
        slots: &[usize],
        variables: &[Variable],
        binding: &mut [u32],
        visit: &mut impl FnMut(&mut [u32]),
    ) {
        let Some((&slot, rest)) = slots.split_first() else { return visit(binding) };
        for &object in self.task.range(&variables[slot]) {
            binding[slot] = object;
            self.each_binding(rest, variables, binding, visit);
        }
    }

    fn apply(&mut self, schema: &Schema, binding: &mut [u32]) {
        let (mut adds, mut deletes) = (Vec::new(), Vec::new());
        for effect in &schema.effects {
            self.each_binding(&effect.slots, &schema.variables, binding, &mut |binding| {
                if self.holds(&effect.condition, &schema.variables, binding) {
                    adds.extend(effect.adds.iter().map(|a| (a.symbol, a.arguments(binding))));
                    deletes.extend(effect.deletes.iter().map(|a| (a.symbol, a.arguments(binding))));
                }
            });
        }
        for (predicate, tuple) in deletes {
            self.facts[predicate].swap_remove(&tuple);
        }
        for (predicate, tuple) in adds {
            self.facts[predicate].insert(tuple);
        }
        self.derive();
    }

    /// Decides the derived predicates anew, layer by layer. A join narrows down what to try.
    fn derive(&mut self) {
        let Task { rules, predicates, .. } = self.task;
        if rules.is_empty() {
            return;
        }
        for rule in rules {
            self.facts[rule.head.symbol].clear();
        }
        let Ok(candidates) = Reached::by_rules(self.task, &self.facts) else { return };
        let layer = |at: &usize| predicates[rules[*at].head.symbol].layer;
        let order = (0..rules.len()).sorted_by_key(layer).collect_vec();
        for layer in order.chunk_by(|a, b| layer(a) == layer(b)) {
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                for &at in layer {
                    let (rule, head) = (&rules[at], rules[at].head.symbol);
                    let mut binding = vec![UNBOUND; rule.variables.len()];
                    for tuple in &candidates.rules[at] {
                        binding[..tuple.len()].copy_from_slice(tuple);
                        if !self.facts[head].contains(tuple)
                            && self.holds(&rule.body, &rule.variables, &mut binding)
                        {
                            has_grown |= self.facts[head].insert(tuple.clone());
                        }
                    }
                }
            }
        }
    }
}
