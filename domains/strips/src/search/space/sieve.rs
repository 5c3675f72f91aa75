//! Finding the applicable operators, 64 at a time.
//!
//! A few bits of the state pick, from a table, the set of a block's operators that those bits allow.
//! What is in every such set applies. A second level does the same for 64 blocks at a time, so most
//! blocks of a large task are never looked at.

use std::collections::BTreeMap;

use itertools::Itertools;
use oneloop::{Limit, Limits};

use super::layout::Bits;
use crate::collections::Lists;
use crate::ground::check;

const BLOCK: u32 = u64::BITS;
/// Up to this many operators, the tables for whole bytes are small enough.
const FEW_OPERATORS: u32 = 1024;

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    operators: Level,
    blocks: Level,
    /// The entries of one table.
    table_size: usize,
}

#[derive(Clone, Debug, Default)]
struct Level {
    members: Vec<u64>,
    /// For each block, the windows that matter to it, the most telling first.
    windows: Lists<Window>,
    tables: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Window {
    word: u32,
    shift: u32,
    table: usize,
}

/// The tables of one block, by word and shift.
type Tables = BTreeMap<(u32, u32), Vec<u64>>;

/// Takes `member` out of the sets for the values that it does not allow.
fn restrict(table: &mut [u64], member: u32, allows: impl Fn(usize) -> bool) {
    for (value, set) in table.iter_mut().enumerate() {
        *set &= !(u64::from(!allows(value)) << member);
    }
}

impl Level {
    fn push(&mut self, members: u32, tables: Tables) {
        self.members.push(u64::MAX >> (BLOCK - members));
        let survivors = |table: &[u64]| table.iter().map(|set| set.count_ones()).sum::<u32>();
        let tables = tables.into_iter().sorted_by_cached_key(|(_, table)| survivors(table));
        self.windows.push(tables.map(|((word, shift), table)| {
            self.tables.extend(&table);
            Window { word, shift, table: self.tables.len() - table.len() }
        }));
    }

    #[inline(always)]
    fn survivors(&self, block: u32, words: &[u64], table_size: usize) -> impl Iterator<Item = u32> {
        let mut set = self.members[block as usize];
        for window in &self.windows[block] {
            let value = (words[window.word as usize] >> window.shift) as usize & (table_size - 1);
            set &= self.tables[window.table + value];
            if set == 0 {
                break;
            }
        }
        std::iter::from_fn(move || {
            let member = (set != 0).then(|| block * BLOCK + set.trailing_zeros())?;
            set &= set - 1;
            Some(member)
        })
    }
}

impl Sieve {
    /// It works best when like preconditions stand together.
    pub(super) fn new(preconditions: &Lists<Bits>, limits: &Limits) -> Result<Self, Limit> {
        let window_bits = if preconditions.len() <= FEW_OPERATORS { 8 } else { 4 };
        let table_size = 1 << window_bits;
        let (mut operators, mut blocks) = (Level::default(), Level::default());
        let everyone = || vec![u64::MAX; table_size];
        for first in (0..preconditions.len()).step_by(BLOCK as usize) {
            check(limits)?;
            let (members, mut tables) = (BLOCK.min(preconditions.len() - first), Tables::new());
            for member in 0..members {
                let shifts = (0..u64::BITS).step_by(window_bits);
                for (bits, shift) in preconditions[first + member].iter().cartesian_product(shifts)
                {
                    let [mask, wanted] =
                        [bits.mask, bits.value].map(|all| (all >> shift) as usize % table_size);
                    if mask != 0 {
                        let table =
                            tables.entry((bits.word as u32, shift)).or_insert_with(everyone);
                        restrict(table, member, |value| value & mask == wanted);
                    }
                }
            }
            operators.push(members, tables);
        }
        for first in (0..operators.windows.len()).step_by(BLOCK as usize) {
            let (members, mut tables) = (BLOCK.min(operators.windows.len() - first), Tables::new());
            for member in 0..members {
                let all = operators.members[(first + member) as usize];
                for window in &operators.windows[first + member] {
                    let sets = &operators.tables[window.table..][..table_size];
                    if sets.iter().any(|set| set & all == 0) {
                        let table =
                            tables.entry((window.word, window.shift)).or_insert_with(everyone);
                        restrict(table, member, |value| sets[value] & all != 0);
                    }
                }
            }
            blocks.push(members, tables);
        }
        Ok(Self { operators, blocks, table_size })
    }

    /// Visits the operators whose precondition holds, in their order.
    #[inline(always)]
    pub(super) fn each_applicable(&self, words: &[u64], mut visit: impl FnMut(u32)) {
        for group in 0..self.blocks.windows.len() {
            for block in self.blocks.survivors(group, words, self.table_size) {
                for operator in self.operators.survivors(block, words, self.table_size) {
                    visit(operator);
                }
            }
        }
    }
}
