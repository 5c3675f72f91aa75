//! The entrance: a request in, an answer out.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::frontier::{Frontier, Radix};
use oneloop::heuristic::FromProblem;
use oneloop::store::{Dense, Store};
use oneloop::{
    AStar, Bidirectional, Indexed, Limit, Limits, Outcome, Path, Search, Statistics, Status,
};
use oneloop_solve::{Choice, Driver, DynObserver, Options};

use crate::answer::{Answer, Details};
use crate::direction::Direction;
use crate::error::Error;
use crate::expansions::Expansions;
use crate::grid::{Grid, closest_to};
use crate::ground::Ground;
use crate::point::Point;
use crate::route::Route;
use crate::search::any_angle;
use crate::search::pathfinder::{Engine, Method, Pathfinder, Stepper, Task};
use crate::search::walk::Walk;
use crate::unit::Unit;

/// Jump point search: see [`Method::Jps`].
pub const JPS: Choice = Choice::Own("jps");
/// Jump point search with tables: see [`Grid::prepare_for`].
pub const JPS_PLUS: Choice = Choice::Own("jps-plus");
/// Jump point search with tables and goal-bounding boxes: see [`Method::JpsBb`].
pub const JPS_BB: Choice = Choice::Own("jps-bb");
/// What an answer at any angle gives as its strategy.
const THETA_STAR: Choice = Choice::Own("theta-star");
/// The strategies that the grid has beside the common ones.
pub const STRATEGIES: &[Choice] = &[Choice::BIDIRECTIONAL, JPS, JPS_PLUS, JPS_BB];

/// A query for a route, under any strategy.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_grid::{Grid, Map, Point, Request, Rules, Workspace};
///
/// let grid = Grid::new(Map::from_fn(9, 9, |_| 1)?, Rules::FOUR_WAYS);
/// let request = Request::new(Point::new(0, 0), Point::new(2, 0));
/// let answer = request.solve(&grid, &mut Workspace::default(), &Limits::none(), &mut ())?;
/// assert!(answer.record.optimal);
/// assert!(serde_json::to_string(&answer)?.contains(r#""path":[[0,0],[1,0],[2,0]]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Request {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// If the goal cannot be reached, go to the reachable cell closest to it.
    pub nearest: bool,
    /// Who walks.
    pub unit: Unit,
    /// Go in straight lines at any angle: see [`Method::AnyAngle`].
    pub any_angle: bool,
    /// Keep the cells expanded, for a [`Picture`](crate::Picture).
    pub keeps_expansions: bool,
    /// Take no short cut: offer every neighbour, and search even where walls plainly part the ends.
    /// It is for showing a strategy at work.
    pub by_the_book: bool,
    /// How to search.
    pub options: Options,
}

/// One thread's buffers. Keep it between requests: only the first allocates them.
#[derive(Debug, Default)]
pub struct Workspace {
    finder: Pathfinder,
    store: Dense<Direction, u64>,
    both_ends: Bidirectional<Dense<Direction, u64>, Radix<u64>>,
}

/// How a search ended, and its route. The outcome's own path has only its cost and length.
type Found = (Outcome<(), (), f64>, Route);

/// The cells at which a route may end, or the limit that came first and the work until then.
type Goals = Result<Vec<Point>, (Limit, Statistics)>;

impl Request {
    /// A request for the cheapest route, by the best strategy.
    pub fn new(from: Point, to: Point) -> Self {
        Self {
            from,
            to,
            nearest: false,
            unit: Unit::default(),
            any_angle: false,
            keeps_expansions: false,
            by_the_book: false,
            options: Options::default(),
        }
    }

    /// Whether it can be asked of `grid`.
    ///
    /// # Errors
    /// When an end is off the map, or is a place where the unit cannot stand and that `nearest` does
    /// not allow.
    pub fn check(&self, grid: &Grid) -> Result<(), Error> {
        let ground = Ground::new(grid, &self.unit);
        ground.check_end(self.from)?;
        if self.nearest { grid.map().check_on_map(self.to) } else { ground.check_end(self.to) }
    }

