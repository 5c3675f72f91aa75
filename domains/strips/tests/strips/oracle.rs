//! Small tasks over three objects, which are interpreted as written and can print themselves as PDDL.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use itertools::Itertools;

pub const OBJECTS: usize = 3;
/// By predicate. The last two are derived, and the one before them never changes.
pub const ARITIES: [usize; 8] = [0, 0, 1, 1, 2, 2, 1, 1];
pub const FIXED: usize = 5;
pub const DERIVED: usize = 6;
/// Each type, and its objects.
pub const TYPES: [(&str, &[usize]); 4] =
    [("object", &[0, 1, 2]), ("thing", &[0, 1]), ("tool", &[0]), ("(either tool place)", &[0, 2])];

/// A bit for each atom.
pub type State = u128;
/// The number of an action, and its arguments.
pub type PlanStep = (usize, Vec<usize>);

/// A variable is known by how many are in scope before it.
#[derive(Clone, Copy)]
pub enum Term {
    Object(usize),
    Variable(usize),
}

#[derive(Clone)]
pub struct Atom(pub usize, pub Vec<Term>);

#[derive(Clone)]
pub enum Condition {
    Atom(Atom),
    Equal(Term, Term),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Imply(Box<Condition>, Box<Condition>),
    Quantified { all: bool, variable: usize, kind: usize, body: Box<Condition> },
}

pub enum Effect {
    Add(Atom),
    Delete(Atom),
    When(Condition, Vec<Effect>),
    Forall { variable: usize, kind: usize, body: Vec<Effect> },
}

pub struct Action {
    pub parameters: Vec<usize>,
    pub precondition: Condition,
    pub effects: Vec<Effect>,
    pub half_costs: u32,
}

pub struct Task {
    pub actions: Vec<Action>,
    /// The body of each derived predicate.
    pub rules: Vec<Condition>,
    pub start: Vec<Atom>,
    pub goal: Condition,
}

impl Term {
    fn object(self, scope: &[usize]) -> usize {
        match self {
            Self::Object(object) => object,
            Self::Variable(variable) => scope[variable],
        }
    }
}

impl Atom {
    fn bit(&self, scope: &[usize]) -> State {
        let place = self.1.iter().fold(0, |place, term| place * OBJECTS + term.object(scope));
        1 << (self.0 * OBJECTS * OBJECTS + place)
    }
}

fn with(scope: &[usize], object: usize) -> Vec<usize> {
    [scope, &[object]].concat()
}

impl Condition {
    pub fn holds(&self, state: State, scope: &[usize]) -> bool {
        match self {
            Self::Atom(atom) => state & atom.bit(scope) != 0,
            Self::Equal(a, b) => a.object(scope) == b.object(scope),
            Self::Not(body) => !body.holds(state, scope),
            Self::And(parts) => parts.iter().all(|part| part.holds(state, scope)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(state, scope)),
            Self::Imply(a, b) => !a.holds(state, scope) || b.holds(state, scope),
            Self::Quantified { all, kind, body, .. } => {
                let mut cases = TYPES[*kind].1.iter().map(|&o| body.holds(state, &with(scope, o)));
                if *all { cases.all(|holds| holds) } else { cases.any(|holds| holds) }
            }
        }
    }
}

/// What the effects add, and what they delete.
fn changes(effects: &[Effect], state: State, scope: &[usize]) -> (State, State) {
    let both = |a: (State, State), b: (State, State)| (a.0 | b.0, a.1 | b.1);
    let each = effects.iter().map(|effect| match effect {
        Effect::Add(atom) => (atom.bit(scope), 0),
        Effect::Delete(atom) => (0, atom.bit(scope)),
        Effect::When(condition, body) if condition.holds(state, scope) => {
            changes(body, state, scope)
        }
        Effect::When(..) => (0, 0),
        Effect::Forall { kind, body, .. } => {
            TYPES[*kind].1.iter().map(|&o| changes(body, state, &with(scope, o))).fold((0, 0), both)
        }
    });
    each.fold((0, 0), both)
}

impl Task {
    fn derive(&self, state: State) -> State {
        let mut state = state % Atom(DERIVED, Vec::new()).bit(&[]);
        for (body, predicate) in self.rules.iter().zip(DERIVED..) {
            for object in (0..OBJECTS).cycle().take(OBJECTS * OBJECTS) {
                if body.holds(state, &[object]) {
                    state |= Atom(predicate, vec![Term::Object(object)]).bit(&[]);
                }
            }
        }
        state
    }

    pub fn first_state(&self) -> State {
        self.derive(self.start.iter().fold(0, |state, atom| state | atom.bit(&[])))
    }

