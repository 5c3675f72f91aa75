//! A query that is spread over frames while the grid is edited.
//!
//! No edit interrupts a search. It runs to its end on the grid as it was at its start, and only then
//! are the edits held against its answer. A door that shuts and opens again costs nothing.

use std::sync::Arc;

use oneloop::{Limit, Limits, Statistics, Status};

use super::{Method, Pathfinder, Task, proves_least_cost};
use crate::error::Error;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::journal::Revision;
use crate::jump_data::tables::Tables;

/// After so many outdated searches, a route will do that is allowed but may not be the cheapest.
const SEARCHES_FOR_THE_CHEAPEST: u32 = 2;
/// After so many, each further search gets twice the expansions a frame, until one frame holds it.
const SEARCHES_WITHIN_BUDGET: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    search: Option<UnderWay>,
    /// How many searches were outdated, and what they did.
    outdated: u32,
    wasted: Statistics,
    answer: Option<(Status, Revision)>,
}

#[derive(Clone, Debug)]
struct UnderWay {
    method: Method,
    tables: Option<Arc<Tables>>,
    began_on: Revision,
    is_in_the_past: bool,
}

impl Pathfinder {
    /// Searches until the query is answered or one of `limits` is reached; call it again to go on.
    ///
    /// The grid may be edited in between. The answer is for the grid as it is now, and the search is
    /// repeated only if an edit has blocked its route, made it costlier, or may have opened a cheaper
    /// one. If that happens twice, any route that is allowed will do: see
    /// [`is_optimal`](Self::is_optimal). If four routes in a row are blocked before they are found, the
    /// limit on expansions is doubled for each further search, so that the query always ends.
    ///
    /// # Errors
    /// When a route's cost is too large to count, or the search's memory cannot be had.
    pub fn advance(&mut self, grid: &Grid, limits: &Limits<'_>) -> Result<Status, Error> {
        let now = grid.journal.revision();
        match self.progress.answer {
            Some((status, given_on)) if given_on == now => return Ok(status),
            Some(_) => (self.progress, self.statistics) = Default::default(),
            None => {}
        }
        let ground = Ground::new(grid, &self.unit);
        self.is_optimal = false;
        let status = if self.goals.iter().any(|&goal| ground.may_reach(self.from, goal)) {
            self.spend_frame(grid, limits)?
        } else {
            self.route.retrace(ground, &[]);
            Status::Unsolvable
        };
        if !matches!(status, Status::Stopped(_)) {
            self.progress = Progress { answer: Some((status, now)), ..Progress::default() };
        }
        Ok(status)
    }

    fn spend_frame(&mut self, grid: &Grid, limits: &Limits<'_>) -> Result<Status, Error> {
        let doublings = (self.progress.outdated + 1).saturating_sub(SEARCHES_WITHIN_BUDGET);
        let (mut budgets, mut began) = (1_u64 << doublings.min(63), self.statistics.expanded);
        loop {
            match self.search_on(grid, limits.after(self.statistics.expanded - began))? {
                Some(Status::Stopped(Limit::Expansions))
                    if budgets > 1 && self.statistics.expanded > began =>
                {
                    (budgets, began) = (budgets - 1, self.statistics.expanded);
                }
                Some(status) => return Ok(status),
                None => {
                    self.progress.search = None;
                    self.progress.outdated += 1;
                    self.progress.wasted = self.statistics;
                }
            }
        }
    }

    /// Goes on with the search, or begins one. `None` if it turns out to be outdated.
    fn search_on(&mut self, grid: &Grid, mut limits: Limits<'_>) -> Result<Option<Status>, Error> {
        let (now, revision) = (Ground::new(grid, &self.unit), grid.journal.revision());
        let start = self.progress.search.is_none().then_some(self.from);
        let method = self.asked.resolve(now, self.goals.len())?;
        let search = self.progress.search.get_or_insert(UnderWay {
            method,
            tables: None,
            began_on: revision,
            is_in_the_past: false,
        });
        let can_go_on = if search.is_in_the_past {
            self.snapshot.catch_up(grid)
        } else {
            search.is_in_the_past = search.began_on != revision;
            !search.is_in_the_past || self.snapshot.rewind(grid, search.began_on)?
        };
        if !can_go_on {
            return Ok(None);
        }

        let past = self.snapshot.grid().filter(|_| search.is_in_the_past);
        let ground = past.map_or(now, |past| Ground::new(past, &self.unit));
        let tables = search.tables.as_deref().or(grid.tables.as_deref());
        let task =
            Task { start, tables, ..Task::new(ground, self.from, &self.goals, search.method) };
        let (status, statistics) = self.engines.run(task, &mut limits, &mut self.route)?;
        self.statistics = self.progress.wasted;
        self.statistics += statistics;

        let is_stopped = matches!(status, Status::Stopped(_));
        let (mut is_allowed, mut is_current) = (true, true);
        if past.is_some() {
            let cost = (status == Status::Solved).then(|| self.route.cost());
            is_allowed = self.route.walk_again(now, &mut self.engines.states);
            is_current = is_stopped
                || is_allowed
                    && cost.is_none_or(|cost| {
                        self.route.cost() <= cost || task.method == Method::AnyAngle
                    })
                    && !self.engines.may_miss_a_short_cut(
                        &task,
                        self.from,
                        cost,
                        now,
                        self.snapshot.edited(),
                    );
        }
        let is_solved = status == Status::Solved && is_allowed;
        self.is_optimal = is_solved
            && is_current
            && proves_least_cost(&Task { ground: now, ..task }, &self.route);
        if is_stopped && start.is_some() {
            search.tables.clone_from(&grid.tables);
        }
        let will_do = is_solved && self.progress.outdated + 1 >= SEARCHES_FOR_THE_CHEAPEST;
        Ok((is_current || will_do).then_some(status))
    }
}
