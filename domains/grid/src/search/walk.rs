//! The grid as a problem: one cell at a time.

use oneloop::{Indexed, Problem, Reversible};

use crate::direction::Direction;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::point::Point;
use crate::rules::Moves;
use crate::search::bounds::Bounds;

/// With more goals than this, the estimate would take longer than it saves.
const MOST_GOALS_TO_AIM_AT: usize = 32;

/// The way to a goal cell, for any strategy. Its costs are in the grid's
/// [`cost_unit`](crate::Rules::cost_unit); [`Route`](crate::Route) gives the plain cost of a path.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a> {
    ground: Ground<'a>,
    goal: Point,
    /// In order.
    other_goals: &'a [Point],
    least_cell_cost: u64,
    /// A journey's, while it is being mended.
    bounds: Option<&'a Bounds>,
}

impl Problem for Walk<'_> {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    #[inline(always)]
    fn is_goal(&self, cell: &Point) -> bool {
        *cell == self.goal || self.other_goals.binary_search(cell).is_ok()
    }

    #[inline(always)]
    fn next_actions(&self, cell: &Point) -> impl Iterator<Item = Direction> {
        self.ground.steps(*cell).iter()
    }

    #[inline(always)]
    fn apply_action(&self, cell: &Point, step: &Direction) -> Point {
        cell.moved(*step, 1)
    }

    #[inline(always)]
    fn step_cost(&self, cell: &Point, step: &Direction) -> u64 {
        let entered = self.ground.cost(cell.moved(*step, 1));
        u64::from(entered) * self.ground.grid.rules().length(*step)
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Point) -> u64 {
        let to_first = self.ground.grid.rules().distance(*cell, self.goal);
        let distance = if self.other_goals.is_empty() {
            to_first
        } else {
            to_first.min(self.distance_to_others(*cell))
        };
        let bound = self.bounds.map_or(0, |bounds| bounds.at(self.index_of(cell)));
        bound.max(distance * self.least_cell_cost)
    }

    fn steps_cost_the_same(&self) -> bool {
        self.ground.is_uniform() && self.ground.grid.rules().moves == Moves::Four
    }
}

impl<'a> Walk<'a> {
    /// The way to `goal`. Start it from an open cell: see [`Map::check_end`](crate::Map::check_end).
    pub fn new(grid: &'a Grid, goal: Point) -> Self {
        Self { goal, ..Self::to_any(Ground::plain(grid), &[]) }
    }

    /// The way to the nearest of `goals`, which are in order. With none, there is no goal.
    pub(crate) fn to_any(ground: Ground<'a>, goals: &'a [Point]) -> Self {
        let (&goal, other_goals) = goals.split_first().unwrap_or((&Point::NOWHERE, &[]));
        Self { ground, goal, other_goals, least_cell_cost: ground.least_cost(), bounds: None }
    }

    pub(crate) fn guided_by(self, bounds: Option<&'a Bounds>) -> Self {
        Self { bounds, ..self }
    }

    #[cold]
    fn distance_to_others(&self, cell: Point) -> u64 {
        if self.other_goals.len() >= MOST_GOALS_TO_AIM_AT {
            return 0;
        }
        self.other_goals
            .iter()
            .map(|&goal| self.ground.grid.rules().distance(cell, goal))
            .min()
            .unwrap_or(0)
    }
}

impl Indexed for Walk<'_> {
    crate::map::index_by_cell!(ground.grid);
}

impl Reversible for Walk<'_> {
    fn goal_states(&self) -> impl Iterator<Item = Point> {
        let goals = self.other_goals.iter().copied().chain([self.goal]);
        goals.filter(|&goal| self.ground.is_open(goal))
    }

    /// Every step can be taken back, though not at the same cost.
    #[inline(always)]
    fn previous_actions(&self, cell: &Point) -> impl Iterator<Item = Direction> {
        self.next_actions(cell).map(Direction::opposite)
    }

    #[inline(always)]
    fn previous_state(&self, cell: &Point, step: &Direction) -> Point {
        cell.moved(step.opposite(), 1)
    }
}
