//! For each atom, the atoms that every relaxed way to it passes.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oneloop::{Limit, Limits};

use crate::ground::check;
use crate::search::heuristics::relaxed::{GOAL, Relaxed};

/// Labels are cut off here, or a long corridor would take the square of its length.
const LONGEST: usize = 256;

/// A label holds its own atom, and nothing that holds at the start. `None` if out of reach.
pub(super) type Labels = Vec<Option<Vec<u32>>>;

pub(super) fn find(
    relaxed: &Relaxed,
    at_start: &FixedBitSet,
    limits: &Limits,
) -> Result<Labels, Limit> {
    let mut labels: Labels = vec![None; relaxed.atom_count()];
    let mut missing = relaxed.conditions.iter().map(<[_]>::len).collect_vec();
    let (mut queue, mut is_queued) = (VecDeque::new(), FixedBitSet::with_capacity(missing.len()));
    // Atoms whose label is new or has shrunk.
    let mut changed = at_start.ones().map(|atom| (atom as u32, true)).collect_vec();
    at_start.ones().for_each(|atom| labels[atom] = Some(Vec::new()));
    let (mut passed, mut is_passed) = (Vec::new(), FixedBitSet::with_capacity(labels.len()));
    loop {
        for (atom, is_new) in changed.drain(..) {
            for &rule in &relaxed.needed_by[atom] {
                missing[rule as usize] -= usize::from(is_new);
                if missing[rule as usize] == 0 && !is_queued.put(rule as usize) {
                    queue.push_back(rule);
                }
            }
        }
        let Some(rule) = queue.pop_front() else { return Ok(labels) };
        check(limits)?;
        is_queued.remove(rule as usize);
        let parts = relaxed.conditions[rule]
            .iter()
            .flat_map(|&atom| labels[atom as usize].iter().flatten());
        passed.extend(parts.copied().filter(|&atom| !is_passed.put(atom as usize)));
        for &effect in &relaxed.effects[rule] {
            if let Some(label) = &mut labels[effect as usize] {
                let before = label.len();
                label.retain(|&atom| atom == effect || is_passed.contains(atom as usize));
                changed.extend((label.len() < before).then_some((effect, false)));
            } else {
                let most = if effect == GOAL { usize::MAX } else { LONGEST };
                let label = [effect].into_iter().chain(passed.iter().copied().take(most));
                labels[effect as usize] = Some(label.collect());
                changed.push((effect, true));
            }
        }
        passed.drain(..).for_each(|atom| is_passed.remove(atom as usize));
    }
}
