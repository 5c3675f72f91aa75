//! Writing out what was reached. Every condition becomes a conjunction of literals: a disjunction
//! gets a derived fact of its own, so a condition grows no larger than it was written.

use oneloop::{Limit, Limits};

use super::{Axiom, Effect, Fact, Ground, Literal, Literals, Operator, Reached, check, tidy};
use crate::MAX_VARIABLES;
use crate::collections::{Map, Numbered, Tuple};
use crate::task::{self, Atom, Formula, Schema, Task, UNBOUND, Variable};

/// One conjunct of the goal. It has no literals if it is plainly false.
pub(super) struct GoalPart<'t> {
    pub(super) formula: &'t Formula,
    pub(super) binding: Vec<u32>,
    pub(super) literals: Option<Literals>,
}

struct Writer<'t> {
    task: &'t Task,
    reached: &'t Reached,
    limits: &'t Limits<'t>,
    /// The number of each predicate's first fact.
    first_fact: Vec<usize>,
    disjunctions: Map<Vec<Literals>, usize>,
    variables: &'t [Variable],
    binding: Vec<u32>,
    ground: Ground,
}

pub(super) fn all<'t>(
    task: &'t Task,
    reached: &Reached,
    limits: &Limits,
) -> Result<(Ground, Vec<GoalPart<'t>>), Limit> {
    let mut writer = Writer {
        task,
        reached,
        limits,
        first_fact: Vec::new(),
        disjunctions: Map::default(),
        variables: &[],
        binding: vec![UNBOUND; MAX_VARIABLES],
        ground: Ground::default(),
    };
    writer.facts();
    writer.axioms()?;
    for (number, effects) in reached.effects.iter().enumerate() {
        writer.operators(number, effects)?;
    }
    let (mut goals, variables) = (Vec::new(), &task.goal_variables);
    writer.variables = variables;
    let mut unbound = vec![UNBOUND; variables.len()];
    task.each_conjunct(&task.goal, variables, &mut unbound, &mut |formula, binding| {
        writer.bind(binding);
        let literals = writer.conjunction(formula);
        if literals.as_ref().is_none_or(|literals| !literals.is_empty()) {
            goals.push(GoalPart { formula, binding: binding.to_vec(), literals });
        }
        check(limits)
    })?;
    Ok((writer.ground, goals))
}

