//! The default search: lazy and greedy, with side trips while it makes no progress.
//!
//! How long a greedy search stays on a plateau is largely luck. So whenever the main search has
//! stalled, a short one starts afresh with other estimates or other ties. The main search keeps all
//! that it has found, and grows more patient each time.

use oneloop::heuristic::Deferred;
use oneloop::strategy::GreedyAlternating;
use oneloop::{Error, Greedy, Limits, Observer, OutcomeOf, Statistics};

use super::Attempt;
use super::shorten::shorten;
use crate::heuristics::{Guide, Measure};
use crate::{HeuristicKind, Planner};

/// At first the main search has stalled after this many expansions without a lower estimate.
const FIRST_PATIENCE: u64 = 1000;
/// A side trip has this much less patience, and the main search gains as much by each.
const TRIP_DIVISOR: u64 = 4;

/// Searches by `guide` alone, unless it `takes_trips`. The observer hears the main search only.
pub(crate) fn find<O: Observer<Planner>>(
    planner: &Planner,
    guide: Guide,
    takes_trips: bool,
    observer: O,
    limits: &Limits,
) -> Result<OutcomeOf<Planner>, Error> {
    let mut main =
        Attempt::start(planner, GreedyAlternating, Deferred::new(guide), Some(observer))?;
    let (mut patience, mut trips, mut work) = (FIRST_PATIENCE, 0, Statistics::default());
    let outcome = loop {
        if let Some(outcome) = main.pursue(patience, &mut work, limits)? {
            break outcome;
        }
        if takes_trips {
            let share = patience / TRIP_DIVISOR;
            if let Some(outcome) = side_trip::<O>(planner, trips, share, &mut work, limits)? {
                break outcome;
            }
            (patience, trips) = (patience + share, trips + 1);
        }
    };
    let is_solved = outcome.solution().is_some();
    Ok(outcome.map_path(|mut path| {
        if is_solved {
            shorten(&planner.space, &mut path, limits);
            path.cost = path.actions.iter().map(|a| planner.costs[a.operator() as usize]).sum();
        }
        path
    }))
}

/// In turn: both estimates, FF without deferring, landmarks alone, and FF alone.
fn side_trip<O: Observer<Planner>>(
    planner: &Planner,
    trip: u64,
    patience: u64,
    work: &mut Statistics,
    limits: &Limits,
) -> Result<Option<OutcomeOf<Planner>>, Error> {
    let (guide, is_deferred) = match trip % 4 {
        0 => (Guide::pair(planner, Some(trip), limits), true),
        // FF's own ties are new to this search the first time.
        1 => (Guide::ff(planner, (trip > 1).then_some(trip), limits), false),
        2 => (Guide::new(planner, HeuristicKind::Landmarks, Measure::Steps, limits), true),
        _ => (Guide::ff(planner, Some(trip), limits), true),
    };
    // If a limit has kept the guide from being built, the main search reports it.
    let Ok(guide) = guide else { return Ok(None) };
    if is_deferred {
        let mut attempt =
            Attempt::start(planner, GreedyAlternating, Deferred::new(guide), None::<O>)?;
        return attempt.pursue(patience, work, limits);
    }
    // Every successor is estimated, so an expansion takes that much longer.
    let patience = patience.div_ceil(work.generated.div_ceil(work.expanded.max(1)).max(1));
    Attempt::start(planner, Greedy, guide, None::<()>)?.pursue(patience, work, limits)
}
