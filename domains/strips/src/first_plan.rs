//! The default search: lazy and greedy, with side trips while it makes no progress.
//!
//! How long a greedy search stays on a plateau is largely luck. So whenever the main search has
//! stalled, a short one starts afresh with other estimates or other ties. The main search keeps all
//! that it has found, and grows more patient each time.

use oneloop::heuristic::Deferred;
use oneloop::store::Packed;
use oneloop::strategy::GreedyAlternating;
use oneloop::{
    Error, Limit, Limits, Observer, Outcome, OutcomeOf, Search, Statistics, Status, Strategy,
};

use crate::heuristics::Guide;
use crate::shorten::shorten;
use crate::{Move, Planner};

/// At first the main search has stalled after this many expansions without a lower estimate.
const FIRST_PATIENCE: u64 = 1000;
/// A side trip has this much less patience, and the main search gains as much by each.
const TRIP_DIVISOR: u64 = 4;

type Frontier = <GreedyAlternating as Strategy<Planner>>::Frontier;
type Lazy<'l, O> =
    Search<GreedyAlternating, Packed<Move, u32>, Frontier, Deferred<Guide<'l>, u32>, Option<O>>;

struct Attempts<'a> {
    planner: &'a Planner,
    limits: &'a Limits<'a>,
}

impl Attempts<'_> {
    fn start<'l, O: Observer<Planner>>(
        &self,
        guide: Guide<'l>,
        observer: Option<O>,
    ) -> Result<Lazy<'l, O>, Error> {
        let search = Search::from_parts(GreedyAlternating, Packed::default(), Frontier::default());
        let mut search = search.with_heuristic(Deferred::new(guide)).with_observer(observer);
        search.start(self.planner, [self.planner.start()]).map(|()| search)
    }

    /// The outcome, with the work of the `others` in it; `None` if the search stalls first.
    fn pursue<O: Observer<Planner>>(
        &self,
        search: &mut Lazy<'_, O>,
        patience: u64,
        others: Statistics,
    ) -> Result<Option<OutcomeOf<Planner>>, Error> {
        let left = |search: &Lazy<'_, O>| {
            self.limits.after(others.expanded + search.statistics().expanded)
        };
        loop {
            let closest = search.closest();
            let status = search.advance(self.planner, &left(search).at_most(patience))?;
            if status == Status::Stopped(Limit::Expansions) && left(search).reached().is_none() {
                if search.closest() == closest {
                    return Ok(None);
                }
                continue;
            }
            let mut work = others;
            work += search.statistics();
            let path = search.goal().or(search.closest()).map(|id| search.path(self.planner, id));
            return Ok(Some(match (status, path) {
                (Status::Solved, Some(mut path)) => {
                    let Planner { space, costs, .. } = self.planner;
                    shorten(space, &mut path, self.limits);
                    path.cost = path.actions.iter().map(|a| costs[a.operator() as usize]).sum();
                    Outcome::solved(path, false, work)
                }
                (Status::Stopped(limit), partial) => Outcome::stopped(limit, partial, work),
                (Status::Unsolvable, _) => Outcome::unsolvable(work),
                _ => Outcome::incomplete(work),
            }));
        }
    }
}

/// Searches by `guide` alone, unless it `takes_trips`. The observer hears the main search only.
pub(crate) fn find<O: Observer<Planner>>(
    planner: &Planner,
    guide: Guide,
    takes_trips: bool,
    observer: O,
    limits: &Limits,
) -> Result<OutcomeOf<Planner>, Error> {
    let attempts = Attempts { planner, limits };
    let mut main = attempts.start(guide, Some(observer))?;
    let (mut patience, mut trips, mut trip_work) = (FIRST_PATIENCE, 0, Statistics::default());
    loop {
        if let Some(outcome) = attempts.pursue(&mut main, patience, trip_work)? {
            return Ok(outcome);
        }
        // If a limit keeps the guide from being built, the main search reports it.
        if takes_trips && let Ok(guide) = Guide::for_trip(planner, trips, limits) {
            let (mut trip, mut others) = (attempts.start(guide, None::<O>)?, trip_work);
            others += main.statistics();
            if let Some(outcome) = attempts.pursue(&mut trip, patience / TRIP_DIVISOR, others)? {
                return Ok(outcome);
            }
            trip_work += trip.statistics();
            trips += 1;
            patience += patience / TRIP_DIVISOR;
        }
    }
}
