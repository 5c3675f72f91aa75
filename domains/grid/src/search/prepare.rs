//! Whether the tables of jump point search will pay.

use oneloop::{Limit, Limits};
use oneloop_solve::{Choice, Options};

use crate::error::Error;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::point::Point;
use crate::search::pathfinder::{Method, Pathfinder};
use crate::solve::{JPS_BB, JPS_PLUS, Request};

/// `auto` tries one query in so many without tables, and at most so many, to see how hard the batch is.
const SAMPLED_QUERIES: usize = 16;
/// Building the tables takes, for each open cell, as long as they then save on this many expansions
/// of jump point search, or of A\*. Both were measured on seven Moving AI maps that the benchmarks of
/// jumps do not use, with and without terrain, and mostly held within a factor of two.
const JUMPS_A_CELL: u64 = 6;
const STEPS_A_CELL: u64 = 30;
/// The tables, and the records of the searches that fill them.
const BUILDING_BYTES_A_CELL: usize = 64;

impl Grid {
    /// Builds the tables, or with them the boxes, if `options` ask for them, or if under `auto` they will pay for themselves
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
        let pays = options.choice == Choice::Auto && self.tables_pay(batch, options.threads);
        if !pays && !self.lacks_tables_for(options.choice) {
            Ok(None)
        } else if limits.allows(self.map().costs().len().saturating_mul(BUILDING_BYTES_A_CELL)) {
            limits.with_signal(|signal| {
                if self.lacks_boxes_for(options.choice) {
                    self.build_boxes(options.threads, signal)
                } else {
                    self.build_tables(signal)
                }
            })
        } else {
            Ok(Some(Limit::Memory))
        }
    }

    /// Whether the strategy reads tables or boxes that are yet to be [built](Self::prepare_for).
    pub fn lacks_tables_for(&self, choice: Choice) -> bool {
        matches!(choice, JPS_PLUS | JPS_BB) && self.tables.is_none() || self.lacks_boxes_for(choice)
    }

    fn lacks_boxes_for(&self, choice: Choice) -> bool {
        choice == JPS_BB && self.is_uniform() && !self.has_boxes()
    }

    fn tables_pay(&self, batch: &[[Point; 2]], threads: usize) -> bool {
        let samples = (batch.len() / SAMPLED_QUERIES).min(SAMPLED_QUERIES);
        let Some(stride) = batch.len().checked_div(samples).filter(|_| self.tables.is_none())
        else {
            return false;
        };
        let mut finder = Pathfinder::default();
        let expanded = |&[from, to]: &[Point; 2]| {
            finder.find(self, from, to).is_ok().then(|| finder.statistics().expanded)
        };
        let counts =
            batch.iter().skip(stride / 2).step_by(stride).take(samples).filter_map(expanded);
        let in_all = counts.sum::<u64>() * batch.len() as u64 / samples as u64;
        let jumps = Method::Auto.resolve(Ground::plain(self), 1) == Ok(Method::Jps);
        let a_cell = if jumps { JUMPS_A_CELL } else { STEPS_A_CELL };
        // The tables are built on one thread, and the queries are shared.
        in_all / threads.max(1) as u64 > a_cell * self.open_cells() as u64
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
