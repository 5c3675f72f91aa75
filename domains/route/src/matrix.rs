//! The least cost from each of many stops to each of many others.

use rayon::prelude::*;

use crate::hierarchy::{Buckets, Climb};
use crate::stop::At;
use crate::{Error, Graph, Router, Stop, error};

/// The most cells in one matrix: 2 GB of costs.
const MAX_CELLS: usize = 250_000_000;

pub(crate) fn check_size(sources: usize, targets: usize) -> Result<(), Error> {
    if sources.saturating_mul(targets) > MAX_CELLS {
        return Err(Error::Network(format!("a matrix may have at most {MAX_CELLS} cells")));
    }
    Ok(())
}

impl Graph {
    /// A row for each source, with the least cost to each target; infinity where there is no route.
    /// It uses the threads of the current rayon pool, and the hierarchy if there is one.
    ///
    /// # Errors
    /// When the signal of `limits` is raised, or there are more than 250 million cells.
    pub fn matrix(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        limits: &oneloop::Limits<'_>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        sources.iter().chain(targets).try_for_each(|stop| self.check_stop(stop))?;
        check_size(sources.len(), targets.len())?;
        let arrivals: Vec<_> = targets.iter().map(|target| self.arrivals(target)).collect();
        let buckets = self
            .hierarchy
            .as_ref()
            .map(|h| Buckets::new(self, h, &arrivals, limits))
            .transpose()?;
        let rows_of = |sources: &[Stop]| {
            let (mut router, mut climb) =
                (Router::new(self).with_limits(*limits), Climb::default());
            let row_of = |source: &Stop| {
                error::check(limits)?;
                let mut row = match &buckets {
                    Some(buckets) => buckets.row(&mut climb, &self.departures(source))?,
                    None => router.flood(source, None, |trip, search| {
                        let through = |gate: &crate::stop::Gate| {
                            Some(search.cost_to(trip, &trip.junction(gate.node))? + gate.cost)
                        };
                        let costs = arrivals.iter().map(|gates| gates.iter().filter_map(through));
                        costs.map(|costs| costs.fold(f64::INFINITY, f64::min)).collect::<Vec<_>>()
                    })?,
                };
                if matches!(source.0, At::Roads(_)) {
                    for (cost, target) in row.iter_mut().zip(targets) {
                        *cost = self
                            .direct(source, target)
                            .map_or(*cost, |way| way.cost(self).min(*cost));
                    }
                }
                Ok(row)
            };
            sources.iter().map(row_of).collect::<Result<Vec<_>, Error>>()
        };
        // One share for each thread, since each needs buffers as large as the graph.
        let share = sources.len().div_ceil(rayon::current_num_threads()).max(1);
        let shares: Vec<_> = sources.par_chunks(share).map(rows_of).collect::<Result<_, _>>()?;
        Ok(shares.into_iter().flatten().collect())
    }
}
