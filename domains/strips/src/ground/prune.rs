//! Dropping facts that never change, operators that never apply, and whatever the goal does not need.

use oneloop::{Limit, Limits};

use super::{Effect, Ground, Literal, Literals, Operator, check, tidy};
use crate::collections::Lists;

fn indices(literals: &[Literal]) -> impl Iterator<Item = u32> + Clone {
    literals.iter().map(|literal| literal.index() as u32)
}

/// For each literal, whether it might ever hold.
pub(super) fn possible_literals(ground: &Ground, limits: &Limits) -> Result<Vec<bool>, Limit> {
    let (mut conditions, mut results) = (Lists::default(), Lists::default());
    for operator in &ground.operators {
        check(limits)?;
        for effect in operator.effects() {
            let also = if std::ptr::eq(effect, &raw const operator.always) {
                &[][..]
            } else {
                &effect.condition
            };
            conditions.push(indices(&operator.always.condition).chain(indices(also)));
            results.push(indices(&effect.changes));
        }
    }
    for axiom in &ground.axioms {
        conditions.push(indices(&axiom.body));
        results.push([Literal::new(axiom.head, true).index() as u32]);
    }
    let mut possible = vec![false; 2 * ground.facts.len()];
    let needed_by = conditions.inverted(possible.len());
    let mut missing: Vec<_> = conditions.iter().map(<[_]>::len).collect();
    let start = ground.facts.iter().enumerate().map(|(at, fact)| Literal::new(at, fact.at_start));
    let mut pending: Vec<_> = start.map(|literal| literal.index() as u32).collect();
    pending.extend(results.iter().zip(&missing).filter(|(_, n)| **n == 0).flat_map(|(all, _)| all));
    while let Some(literal) = pending.pop() {
        if std::mem::replace(&mut possible[literal as usize], true) {
            continue;
        }
        check(limits)?;
        for &rule in &needed_by[literal] {
            missing[rule as usize] -= 1;
            if missing[rule as usize] == 0 {
                pending.extend(&results[rule]);
            }
        }
    }
    Ok(possible)
}

/// Drops what needs an impossible literal, and every mention of a fact that never changes.
pub(super) fn drop_impossible(
    ground: &mut Ground,
    possible: &[bool],
    limits: &Limits,
) -> Result<(), Limit> {
    let varies = |literal: &mut Literal| possible[literal.opposite().index()];
    let may_hold = |literals: &mut Literals| {
        literals.retain(varies);
        literals.iter().all(|literal| possible[literal.index()])
    };
    let may_happen = |effect: &mut Effect| {
        effect.changes.retain(varies);
        may_hold(&mut effect.condition)
    };
    ground.goal.retain(varies);
    tidy(&mut ground.goal);
    ground.axioms.retain_mut(|axiom| may_hold(&mut axiom.body));
    ground.operators.retain_mut(|operator| {
        operator.conditional.retain_mut(may_happen);
        let stays = limits.raised().is_none() && may_happen(&mut operator.always);
        simplify(operator);
        stays
    });
    check(limits)
}

/// Folds in the effects that the precondition decides, and drops changes that change nothing.
fn simplify(Operator { always, conditional, .. }: &mut Operator) {
    let required = &always.condition;
    let is_required = |literal: Literal| required.binary_search(&literal).is_ok();
    conditional.retain_mut(|Effect { condition, changes }| {
        condition.retain(|literal| !is_required(*literal));
        // To delete a fact only if it holds is to delete it.
        if condition.is_empty()
            || matches!(changes[..], [only] if !only.holds() && condition[..] == [only.opposite()])
        {
            always.changes.append(changes);
        }
        !changes.is_empty() && !condition.iter().any(|literal| is_required(literal.opposite()))
    });
    // An add sorts before the delete of the same fact, and wins over it.
    for changes in conditional.iter_mut().map(|e| &mut e.changes).chain([&mut always.changes]) {
        changes.sort_unstable();
        changes.dedup_by_key(|literal| literal.fact());
    }
    if conditional.is_empty() {
        always.changes.retain(|literal| !is_required(*literal));
    }
}

/// For each literal, whether making it true can help to reach the goal.
fn wanted_literals(ground: &Ground, limits: &Limits) -> Result<Vec<bool>, Limit> {
    let mut wanted = vec![false; 2 * ground.facts.len()];
    let effects: Vec<_> =
        ground.operators.iter().flat_map(|o| o.effects().map(move |e| (o, e))).collect();
    let changes =
        (0..).zip(&effects).flat_map(|(at, (_, e))| indices(&e.changes).map(move |l| (l, at)));
    let made_by = Lists::grouped(wanted.len(), changes);
    let heads = ground.axioms.iter().map(|axiom| axiom.head as u32).zip(0..);
    let derived_by = Lists::grouped(ground.facts.len(), heads);
    let mut pending = ground.goal.to_vec();
    while let Some(literal) = pending.pop() {
        if std::mem::replace(&mut wanted[literal.index()], true) {
            continue;
        }
        check(limits)?;
        let mut want =
            |literal: Literal| pending.extend((!wanted[literal.index()]).then_some(literal));
        for &effect in &made_by[literal.index() as u32] {
            let (operator, effect) = effects[effect as usize];
            operator.always.condition.iter().chain(&effect.condition).copied().for_each(&mut want);
        }
        // It also helps to keep an effect that undoes the literal from taking place.
        for &effect in &made_by[literal.opposite().index() as u32] {
            let (operator, effect) = effects[effect as usize];
            if !std::ptr::eq(effect, &raw const operator.always) {
                effect.condition.iter().for_each(|condition| want(condition.opposite()));
            }
        }
        for &axiom in &derived_by[literal.fact() as u32] {
            let body = ground.axioms[axiom as usize].body.iter();
            body.for_each(|&part| want(if literal.holds() { part } else { part.opposite() }));
        }
    }
    Ok(wanted)
}

/// Keeps the operators that can help and the facts that they look at, and numbers those anew.
pub(super) fn drop_irrelevant(ground: &mut Ground, limits: &Limits) -> Result<(), Limit> {
    let wanted = wanted_literals(ground, limits)?;
    let mut numbers = Vec::new();
    for (fact, wanted) in std::mem::take(&mut ground.facts).into_iter().zip(wanted.chunks(2)) {
        numbers.push(wanted.contains(&true).then(|| {
            ground.facts.push(fact);
            ground.facts.len() - 1
        }));
    }
    let renumber_fact = |fact: &mut usize| numbers[*fact].map(|new| *fact = new).is_some();
    let renumber = |literals: &mut Literals| {
        let renumbered = |old: &Literal| Some(Literal::new(numbers[old.fact()]?, old.holds()));
        *literals = literals.iter().filter_map(renumbered).collect();
    };
    let renumber_effect = |effect: &mut Effect| {
        renumber(&mut effect.condition);
        renumber(&mut effect.changes);
        !effect.changes.is_empty()
    };
    ground.operators.retain_mut(|operator| {
        let helps =
            operator.effects().flat_map(|e| &e.changes).any(|change| wanted[change.index()]);
        renumber_effect(&mut operator.always);
        operator.conditional.retain_mut(renumber_effect);
        helps && limits.raised().is_none()
    });
    ground.axioms.retain_mut(|axiom| {
        renumber(&mut axiom.body);
        renumber_fact(&mut axiom.head)
    });
    ground.groups.iter_mut().for_each(|group| group.retain_mut(renumber_fact));
    renumber(&mut ground.goal);
    check(limits)
}
