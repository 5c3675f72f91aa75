//! The optimal search: A\* with LM-cut and, once that is slow to end, blind A\* beside it.
//!
//! Where LM-cut tells states apart poorly, or there is no plan, a search that is fifty times as
//! fast for each state ends first. Either one's answer is proved.

use oneloop::{AStar, Error, Limits, OutcomeOf, Statistics, Status};

use super::{Attempt, Watching};
use crate::Planner;
use crate::heuristics::Guide;

/// The expansions of one turn.
const TURN: u64 = 256;
/// LM-cut's effort is its states times the operators. For this much, about a second, it runs alone.
const HEAD_START: u64 = 50_000_000;
/// After that, this much effort earns the blind search one state: about a fifth of the time.
const EFFORT_PER_BLIND_STATE: u64 = 30;
/// The blind search gives up at this many bytes.
const BLIND_MEMORY: usize = 256 << 20;

/// The observer hears the search by `lm_cut` only.
pub(crate) fn find(
    planner: &Planner,
    lm_cut: Guide,
    observer: Watching<'_, '_>,
    limits: &Limits,
) -> Result<OutcomeOf<Planner>, Error> {
    let mut main = Attempt::start(planner, AStar, lm_cut, observer)?;
    let mut rival = Some(Attempt::start(planner, AStar, Guide::blind(limits), Watching::None)?);
    let mut work = Statistics::default();
    loop {
        if let Some(outcome) = main.take_turn(TURN, &mut work, limits)? {
            return Ok(outcome);
        }
        let effort = main.search.statistics().generated.saturating_mul(planner.costs.len() as u64);
        let earned = effort.saturating_sub(HEAD_START) / EFFORT_PER_BLIND_STATE;
        while let Some(blind) =
            rival.as_mut().filter(|b| b.search.statistics().generated <= earned && earned > 0)
        {
            match blind.take_turn(TURN, &mut work, limits) {
                Ok(None) if blind.search.memory::<Planner>() < BLIND_MEMORY => {}
                Ok(Some(outcome)) if !matches!(outcome.status(), Status::Stopped(_)) => {
                    return Ok(outcome);
                }
                // A limit or an error that concerns the main search too will stop it in its turn.
                _ => rival = None,
            }
        }
    }
}
