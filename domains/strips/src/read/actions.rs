//! Actions, derived predicates, the start and the goal.

use oneloop_files::did_you_mean;

use super::conditions::{Symbol, refusal};
use super::{Reader, Tree};
use crate::oneloop_files::Error;
use crate::price::{self, Price};
use crate::task::{Atom, Effect, Formula, Rule, Schema, Term};

const ACTION_KEYS: [&str; 3] = [":parameters", ":precondition", ":effect"];

pub(super) const TOTAL_COST: &str = "total-cost";

/// Whether `tree` is the function of this name, which has no arguments.
pub(super) fn is_function(tree: &Tree, name: &str) -> bool {
    matches!(tree.bracketed().call(), Some((own, [])) if own == name)
}

/// A hint if `tree` is a function that is nearly called as one of `names`.
pub(super) fn misspelling(tree: &Tree, names: &[&str]) -> String {
    match tree.bracketed().call() {
        Some((own, [])) if !names.contains(&own) => did_you_mean(own, names),
        _ => String::new(),
    }
}

fn is_total_cost(tree: &Tree) -> bool {
    is_function(tree, TOTAL_COST)
}

impl Reader<'_> {
    /// Reads `name :parameters … :precondition … :effect …`.
    pub(super) fn action(&mut self, at: &Tree, items: &[Tree]) -> Result<(), Error> {
        let (name, items) =
            items.split_first().ok_or_else(|| self.error(at, "an action needs a name"))?;
        let name = self.word(name, "the action's name")?.to_owned();
        let mut values = [None; ACTION_KEYS.len()];
        for pair in items.chunks(2) {
            let key = self.word(&pair[0], "`:parameters`, `:precondition` or `:effect`")?;
            let Some(index) = ACTION_KEYS.iter().position(|known| *known == key) else {
                let hint = did_you_mean(key, ACTION_KEYS);
                return Err(self.error(&pair[0], format_args!("an action has no `{key}`{hint}")));
            };
            if pair.len() < 2 || values[index].replace(&pair[1]).is_some() {
                return Err(self.error(&pair[0], format_args!("`{key}` needs exactly one value")));
            }
        }
        let [parameters, precondition, effect] = values;
        let mut schema = Schema { name, effects: vec![Effect::default()], ..Schema::default() };
        if let Some(parameters) = parameters {
            schema.arity = self.bind(self.list(parameters, "a list of parameters")?)?.len();
        }
        if let Some(precondition) = precondition {
            schema.precondition = self.condition(precondition, true)?;
        }
        if let Some(effect) = effect {
            self.effect(effect, &mut schema, 0)?;
        }
        schema.variables = self.take_variables();
        self.task.schemas.push(schema);
        Ok(())
    }

    /// Adds what `tree` changes to the schema's effect number `index`.
    fn effect(&mut self, tree: &Tree, schema: &mut Schema, index: usize) -> Result<(), Error> {
        let nest = |schema: &mut Schema, slots: Vec<usize>, condition| {
            let outer = &schema.effects[index];
            let slots = [outer.slots.clone(), slots].concat();
            let condition = Formula::And(vec![outer.condition.clone(), condition]);
            schema.effects.push(Effect { slots, condition, ..Effect::default() });
            schema.effects.len() - 1
        };
        match tree.call() {
            None if tree.list().is_some_and(<[_]>::is_empty) => {}
            Some(("and", parts)) => parts.iter().try_for_each(|p| self.effect(p, schema, index))?,
            Some(("forall", _)) => self.quantified(tree, |this, slots, body| {
                let inner = nest(schema, slots, Formula::default());
                this.effect(body, schema, inner)
            })?,
            Some(("when", _)) => {
                let [condition, body] = self.parts(tree)?;
                let inner = nest(schema, Vec::new(), self.condition(condition, true)?);
                self.effect(body, schema, inner)?;
            }
            Some(("increase", [total, amount])) if is_total_cost(total) => match amount.call() {
                _ if index > 0 => {
                    return Err(self.unsupported(tree, "costs inside `when` or `forall`"));
                }
                call if call.is_some_and(|(word, _)| refusal(word).is_some())
                    || is_total_cost(amount) =>
                {
                    return Err(self.unsupported(amount, "numeric fluents and arithmetic"));
                }
                None if !amount.word().is_some_and(|word| self.functions.contains_key(word)) => {
                    schema.fixed_price += self.price(amount)?;
                }
                _ => schema.priced_by.push(self.atom(&amount.bracketed(), Symbol::Function)?),
            },
            Some(("increase", [total, _])) if !misspelling(total, &[TOTAL_COST]).is_empty() => {
                let hint = misspelling(total, &[TOTAL_COST]);
                return Err(
                    self.error(total, format_args!("only the total cost can be increased{hint}"))
                );
            }
            Some(("not", _)) => {
                schema.effects[index].deletes.push(self.basic_atom(&self.parts::<1>(tree)?[0])?);
            }
            _ => schema.effects[index].adds.push(self.basic_atom(tree)?),
        }
        Ok(())
    }

    /// An atom that the start or an effect may set.
    fn basic_atom(&mut self, tree: &Tree) -> Result<Atom, Error> {
        let unknown = tree.call().filter(|(word, _)| !self.predicates.contains_key(*word));
        if let Some(feature) = unknown.and_then(|(word, _)| refusal(word)) {
            return Err(self.unsupported(tree, feature));
        }
        let atom = self.atom(tree, Symbol::Predicate)?;
        if self.task.predicates[atom.symbol].layer.is_some() {
            let cause = format!("{} is derived, so only its rules can set it", tree.sketch());
            return Err(self.error(tree, cause));
        }
        Ok(atom)
    }

    fn price(&self, tree: &Tree) -> Result<Price, Error> {
        let number = tree.word().and_then(|word| word.parse().ok());
        let number = number.ok_or_else(|| self.expected(tree, "a number such as `2` or `1.5`"))?;
        price::from_number(number).map_err(|cause| self.error(tree, cause))
    }

    /// Reads `(:derived (head ?x) body)`.
    pub(super) fn rule(&mut self, tree: &Tree) -> Result<(), Error> {
        let [head, body] = self.parts(tree)?;
        let (name, parameters) =
            head.call().ok_or_else(|| self.expected(head, "a predicate with its variables"))?;
        let symbol = self.symbol(head, name, Symbol::Predicate)?;
        let terms: Vec<_> = self.bind(parameters)?.into_iter().map(Term::Slot).collect();
        self.check_arity(head, &self.task.predicates[symbol], terms.len())?;
        let body = self.condition(body, true)?;
        let variables = self.take_variables();
        self.task.predicates[symbol].layer = Some(0);
        self.task.rules.push(Rule { head: Atom { symbol, terms }, variables, body });
        Ok(())
    }

    pub(super) fn start(&mut self, items: &[Tree]) -> Result<(), Error> {
        let mut denied = Vec::new();
        for item in items {
            match item.call() {
                Some(("=", [total, _])) if is_total_cost(total) => {}
                Some(("=", [function, value])) => {
                    let (atom, price) =
                        (self.atom(&function.bracketed(), Symbol::Function)?, self.price(value)?);
                    let before = self.task.values[atom.symbol].insert(atom.arguments(&[]), price);
                    if before.is_some_and(|before| before != price) {
                        let cause = format!("{} has another value already", function.sketch());
                        return Err(self.error(item, cause));
                    }
                }
                Some(("at", [_, fact])) if fact.list().is_some() => {
                    return Err(self.unsupported(item, "timed initial literals"));
                }
                Some(("and", parts)) => self.start(parts)?,
                Some(("not", [fact])) => denied.push((self.basic_atom(fact)?, fact)),
                _ => {
                    let atom = self.basic_atom(item)?;
                    self.task.start[atom.symbol].insert(atom.arguments(&[]));
                }
            }
        }
        let holds = |atom: &Atom| self.task.start[atom.symbol].contains(&atom.arguments(&[]));
        match denied.into_iter().find(|(atom, _)| holds(atom)) {
            Some((_, fact)) => {
                Err(self.error(fact, "this fact is both true and false at the start"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn goal(&mut self, parts: &[Tree]) -> Result<(), Error> {
        let parts = parts.iter().map(|part| self.condition(part, true));
        self.task.goal = Formula::And(parts.collect::<Result<_, _>>()?);
        self.task.goal_variables = self.take_variables();
        Ok(())
    }
}
