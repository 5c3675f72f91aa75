//! A table of lower bounds on the way to one goal.

use std::ops::Range;

/// Where a step lowers the table's value by more than it costs, the values in between count for
/// nothing. That keeps the estimate consistent until the table is put right.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub(crate) by_cell: Vec<u64>,
    /// The values that count for nothing: in order, and apart.
    gaps: Vec<Range<u64>>,
}

impl Bounds {
    pub(crate) fn new(by_cell: Vec<u64>) -> Self {
        Self { by_cell, gaps: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> u64 {
        let value = self.by_cell[index];
        value
            - self.gaps.iter().map(|gap| value.min(gap.end).saturating_sub(gap.start)).sum::<u64>()
    }

    pub(crate) fn gap_count(&self) -> usize {
        self.gaps.len()
    }

    pub(crate) fn close_gaps(&mut self) {
        self.gaps.clear();
    }

    pub(crate) fn add_gap(&mut self, gap: Range<u64>) {
        let first = self.gaps.partition_point(|other| other.end < gap.start);
        let end = self.gaps.partition_point(|other| other.start <= gap.end);
        let join = |a: Range<u64>, b: Range<u64>| a.start.min(b.start)..a.end.max(b.end);
        let joined = self.gaps.drain(first..end).fold(gap, join);
        self.gaps.insert(first, joined);
    }
}
