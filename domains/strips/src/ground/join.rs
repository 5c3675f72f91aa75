//! Finding every binding that meets a clause's body.

use super::clause::{Clause, Test};
use super::pace::Pace;
use super::relation::Relation;
use crate::collections::{Numbered, Tuple};
use crate::task::{Atom, Task, Term};

/// One level of a join. The numbers are those of the clause's atoms, tests and slots.
enum Level {
    Scan {
        atom: usize,
        index: usize,
        binds: Vec<bool>,
    },
    Find(usize),
    Test(usize),
    Each(usize),
    /// An equality gives a slot the value of its other side.
    Equate(usize, Term),
}

/// The order in which to go through a clause, once its `trigger` atom is matched.
pub(super) struct Order {
    trigger: Option<(usize, Vec<bool>)>,
    steps: Vec<Level>,
    /// From this step on the head is bound, and one match is as good as many.
    decided_at: usize,
}

/// Marks the atom's variables as bound, and tells which positions were the first to bind theirs.
fn bind(atom: &Atom, bound: &mut [bool]) -> Vec<bool> {
    let binds =
        |term: &Term| term.slot().is_some_and(|slot| !std::mem::replace(&mut bound[slot], true));
    atom.terms.iter().map(binds).collect()
}

fn unbound<'a>(terms: &'a [Term], bound: &'a [bool]) -> impl Iterator<Item = usize> + 'a {
    terms.iter().filter_map(|term| term.slot()).filter(|&slot| !bound[slot])
}

/// A guess at how many rows match an atom. A relation may still grow, so none counts as empty.
fn fan_out(
    task: &Task,
    clause: &Clause,
    atom: &Atom,
    bound: &[bool],
    relations: &[Relation],
) -> f64 {
    let (free, arity) = (unbound(&atom.terms, bound).count(), atom.terms.len());
    let size = relations[atom.symbol].tuples.len() as f64 + 2.0;
    let penalty = if free == arity { 4.0 } else { 1.0 };
    // A variable of a narrower type than its position takes only some of the rows.
    let share = |(term, &kind): (&Term, &usize)| {
        let own = task.range(&clause.variables[term.slot().filter(|&slot| !bound[slot])?]);
        Some((own.len() as f64 / task.types[kind].members.len().max(1) as f64).min(1.0))
    };
    let kinds = task.predicates.get(atom.symbol).map_or(&[][..], |predicate| &predicate.types);
    let narrowing: f64 = atom.terms.iter().zip(kinds).filter_map(share).product();
    penalty * narrowing * size.powf(free as f64 / arity as f64)
}

impl Order {
    /// Always takes the most selective atom next, and makes each check as soon as it can be made.
    pub(super) fn new(
        task: &Task,
        clause: &Clause,
        trigger: Option<usize>,
        relations: &mut [Relation],
    ) -> Self {
        let (atoms, tests) = (&clause.body.atoms, &clause.body.tests);
        let mut bound = vec![false; clause.variables.len()];
        let mut open_atoms: Vec<_> = (0..atoms.len()).filter(|&at| Some(at) != trigger).collect();
        let mut open_tests: Vec<_> = (0..tests.len()).collect();
        let trigger = trigger.map(|at| (at, bind(&atoms[at], &mut bound)));
        let (mut steps, mut decided_at) = (Vec::new(), None);
        loop {
            let is_bound = |terms: &[Term]| unbound(terms, &bound).next().is_none();
            steps.extend(
                open_tests.extract_if(.., |at| is_bound(tests[*at].terms())).map(Level::Test),
            );
            steps.extend(
                open_atoms.extract_if(.., |at| is_bound(&atoms[*at].terms)).map(Level::Find),
            );
            if is_bound(&clause.head.terms) {
                decided_at.get_or_insert(steps.len());
            }
            let equated = open_tests.iter().find_map(|&at| match tests[at] {
                Test::Equal([a, b], true) if is_bound(&[a]) => Some((b.slot()?, a)),
                Test::Equal([a, b], true) if is_bound(&[b]) => Some((a.slot()?, b)),
                _ => None,
            });
            if let Some((slot, term)) = equated {
                steps.push(Level::Equate(slot, term));
                bound[slot] = true;
                continue;
            }
            let guesses = open_atoms
                .iter()
                .map(|&at| (fan_out(task, clause, &atoms[at], &bound, relations), at));
            if let Some((_, at)) = guesses.min_by(|a, b| a.0.total_cmp(&b.0)) {
                let atom = &atoms[at];
                let known = (0..atom.terms.len()).filter(|&at| is_bound(&atom.terms[at..=at]));
                let index = relations[atom.symbol].index_on(known.collect());
                steps.push(Level::Scan { atom: at, index, binds: bind(atom, &mut bound) });
                open_atoms.retain(|&other| other != at);
                continue;
            }
            let Some(slot) = unbound(&clause.head.terms, &bound).next() else { break };
            steps.push(Level::Each(slot));
            bound[slot] = true;
        }
        Self { trigger, decided_at: decided_at.unwrap_or(steps.len()), steps }
    }
}