    /// Answers it on `grid`.
    ///
    /// # Errors
    /// As [`check`](Self::check), and when the strategy cannot run on this grid.
    pub fn solve(
        &self,
        grid: &Grid,
        workspace: &mut Workspace,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer, Error> {
        self.check(grid)?;
        let Self { from, to, nearest, .. } = *self;
        let mut driver = Driver::new(&self.options, limits, observer);
        let of_lines = any_angle::COST_UNIT * grid.map().scale();
        driver.set_cost_unit(if self.any_angle { of_lines } else { grid.cost_unit() });
        let mut expansions = self.keeps_expansions.then(Expansions::default);
        let (outcome, route) = match self.goals(grid, &mut workspace.finder, limits)? {
            Ok(goals) => self.search(grid, &goals, workspace, &mut driver, expansions.as_mut())?,
            Err((limit, work)) => {
                driver.choose(Choice::AStar);
                (Outcome::stopped(limit, None, work), Route::default())
            }
        };

        let end = route.cells().last().filter(|_| outcome.status() == Status::Solved);
        let mut record = driver.record(&outcome);
        record.optimal &= !grid.map().is_rounded();
        record.note = match end {
            Some(&end) if end != to => {
                Some(format!("{to} cannot be reached; {end} is the closest cell that can."))
            }
            _ if outcome.status() == Status::Unsolvable
                && grid.may_reach(from, to)
                && !self.unit.is_plain() =>
            {
                Some(format!("No way from {from} to {to} has room for this unit."))
            }
            _ if outcome.status() == Status::Unsolvable => {
                Some(format!("Walls separate {from} from {to}."))
            }
            _ => None,
        };
        let reached_goal = end.filter(|_| nearest).map(|&end| end == to);
        Ok(Answer::new(
            record,
            Details { is_whole: end.is_some(), reached_goal, route, expansions },
        ))
    }

    /// The cells at which the route may end, in order.
    fn goals(
        &self,
        grid: &Grid,
        finder: &mut Pathfinder,
        limits: &Limits<'_>,
    ) -> Result<Goals, Error> {
        if !self.nearest {
            return Ok(Ok(vec![self.to]));
        }
        let mut goals = if self.unit.is_plain() {
            grid.nearest_reachable(self.from, self.to)?
        } else {
            // The components are those of the default unit.
            let walk = Walk::to_any(Ground::new(grid, &self.unit), std::slice::from_ref(&self.to));
            if !limits.allows(Dense::least_memory(&walk)) {
                return Ok(Err((Limit::Memory, Statistics::default())));
            }
            let mut search = Search::<AStar, Dense<_, _>, Radix<_>>::default();
            search.start(&walk, [self.from])?;
            match search.advance(&walk, limits)? {
                Status::Solved => return Ok(Ok(vec![self.to])),
                Status::Stopped(limit) => return Ok(Err((limit, search.statistics()))),
                _ => {}
            }
            let cells: Vec<_> = search.reached().map(|id| walk.state_at(id.index())).collect();
            closest_to(self.to, cells.into_iter())
        };
        goals.sort_unstable();
        if goals.len() > 1 && matches!(self.options.choice, JPS | JPS_PLUS | JPS_BB) {
            // Jumps take one goal, so A* says which of the equally close cells is cheapest to reach.
            finder.start_as(grid, &self.unit, self.from, &goals, Method::AStar)?;
            if let Status::Stopped(limit) = finder.advance(grid, limits)? {
                return Ok(Err((limit, finder.statistics())));
            }
            let cheapest = finder.route().cells().last().filter(|end| goals.contains(end));
            return Ok(Ok(vec![*cheapest.unwrap_or(&goals[0])]));
        }
        Ok(Ok(goals))
    }

    fn search(
        &self,
        grid: &Grid,
        goals: &[Point],
        workspace: &mut Workspace,
        driver: &mut Driver<'_>,
        expansions: Option<&mut Expansions>,
    ) -> Result<Found, Error> {
        let ground = Ground::new(grid, &self.unit);
        let (from, walk) = (self.from, Walk::to_any(ground, goals));
        let asked = match driver.choice() {
            Choice::Auto | Choice::AStar if self.any_angle => Some(Method::AnyAngle),
            _ if self.any_angle => return Err(Error::AnyAngleStrategy),
            Choice::Auto => Some(Method::Auto),
            Choice::AStar => Some(Method::AStar),
            JPS => Some(Method::Jps),
            JPS_PLUS => Some(Method::JpsPlus),
            JPS_BB => Some(Method::JpsBb),
            _ => None,
        };
        let method = asked.map(|asked| asked.resolve(ground, goals.len())).transpose()?;
        match method {
            Some(Method::Jps) => driver.choose(JPS),
            Some(Method::JpsPlus) => driver.choose(JPS_PLUS),
            Some(Method::JpsBb) => driver.choose(JPS_BB),
            Some(Method::AnyAngle) => driver.choose(THETA_STAR),
            Some(_) => driver.choose(Choice::AStar),
            None => driver.check(|| Checker::new(&walk, from).indexed().reversible())?,
        }
        let Workspace { finder, store, both_ends } = workspace;
        let no_work = Statistics::default();
        let is_cut_off = || !self.by_the_book && !grid.may_reach(from, goals[0]);
        let has_room = driver.limits().allows(Dense::least_memory(&walk));
        // Finding the components takes longer than most searches, so a lazy grid is first searched unseen.
        let searches_first = !grid.has_components()
            && has_room
            && method.is_some()
            && expansions.is_none()
            && !driver.is_observed();
        let outcome = match method {
            _ if !searches_first && is_cut_off() => Outcome::unsolvable(no_work),
            _ if !has_room => Outcome::stopped(Limit::Memory, None, no_work),
            Some(method) => {
                let task = Task {
                    by_the_book: self.by_the_book,
                    ..Task::new(ground, from, goals, method)
                };
                let status = finder.run(task, &mut Driven { driver, expansions })?;
                if status == Status::Solved || !is_cut_off() {
                    return Ok(found_by(finder, status));
                }
                Outcome::unsolvable(no_work)
            }
            None if driver.choice() == Choice::BIDIRECTIONAL => {
                driver.bidirectional(both_ends, &walk, from, expansions)?
            }
            None => {
                let observer = (expansions, driver.observer());
                driver.search_shared(&walk, from, store, &mut FromProblem, observer)?
            }
        };
        let cells = outcome.solution().or(outcome.partial()).map_or(&[][..], |path| &path.states);
        let mut route = Route::default();
        route.retrace(ground, cells);
        Ok((outcome.map_path(|_| measures(&route)), route))
    }
}

/// Runs a pathfinder's search checked and observed.
struct Driven<'w, 'd> {
    driver: &'w mut Driver<'d>,
    expansions: Option<&'w mut Expansions>,
}

impl Stepper for Driven<'_, '_> {
    fn advance<P, F>(
        &mut self,
        search: &mut Engine<P::Action, F>,
        problem: &P,
        start: Option<P::State>,
    ) -> Result<Status, Error>
    where
        P: Indexed<State: Into<Point> + Debug, Action: Debug, Cost = u64>,
        F: Frontier<u64, u64> + Default,
    {
        if let Some(start) = &start {
            self.driver.check(|| Checker::new(problem, start.clone()).indexed())?;
        }
        Ok(self.driver.advance(search, problem, start, self.expansions.as_deref_mut())?)
    }
}

fn found_by(finder: &Pathfinder, status: Status) -> Found {
    let (route, statistics) = (finder.route().clone(), finder.statistics());
    let outcome = match status {
        Status::Solved => Outcome::solved(measures(&route), finder.is_optimal(), statistics),
        Status::Stopped(limit) => Outcome::stopped(limit, None, statistics),
        _ => Outcome::unsolvable(statistics),
    };
    (outcome, route)
}

fn measures(route: &Route) -> Path<(), (), f64> {
    let cells = route.cells().len();
    Path { states: vec![(); cells], actions: vec![(); cells.saturating_sub(1)], cost: route.cost() }
}
