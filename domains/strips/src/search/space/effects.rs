//! What operators write into a packed state.

use super::layout::{Bits, Layout, Pattern, matches};
use crate::collections::Lists;
use crate::ground::{Literals, Operator};

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    always: Lists<Bits>,
    /// For each operator, writes with the number of their condition. Deletes come before adds.
    conditional: Lists<(u32, Bits)>,
    conditions: Lists<Bits>,
}

impl Effects {
    pub(super) fn push(&mut self, operator: &Operator, layout: &Layout) {
        let (mut always, mut deletes, mut adds) = (Pattern::new(), Vec::new(), Vec::new());
        for (number, effect) in operator.effects().enumerate() {
            let condition = if number == 0 { &[][..] } else { &effect.condition };
            let mut shared = None;
            let mut write = |bits: Bits, list: &mut Vec<_>, conditions: &mut Lists<Bits>| {
                if number == 0 {
                    bits.merge_into(&mut always);
                } else {
                    let own = || conditions.push(layout.pattern(condition));
                    list.push((*shared.get_or_insert_with(own), bits));
                }
            };
            for delete in layout.emptying(operator, effect) {
                // To empty the field would also delete another fact of the group.
                if layout.is_grouped(delete) && !operator.requires(effect, delete.opposite()) {
                    let guard: Literals =
                        condition.iter().copied().chain([delete.opposite()]).collect();
                    deletes
                        .push((self.conditions.push(layout.pattern(&guard)), layout.bits(delete)));
                } else {
                    write(layout.bits(delete), &mut deletes, &mut self.conditions);
                }
            }
            for &add in effect.changes.iter().filter(|change| change.holds()) {
                write(layout.bits(add), &mut adds, &mut self.conditions);
            }
        }
        self.always.push(always);
        self.conditional.push(deletes.into_iter().chain(adds));
    }

    /// For each operator, the bits that it keeps and those that it sets, if no more is to be said.
    pub(super) fn in_one_word(&self) -> Option<Vec<(u64, u64)>> {
        let masks = self.always.iter().map(|writes| match writes {
            [] => Some((u64::MAX, 0)),
            [only] if only.word == 0 => Some((!only.mask, only.value)),
            _ => None,
        });
        masks.collect::<Option<_>>().filter(|_| self.conditions.len() == 0)
    }

    #[inline(always)]
    pub(super) fn are_conditional(&self) -> bool {
        self.conditions.len() > 0
    }

    pub(super) fn condition_count(&self) -> usize {
        self.conditional.item_count()
    }

    /// Changes `after`, a copy of the stored part of the full state `before`.
    #[inline(always)]
    pub(super) fn apply(&self, operator: u32, before: &[u64], after: &mut [u64]) {
        for bits in &self.always[operator] {
            bits.write(after);
        }
        if self.are_conditional() {
            for &(condition, bits) in &self.conditional[operator] {
                if matches(&self.conditions[condition], before) {
                    bits.write(after);
                }
            }
        }
    }
}