impl Writer<'_> {
    fn bind(&mut self, objects: &[u32]) {
        self.binding[..objects.len()].copy_from_slice(objects);
    }

    fn facts(&mut self) {
        for (predicate, tuples) in self.reached.facts.iter().enumerate() {
            self.first_fact.push(self.ground.facts.len());
            if !self.reached.is_fixed[predicate] {
                self.ground.facts.extend(tuples.iter().enumerate().map(|(row, tuple)| Fact {
                    predicate: Some(predicate),
                    arguments: tuple.clone(),
                    at_start: row < self.task.start[predicate].len(),
                    is_derived: self.task.predicates[predicate].layer.is_some(),
                }));
            }
        }
    }

    /// The atom's fact, if it was reached. For a fixed predicate the number means nothing.
    fn fact(&self, atom: &Atom) -> Option<usize> {
        let row = self.reached.facts[atom.symbol].get_index_of(&atom.arguments(&self.binding))?;
        Some(self.first_fact[atom.symbol] + row)
    }

    fn axioms(&mut self) -> Result<(), Limit> {
        for (rule, tuples) in self.task.rules.iter().zip(&self.reached.rules) {
            self.variables = &rule.variables;
            for tuple in tuples {
                check(self.limits)?;
                self.bind(tuple);
                let mut bodies = Vec::new();
                if self.disjoin(&rule.body, &mut bodies) {
                    bodies = vec![Literals::new()];
                }
                if let Some(head) = self.fact(&rule.head) {
                    self.ground.axioms.extend(bodies.into_iter().map(|body| Axiom { head, body }));
                }
            }
        }
        Ok(())
    }

    fn operators(&mut self, number: usize, effects: &[Numbered<Tuple>]) -> Result<(), Limit> {
        let schema = &self.task.schemas[number];
        self.variables = &schema.variables;
        let mut positions = Vec::new();
        for arguments in &effects[0] {
            check(self.limits)?;
            self.bind(arguments);
            let always = self.effect(&schema.precondition, &schema.effects[0]);
            let price = self.task.price(schema, arguments);
            if always.is_some() && price.is_none() && self.ground.unpriced.is_none() {
                let names = arguments.iter().map(|&object| &self.task.objects[object as usize]);
                self.ground.unpriced = Some(crate::plan::PlanStep::new(&schema.name, names));
            }
            positions.push(always.zip(price).map(|(always, price)| {
                let (arguments, conditional) = (arguments.clone(), Vec::new());
                self.ground.operators.push(Operator {
                    schema: number,
                    arguments,
                    price,
                    always,
                    conditional,
                });
                self.ground.operators.len() - 1
            }));
        }
        for (effect, tuples) in schema.effects.iter().zip(effects).skip(1) {
            for tuple in tuples {
                check(self.limits)?;
                let row = effects[0].get_index_of(&tuple[..schema.arity]);
                if let Some(operator) = row.and_then(|row| positions[row]) {
                    self.conditional(schema, effect, tuple, operator);
                }
            }
        }
        Ok(())
    }

    fn conditional(
        &mut self,
        schema: &Schema,
        effect: &task::Effect,
        tuple: &[u32],
        operator: usize,
    ) {
        let (arguments, own) = tuple.split_at(schema.arity);
        self.bind(arguments);
        effect.slots.iter().zip(own).for_each(|(&slot, &object)| self.binding[slot] = object);
        let effect = self.effect(&effect.condition, effect);
        self.ground.operators[operator]
            .conditional
            .extend(effect.filter(|e| !e.changes.is_empty()));
    }

    fn effect(&mut self, condition: &Formula, effect: &task::Effect) -> Option<Effect> {
        let condition = self.conjunction(condition)?;
        let adds = effect.adds.iter().filter_map(|atom| Some(Literal::new(self.fact(atom)?, true)));
        let deletes =
            effect.deletes.iter().filter_map(|atom| Some(Literal::new(self.fact(atom)?, false)));
        Some(Effect { condition, changes: adds.chain(deletes).collect() })
    }

    /// The literals that `formula` comes to; `None` if it is false.
    fn conjunction(&mut self, formula: &Formula) -> Option<Literals> {
        let mut literals = Literals::new();
        (self.conjoin(formula, &mut literals) && tidy(&mut literals)).then_some(literals)
    }

    /// Whether `test` is true for some value of `slot`. A limit cuts it short, and spoils the result.
    fn for_some(&mut self, slot: usize, mut test: impl FnMut(&mut Self) -> bool) -> bool {
        self.task.range(&self.variables[slot]).iter().any(|&object| {
            self.binding[slot] = object;
            self.limits.raised().is_some() || test(self)
        })
    }

    /// Adds the literals of `formula` to `all`. `false` if it can never hold.
    fn conjoin(&mut self, formula: &Formula, all: &mut Literals) -> bool {
        match formula {
            Formula::Atom { atom, holds } => match self.fact(atom) {
                None => !holds,
                Some(_) if self.reached.is_fixed[atom.symbol] => *holds,
                Some(fact) => {
                    all.push(Literal::new(fact, *holds));
                    true
                }
            },
            Formula::Equal { terms: [a, b], holds } => {
                (a.value(&self.binding) == b.value(&self.binding)) == *holds
            }
            Formula::And(parts) => parts.iter().all(|part| self.conjoin(part, all)),
            Formula::Forall(slot, body) => !self.for_some(*slot, |this| !this.conjoin(body, all)),
            Formula::Or(_) | Formula::Exists(..) => {
                let mut ways = Vec::new();
                if self.disjoin(formula, &mut ways) {
                    return true;
                }
                ways.sort_unstable();
                ways.dedup();
                match &ways[..] {
                    [] => return false,
                    [only] => all.extend_from_slice(only),
                    _ => all.push(Literal::new(self.stand_in(ways), true)),
                }
                true
            }
        }
    }

    /// Adds the ways in which `formula` can hold. `true` if it always holds.
    fn disjoin(&mut self, formula: &Formula, ways: &mut Vec<Literals>) -> bool {
        match formula {
            Formula::Or(parts) => parts.iter().any(|part| self.disjoin(part, ways)),
            Formula::Exists(slot, body) => self.for_some(*slot, |this| this.disjoin(body, ways)),
            _ => {
                let way = self.conjunction(formula);
                let is_sure = way.as_ref().is_some_and(Literals::is_empty);
                ways.extend(way);
                is_sure
            }
        }
    }

    /// The derived fact that holds when one of `ways` does.
    fn stand_in(&mut self, ways: Vec<Literals>) -> usize {
        let Ground { facts, axioms, .. } = &mut self.ground;
        *self.disjunctions.entry(ways).or_insert_with_key(|ways| {
            let head = facts.len();
            facts.push(Fact { is_derived: true, ..Fact::default() });
            axioms.extend(ways.iter().map(|body| Axiom { head, body: body.clone() }));
            head
        })
    }
}
