//! Proving that at most one fact of a group ever holds. Such a group packs into a few bits.

use itertools::Itertools;
use oneloop::{Limit, Limits};

use super::{Ground, Literal, Operator, check, invariants};
use crate::collections::{Lists, Numbered, Tuple};
use crate::task::Task;

/// Proving stops after this many looks at an operator, for each that there is.
const LOOKS_PER_OPERATOR: usize = 100;

/// The groups that could be proved. Operators that need two facts of one group are dropped.
pub(super) fn find(
    task: &Task,
    ground: &mut Ground,
    limits: &Limits,
) -> Result<Vec<Vec<usize>>, Limit> {
    let Ground { facts, operators, .. } = ground;
    let predicates =
        facts.iter().zip(0..).filter_map(|(fact, at)| Some((fact.predicate? as u32, at)));
    let facts_of = Lists::grouped(task.predicates.len(), predicates);
    let adds = operators.iter().zip(0..).flat_map(|(operator, at)| {
        let changes = operator.effects().flat_map(|effect| &effect.changes);
        changes.filter(|change| change.holds()).map(move |add| (add.fact() as u32, at))
    });
    let adders = Lists::grouped(facts.len(), adds);
    let (mut proved, mut is_member) = (Numbered::default(), vec![false; facts.len()]);
    let mut looks_left = LOOKS_PER_OPERATOR * (operators.len() + facts.len() + 1000);
    for parts in invariants::guess(task, limits)? {
        let mut members: Vec<(Tuple, usize)> = Vec::new();
        for (predicate, positions) in &parts {
            let key = |fact: usize| positions.iter().map(|&at| facts[fact].arguments[at]).collect();
            members
                .extend(facts_of[*predicate as u32].iter().map(|&f| (key(f as usize), f as usize)));
        }
        members.sort_unstable();
        looks_left = looks_left.saturating_sub(members.len());
        for group in members.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            check(limits)?;
            let group = group.iter().map(|&(_, fact)| fact).collect_vec();
            mark(&mut is_member, &group, true);
            let holds = group.iter().filter(|&&fact| facts[fact].at_start).count() <= 1
                && group.iter().flat_map(|&fact| &adders[fact as u32]).all(|&operator| {
                    looks_left = looks_left
                        .saturating_sub(1 + operators[operator as usize].conditional.len());
                    looks_left > 0 && keeps_at_most_one(&operators[operator as usize], &is_member)
                });
            mark(&mut is_member, &group, false);
            proved.extend(holds.then_some(group));
        }
        if looks_left == 0 {
            break;
        }
    }
    let members =
        proved.iter().zip(0..).flat_map(|(group, at)| group.iter().map(move |&f| (f as u32, at)));
    let groups_of = Lists::grouped(facts.len(), members);
    let mut last_user = vec![usize::MAX; proved.len()];
    let mut number = 0;
    operators.retain(|operator| {
        number += 1;
        let required = operator.always.condition.iter().filter(|literal| literal.holds());
        let mut groups = required.flat_map(|literal| &groups_of[literal.fact() as u32]);
        groups.all(|&group| std::mem::replace(&mut last_user[group as usize], number) != number)
    });
    Ok(proved.into_iter().collect())
}

fn mark(is_member: &mut [bool], group: &[usize], value: bool) {
    for &fact in group {
        is_member[fact] = value;
    }
}

/// Whether the operator, in a state with at most one member, leaves at most one.
fn keeps_at_most_one(operator: &Operator, is_member: &[bool]) -> bool {
    let member = |literal: &&Literal| literal.holds() && is_member[literal.fact()];
    if operator.always.condition.iter().filter(member).count() > 1 {
        return true;
    }
    let adds =
        operator.effects().flat_map(|e| e.changes.iter().filter(member).map(move |&add| (e, add)));
    let Ok((effect, add)) = adds.exactly_one() else { return false };
    let changes = effect.changes.iter().chain(&operator.always.changes);
    let mut deleted = changes.map(|change| change.opposite()).filter(|fact| member(&fact));
    operator.requires(effect, add) || deleted.any(|fact| operator.requires(effect, fact))
}