/// A join under way. It puts the head's tuples into `found`.
pub(super) struct Join<'a, 'p> {
    pub(super) task: &'a Task,
    pub(super) clause: &'a Clause<'a>,
    pub(super) order: &'a Order,
    pub(super) relations: &'a [Relation],
    pub(super) pace: &'a mut Pace<'p>,
    pub(super) binding: &'a mut [u32],
    pub(super) found: &'a mut Numbered<Tuple>,
    /// Hears the whole binding of one match for each new tuple.
    pub(super) on_match: &'a mut dyn FnMut(&[u32]),
}

impl Join<'_, '_> {
    /// Finds the matches in which the trigger atom, if there is one, is `tuple`.
    pub(super) fn run(&mut self, tuple: &[u32]) {
        let order = self.order;
        if order.trigger.as_ref().is_none_or(|(atom, binds)| self.unify(*atom, binds, tuple)) {
            self.descend(0);
        }
    }

    fn unify(&mut self, atom: usize, binds: &[bool], tuple: &[u32]) -> bool {
        let terms = self.clause.body.atoms[atom].terms.iter();
        terms.zip(binds).zip(tuple).all(|((&term, &binds), &object)| match term {
            Term::Slot(slot) if binds => {
                self.binding[slot] = object;
                self.task.types[self.clause.variables[slot].kind].includes.contains(object as usize)
            }
            _ => term.value(self.binding) == object,
        })
    }

    /// Goes on from step `depth`. `true` tells the step before to try no further.
    fn descend(&mut self, depth: usize) -> bool {
        let Self { task, clause, order, relations, .. } = *self;
        let Some(step) = order.steps.get(depth) else {
            if self.found.insert(clause.head.arguments(self.binding)) {
                self.pace.count_a_match();
                (self.on_match)(self.binding);
            }
            return depth > order.decided_at;
        };
        if depth == order.decided_at && self.found.contains(&clause.head.arguments(self.binding)) {
            return false;
        }
        let shows = |atom: &Atom| relations[atom.symbol].shows(&atom.arguments(self.binding));
        let is_done = match step {
            Level::Find(atom) => shows(&clause.body.atoms[*atom]) && self.descend(depth + 1),
            Level::Test(test) => {
                let passes = match &clause.body.tests[*test] {
                    Test::Absent(atom) => !shows(atom),
                    Test::Equal([a, b], holds) => {
                        (a.value(self.binding) == b.value(self.binding)) == *holds
                    }
                };
                passes && self.descend(depth + 1)
            }
            Level::Equate(slot, term) => {
                let object = term.value(self.binding);
                self.binding[*slot] = object;
                task.types[clause.variables[*slot].kind].includes.contains(object as usize)
                    && self.descend(depth + 1)
            }
            Level::Each(slot) => task.range(&clause.variables[*slot]).iter().any(|&object| {
                self.binding[*slot] = object;
                self.descend(depth + 1)
            }),
            Level::Scan { atom, index, binds } => {
                let Atom { symbol, terms } = &clause.body.atoms[*atom];
                let relation = &relations[*symbol];
                relation.candidates(*index, |at| terms[at].value(self.binding)).iter().any(|&row| {
                    self.unify(*atom, binds, &relation.tuples[row as usize])
                        && self.descend(depth + 1)
                })
            }
        };
        (is_done && depth > order.decided_at) || self.pace.step().is_err()
    }
}
