//! Seeded tasks, from plain STRIPS to every feature at once.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{
    ARITIES, Action, Atom, Condition, DERIVED, Effect, FIXED, OBJECTS, PlanStep, TYPES, Task, Term,
};

pub struct Dice {
    rng: ChaCha8Rng,
    /// How deep conditions and effects nest.
    depth: usize,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), depth: seed as usize % 3 }
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end)
    }

    fn some<T>(&mut self, least: usize, most: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.random_range(least..=most)).map(|_| make(self)).collect()
    }

    fn term(&mut self, scope: usize) -> Term {
        if scope > 0 && self.below(5) > 0 {
            Term::Variable(self.below(scope))
        } else {
            Term::Object(self.below(OBJECTS))
        }
    }

    fn atom(&mut self, predicates: usize, scope: usize) -> Atom {
        let predicate = self.below(predicates);
        self.atom_of(predicate, scope)
    }

    fn atom_of(&mut self, predicate: usize, scope: usize) -> Atom {
        Atom(predicate, (0..ARITIES[predicate]).map(|_| self.term(scope)).collect())
    }

    fn condition(&mut self, predicates: usize, scope: usize, depth: usize) -> Condition {
        let part = |dice: &mut Self| dice.condition(predicates, scope, depth - 1);
        match if depth == 0 { 0 } else { self.below(10) } {
            1 | 2 => Condition::Not(part(self).into()),
            3 => Condition::And(self.some(0, 3, part)),
            4 => Condition::Or(self.some(0, 3, part)),
            5 => Condition::Imply(part(self).into(), part(self).into()),
            6 => Condition::Equal(self.term(scope), self.term(scope)),
            7 | 8 => Condition::Quantified {
                all: self.rng.random(),
                variable: scope,
                kind: self.below(TYPES.len()),
                body: self.condition(predicates, scope + 1, depth - 1).into(),
            },
            _ => Condition::Atom(self.atom(predicates, scope)),
        }
    }

    /// One fact for another, which makes groups of facts that exclude each other.
    fn trade(&mut self, scope: usize) -> (Condition, Vec<Effect>) {
        let old = self.atom(FIXED, scope);
        let new =
            if self.below(3) > 0 { self.atom_of(old.0, scope) } else { self.atom(FIXED, scope) };
        (Condition::Atom(old.clone()), vec![Effect::Delete(old), Effect::Add(new)])
    }

    fn effect(&mut self, scope: usize, depth: usize) -> Effect {
        match self.below(if depth == 0 { 2 } else { 5 }) {
            0 => Effect::Add(self.atom(FIXED, scope)),
            1 => Effect::Delete(self.atom(FIXED, scope)),
            2 => Effect::When(
                self.condition(ARITIES.len(), scope, depth),
                self.some(1, 2, |dice| dice.effect(scope, depth - 1)),
            ),
            3 => {
                let (condition, body) = self.trade(scope);
                Effect::When(condition, body)
            }
            _ => Effect::Forall {
                variable: scope,
                kind: self.below(TYPES.len()),
                body: self.some(1, 2, |dice| dice.effect(scope + 1, depth - 1)),
            },
        }
    }

    fn action(&mut self) -> Action {
        let parameters =
            self.some(0, 2, |dice| dice.below(TYPES.len() * 2).saturating_sub(TYPES.len()));
        let (scope, depth) = (parameters.len(), self.depth);
        let predicates = if depth == 0 { DERIVED } else { ARITIES.len() };
        let (mut required, trades): (Vec<_>, Vec<_>) =
            self.some(0, 2, |dice| dice.trade(scope)).into_iter().unzip();
        required.extend(self.some(0, 1, |dice| dice.condition(predicates, scope, depth)));
        let mut effects = trades.into_iter().flatten().collect_vec();
        effects.extend(
            self.some(usize::from(effects.is_empty()), 1, |dice| dice.effect(scope, depth)),
        );
        let half_costs = [0, 1, 2, 2, 2, 3, 14, 4000][self.below(8)];
        Action { parameters, precondition: Condition::And(required), effects, half_costs }
    }

    /// It may use its own predicate, but never under a negation.
    fn rule(&mut self, predicate: usize) -> Condition {
        let link = Atom(FIXED - self.below(2), vec![Term::Variable(0), Term::Variable(1)]);
        let parts = [link, Atom(predicate, vec![Term::Variable(1)])].map(Condition::Atom);
        let body = Condition::And(parts.into()).into();
        let recursion = Condition::Quantified { all: false, variable: 1, kind: 0, body };
        Condition::Or(vec![self.condition(predicate, 1, self.depth), recursion])
    }

    /// Most goals ask for what a walk has changed, so that they take some steps.
    pub fn task(&mut self) -> Task {
        let mut task = Task {
            actions: self.some(3, 6, Self::action),
            rules: (DERIVED..ARITIES.len()).map(|predicate| self.rule(predicate)).collect(),
            start: self.some(3, 12, |dice| dice.atom(DERIVED, 0)),
            goal: Condition::And(Vec::new()),
        };
        let first = task.first_state();
        let last =
            self.walk(&task, 12).iter().try_fold(first, |state, step| task.after(state, step));
        let mut parts = self.some(30, 30, |dice| dice.condition(ARITIES.len(), 0, dice.depth));
        let is_wild = self.below(4) == 0;
        parts.retain(|part| !part.holds(first, &[]) && (is_wild || part.holds(last.unwrap(), &[])));
        parts.truncate(if is_wild { 2 } else { 5 });
        task.goal = Condition::And(parts);
        task
    }

    /// A task whose actions also compare their arguments or forbid a fact.
    pub fn task_with_tests(&mut self) -> Task {
        let mut task = self.task();
        for action in &mut task.actions {
            let (scope, Condition::And(parts)) =
                (action.parameters.len(), &mut action.precondition)
            else {
                unreachable!("a precondition is a list");
            };
            let equal = Condition::Equal(self.term(scope), self.term(scope));
            parts.extend(match self.below(8) {
                0 => Some(equal),
                1 => Some(Condition::Not(equal.into())),
                2 | 3 => Some(Condition::Not(Condition::Atom(self.atom(DERIVED, scope)).into())),
                _ => None,
            });
        }
        task
    }

    /// A task that moves one token for each of two predicates, whose facts thus exclude each other.
    /// Its goal negates a fact that is derived from them.
    pub fn task_with_tokens(&mut self) -> Task {
        const TOKENS: [usize; 2] = [2, 3];
        let token = |dice: &mut Self, scope| {
            let predicate = TOKENS[dice.below(2)];
            dice.atom_of(predicate, scope)
        };
        let action = |dice: &mut Self| {
            let old = token(dice, 1);
            let (new, other) = (dice.atom_of(old.0, 1), token(dice, 1));
            let required = [old.clone(), other].into_iter().take(1 + dice.below(2));
            Action {
                parameters: vec![0],
                precondition: Condition::And(required.map(Condition::Atom).collect()),
                effects: vec![Effect::Delete(old), Effect::Add(new)],
                half_costs: 1 + dice.below(9) as u32,
            }
        };
        let rule = |dice: &mut Self| {
            Condition::Or(dice.some(1, 3, |dice| Condition::Atom(token(dice, 1))))
        };
        let is_absent = Condition::Not(Condition::Atom(self.atom_of(DERIVED, 0)).into());
        let places = self.some(1, 2, |dice| Condition::Atom(token(dice, 0)));
        Task {
            actions: self.some(8, 14, action),
            rules: vec![rule(self), rule(self)],
            start: TOKENS.map(|predicate| self.atom_of(predicate, 0)).into(),
            goal: Condition::And(places.into_iter().chain([is_absent]).collect()),
        }
    }

    /// Steps that apply one after another.
    pub fn walk(&mut self, task: &Task, most: usize) -> Vec<PlanStep> {
        let (steps, mut state) = (task.steps(), task.first_state());
        let walk = (0..most).map_while(|_| {
            let moves = steps.iter().filter_map(|step| Some((step, task.after(state, step)?)));
            let (step, next) =
                *moves.filter(|&(_, next)| next != state).collect_vec().choose(&mut self.rng)?;
            state = next;
            Some(step.clone())
        });
        walk.collect()
    }

    /// A walk, and then a few steps that may not apply.
    pub fn plan(&mut self, task: &Task) -> Vec<PlanStep> {
        let (length, steps) = (self.below(12), task.steps());
        [self.walk(task, length), self.some(0, 1, |dice| steps[dice.below(steps.len())].clone())]
            .concat()
    }
}
