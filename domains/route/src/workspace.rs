//! The searches that are kept between queries, and which of them a strategy stands for.

use oneloop::check::Checker;
use oneloop::frontier::Radix;
use oneloop::{AStar, Bidirectional, Dijkstra, Limits, OutcomeOf, Search, Status, Strategy};
use oneloop_solve::{Choice, Driver};

use crate::hierarchy::Query;
use crate::stretch::Found;
use crate::trip::{Store, Trip};
use crate::whole::WholeSearches;
use crate::{Error, Graph, Stop};

/// From both ends, upwards in a contraction hierarchy: see [`Graph::prepare_for`].
pub const CH: Choice = Choice::Own("ch");
/// The strategies that routes have beside the common ones.
pub const STRATEGIES: &[Choice] = &[Choice::BIDIRECTIONAL, CH];

/// Dijkstra with no goal.
type Flood = Search<Dijkstra, Store, Radix<f64>>;

/// One thread's buffers, for any graph. Keep it between requests: only the first allocates them.
#[derive(Debug, Default)]
pub struct Workspace {
    store: Store,
    both_ends: Bidirectional<Store, Radix<f64>>,
    whole: WholeSearches,
    hierarchy: Query,
}

impl Workspace {
    /// Searches from one stop to another by the driver's strategy.
    pub(crate) fn search(
        &mut self,
        graph: &Graph,
        [from, to]: [&Stop; 2],
        driver: &mut Driver<'_>,
    ) -> Result<Found, Error> {
        graph.check_stop(from).and(graph.check_stop(to))?;
        if driver.wants_check() {
            let trip = Trip::between(graph, from, to);
            driver.check(|| Checker::new(&trip, trip.start()).indexed().reversible())?;
        }
        if driver.choice() == Choice::Auto {
            driver.choose(graph.best_strategy());
        }
        let limits = driver.limits();
        match driver.choice() {
            CH if driver.is_watched() => Query::observed(driver.observer(), driver.observer())
                .find(graph, [from, to], &limits),
            CH => self.hierarchy.find(graph, [from, to], &limits),
            _ => {
                let trip = Trip::between(graph, from, to);
                Ok(trip.found(self.search_roads(&trip, driver)?))
            }
        }
    }

    /// Dial's buckets and the radix heap are faster than the driver's frontiers. They serve only
    /// while nobody watches, so that each loop is compiled once.
    fn search_roads<'g>(
        &mut self,
        trip: &Trip<'g>,
        driver: &mut Driver<'_>,
    ) -> Result<OutcomeOf<Trip<'g>>, Error> {
        let (start, limits, is_unwatched) = (trip.start(), &driver.limits(), !driver.is_watched());
        Ok(match driver.choice() {
            Choice::BIDIRECTIONAL if is_unwatched && trip.suits_buckets() => {
                let search = self.whole.both_ends.get_or_insert_default();
                search.start(trip, [start])?;
                search.run(trip, limits)?
            }
            Choice::BIDIRECTIONAL => {
                driver.bidirectional(&mut self.both_ends, trip, start, None::<()>)?
            }
            Choice::Dijkstra if is_unwatched && trip.suits_buckets() => {
                let search = self.whole.forward.get_or_insert_default();
                search.start(trip, [start])?;
                search.run(trip, limits)?
            }
            Choice::Dijkstra if is_unwatched => self.forward(Dijkstra, trip, limits)?,
            Choice::AStar if is_unwatched => self.forward(AStar, trip, limits)?,
            _ => driver.search(trip, start, &mut self.store)?,
        })
    }

    fn forward<'g, S: Strategy<Trip<'g>, Priority = f64>>(
        &mut self,
        strategy: S,
        trip: &Trip<'g>,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<Trip<'g>>, Error> {
        let store = std::mem::take(&mut self.store);
        let mut search = Search::from_parts(strategy, store, Radix::default());
        let outcome = search.start(trip, [trip.start()]).and_then(|()| search.run(trip, limits));
        self.store = search.into_store();
        Ok(outcome?)
    }

    /// Runs Dijkstra from the start of `trip` as far as `bound`, and lets `read` see how it ended.
    pub(crate) fn flood<T>(
        &mut self,
        trip: &Trip<'_>,
        bound: Option<f64>,
        limits: &Limits<'_>,
        read: impl FnOnce(&Flood, Status) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let store = std::mem::take(&mut self.store);
        let mut search = Flood::from_parts(Dijkstra, store, Radix::default()).ignoring_goals();
        search.set_cost_bound(bound);
        search.start(trip, [trip.start()])?;
        let status = search.advance(trip, limits)?;
        let result = read(&search, status);
        self.store = search.into_store();
        result
    }
}

impl Graph {
    /// What `auto` stands for.
    pub(crate) fn best_strategy(&self) -> Choice {
        if self.is_prepared() { CH } else { Choice::BIDIRECTIONAL }
    }
}
