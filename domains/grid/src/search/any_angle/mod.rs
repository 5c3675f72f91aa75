//! Paths at any angle: Nash, Daniel, Koenig and Felner's Theta\*, as another problem on the grid.
//!
//! A step to a neighbour may be drawn as one straight line from the last bend, and then costs only
//! what that line adds. This finds short paths, but not always the shortest.

mod tighten;

pub(crate) use tighten::tighten;

use oneloop::{Indexed, Node, Problem, Successors};

use crate::direction::{Direction, Directions};
use crate::eight_ways::STRAIGHT;
use crate::ground::Ground;
use crate::line;
use crate::point::Point;
use crate::rules::{Moves, Rules};

/// What the search counts for a length of one, on cells that cost one.
pub(crate) const COST_UNIT: f64 = STRAIGHT as f64;
/// As for a [`Walk`](crate::Walk).
const MOST_GOALS_TO_AIM_AT: usize = 32;

/// A step, and the bend at which the line to its cell begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    step: Direction,
    x: u16,
    y: u16,
}

impl Stroke {
    fn new(step: Direction, bend: Point) -> Self {
        Self { step, x: bend.x as u16, y: bend.y as u16 }
    }

    pub(crate) fn bend(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

pub(crate) struct Sightlines<'a> {
    ground: Ground<'a>,
    /// In order.
    goals: &'a [Point],
    least_per_length: f64,
}

impl<'a> Sightlines<'a> {
    pub(crate) fn new(ground: Ground<'a>, goals: &'a [Point]) -> Self {
        Self { ground, goals, least_per_length: ground.least_cost() as f64 * COST_UNIT }
    }

    /// A line is not bound to four directions, even where steps are.
    fn steps(&self, cell: Point) -> Directions {
        if self.ground.grid.rules().moves == Moves::Eight {
            return self.ground.steps(cell);
        }
        let leads_on = |&step: &Direction| self.ground.is_open(cell.moved(step, 1));
        Rules::EIGHT_WAYS.steps(Direction::ALL.into_iter().filter(leads_on).collect())
    }

    fn line_cost(&self, from: Point, to: Point) -> Option<u64> {
        line::cost(self.ground, from, to).map(|cost| (cost * COST_UNIT).ceil() as u64)
    }

    fn least_cost(&self, from: Point, to: Point) -> u64 {
        (line::length(from, to) * self.least_per_length) as u64
    }
}

impl Problem for Sightlines<'_> {
    type State = Point;
    type Action = Stroke;
    type Cost = u64;

    fn is_goal(&self, cell: &Point) -> bool {
        self.goals.binary_search(cell).is_ok()
    }

    fn next_actions(&self, cell: &Point) -> impl Iterator<Item = Stroke> {
        self.steps(*cell).iter().map(|step| Stroke::new(step, *cell))
    }

    fn apply_action(&self, cell: &Point, stroke: &Stroke) -> Point {
        cell.moved(stroke.step, 1)
    }

    /// Half of a step lies in each of its two cells.
    fn step_cost(&self, cell: &Point, stroke: &Stroke) -> u64 {
        let [here, there] = [*cell, cell.moved(stroke.step, 1)].map(|end| self.ground.cost(end));
        ((u64::from(here) + u64::from(there)) * Rules::EIGHT_WAYS.length(stroke.step)).div_ceil(2)
    }

    fn heuristic(&self, cell: &Point) -> u64 {
        let goals = if self.goals.len() > MOST_GOALS_TO_AIM_AT { &[] } else { self.goals };
        goals.iter().map(|&goal| self.least_cost(*cell, goal)).min().unwrap_or(0)
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let bend = node.last_action().map(|stroke| stroke.bend());
        let bend = bend.and_then(|bend| Some((bend, out.known_cost(&bend)?)));
        for stroke in self.next_actions(node.state) {
            let next = self.apply_action(node.state, &stroke);
            let (step_cost, known) = (self.step_cost(node.state, &stroke), out.known_cost(&next));
            let by_line = bend.and_then(|(bend, before)| {
                let least = before.saturating_add(self.least_cost(bend, next));
                let may_gain = known.is_none_or(|known| least < known && known >= node.cost);
                let whole = before.saturating_add(may_gain.then(|| self.line_cost(bend, next))??);
                Some((Stroke::new(stroke.step, bend), whole.saturating_sub(node.cost)))
            });
            let by_line = by_line.filter(|&(_, added)| added <= step_cost);
            let (stroke, cost) = by_line.unwrap_or((stroke, step_cost));
            out.emit(stroke, &next, cost);
        }
    }
}

impl Indexed for Sightlines<'_> {
    crate::map::index_by_cell!(ground.grid);
}
