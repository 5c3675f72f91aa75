//! The grid as it was when a search began.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::grid::Grid;
use crate::journal::Revision;
use crate::point::Point;

/// A copy of the grid with the latest edits undone. It is kept from query to query, so that only the
/// first has to copy every cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    copy: Option<(Box<Grid>, Revision)>,
    /// The cells that were edited between the copy and that revision, with their cost in the copy.
    edited: BTreeMap<Point, u32>,
}

impl Snapshot {
    /// Becomes `grid` as it was at `then`, if its journal goes back so far. Says whether it does.
    pub(super) fn rewind(&mut self, grid: &Grid, then: Revision) -> Result<bool, Error> {
        if grid.journal.since(then).is_none() {
            return Ok(false);
        }
        let mut copy = match self.catch_up(grid).then(|| self.copy.take()).flatten() {
            Some((mut copy, _)) => {
                self.edited.keys().try_for_each(|&cell| copy.set(cell, grid.map().cost(cell)))?;
                copy
            }
            None => Box::new(grid.clone()),
        };
        self.edited.clear();
        self.note_edits(grid, then);
        self.edited.iter().try_for_each(|(&cell, &cost)| copy.set(cell, cost))?;
        self.copy = Some((copy, grid.journal.revision()));
        Ok(true)
    }

    /// Notes the edits since the last call, and says whether the journal still had them all.
    pub(super) fn catch_up(&mut self, grid: &Grid) -> bool {
        let Some((_, seen)) = &mut self.copy else { return false };
        let seen = std::mem::replace(seen, grid.journal.revision());
        let is_whole = self.note_edits(grid, seen);
        self.copy.take_if(|_| !is_whole);
        is_whole
    }

    fn note_edits(&mut self, grid: &Grid, since: Revision) -> bool {
        let Some(edits) = grid.journal.since(since) else { return false };
        for edit in edits {
            self.edited.entry(edit.cell).or_insert(edit.cost_before);
        }
        true
    }

    pub(super) fn grid(&self) -> Option<&Grid> {
        self.copy.as_ref().map(|(copy, _)| &**copy)
    }

    pub(super) fn edited(&self) -> impl Iterator<Item = Point> {
        self.edited.keys().copied()
    }
}
