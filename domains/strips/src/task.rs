//! A task as its author wrote it: actions with parameters, and conditions with quantifiers.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::caveats::Caveats;
use crate::collections::{Map, Numbered, Tuple};
use crate::oneloop_files::Error;
use crate::price::{self, Price};

/// A planning task, from PDDL, from TOML or from a [`TaskBuilder`](crate::TaskBuilder).
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub(crate) objects: Numbered<String>,
    pub(crate) types: Vec<Type>,
    pub(crate) predicates: Vec<Predicate>,
    pub(crate) schemas: Vec<Schema>,
    pub(crate) rules: Vec<Rule>,
    /// For each predicate, where it holds at the start.
    pub(crate) start: Vec<Numbered<Tuple>>,
    /// For each cost function, its values.
    pub(crate) values: Vec<Map<Tuple, Price>>,
    pub(crate) goal: Formula,
    pub(crate) goal_variables: Vec<Variable>,
    pub(crate) warnings: Vec<Error>,
    pub(crate) caveats: Caveats,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Type {
    pub(crate) name: String,
    pub(crate) members: Vec<u32>,
    pub(crate) includes: FixedBitSet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Predicate {
    pub(crate) name: String,
    pub(crate) types: Vec<usize>,
    /// For a derived predicate: it is decided after those of lower layers.
    pub(crate) layer: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) kind: usize,
}

/// An object, or the slot of a variable in a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Object(u32),
    Slot(usize),
}

/// A predicate or a cost function, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Atom {
    pub(crate) symbol: usize,
    pub(crate) terms: Vec<Term>,
}

/// A condition in which only atoms and equalities are negated.
#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Atom { atom: Atom, holds: bool },
    Equal { terms: [Term; 2], holds: bool },
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Forall(usize, Box<Formula>),
    Exists(usize, Box<Formula>),
}

/// An action with parameters, which are the first `arity` of its variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schema {
    pub(crate) name: String,
    pub(crate) arity: usize,
    pub(crate) variables: Vec<Variable>,
    pub(crate) precondition: Formula,
    /// The first is unconditional.
    pub(crate) effects: Vec<Effect>,
    pub(crate) fixed_price: Price,
    pub(crate) priced_by: Vec<Atom>,
}

/// What changes, for all values of `slots` that meet `condition`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    pub(crate) slots: Vec<usize>,
    pub(crate) condition: Formula,
    pub(crate) adds: Vec<Atom>,
    pub(crate) deletes: Vec<Atom>,
}

/// One way to derive a predicate, whose arguments are the first variables.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) head: Atom,
    pub(crate) variables: Vec<Variable>,
    pub(crate) body: Formula,
}

/// The value of a slot that has none.
pub(crate) const UNBOUND: u32 = u32::MAX;

impl Default for Formula {
    fn default() -> Self {
        Self::And(Vec::new())
    }
}

impl Formula {
    /// Visits every atom, with whether it is asked to hold.
    pub(crate) fn each_atom(&self, visit: &mut impl FnMut(&Atom, bool)) {
        match self {
            Self::Atom { atom, holds } => visit(atom, *holds),
            Self::Equal { .. } => {}
            Self::And(parts) | Self::Or(parts) => parts.iter().for_each(|p| p.each_atom(visit)),
            Self::Forall(_, body) | Self::Exists(_, body) => body.each_atom(visit),
        }
    }
}

impl Term {
    #[inline]
    pub(crate) fn value(self, binding: &[u32]) -> u32 {
        match self {
            Self::Object(object) => object,
            Self::Slot(slot) => binding[slot],
        }
    }

    pub(crate) fn slot(self) -> Option<usize> {
        match self {
            Self::Object(_) => None,
            Self::Slot(slot) => Some(slot),
        }
    }
}

impl Atom {
    #[inline]
    pub(crate) fn arguments(&self, binding: &[u32]) -> Tuple {
        self.terms.iter().map(|term| term.value(binding)).collect()
    }
}

impl Type {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether the object is a new member.
    pub(crate) fn admit(&mut self, object: u32) -> bool {
        let is_new = !self.includes.contains(object as usize);
        if is_new {
            self.includes.grow_and_insert(object as usize);
            self.members.push(object);
        }
        is_new
    }
}

impl Task {
    /// What is loose in the task's files, and was read as written.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The objects that a variable may stand for.
    pub(crate) fn range(&self, variable: &Variable) -> &[u32] {
        &self.types[variable.kind].members
    }

    /// What an action costs; `None` if a cost function has no value there.
    pub(crate) fn price(&self, schema: &Schema, binding: &[u32]) -> Option<Price> {
        schema.priced_by.iter().try_fold(schema.fixed_price, |sum, function| {
            Some(sum + self.values[function.symbol].get(&function.arguments(binding))?)
        })
    }

    pub(crate) fn looks_costs_up(&self) -> bool {
        self.schemas.iter().any(|schema| !schema.priced_by.is_empty())
    }

    pub(crate) fn ignore_costs(&mut self) {
        for schema in &mut self.schemas {
            (schema.fixed_price, schema.priced_by) = (price::ONE, Vec::new());
        }
    }

    /// A condition as PDDL, with objects in place of the variables that are bound.
    pub(crate) fn show(
        &self,
        formula: &Formula,
        variables: &[Variable],
        binding: &[u32],
    ) -> String {
        let literal = |name: &str, terms: &[Term], holds: bool| {
            let words = terms.iter().map(|&term| match (term, term.value(binding)) {
                (Term::Slot(slot), UNBOUND) => variables[slot].name.as_str(),
                (_, object) => self.objects[object as usize].as_str(),
            });
            let atom = format!("({})", std::iter::once(name).chain(words).join(" "));
            if holds { atom } else { format!("(not {atom})") }
        };
        let show = |part| self.show(part, variables, binding);
        let quantified = |word, Variable { name, kind }: &Variable, body| {
            format!("({word} ({name} - {}) {})", self.types[*kind].name, show(body))
        };
        match formula {
            Formula::Atom { atom, holds } => {
                literal(&self.predicates[atom.symbol].name, &atom.terms, *holds)
            }
            Formula::Equal { terms, holds } => literal("=", terms, *holds),
            Formula::And(parts) => format!("(and {})", parts.iter().map(show).join(" ")),
            Formula::Or(parts) => format!("(or {})", parts.iter().map(show).join(" ")),
            Formula::Forall(slot, body) => quantified("forall", &variables[*slot], body),
            Formula::Exists(slot, body) => quantified("exists", &variables[*slot], body),
        }
    }

    /// Visits the parts that must all hold for `formula` to hold, until `visit` fails.
    pub(crate) fn each_conjunct<'f, E>(
        &self,
        formula: &'f Formula,
        variables: &[Variable],
        binding: &mut [u32],
        visit: &mut impl FnMut(&'f Formula, &[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        match formula {
            Formula::And(parts) => parts
                .iter()
                .try_for_each(|part| self.each_conjunct(part, variables, binding, visit)),
            Formula::Forall(slot, body) => {
                self.range(&variables[*slot]).iter().try_for_each(|&object| {
                    binding[*slot] = object;
                    self.each_conjunct(body, variables, binding, visit)
                })
            }
            _ => visit(formula, binding),
        }
    }
}
