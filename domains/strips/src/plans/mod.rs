//! The planner's own two ways to search. In each, a main search takes turns with others.

pub(crate) mod cheapest;
pub(crate) mod first;
mod shorten;

use oneloop::store::Packed;
use oneloop::{
    Error, Heuristic, Limit, Limits, Observer, Outcome, OutcomeOf, Search, Statistics, Status,
    Strategy,
};
use oneloop_solve::Relay;

use crate::{Move, Planner, State};

/// The one type of observer here, so that each search is compiled once.
type Watching<'w, 'n> = Option<Relay<'w, 'n, State, Move>>;

/// One of the searches that share a task and its limits.
struct Attempt<'a, S: Strategy<Planner>, H, O> {
    planner: &'a Planner,
    search: Search<S, Packed<Move, u64>, S::Frontier, H, O>,
}

impl<'a, S: Strategy<Planner>, H: Heuristic<Planner>, O: Observer<Planner>> Attempt<'a, S, H, O> {
    fn start(planner: &'a Planner, strategy: S, heuristic: H, observer: O) -> Result<Self, Error> {
        let frontier = strategy.frontier();
        let search = Search::from_parts(strategy, Packed::default(), frontier);
        let mut search = search.with_heuristic(heuristic).with_observer(observer);
        search.start(planner, [planner.start()]).map(|()| Self { planner, search })
    }

    /// Makes up to `most` expansions and adds them to `work`, the sum over all attempts. Gives the
    /// outcome if the search has ended, or if `limits` are reached.
    fn take_turn(
        &mut self,
        most: u64,
        work: &mut Statistics,
        limits: &Limits,
    ) -> Result<Option<OutcomeOf<Planner>>, Error> {
        let Self { planner, search } = self;
        let before = search.statistics();
        let status = search.advance(*planner, &limits.after(work.expanded).at_most(most))?;
        let now = search.statistics();
        work.expanded += now.expanded - before.expanded;
        work.reopened += now.reopened - before.reopened;
        // The start was generated before the first turn.
        work.generated += now.generated - if before.expanded == 0 { 0 } else { before.generated };
        let may_go_on = limits.after(work.expanded).reached().is_none();
        if status == Status::Stopped(Limit::Expansions) && may_go_on {
            return Ok(None);
        }
        let path = search.goal().or(search.closest()).map(|id| search.path(*planner, id));
        Ok(Some(match (status, path) {
            (Status::Solved, Some(path)) => {
                Outcome::solved(path, search.proves_least_cost(*planner), *work)
            }
            (Status::Stopped(limit), partial) => Outcome::stopped(limit, partial, *work),
            (Status::Unsolvable, _) => Outcome::unsolvable(*work),
            _ => Outcome::incomplete(*work),
        }))
    }

    /// Takes turns of `patience` expansions until one of them finds no lower estimate.
    fn pursue(
        &mut self,
        patience: u64,
        work: &mut Statistics,
        limits: &Limits,
    ) -> Result<Option<OutcomeOf<Planner>>, Error> {
        loop {
            let closest = self.search.closest();
            let outcome = self.take_turn(patience, work, limits)?;
            if outcome.is_some() || self.search.closest() == closest {
                return Ok(outcome);
            }
        }
    }
}
