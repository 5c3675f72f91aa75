//! Whether the tables of jump point search will pay.

use oneloop::{Limit, Limits, Signal};
use oneloop_solve::{Choice, Options};

use crate::{Error, Grid, JPS_PLUS, Pathfinder, Point, Request};

/// `auto` tries this many queries without tables to see how hard the batch is.
const SAMPLED_QUERIES: usize = 16;
/// Building the tables takes, for each open cell, as long as jump point search takes to generate
/// this many nodes, allowing for the time that queries still take with them.
const NODES_A_CELL: u64 = 14;
/// The tables, and the records of the searches that fill them.
const BUILDING_BYTES_A_CELL: usize = 64;

impl Grid {
    /// Builds the tables if `options` ask for them, or if under `auto` they will pay for themselves
    /// on a `batch` of starts and goals. If a limit stops that, it is returned, and requests are
    /// answered without tables.
    ///
    /// # Errors
    /// As [`build_tables`](Self::build_tables).
    pub fn prepare_for(
        &mut self,
        batch: &[[Point; 2]],
        options: &Options,
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        let wants_tables = match options.choice {
            JPS_PLUS => true,
            Choice::Auto => self.tables_pay(batch, options.threads),
            _ => false,
        };
        if !wants_tables || self.tables.is_some() {
            Ok(None)
        } else if limits.allows(self.map().costs().len().saturating_mul(BUILDING_BYTES_A_CELL)) {
            self.build_tables(limits.attached_signal().unwrap_or(&Signal::new()))
        } else {
            Ok(Some(Limit::Memory))
        }
    }

    fn tables_pay(&self, batch: &[[Point; 2]], threads: usize) -> bool {
        let stride = batch.len() / SAMPLED_QUERIES;
        if stride < SAMPLED_QUERIES {
            return false;
        }
        let mut finder = Pathfinder::default();
        let nodes = |&[from, to]: &[Point; 2]| {
            finder.find(self, from, to).is_ok().then(|| finder.statistics().generated)
        };
        let sampled: u64 = batch.iter().skip(stride / 2).step_by(stride).filter_map(nodes).sum();
        sampled * stride as u64 / threads.max(1) as u64 > NODES_A_CELL * self.open_cells as u64
    }
}

impl Request {
    /// As [`Grid::prepare_for`], for requests like this one between the ends in `batch`. No tables are
    /// built for a unit or a kind of path that cannot use them.
    ///
    /// # Errors
    /// As [`Grid::build_tables`].
    pub fn prepare(
        &self,
        grid: &mut Grid,
        batch: &[[Point; 2]],
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        if self.any_angle || !self.unit.is_plain() {
            return Ok(None);
        }
        grid.prepare_for(batch, &self.options, limits)
    }
}
