//! A map, row by row.

use oneloop_files::{Error, Source};

use crate::limits::MAX_SIDE;
use crate::map::{Map, check_size};

/// Gathers rows, and holds them to one width and to the limit on size.
pub(super) struct Rows<'a, Cost> {
    source: &'a Source,
    pub(super) costs: Vec<Cost>,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a, Cost> Rows<'a, Cost> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, costs: Vec::new(), width: 0, height: 0 }
    }

    /// Adds the row on `line`. A cell that is `Err` gives the cause.
    pub(super) fn push(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = Result<Cost, String>>,
    ) -> Result<(), Error> {
        let (y, before) = (self.height, self.costs.len());
        for (x, cell) in cells.enumerate().take(MAX_SIDE as usize + 1) {
            self.costs.push(
                cell.map_err(|cause| self.source.error_at(line, format!("at {x},{y}: {cause}")))?,
            );
        }
        let width = self.costs.len() - before;
        if y > 0 && width != self.width {
            let cause =
                format!("row {y} has {width} cells, but the rows above it have {}", self.width);
            return Err(self.source.error_at(line, cause));
        }
        (self.width, self.height) = (width, y + 1);
        check_size(width as u64, self.height as u64)
            .map(drop)
            .map_err(|error| self.source.error_at(line, error))
    }

    /// The map that `build` makes of the width, the height and the costs.
    pub(super) fn into_map(
        self,
        build: impl FnOnce(u32, u32, Vec<Cost>) -> Result<Map, crate::error::Error>,
    ) -> Result<Map, Error> {
        if self.height == 0 {
            return Err(self.source.error("there is no map in this file"));
        }
        build(self.width as u32, self.height as u32, self.costs)
            .map_err(|error| self.source.error(error))
    }
}
