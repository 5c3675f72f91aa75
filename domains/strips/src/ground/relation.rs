//! The tuples reached for one predicate, action or effect.

use crate::collections::{Map, Numbered, Tuple};

#[derive(Default)]
pub(super) struct Relation {
    pub(super) tuples: Numbered<Tuple>,
    /// Joins see this many tuples. The rest wait their turn, so that each match is found once.
    visible: usize,
    indexes: Vec<Index>,
}

/// The rows that have given values in some positions, and now and then one that only hashes alike.
struct Index {
    positions: Vec<usize>,
    rows: Map<u64, Tuple>,
}

fn key(values: impl Iterator<Item = u32>) -> u64 {
    values.fold(0, |key, value| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(value.into()))
}

impl Index {
    fn insert(&mut self, row: usize, tuple: &[u32]) {
        let key = key(self.positions.iter().map(|&position| tuple[position]));
        self.rows.entry(key).or_default().push(row as u32);
    }
}

impl Relation {
    pub(super) fn showing(tuples: &Numbered<Tuple>) -> Self {
        Self { tuples: tuples.clone(), visible: tuples.len(), indexes: Vec::new() }
    }

    /// Adds a tuple that joins see at once.
    pub(super) fn show(&mut self, tuple: &Tuple) {
        if self.tuples.insert(tuple.clone()) {
            self.reveal();
        }
    }

    /// Drops the tuples. The indexes keep their numbers.
    pub(super) fn clear(&mut self) {
        self.tuples.clear();
        self.visible = 0;
        self.indexes.iter_mut().for_each(|index| index.rows.clear());
    }

    /// Lets joins see the next tuple, and gives it.
    pub(super) fn reveal(&mut self) -> Tuple {
        let tuple = &self.tuples[self.visible];
        self.indexes.iter_mut().for_each(|index| index.insert(self.visible, tuple));
        self.visible += 1;
        tuple.clone()
    }

    pub(super) fn shows(&self, tuple: &[u32]) -> bool {
        self.tuples.get_index_of(tuple).is_some_and(|row| row < self.visible)
    }

    /// The number of the index on `positions`, which is built if it is new.
    pub(super) fn index_on(&mut self, positions: Vec<usize>) -> usize {
        self.indexes.iter().position(|index| index.positions == positions).unwrap_or_else(|| {
            let mut index = Index { positions, rows: Map::default() };
            (0..self.visible).for_each(|row| index.insert(row, &self.tuples[row]));
            self.indexes.push(index);
            self.indexes.len() - 1
        })
    }

    /// The tuples that may have `value_at` each position of the index.
    pub(super) fn candidates(&self, index: usize, value_at: impl Fn(usize) -> u32) -> &[u32] {
        let Index { positions, rows } = &self.indexes[index];
        rows.get(&key(positions.iter().map(|&position| value_at(position))))
            .map_or(&[], |rows| rows)
    }
}
