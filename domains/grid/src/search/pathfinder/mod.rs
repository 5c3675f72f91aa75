//! Queries, at once or a few steps a frame.

mod engines;
mod frames;
mod journey;
mod lowering;
mod method;
mod short_cuts;
mod snapshot;

pub(crate) use engines::Task;
#[cfg(feature = "solve")]
pub(crate) use engines::{Engine, Stepper};
pub use journey::Journey;
pub use method::Method;

use oneloop::{Limits, Statistics, Status};

use self::engines::Engines;
use self::frames::Progress;
use self::snapshot::Snapshot;
use crate::error::Error;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::line;
use crate::point::Point;
use crate::route::Route;
use crate::unit::Unit;

/// Answers queries on a [`Grid`], at once or a few steps a frame. It keeps its buffers, so once they
/// have grown a query allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    engines: Engines,
    unit: Unit,
    from: Point,
    /// In order.
    goals: Vec<Point>,
    asked: Method,
    progress: Progress,
    snapshot: Snapshot,
    route: Route,
    is_optimal: bool,
    statistics: Statistics,
}

impl Pathfinder {
    /// A cheapest route, or `None` if there is none.
    ///
    /// # Errors
    /// When an end is a wall or off the map.
    pub fn find(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<&Route>, Error> {
        self.find_as(grid, &Unit::default(), from, to)
    }

    /// As [`find`](Self::find), for `unit`.
    ///
    /// # Errors
    /// As [`start_as`](Self::start_as).
    pub fn find_as(
        &mut self,
        grid: &Grid,
        unit: &Unit,
        from: Point,
        to: Point,
    ) -> Result<Option<&Route>, Error> {
        self.start_as(grid, unit, from, &[to], Method::Auto)?;
        let status = self.advance(grid, &Limits::none())?;
        Ok((status == Status::Solved).then_some(&self.route))
    }

    /// Begins a query for the cheapest route to any of `goals`. [`advance`](Self::advance) runs it.
    ///
    /// # Errors
    /// When an end is a wall or off the map, or `method` cannot run here.
    pub fn start(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
        method: Method,
    ) -> Result<(), Error> {
        self.start_as(grid, &Unit::default(), from, goals, method)
    }

    /// As [`start`](Self::start), for `unit`.
    ///
    /// # Errors
    /// Also when the unit is past a limit, or has no room at an end.
    pub fn start_as(
        &mut self,
        grid: &Grid,
        unit: &Unit,
        from: Point,
        goals: &[Point],
        method: Method,
    ) -> Result<(), Error> {
        (self.from, self.asked, self.progress) = (from, method, Progress::default());
        (self.is_optimal, self.statistics) = (false, Statistics::default());
        self.goals.clear();
        let ground = Ground::new(grid, unit);
        goals.iter().chain([&from]).try_for_each(|&end| ground.check_end(end))?;
        method.resolve(ground, goals.len())?;
        self.unit.clone_from(unit);
        self.goals.extend(goals);
        self.goals.sort_unstable();
        Ok(())
    }

    /// Runs a whole search apart from any query under way, which it ends.
    pub(crate) fn run(
        &mut self,
        task: Task<'_>,
        stepper: &mut impl engines::Stepper,
    ) -> Result<Status, Error> {
        self.progress = Progress::default();
        let (status, statistics) = self.engines.run(task, stepper, &mut self.route)?;
        self.statistics = statistics;
        self.is_optimal = status == Status::Solved && proves_least_cost(&task, &self.route);
        Ok(status)
    }

    /// After [`advance`](Self::advance): the route to the goal; the best start of one if the search
    /// was stopped; no cells if there is none. Each of its steps is allowed on the grid last given.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether the [`route`](Self::route) reaches the goal, and is proved to be a cheapest one on the
    /// grid last given. That is so of every solved query, except one that edits kept outdating, one at
    /// any angle that bends or crosses costlier terrain, and one on a [rounded](crate::Map::is_rounded) map.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// What the query has done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}

/// Of a route that a search has found. At any angle, the one proof is a line that could not be
/// shorter, over cells that could not be cheaper.
fn proves_least_cost(&Task { ground, goals, method, .. }: &Task<'_>, route: &Route) -> bool {
    let is_straight_and_cheap = || {
        let (Some(&from), Some(&end)) = (route.cells().first(), route.cells().last()) else {
            return false;
        };
        let least = ground.least_cost();
        route.turning_points().nth(2).is_none()
            && goals.iter().all(|&goal| line::length(from, goal) >= line::length(from, end))
            && (from == end
                || route.cells().iter().all(|&cell| u64::from(ground.cost(cell)) == least))
    };
    !ground.grid.map().is_rounded() && (method != Method::AnyAngle || is_straight_and_cheap())
}
