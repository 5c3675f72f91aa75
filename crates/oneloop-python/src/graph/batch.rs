//! Many routes in one call.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oneloop::Limits;
use oneloop_harness::bail;
use oneloop_route::{Graph, ListedPlace, Matrix, Measure, Router, Stop};
use rayon::prelude::*;

use crate::error::Result;

/// A matrix is filled in this many bands of rows at most, so that its progress can be shown.
const MOST_BANDS: usize = 20;
/// Each band searches from all targets again, which is little beside this many rows.
const LEAST_ROWS: usize = 2000;

fn report(limits: &Limits<'_>, done: usize, total: usize) {
    limits.attached_signal().into_iter().for_each(|signal| signal.report(done, total));
}

pub(super) fn check(graph: &Graph, measure: Measure, cells: usize) -> Result<()> {
    // The limit on one matrix holds for its bands together.
    let most = Matrix::MAX_CELLS;
    if cells > most {
        bail!("a matrix may have at most {most} cells; oneloop.dask writes a larger one in blocks");
    }
    Ok(graph.require(measure)?)
}

pub(super) fn matrix(
    graph: &Graph,
    [sources, targets]: &[Vec<ListedPlace>; 2],
    measure: Measure,
    limits: &Limits<'_>,
) -> Result<Vec<Vec<f64>>> {
    let mut rows = Vec::with_capacity(sources.len());
    for band in sources.chunks(sources.len().div_ceil(MOST_BANDS).max(LEAST_ROWS)) {
        report(limits, rows.len(), sources.len());
        let filled = Matrix::measuring(graph, band, targets, &[measure], limits)?;
        rows.extend(filled.durations_s.or(filled.distances_m).unwrap_or(filled.costs));
    }
    Ok(rows)
}

/// A measure of the cheapest route of each pair; infinity where there is none.
pub(super) fn pairs(
    graph: &Graph,
    pairs: &[[Stop; 2]],
    measure: Measure,
    limits: &Limits<'_>,
) -> Result<Vec<Vec<f64>>> {
    if measure == Measure::Cost {
        return Ok(vec![graph.costs(pairs, limits)?]);
    }
    let done = AtomicUsize::new(0);
    let share = |share: &[[Stop; 2]]| {
        let mut router = Router::new(graph).with_limits(*limits);
        let answer = |[from, to]: &[Stop; 2]| {
            let amount = router.route(from, to)?.and_then(|route| {
                if measure == Measure::Duration { route.duration_s() } else { route.distance_m() }
            });
            report(limits, done.fetch_add(1, Relaxed) + 1, pairs.len());
            limits.raised().map_or(Ok(amount.unwrap_or(f64::INFINITY)), |limit| Err(limit.into()))
        };
        share.iter().map(answer).collect()
    };
    pairs.par_chunks(pairs.len().div_ceil(rayon::current_num_threads()).max(1)).map(share).collect()
}
