//! Tasks put together in Rust.

use crate::collections::{Numbered, Tuple};
use crate::oneloop_files::Error;
use crate::price;
use crate::task::{Atom, Effect, Formula, Predicate, Schema, Task};

/// An action for a [`TaskBuilder`]. A fact is any text. Deletes apply before adds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Action {
    name: String,
    conditions: Vec<(String, bool)>,
    changes: Vec<(String, bool)>,
    cost: f64,
}

fn with<F: Into<String>>(
    holds: bool,
    facts: impl IntoIterator<Item = F>,
) -> impl Iterator<Item = (String, bool)> {
    facts.into_iter().map(move |fact| (fact.into(), holds))
}

impl Action {
    /// An action that needs nothing, changes nothing and costs one.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), conditions: Vec::new(), changes: Vec::new(), cost: 1.0 }
    }

    /// Facts that must hold before the action.
    pub fn requires(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.conditions.extend(with(true, facts));
        self
    }

    /// Facts that must not hold before the action.
    pub fn forbids(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.conditions.extend(with(false, facts));
        self
    }

    /// Facts that hold after the action.
    pub fn adds(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.changes.extend(with(true, facts));
        self
    }

    /// Facts that hold no longer after the action.
    pub fn deletes(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.changes.extend(with(false, facts));
        self
    }

    /// What the action costs: zero or more.
    pub fn cost(self, cost: impl Into<f64>) -> Self {
        Self { cost: cost.into(), ..self }
    }
}

/// Makes a [`Task`] from actions, a start and a goal. [`Task::builder`] gives one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TaskBuilder {
    actions: Vec<Action>,
    start: Vec<String>,
    goal: Vec<(String, bool)>,
}

impl Task {
    /// Begins a task with no actions, in which nothing holds and nothing is wanted.
    pub fn builder() -> TaskBuilder {
        TaskBuilder::default()
    }
}

impl TaskBuilder {
    /// Adds an action.
    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    /// Facts that hold at the start. No others do.
    pub fn start(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.start.extend(facts.into_iter().map(Into::into));
        self
    }

    /// Facts that must hold at the end.
    pub fn goal(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.goal.extend(with(true, facts));
        self
    }

    /// Facts that must not hold at the end.
    pub fn goal_forbids(mut self, facts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.goal.extend(with(false, facts));
        self
    }

    /// The task.
    ///
    /// # Errors
    /// When a cost is negative, too large or not a number.
    pub fn build(self) -> Result<Task, Error> {
        let mut task = Task::default();
        let mut facts: Numbered<String> = self.start.into_iter().collect();
        task.start = vec![Numbered::from_iter([Tuple::new()]); facts.len()];
        task.goal = all(&mut facts, self.goal);
        for Action { name, conditions, changes, cost } in self.actions {
            let fixed_price = price::from_number(cost)
                .map_err(|cause| Error::new("", format_args!("`{name}`: {cause}")))?;
            let mut effect = Effect::default();
            for (fact, holds) in changes {
                let list = if holds { &mut effect.adds } else { &mut effect.deletes };
                list.push(atom(&mut facts, fact));
            }
            let (precondition, effects) = (all(&mut facts, conditions), vec![effect]);
            task.schemas.push(Schema {
                name,
                precondition,
                effects,
                fixed_price,
                ..Schema::default()
            });
        }
        task.start.resize(facts.len(), Numbered::default());
        task.predicates
            .extend(facts.into_iter().map(|name| Predicate { name, ..Predicate::default() }));
        Ok(task)
    }
}

fn atom(facts: &mut Numbered<String>, fact: String) -> Atom {
    Atom { symbol: facts.insert_full(fact).0, terms: Vec::new() }
}

fn all(facts: &mut Numbered<String>, conditions: Vec<(String, bool)>) -> Formula {
    let literal = |(fact, holds)| Formula::Atom { atom: atom(facts, fact), holds };
    Formula::And(conditions.into_iter().map(literal).collect())
}
