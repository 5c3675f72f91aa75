use std::fmt::Debug;

use oneloop::frontier::{Frontier, Radix, Ring};
use oneloop::store::Dense;
use oneloop::{AStar, Indexed, Limits, Path, Search, Statistics, Status};

use crate::even_walk::EvenWalk;
use crate::jump::{Jump, Jumps};
use crate::{Direction, Error, Grid, Moves, Point, Route, Walk};

/// How a [`Pathfinder`] searches. Every method finds a cheapest route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest that the grid and the query allow.
    #[default]
    Auto,
    /// A\* from cell to cell.
    AStar,
    /// Jump point search. It needs one goal, and open cells that all cost the same.
    Jps,
    /// Jump point search with the tables of [`Grid::build_tables`], or while there are none, without.
    JpsPlus,
}

impl Method {
    /// What runs when this is asked for.
    pub(crate) fn resolve(self, grid: &Grid, goals: usize) -> Result<Self, Error> {
        let can_jump =
            grid.check_uniform().and(if goals > 1 { Err(Error::SeveralGoals) } else { Ok(()) });
        match self {
            Self::AStar => Ok(Self::AStar),
            Self::Auto if can_jump.is_err() => Ok(Self::AStar),
            Self::Auto | Self::JpsPlus if grid.tables.is_some() => can_jump.map(|()| Self::JpsPlus),
            _ => can_jump.map(|()| Self::Jps),
        }
    }
}

/// Answers queries on a [`Grid`], at once or a few steps a frame. It keeps its buffers, so once they
/// have grown a query allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    walks: Engine<Direction, Ring>,
    jumps: Engine<Jump, Radix<u64>>,
    from: Point,
    /// In order.
    goals: Vec<Point>,
    asked: Method,
    /// What is running, if anything, and on which revision of the grid.
    running: Option<(Method, usize)>,
    route: Route,
    statistics: Statistics,
}

pub(crate) type GridSearch<A, F> = Search<AStar, Dense<A, u64>, F>;

/// Runs the search that a [`Pathfinder`] has chosen: plainly, or with someone watching.
pub(crate) trait Driver {
    type Error: From<Error>;

    /// Begins at `start` if there is one, and otherwise goes on.
    fn drive<P, F>(
        self,
        search: &mut GridSearch<P::Action, F>,
        problem: &P,
        start: Option<Point>,
    ) -> Result<Status, Self::Error>
    where
        P: Indexed<State = Point, Action: Debug, Cost = u64>,
        F: Frontier<u64, u64> + Default;
}

impl Driver for &Limits<'_> {
    type Error = Error;

    #[inline]
    fn drive<P, F>(
        self,
        search: &mut GridSearch<P::Action, F>,
        problem: &P,
        start: Option<Point>,
    ) -> Result<Status, Error>
    where
        P: Indexed<State = Point, Cost = u64>,
        F: Frontier<u64, u64>,
    {
        if let Some(start) = start {
            search.start(problem, [start])?;
        }
        Ok(search.advance(problem, self)?)
    }
}

#[derive(Clone, Debug)]
struct Engine<A: Clone, F> {
    search: GridSearch<A, F>,
    path: Path<Point, A, u64>,
}

impl<A: Clone, F: Default> Default for Engine<A, F> {
    fn default() -> Self {
        Self { search: Search::default(), path: Path::default() }
    }
}

impl<A: Clone + Debug, F: Frontier<u64, u64> + Default> Engine<A, F> {
    /// Returns the states of the path to the goal or, if stopped, toward it.
    #[inline(never)]
    fn advance<P, D: Driver>(
        &mut self,
        problem: &P,
        start: Option<Point>,
        driver: D,
    ) -> Result<(Status, Statistics, &[Point]), D::Error>
    where
        P: Indexed<State = Point, Action = A, Cost = u64>,
    {
        let status = driver.drive(&mut self.search, problem, start)?;
        match self.search.goal().or(self.search.closest()).filter(|_| status != Status::Unsolvable)
        {
            Some(end) => self.search.write_path(problem, end, &mut self.path),
            None => self.path.states.clear(),
        }
        Ok((status, self.search.statistics(), &self.path.states))
    }
}

impl Pathfinder {
    /// A cheapest route, or `None` if there is none.
    ///
    /// # Errors
    /// When an end is a wall or off the map.
    pub fn find(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<&Route>, Error> {
        self.start(grid, from, &[to], Method::Auto)?;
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
        (self.from, self.asked, self.running) = (from, method, None);
        self.goals.clear();
        goals.iter().chain([&from]).try_for_each(|&end| grid.map().check_end(end))?;
        method.resolve(grid, goals.len())?;
        self.goals.extend(goals);
        self.goals.sort_unstable();
        Ok(())
    }

    /// Searches until the query is answered or one of `limits` is reached; call it again to go on.
    /// If the grid has changed in between, the query starts afresh on the grid as it is now.
    ///
    /// # Errors
    /// When the method asked for cannot run on the changed grid.
    pub fn advance(&mut self, grid: &Grid, limits: &Limits<'_>) -> Result<Status, Error> {
        self.advance_by(grid, limits)
    }

    pub(crate) fn advance_by<D: Driver>(
        &mut self,
        grid: &Grid,
        driver: D,
    ) -> Result<Status, D::Error> {
        let method = self.asked.resolve(grid, self.goals.len())?;
        let Some(&goal) = self.goals.iter().find(|&&goal| grid.may_reach(self.from, goal)) else {
            (self.running, self.statistics) = (None, Statistics::default());
            self.route.retrace(grid, &[]);
            return Ok(Status::Unsolvable);
        };
        let running = Some((method, grid.revision));
        let start = (std::mem::replace(&mut self.running, running) != running).then_some(self.from);
        let (status, statistics, cells) = match (method, &grid.tables) {
            (Method::JpsPlus, Some(tables)) => self.jumps.advance(
                &Jumps::new(grid, tables.toward(grid, goal), goal),
                start,
                driver,
            ),
            (Method::Jps, _) => {
                self.jumps.advance(&Jumps::new(grid, &grid.lanes, goal), start, driver)
            }
            _ if self.goals.len() > 1 || !grid.is_uniform() => {
                self.walks.advance(&Walk::to_any(grid, &self.goals), start, driver)
            }
            _ if grid.rules().moves == Moves::Four => {
                self.walks.advance(&EvenWalk::<4> { grid, goal }, start, driver)
            }
            _ => self.walks.advance(&EvenWalk::<8> { grid, goal }, start, driver),
        }?;
        self.statistics = statistics;
        self.route.retrace(grid, cells);
        Ok(status)
    }

    /// After [`advance`](Self::advance): the route to the goal; the best start of one if the search
    /// was stopped; no cells if there is none.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// What the query has done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
