//! Operators that are in no plan, by h² forwards and backwards (Alcázar and Torralba, 2015).
//!
//! A pair of atoms is *mutex* if no state on the way of any plan has both: the pair cannot be reached
//! from the start, or cannot lead to the goal. Each direction builds on what the other has found.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oneloop::Limits;

use crate::search::space::{Assignment, Variables};

/// No more than this many words hold the pairs and the operators' sets.
const MOST_WORDS: usize = 6_000_000;

/// For each atom, the atoms that may hold beside it: itself too, if it may hold at all.
type Pairs = Vec<FixedBitSet>;

/// An operator in one direction.
struct DirectedOperator {
    operator: u32,
    needs: Vec<usize>,
    /// Backwards, a variable with no precondition may have had any of several values.
    gives: Vec<usize>,
    /// The atoms that may hold both before and after it.
    keeps: FixedBitSet,
}

struct Analysis<'a> {
    variables: &'a Variables,
    possible: Pairs,
    operators: Vec<u32>,
    /// The words that may still be looked at.
    budget: u64,
    limits: &'a Limits<'a>,
}

/// The operators that may be in a plan, as far as about `effort` can tell.
pub(crate) fn useful_operators(
    variables: &Variables,
    effort: u64,
    limits: &Limits<'_>,
) -> Vec<u32> {
    let (atoms, operators) = (variables.atom_count(), (0..variables.effects.len()).collect_vec());
    if (2 * atoms + operators.len()) * atoms.div_ceil(64) > MOST_WORDS {
        return operators;
    }
    let mut possible = Vec::new();
    for siblings in (0..variables.sizes.len() as u32).map(|variable| variables.atoms_of(variable)) {
        for atom in siblings.clone() {
            let others = possible.push_mut(FixedBitSet::with_capacity(atoms));
            others.insert_range(..);
            others.remove_range(siblings.clone());
            others.insert(atom);
        }
    }
    let mut analysis = Analysis { variables, possible, operators, budget: effort, limits };
    for (pass, is_forward) in [true, false].into_iter().cycle().enumerate() {
        match analysis.pass(is_forward) {
            Some(has_learnt) if has_learnt || pass == 0 => {}
            _ => break,
        }
    }
    analysis.operators
}

