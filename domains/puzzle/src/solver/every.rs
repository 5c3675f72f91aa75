//! All the shortest solutions.

use oneloop::{CheapestPaths, Limit, Limits, Problem, Status};

use super::query::Query;
use crate::answer::ShortestSolutions;
use crate::board::Board;
use crate::error::Error;
use crate::labels::Labels;
use crate::limits::MOST_LISTED_SOLUTIONS;
use crate::metric::Metric;
use crate::search::alternating::Alternating;
use crate::search::matching::Matching;
use crate::solution::{Slides, path_from};

/// Gives them, or the limit that came first. The board must be able to reach the goal.
pub(crate) fn shortest(
    query: Query<'_>,
    labels: Option<&Labels>,
    limits: &Limits<'_>,
) -> Result<Result<ShortestSolutions, Limit>, Error> {
    let Query { solver, board, metric } = query;
    let distance =
        labels.map(|labels| super::labelled::distance(query, labels, limits)).transpose()?;
    let table = solver.push_table.as_ref().and_then(|table| table.built());
    let estimate = &|board: &Board| match (&distance, table) {
        (Some(distance), _) => distance.of(board),
        (_, Some(table)) if metric == Metric::MultiTile => {
            let (problem, start) = Alternating::new(table, board, solver.goal());
            problem.heuristic(&start)
        }
        _ => Query { board, ..query }.estimate(),
    };
    let start = labels.map_or_else(|| board.clone(), |labels| labels.by_kind(board));
    let problem = Matching { frame: &solver.frame, metric, estimate };
    let paths = CheapestPaths::find(&problem, start, limits)?;
    if let Status::Stopped(limit) = paths.status() {
        return Ok(Err(limit));
    }
    let slides = paths.iter().map(|path| path.actions.into_iter().flat_map(Slides::slides));
    let listed = slides.take(MOST_LISTED_SOLUTIONS).map(|slides| path_from(board, slides).actions);
    let count = paths.count().ok_or(oneloop::Error::Overflow)?;
    Ok(Ok(ShortestSolutions { count, listed: listed.collect() }))
}