    pub fn steps(&self) -> Vec<PlanStep> {
        let each = self.actions.iter().enumerate().flat_map(|(number, action)| {
            let ranges = action.parameters.iter().map(|&kind| TYPES[kind].1.iter().copied());
            ranges.multi_cartesian_product().map(move |arguments| (number, arguments))
        });
        each.collect()
    }

    pub fn after(&self, state: State, (action, arguments): &PlanStep) -> Option<State> {
        let Action { precondition, effects, .. } = &self.actions[*action];
        precondition.holds(state, arguments).then(|| {
            let (adds, deletes) = changes(effects, state, arguments);
            self.derive(state & !deletes | adds)
        })
    }

    /// The plan's cost, or else the number of the step that fails, which is `None` for the goal.
    pub fn validate(&self, plan: &[PlanStep]) -> Result<f64, Option<usize>> {
        let mut state = self.first_state();
        for (step, number) in plan.iter().zip(1..) {
            state = self.after(state, step).ok_or(Some(number))?;
        }
        let cost: u32 = plan.iter().map(|(action, _)| self.actions[*action].half_costs).sum();
        self.goal.holds(state, &[]).then_some(f64::from(cost) / 2.0).ok_or(None)
    }

    pub fn least_cost(&self) -> Option<f64> {
        let (mut waiting, mut seen) = (BTreeSet::from([(0, self.first_state())]), HashSet::new());
        let steps = self.steps();
        while let Some((cost, state)) = waiting.pop_first() {
            if self.goal.holds(state, &[]) {
                return Some(f64::from(cost) / 2.0);
            }
            if seen.insert(state) {
                let next = |step| Some((self.after(state, step)?, &self.actions[step.0]));
                waiting
                    .extend(steps.iter().filter_map(next).map(|(s, a)| (cost + a.half_costs, s)));
            }
        }
        None
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(object) => write!(f, "o{object}"),
            Self::Variable(variable) => write!(f, "?v{variable}"),
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(p{} {})", self.0, self.1.iter().format(" "))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Atom(atom) => write!(f, "{atom}"),
            Self::Equal(a, b) => write!(f, "(= {a} {b})"),
            Self::Not(body) => write!(f, "(not {body})"),
            Self::And(parts) => write!(f, "(and {})", parts.iter().format(" ")),
            Self::Or(parts) => write!(f, "(or {})", parts.iter().format(" ")),
            Self::Imply(a, b) => write!(f, "(imply {a} {b})"),
            Self::Quantified { all, variable, kind, body } => {
                let word = if *all { "forall" } else { "exists" };
                write!(f, "({word} (?v{variable} - {}) {body})", TYPES[*kind].0)
            }
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(atom) => write!(f, "{atom}"),
            Self::Delete(atom) => write!(f, "(not {atom})"),
            Self::When(test, body) => write!(f, "(when {test} (and {}))", body.iter().format(" ")),
            Self::Forall { variable, kind, body } => {
                let (kind, body) = (TYPES[*kind].0, body.iter().format(" "));
                write!(f, "(forall (?v{variable} - {kind}) (and {body}))")
            }
        }
    }
}

/// The domain and the problem, in one text.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declared =
            ARITIES.iter().zip(0..).map(|(&n, p)| Atom(p, (0..n).map(Term::Variable).collect()));
        writeln!(f, "(define (domain d) (:types tool - thing thing place)")?;
        writeln!(f, "(:constants o0 - tool o1 - thing o2 - place)")?;
        writeln!(f, "(:predicates {})", declared.format(" "))?;
        for (body, predicate) in self.rules.iter().zip(DERIVED..) {
            writeln!(f, "(:derived (p{predicate} ?v0) {body})")?;
        }
        for (action, number) in self.actions.iter().zip(0..) {
            let typed =
                action.parameters.iter().zip(0..).map(|(&t, v)| format!("?v{v} - {}", TYPES[t].0));
            writeln!(f, "(:action a{number} :parameters ({})", typed.format(" "))?;
            writeln!(f, "  :precondition {}", action.precondition)?;
            let (effects, cost) =
                (action.effects.iter().format(" "), f64::from(action.half_costs) / 2.0);
            writeln!(f, "  :effect (and {effects} (increase (total-cost) {cost})))")?;
        }
        writeln!(
            f,
            ")\n(define (problem p) (:domain d) (:init {})",
            self.start.iter().format(" ")
        )?;
        writeln!(f, "(:goal {}) (:metric minimize (total-cost)))", self.goal)
    }
}
