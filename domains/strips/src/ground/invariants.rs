//! Guessing which facts exclude each other, from the way that schemas trade one for another.
//! The guesses need not be right: [`groups`](super::groups) proves or refutes each.

use itertools::Itertools;
use oneloop::{Limit, Limits};

use super::check;
use crate::collections::{Lists, Numbered};
use crate::task::{Atom, Effect, Schema, Task, Term};

/// Guessing stops after this many guesses, or after so many looks at an effect.
const MOST_GUESSES: usize = 20_000;
const MOST_LOOKS: usize = 1_000_000;

/// A predicate, and the positions of the arguments that tell one group from another.
pub(super) type Part = (usize, Vec<usize>);

fn key(atom: &Atom, positions: &[usize]) -> Vec<Term> {
    positions.iter().map(|&position| atom.terms[position]).collect()
}

/// The deletes that take place whenever `effect` does.
fn deletes<'t>(schema: &'t Schema, effect: &'t Effect) -> impl Iterator<Item = &'t Atom> + Clone {
    effect.deletes.iter().chain(&schema.effects[0].deletes)
}

/// Sets of parts in which every add comes with a delete from the same group.
pub(super) fn guess(task: &Task, limits: &Limits) -> Result<Vec<Vec<Part>>, Limit> {
    let effects =
        task.schemas.iter().flat_map(|schema| schema.effects.iter().map(move |e| (schema, e)));
    let adds = effects.flat_map(|(s, e)| e.adds.iter().map(move |add| (s, e, add))).collect_vec();
    let by_predicate = adds.iter().map(|(.., add)| add.symbol as u32).zip(0..);
    let adders = Lists::grouped(task.predicates.len(), by_predicate);
    let mut guesses = Numbered::<Vec<Part>>::default();
    for predicate in (0..task.predicates.len()).filter(|&at| !adders[at as u32].is_empty()) {
        let arity = task.predicates[predicate].types.len();
        let all_but = |free| vec![(predicate, (0..arity).filter(|&at| at != free).collect())];
        guesses.extend((0..=arity).take(MOST_GUESSES.saturating_sub(guesses.len())).map(all_but));
        guesses.insert(vec![(predicate, Vec::new())]);
    }
    let (mut balanced, mut next, mut looks) = (Vec::new(), 0, 0);
    while let Some(parts) = guesses.get_index(next).filter(|_| looks < MOST_LOOKS).cloned() {
        check(limits)?;
        next += 1;
        let part_of = |atom: &Atom| parts.iter().find(|(predicate, _)| *predicate == atom.symbol);
        let key_of = |atom: &Atom| part_of(atom).map(|(_, positions)| key(atom, positions));
        let threats = parts.iter().flat_map(|(predicate, _)| &adders[*predicate as u32]);
        let unbalanced = threats.map(|&at| adds[at as usize]).find(|&(schema, effect, add)| {
            looks += 1 + effect.deletes.len();
            let group = key_of(add);
            !deletes(schema, effect).any(|delete| key_of(delete) == group)
        });
        let Some((schema, effect, add)) = unbalanced else {
            balanced.push(parts);
            continue;
        };
        let group = key_of(add).unwrap_or_default();
        for delete in deletes(schema, effect).filter(|delete| part_of(delete).is_none()) {
            let positions = group.iter().map(|term| delete.terms.iter().position(|t| t == term));
            if let Some(positions) = positions.collect::<Option<Vec<_>>>()
                && guesses.len() < MOST_GUESSES
            {
                guesses.insert(
                    parts.iter().cloned().chain([(delete.symbol, positions)]).sorted().collect(),
                );
            }
        }
    }
    Ok(balanced)
}
