//! The least cost from each of many stops to each of many others.

use std::borrow::Cow;

use itertools::{Itertools, izip};
use oneloop::Limits;

use crate::hierarchy::Buckets;
use crate::locate::Role;
use crate::metric::Gate;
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
        Ok(self.matrix_with_moves(sources, targets, limits)?.0)
    }

    /// The matrix, and the `snapped_m` of each source and then each target. As in a single route, a
    /// stop that is cut off moves for the cells that have no route from where it lies.
    fn matrix_with_moves(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        limits: &Limits<'_>,
    ) -> Result<(Vec<Vec<f64>>, Vec<f64>), Error> {
        sources.iter().chain(targets).try_for_each(|stop| self.check_stop(stop))?;
        check_size(sources.len(), targets.len())?;
        let mut rows = self.costs_between(sources, targets, limits)?;
        let has_gap = |row: &Vec<f64>| row.contains(&f64::INFINITY);
        let (mut starts, mut goals) = (Cow::from(sources), Cow::from(targets));
        if rows.iter().any(has_gap) {
            let mut open_columns = vec![false; targets.len()];
            for (at, row) in rows.iter().enumerate().filter(|(_, row)| has_gap(row)) {
                row.iter()
                    .zip(&mut open_columns)
                    .for_each(|(cost, open)| *open |= cost.is_infinite());
                if let Some(moved) = self.better_connected(&sources[at], Role::START) {
                    starts.to_mut()[at] = moved;
                }
            }
            for at in open_columns.iter().positions(|&is_open| is_open) {
                if let Some(moved) = self.better_connected(&targets[at], Role::GOAL) {
                    goals.to_mut()[at] = moved;
                }
            }
        }
        if *starts != *sources || *goals != *targets {
            let after_moves = self.costs_between(&starts, &goals, limits)?;
            for (cost, other) in rows.iter_mut().flatten().zip(after_moves.into_iter().flatten()) {
                *cost = if cost.is_finite() { *cost } else { other };
            }
        }
        Ok((rows, starts.iter().chain(&*goals).map(Stop::snapped_m).collect()))
    }

    fn costs_between(
        &self,
        sources: &[Stop],
        targets: &[Stop],
        limits: &Limits<'_>,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let roads = self.roads();
        let poses = targets.iter().map(|target| roads.targets(&target.at)).collect_vec();
        let arrivals = poses.iter().map(|poses| roads.arrivals(poses)).collect_vec();
        let buckets = self
            .hierarchy()
            .map(|hierarchy| Buckets::new(hierarchy, &arrivals, limits))
            .transpose()?;
        let rows_of = |sources: &[Stop]| {
            let mut workspace = Workspace::default();
            let row_of = |source: &Stop| {
                error::check(limits)?;
                let starts = roads.sources(&source.at);
                let mut row = match &buckets {
                    Some(buckets) => {
                        buckets.row(&mut workspace.hierarchy, &roads.departures(&starts))?
                    }
                    None => {
                        flooded_row(&mut workspace, &Trip::from(self, source), &arrivals, limits)?
                    }
                };
                if source.node().is_none() || self.topology.turns.is_some() {
                    for (cost, target, poses) in izip!(&mut row, targets, &poses) {
                        let direct = roads.direct(&starts, poses).map(|direct| direct.cost);
                        let still = roads.is_standing_still(&source.at, &target.at).then_some(0.0);
                        *cost = still.or(direct).map_or(*cost, |direct| direct.min(*cost));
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
            |gate: &Gate| Some(search.cost_to(trip, &trip.junction(gate.vertex))? + gate.cost);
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
    /// How far each source, and then each target, was moved to reach a road.
    pub snapped_m: Vec<f64>,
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
        let (costs, snapped_m) = graph.matrix_with_moves(&from, &to, limits)?;
        Ok(Self { sources, targets, costs, snapped_m })
    }
}
