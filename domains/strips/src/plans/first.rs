//! The default search: lazy and greedy, with restarts while it makes no progress.
//!
//! How long a greedy search stays on a plateau is largely luck. So whenever the main search has
//! stalled, a short one starts afresh with other estimates or other ties. The main search keeps all
//! that it has found, and grows more patient each time.

use oneloop::heuristic::Deferred;
use oneloop::strategy::GreedyAlternating;
use oneloop::{Error, Greedy, Limits, OutcomeOf, Statistics};

use super::shorten::shorten;
use super::{Attempt, Watching};
use crate::heuristics::{Guide, Measure};
use crate::{HeuristicKind, Planner};

/// At first the main search has stalled after this many expansions without a lower estimate.
const FIRST_PATIENCE: u64 = 1000;
/// A restart has this much less patience, and the main search gains as much by each.
const RESTART_DIVISOR: u64 = 4;

/// Searches by `guide` alone, unless it `may_restart`. The observer hears the main search only.
pub(crate) fn find(
    planner: &Planner,
    guide: Guide,
    may_restart: bool,
    observer: Watching<'_, '_>,
    limits: &Limits,
) -> Result<OutcomeOf<Planner>, Error> {
    let mut main = Attempt::start(planner, GreedyAlternating, Deferred::new(guide), observer)?;
    let (mut patience, mut restarts, mut work) = (FIRST_PATIENCE, 0, Statistics::default());
    let outcome = loop {
        if let Some(outcome) = main.pursue(patience, &mut work, limits)? {
            break outcome;
        }
        if may_restart {
            let share = patience / RESTART_DIVISOR;
            if let Some(outcome) = restart(planner, restarts, share, &mut work, limits)? {
                break outcome;
            }
            (patience, restarts) = (patience + share, restarts + 1);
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
fn restart(
    planner: &Planner,
    number: u64,
    patience: u64,
    work: &mut Statistics,
    limits: &Limits,
) -> Result<Option<OutcomeOf<Planner>>, Error> {
    let (guide, is_deferred) = match number % 4 {
        0 => (Guide::pair(planner, Some(number), limits), true),
        // FF's own ties are new to this search the first time.
        1 => (Guide::ff(planner, (number > 1).then_some(number), limits), false),
        2 => (Guide::new(planner, HeuristicKind::Landmarks, Measure::Steps, limits), true),
        _ => (Guide::ff(planner, Some(number), limits), true),
    };
    // If a limit has kept the guide from being built, the main search reports it.
    let Ok(guide) = guide else { return Ok(None) };
    if is_deferred {
        let mut attempt =
            Attempt::start(planner, GreedyAlternating, Deferred::new(guide), Watching::None)?;
        return attempt.pursue(patience, work, limits);
    }
    // Every successor is estimated, so an expansion takes that much longer.
    let patience = patience.div_ceil(work.generated.div_ceil(work.expanded.max(1)).max(1));
    Attempt::start(planner, Greedy, guide, ())?.pursue(patience, work, limits)
}
