//! Each method as a problem, on a search whose buffers are kept.

use std::fmt::Debug;

use oneloop::frontier::{Frontier, Radix, Ring, Sorted};
use oneloop::store::Dense;
use oneloop::{AStar, Indexed, Limits, Search, StateId, Statistics, Status};

use super::Method;
use crate::direction::Direction;
use crate::error::Error;
use crate::ground::Ground;
use crate::jump_data::boxes::Hop;
use crate::jump_data::tables::Tables;
use crate::point::Point;
use crate::route::Route;
use crate::rules::Moves;
use crate::search::any_angle::{Sightlines, Stroke, tighten};
use crate::search::bounds::Bounds;
use crate::search::even_walk::EvenWalk;
use crate::search::jump::{Hops, Jump, Jumps};
use crate::search::walk::Walk;

pub(crate) type Engine<A, F> = Search<AStar, Dense<A, u64>, F>;

/// Steps a search, from `start` or else from where it stopped.
pub(crate) trait Stepper {
    fn advance<P, F>(
        &mut self,
        search: &mut Engine<P::Action, F>,
        problem: &P,
        start: Option<P::State>,
    ) -> Result<Status, Error>
    where
        P: Indexed<State: Into<Point> + Debug, Action: Debug, Cost = u64>,
        F: Frontier<u64, u64> + Default;
}

impl Stepper for Limits<'_> {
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
        start.map_or(Ok(()), |start| search.start(problem, [start]))?;
        Ok(search.advance(problem, self)?)
    }
}

/// One search, or the next part of it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) ground: Ground<'a>,
    /// `None` to go on.
    pub(crate) start: Option<Point>,
    /// In order, and not empty.
    pub(crate) goals: &'a [Point],
    /// Never `Auto`.
    pub(crate) method: Method,
    pub(crate) tables: Option<&'a Tables>,
    pub(crate) bounds: Option<&'a Bounds>,
    /// Offer every neighbour.
    pub(crate) by_the_book: bool,
}

impl<'a> Task<'a> {
    pub(crate) fn new(ground: Ground<'a>, from: Point, goals: &'a [Point], method: Method) -> Self {
        let (start, tables) = (Some(from), ground.grid.tables.as_deref());
        Self { ground, start, goals, method, tables, bounds: None, by_the_book: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Engines {
    pub(super) walks: Engine<Direction, Ring>,
    pub(super) jumps: Engine<Jump, Radix<u64>>,
    hops: Engine<Hop, Sorted>,
    /// Where the search in `hops` began.
    origin: Point,
    lines: Engine<Stroke, Radix<u64>>,
    /// The states of the last path.
    pub(super) states: Vec<Point>,
}

impl Engines {
    /// Leaves in `route` the way to the goal or, if stopped, toward it.
    pub(crate) fn run(
        &mut self,
        task: Task<'_>,
        stepper: &mut impl Stepper,
        route: &mut Route,
    ) -> Result<(Status, Statistics), Error> {
        let Task { ground, start, goals, bounds, .. } = task;
        let Self { walks, jumps, hops, origin, states, .. } = self;
        let (grid, goal) = (ground.grid, goals[0]);
        let is_even =
            ground.is_uniform() && goals.len() == 1 && bounds.is_none() && !task.by_the_book;
        let ending = match (task.method, task.tables) {
            (Method::AnyAngle, _) => return self.run_lines(task, stepper, route),
            (Method::JpsBb, Some(tables @ Tables { boxes: Some(boxes), .. })) => {
                *origin = start.unwrap_or(*origin);
                let problem = Hops::new(grid, tables, boxes, *origin, goal);
                advance(hops, &problem, start.map(|_| problem.start()), stepper, states)
            }
            (Method::JpsPlus | Method::JpsBb, Some(tables)) => {
                let problem = Jumps::new(grid, tables.toward(grid, goal), goal);
                advance(jumps, &problem, start, stepper, states)
            }
            (Method::Jps | Method::JpsPlus | Method::JpsBb, _) => {
                let problem = Jumps::new(grid, grid.lanes(), goal).guided_by(bounds);
                advance(jumps, &problem, start, stepper, states)
            }
            _ if !is_even => advance(
                walks,
                &Walk::to_any(ground, goals).guided_by(bounds),
                start,
                stepper,
                states,
            ),
            _ if grid.rules().moves == Moves::Four => {
                advance(walks, &EvenWalk::<4> { grid, goal }, start, stepper, states)
            }
            _ => advance(walks, &EvenWalk::<8> { grid, goal }, start, stepper, states),
        }?;
        route.retrace(ground, states);
        Ok(ending)
    }

    fn run_lines(
        &mut self,
        Task { ground, start, goals, .. }: Task<'_>,
        stepper: &mut impl Stepper,
        route: &mut Route,
    ) -> Result<(Status, Statistics), Error> {
        let (search, problem) = (&mut self.lines, &Sightlines::new(ground, goals));
        let status = stepper.advance(search, problem, start)?;
        let bend_before = |&id: &StateId| search.id_of(problem, &search.last_step(id)?.1.bend());
        let bends = std::iter::successors(end_of(search, status), bend_before);
        self.states.clear();
        self.states.extend(bends.map(|id| search.state(problem, id)));
        self.states.reverse();
        if status == Status::Solved {
            tighten(ground, &mut self.states);
        }
        route.draw_lines(ground, &self.states);
        Ok((status, search.statistics()))
    }
}

fn end_of<A: Clone, F>(search: &Engine<A, F>, status: Status) -> Option<StateId> {
    search.goal().or(search.closest()).filter(|_| status != Status::Unsolvable)
}

#[inline(never)]
fn advance<P, F>(
    search: &mut Engine<P::Action, F>,
    problem: &P,
    start: Option<P::State>,
    stepper: &mut impl Stepper,
    cells: &mut Vec<Point>,
) -> Result<(Status, Statistics), Error>
where
    P: Indexed<State: Into<Point> + Debug, Action: Debug, Cost = u64>,
    F: Frontier<u64, u64> + Default,
{
    let status = stepper.advance(search, problem, start)?;
    let ids = std::iter::successors(end_of(search, status), |&id| Some(search.last_step(id)?.0));
    cells.clear();
    cells.extend(ids.map(|id| search.state(problem, id).into()));
    cells.reverse();
    Ok((status, search.statistics()))
}
