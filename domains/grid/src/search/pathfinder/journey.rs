//! Mending a route after edits, in the manner of Sun, Koenig and Yeoh's generalized adaptive A\*.
//!
//! The cost from every cell to the goal is worked out once, and serves as the estimate. A cell that
//! gets costlier leaves it a lower bound, and needs no work. One that gets cheaper may lower half of
//! the table, so at first the estimate is only weakened by as much as it may be off. The drop is
//! passed on once the searches have lost about as much time as that takes.

use oneloop::{Limits, Status};

use super::lowering::lower;
use super::{Method, Pathfinder, Task};
use crate::error::Error;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::journal::Revision;
use crate::point::Point;
use crate::route::Route;
use crate::search::bounds::Bounds;
use crate::unit::Unit;

/// Cells that are further from the goal than this many times the first route count as that far.
const HORIZON: f64 = 1.5;
/// The horizon if there is no first route. It leaves room to add a route's cost.
const NO_HORIZON: u64 = u64::MAX / 4;

/// Passing a drop on takes about as long as a search takes to expand one in so many of the table's
/// cells.
const CELLS_TO_AN_EXPANSION: u64 = 16;
/// Each gap slows every estimate.
const MOST_GAPS: usize = 8;

/// What a unit remembers of the way to its goal, so that [`Pathfinder::mend`] has little to search.
/// It takes 8 bytes for each cell of the map. Units of one kind that have one goal can share it.
///
/// ```
/// use oneloop_grid::{Grid, Map, Pathfinder, Point, Rules, Unit, WALL};
///
/// let mut grid = Grid::new(Map::from_fn(9, 9, |_| 1)?, Rules::FOUR_WAYS);
/// let mut finder = Pathfinder::default();
/// let mut journey = finder.plan(&grid, &Unit::default(), Point::new(0, 0), Point::new(8, 0))?;
/// let here = finder.route().cells()[2];
/// grid.set(Point::new(5, 0), WALL)?;
/// assert_eq!(finder.mend(&grid, &mut journey, here)?.map(|route| route.cost()), Some(8.0));
/// # Ok::<(), oneloop_grid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Journey {
    unit: Unit,
    goal: Point,
    bounds: Bounds,
    horizon: u64,
    revision: Revision,
    /// The cells whose drop has not been passed on.
    dropped: Vec<Point>,
    /// How many cells lay within the horizon, and how many were expanded since a drop was left.
    size: u64,
    expanded: u64,
}

impl Journey {
    /// Finds the gaps that the cells in `dropped` leave, and forgets those that leave none.
    fn find_gaps(&mut self, grid: &Grid) {
        let Self { unit, bounds, dropped, horizon, .. } = self;
        let (ground, horizon) = (Ground::new(grid, unit), *horizon);
        let index = |cell| ground.grid.map().index(cell);
        let onto = |cell, step| u64::from(ground.cost(cell)) * ground.grid.rules().length(step);
        dropped.sort_unstable();
        dropped.dedup();
        dropped.retain(|&cell| ground.is_open(cell));
        // What was a wall has no bound of its own yet.
        for &cell in dropped.iter() {
            let by =
                |step| bounds.by_cell[index(cell.moved(step, 1))] + onto(cell.moved(step, 1), step);
            if bounds.by_cell[index(cell)] == horizon {
                bounds.by_cell[index(cell)] =
                    ground.steps(cell).iter().map(by).fold(horizon, u64::min);
            }
        }
        bounds.close_gaps();
        dropped.retain(|&cell| {
            let mut has_gap = false;
            for step in ground.steps(cell).iter() {
                let gap = bounds.by_cell[index(cell)] + onto(cell, step)
                    ..bounds.by_cell[index(cell.moved(step, 1))];
                if !gap.is_empty() {
                    bounds.add_gap(gap);
                    has_gap = true;
                }
            }
            has_gap
        });
    }

    fn should_pass_on(&self, here: usize) -> bool {
        let is_half_lost = self.bounds.at(here) < self.bounds.by_cell[here] / 2;
        let has_waited = self.expanded * CELLS_TO_AN_EXPANSION > self.size;
        is_half_lost || has_waited || self.bounds.gap_count() > MOST_GAPS
    }
}

impl Pathfinder {
    /// Finds a cheapest [`route`](Self::route) as [`find_as`](Self::find_as) does, and prepares to
    /// [`mend`](Self::mend) it. That takes one Dijkstra search from the goal.
    ///
    /// # Errors
    /// As [`start_as`](Self::start_as).
    pub fn plan(
        &mut self,
        grid: &Grid,
        unit: &Unit,
        from: Point,
        goal: Point,
    ) -> Result<Journey, Error> {
        let horizon = |route: &Route| (route.cost() * grid.cost_unit() * HORIZON) as u64;
        let horizon = self.find_as(grid, unit, from, goal)?.map_or(NO_HORIZON, horizon);
        let horizon = horizon.min(NO_HORIZON);
        let mut bounds = vec![horizon; grid.map().costs().len()];
        bounds[grid.map().index(goal)] = 0;
        let size = lower(&mut self.engines.walks, Ground::new(grid, unit), &mut bounds, &[goal])?;
        Ok(Journey {
            unit: unit.clone(),
            goal,
            bounds: Bounds::new(bounds),
            horizon,
            revision: grid.journal.revision(),
            dropped: Vec::new(),
            size,
            expanded: 0,
        })
    }

    /// A cheapest route from `here` to the journey's goal on the grid as it is now, or `None` if there
    /// is none or the goal is shut. After more than 16,384 edits, or on another grid, it plans again.
    ///
    /// # Errors
    /// When the unit cannot stand `here`, or the goal is off the map.
    pub fn mend(
        &mut self,
        grid: &Grid,
        journey: &mut Journey,
        here: Point,
    ) -> Result<Option<&Route>, Error> {
        let (ground, goal) = (Ground::new(grid, &journey.unit), journey.goal);
        ground.check_end(here)?;
        grid.map().check_on_map(goal)?;
        if !ground.may_reach(here, goal) {
            self.start_as(grid, &journey.unit, here, &[], Method::Auto)?;
            self.advance(grid, &Limits::none())?;
            return Ok(None);
        }
        let Some(edits) = grid.journal.since(journey.revision) else {
            *journey = self.plan(grid, &journey.unit, here, goal)?;
            return Ok(Some(&self.route).filter(|route| !route.cells().is_empty()));
        };
        self.start_as(grid, &journey.unit, here, &[goal], Method::Auto)?;
        journey.dropped.extend(edits.flat_map(|edit| ground.around(edit.cell)));
        journey.revision = grid.journal.revision();
        journey.find_gaps(grid);
        let ground = Ground::new(grid, &journey.unit);
        if journey.should_pass_on(grid.map().index(here)) {
            lower(&mut self.engines.walks, ground, &mut journey.bounds.by_cell, &journey.dropped)?;
            journey.bounds.close_gaps();
            journey.dropped.clear();
            journey.expanded = 0;
        }

        let method = match Method::Auto.resolve(ground, 1)? {
            Method::JpsPlus | Method::JpsBb => Method::Jps,
            method => method,
        };
        let goals = [goal];
        let task =
            Task { bounds: Some(&journey.bounds), ..Task::new(ground, here, &goals, method) };
        let status = self.run(task, &mut Limits::none())?;
        if !journey.dropped.is_empty() {
            journey.expanded += self.statistics.expanded;
        }
        Ok((status == Status::Solved).then_some(&self.route))
    }
}
