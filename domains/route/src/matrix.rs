//! The least cost from each of many stops to each of many others.

use oneloop::Limits;

use crate::hierarchy::{Buckets, Climb};
use crate::stop::{At, Gate};
use crate::{Error, Graph, Stop, Trip, Workspace, error, parallel};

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
        limits: &Limits<'_>,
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
            let (mut workspace, mut climb) = (Workspace::default(), Climb::default());
            let row_of = |source: &Stop| {
                error::check(limits)?;
                let mut row = match &buckets {
                    Some(buckets) => buckets.row(&mut climb, &self.departures(source))?,
                    None => {
                        flooded_row(&mut workspace, &Trip::from(self, source), &arrivals, limits)?
                    }
                };
                if matches!(source.0, At::Roads(_)) {
                    for (cost, target) in row.iter_mut().zip(targets) {
                        let direct = self.direct(source, target);
                        *cost = direct.map_or(*cost, |direct| direct.cost(self).min(*cost));
                    }
                }
                Ok(row)
            };
            sources.iter().map(row_of).collect()
        };
        // One share for each thread, since each needs buffers as large as the graph.
        parallel::flat_map_chunks(
            sources,
            sources.len().div_ceil(parallel::thread_count()),
            rows_of,
        )
    }
}

/// The least cost to each target, by one search of the whole graph.
fn flooded_row(
    workspace: &mut Workspace,
    trip: &Trip<'_>,
    arrivals: &[Vec<Gate>],
    limits: &Limits<'_>,
) -> Result<Vec<f64>, Error> {
    workspace.flood(trip, None, limits, |search, status| {
        error::check_finished(status)?;
        let through =
            |gate: &Gate| Some(search.cost_to(trip, &trip.junction(gate.node))? + gate.cost);
        let least =
            |gates: &Vec<Gate>| gates.iter().filter_map(through).fold(f64::INFINITY, f64::min);
        Ok(arrivals.iter().map(least).collect())
    })
}

/// A matrix with the names of its rows and columns.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Matrix {
    /// The rows.
    pub sources: Vec<String>,
    /// The columns.
    pub targets: Vec<String>,
    /// Where there is no route the cost is infinite, which JSON writes as `null`.
    pub costs: Vec<Vec<f64>>,
}

impl Matrix {
    /// The matrix between places that each have a label, as [`read_places`](crate::read_places)
    /// gives them. See also [`Graph::prepare_for_matrix`].
    ///
    /// # Errors
    /// As [`Graph::matrix`].
    pub fn new(
        graph: &Graph,
        sources: &[(String, Stop)],
        targets: &[(String, Stop)],
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let (sources, from): (_, Vec<_>) = sources.iter().cloned().unzip();
        let (targets, to): (_, Vec<_>) = targets.iter().cloned().unzip();
        Ok(Self { sources, targets, costs: graph.matrix(&from, &to, limits)? })
    }
}