impl Analysis<'_> {
    /// `None` once the budget is spent.
    fn spend(&mut self, sets: usize) -> Option<()> {
        let words = sets as u64 * (self.possible.len() as u64 / 64 + 8);
        self.budget = self.budget.checked_sub(words).filter(|_| self.limits.raised().is_none())?;
        Some(())
    }

    /// The atoms that may hold beside all of these.
    fn beside(pairs: &Pairs, atoms: &[usize], into: &mut FixedBitSet) {
        for &atom in atoms {
            into.intersect_with(&pairs[atom]);
        }
    }

    fn singles(pairs: &Pairs) -> FixedBitSet {
        let mut singles = FixedBitSet::with_capacity(pairs.len());
        singles.extend((0..pairs.len()).filter(|&atom| pairs[atom].contains(atom)));
        singles
    }

    fn atoms(&self, assignments: &[Assignment]) -> Vec<usize> {
        assignments.iter().map(|&assignment| self.variables.atom(assignment)).collect()
    }

    /// `None` if the operator leaves some variable no value. One that has a single value left is as
    /// good as a precondition.
    fn step(
        &self,
        operator: u32,
        singles: &FixedBitSet,
        is_forward: bool,
    ) -> Option<DirectedOperator> {
        let (variables, effects) = (self.variables, &self.variables.effects[operator]);
        let after = self.atoms(effects);
        let (mut before, mut keeps) = (singles.clone(), singles.clone());
        Self::beside(&self.possible, &self.atoms(&variables.preconditions[operator]), &mut before);
        Self::beside(&self.possible, &after, &mut keeps);
        keeps.intersect_with(&before);
        let mut earlier = Vec::new();
        let mut needs = if is_forward { Vec::new() } else { after.clone() };
        let mut changed = effects.iter().map(|&(variable, _)| variable).peekable();
        for variable in 0..variables.sizes.len() as u32 {
            let (all, is_changed) =
                (variables.atoms_of(variable), changed.next_if_eq(&variable).is_some());
            let left = if is_changed { &before } else { &keeps };
            let values = || all.clone().filter(|&atom| left.contains(atom));
            match left.count_ones(all.clone()) {
                0 => return None,
                1 if is_forward || !is_changed => needs.extend(values()),
                _ => {}
            }
            if is_changed {
                earlier.extend(values());
                keeps.remove_range(all);
            }
        }
        Some(DirectedOperator {
            operator,
            needs,
            gives: if is_forward { after } else { earlier },
            keeps,
        })
    }

    /// Whether it has found anything new; `None` if it was cut short.
    fn pass(&mut self, is_forward: bool) -> Option<bool> {
        let (variables, singles) = (self.variables, Self::singles(&self.possible));
        let mut steps = Vec::new();
        for operator in self.operators.clone() {
            self.spend(
                variables.preconditions[operator].len() + variables.effects[operator].len() + 3,
            )?;
            self.budget = self.budget.checked_sub(6 * variables.sizes.len() as u64)?;
            steps.extend(self.step(operator, &singles, is_forward));
        }
        let mut first = singles;
        if is_forward {
            let start = (0..).zip(variables.start.iter().copied()).collect_vec();
            first.clear();
            first.extend(self.atoms(&start));
        } else {
            Self::beside(&self.possible, &self.atoms(&variables.goal), &mut first);
        }
        let (reached, is_used) = self.explore(&first, &steps)?;
        let count = |pairs: &Pairs| pairs.iter().map(|others| others.count_ones(..)).sum::<usize>();
        let has_learnt = count(&reached) < count(&self.possible);
        self.operators = is_used.ones().map(|step| steps[step].operator).collect();
        self.possible = reached;
        Some(has_learnt)
    }

    /// The pairs that `steps` reach from those within `first`, and the steps that can be taken.
    fn explore(
        &mut self,
        first: &FixedBitSet,
        steps: &[DirectedOperator],
    ) -> Option<(Pairs, FixedBitSet)> {
        let mut reached = self.possible.clone();
        for (atom, others) in reached.iter_mut().enumerate() {
            if first.contains(atom) { others.intersect_with(first) } else { others.clear() }
        }
        let (mut singles, mut is_used) =
            (Self::singles(&reached), FixedBitSet::with_capacity(steps.len()));
        let (mut beside, mut new) = (singles.clone(), singles.clone());
        // When each atom last gained a partner, and when each step was last looked at.
        let (mut gained, mut looked, mut now) =
            (vec![1_u64; reached.len()], vec![0; steps.len()], 1);
        loop {
            let began = now;
            for (number, DirectedOperator { needs, gives, keeps, .. }) in steps.iter().enumerate() {
                self.budget = self.budget.checked_sub(needs.len() as u64 + 2)?;
                let is_stale =
                    needs.is_empty() || needs.iter().any(|&atom| gained[atom] > looked[number]);
                if !is_stale || !needs.iter().all(|&atom| singles.contains(atom)) {
                    continue;
                }
                looked[number] = now;
                self.spend(needs.len() + 3 * gives.len() + 2)?;
                beside.clone_from(&singles);
                Self::beside(&reached, needs, &mut beside);
                if !needs.iter().all(|&atom| beside.contains(atom)) {
                    continue;
                }
                is_used.insert(number);
                beside.intersect_with(keeps);
                beside.extend(gives.iter().copied());
                for &atom in gives {
                    new.clone_from(&beside);
                    new.intersect_with(&self.possible[atom]);
                    new.difference_with(&reached[atom]);
                    for other in new.ones() {
                        reached[atom].insert(other);
                        reached[other].insert(atom);
                        now += 1;
                        (gained[atom], gained[other]) = (now, now);
                    }
                    singles.set(atom, reached[atom].contains(atom));
                }
            }
            if now == began {
                return Some((reached, is_used));
            }
        }
    }
}
