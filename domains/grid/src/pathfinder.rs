use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::frontier::{Frontier, Radix, Ring};
use oneloop::store::Dense;
use oneloop::{AStar, Indexed, Limits, Path, Search, Statistics, Status};
use oneloop_solve::Driver;

use crate::even_walk::EvenWalk;
use crate::jump::{Jump, Jumps};
use crate::{Direction, Error, Expansions, Grid, Moves, Point, Route, Walk};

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

/// One turn of a query: who runs it, who watches, and the start unless it goes on.
struct Turn<'t, 'd> {
    driver: &'t mut Driver<'d>,
    expansions: Option<&'t mut Expansions>,
    start: Option<Point>,
}

#[derive(Clone, Debug)]
struct Engine<A: Clone, F> {
    search: Search<AStar, Dense<A, u64>, F>,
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
    fn advance<P: Indexed<State = Point, Action = A, Cost = u64>>(
        &mut self,
        problem: &P,
        Turn { driver, expansions, start }: Turn<'_, '_>,
    ) -> Result<(Status, Statistics, &[Point]), Error> {
        if let Some(start) = start {
            driver.check(|| Checker::new(problem, start).indexed())?;
        }
        let status = driver.advance(&mut self.search, problem, start, expansions)?;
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
        self.drive(grid, &mut Driver::unwatched(limits), None, false)
    }

    /// As [`advance`](Self::advance), checked and watched. See [`Request::by_the_book`](crate::Request::by_the_book).
    pub(crate) fn drive(
        &mut self,
        grid: &Grid,
        driver: &mut Driver<'_>,
        expansions: Option<&mut Expansions>,
        by_the_book: bool,
    ) -> Result<Status, Error> {
        let method = self.asked.resolve(grid, self.goals.len())?;
        let is_worth_trying = |&&goal: &&Point| by_the_book || grid.may_reach(self.from, goal);
        let Some(&goal) = self.goals.iter().find(is_worth_trying) else {
            (self.running, self.statistics) = (None, Statistics::default());
            self.route.retrace(grid, &[]);
            return Ok(Status::Unsolvable);
        };
        let running = Some((method, grid.revision));
        let start = (std::mem::replace(&mut self.running, running) != running).then_some(self.from);
        let turn = Turn { driver, expansions, start };
        let (status, statistics, cells) = match (method, &grid.tables) {
            (Method::JpsPlus, Some(tables)) => {
                self.jumps.advance(&Jumps::new(grid, tables.toward(grid, goal), goal), turn)
            }
            (Method::Jps, _) => self.jumps.advance(&Jumps::new(grid, &grid.lanes, goal), turn),
            _ if by_the_book || self.goals.len() > 1 || !grid.is_uniform() => {
                self.walks.advance(&Walk::to_any(grid, &self.goals), turn)
            }
            _ if grid.rules().moves == Moves::Four => {
                self.walks.advance(&EvenWalk::<4> { grid, goal }, turn)
            }
            _ => self.walks.advance(&EvenWalk::<8> { grid, goal }, turn),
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
