//! A grid's latest edits, by which a paused query or a journey catches up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::point::Point;

const MOST_EDITS: usize = 1 << 14;

/// Differs between any two grids that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(usize);

impl Revision {
    fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub(crate) cell: Point,
    pub(crate) cost_before: u32,
    made_on: Revision,
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    edits: VecDeque<Edit>,
    revision: Revision,
}

impl Journal {
    pub(crate) fn new() -> Self {
        Self { edits: VecDeque::new(), revision: Revision::new() }
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn note(&mut self, cell: Point, cost_before: u32) {
        if self.edits.len() == MOST_EDITS {
            self.edits.pop_front();
        }
        let made_on = std::mem::replace(&mut self.revision, Revision::new());
        self.edits.push_back(Edit { cell, cost_before, made_on });
    }

    /// The oldest first. `None` if that revision is too long ago, or another grid's.
    pub(crate) fn since(&self, revision: Revision) -> Option<impl Iterator<Item = &Edit>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.iter().rposition(|edit| edit.made_on == revision)?
        };
        Some(self.edits.range(first..))
    }
}
