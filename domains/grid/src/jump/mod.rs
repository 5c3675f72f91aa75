//! Jump point search: another problem on the same grid.
//!
//! Where all cells cost the same, most shortest paths are one path with its steps reordered. Only
//! the order that takes *leading* steps first is searched: the diagonal ones, or with four moves the
//! vertical ones. Such a path turns only where a wall forces it to, and those cells are the states.

mod landmarks;
mod lanes;
mod rules;
mod tables;

pub(crate) use lanes::Lanes;
pub(crate) use rules::JumpRules;
pub(crate) use tables::Tables;

use oneloop::{Indexed, Node, Problem, Successors};

use crate::direction::Directions;
use crate::{Direction, Grid, Point};

/// A leading run and then a straight one, either of which may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    x: u16,
    y: u16,
    /// The direction of the last step.
    heading: Direction,
}

/// How a straight run ends: after this many open cells, at a jump point or before a wall.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    cells: u32,
    is_jump_point: bool,
}

/// Finds where runs end: by scanning bits, or by looking it up.
pub(crate) trait Scanner {
    /// A leading run that has gone this many steps astray of the goal pauses in the frontier. Often
    /// the search ends before it comes out, and the rest is never scanned.
    const STEPS_ASTRAY: u32 = u32::MAX;

    fn straight(&self, grid: &Grid, from: Point, direction: Direction) -> Run;

    /// How many leading steps, up to `most`, may be taken before anything could happen; zero at a wall.
    fn leading(&self, grid: &Grid, from: Point, direction: Direction, most: u32) -> u32;

    /// A lower bound on the way to the goal that knows about walls.
    fn estimate(&self, _grid: &Grid, _from: Point) -> u64 {
        0
    }
}

/// The way to `goal` from jump point to jump point, as if every cell cost one.
pub(crate) struct Jumps<'a, S> {
    grid: &'a Grid,
    scanner: S,
    goal: Point,
}

impl<'a, S: Scanner> Jumps<'a, S> {
    pub(crate) fn new(grid: &'a Grid, scanner: S, goal: Point) -> Self {
        Self { grid, scanner, goal }
    }

    /// Calls `found` with each jump point in these directions, its last step and its distance.
    #[inline(always)]
    fn jump(
        &self,
        from: Point,
        directions: Directions,
        mut found: impl FnMut(Point, Direction, u64),
    ) {
        let leading = self.grid.jump_rules.leading();
        for direction in Directions(directions.0 & !leading.0).iter() {
            self.run_straight(from, direction, 0, &mut found);
        }
        for direction in Directions(directions.0 & leading.0).iter() {
            self.run_leading(from, direction, &mut found);
        }
    }

    #[inline(always)]
    fn run_straight(
        &self,
        from: Point,
        direction: Direction,
        before: u64,
        found: &mut impl FnMut(Point, Direction, u64),
    ) {
        let Run { mut cells, mut is_jump_point } =
            self.scanner.straight(self.grid, from, direction);
        let ((dx, dy), (to_x, to_y)) = (direction.offset(), from.offset_to(self.goal));
        let (ahead, aside) = (to_x * dx + to_y * dy, to_x * dy + to_y * dx);
        if aside == 0 && (1..=cells as i32).contains(&ahead) {
            (cells, is_jump_point) = (ahead as u32, true);
        }
        if is_jump_point {
            let length = before + u64::from(cells) * self.grid.rules().cost_unit();
            found(from.moved(direction, cells), direction, length);
        }
    }

    /// Branches off to both sides on the way. The cells where it does are not made states: what
    /// they lead to is reported directly, which keeps them out of the frontier.
    #[inline(always)]
    fn run_leading(
        &self,
        from: Point,
        direction: Direction,
        found: &mut impl FnMut(Point, Direction, u64),
    ) {
        let ((dx, dy), (to_x, to_y)) = (direction.offset(), from.offset_to(self.goal));
        let level_with_goal = if dx == 0 { to_y * dy } else { (to_x * dx).min(to_y * dy) };
        let level_with_goal = level_with_goal.max(0).cast_unsigned();
        let pause = level_with_goal.saturating_add(S::STEPS_ASTRAY);
        let (mut cell, mut taken) = (from, 0);
        loop {
            let most = if taken < level_with_goal { level_with_goal } else { pause } - taken;
            let steps = self.scanner.leading(self.grid, cell, direction, most);
            if steps == 0 {
                return;
            }
            (cell, taken) = (cell.moved(direction, steps), taken + steps);
            let length = u64::from(taken) * self.grid.rules().length(direction);
            if cell == self.goal
                || taken == pause
                || self.grid.jump_rules.stops(self.grid.neighbours(cell)).has(direction)
            {
                return found(cell, direction, length);
            }
            let [left, right] = direction.sides();
            self.run_straight(cell, left, length, found);
            self.run_straight(cell, right, length, found);
        }
    }
}

impl Jump {
    #[inline(always)]
    fn to(cell: Point, heading: Direction) -> Self {
        Self { x: cell.x as u16, y: cell.y as u16, heading }
    }
}

impl<S: Scanner> Problem for Jumps<'_, S> {
    type State = Point;
    type Action = Jump;
    type Cost = u64;

    #[inline(always)]
    fn is_goal(&self, cell: &Point) -> bool {
        *cell == self.goal
    }

    fn next_actions(&self, cell: &Point) -> impl Iterator<Item = Jump> {
        let mut jumps = Vec::new();
        self.jump(*cell, self.grid.steps(*cell), |to, heading, _| {
            jumps.push(Jump::to(to, heading));
        });
        jumps.into_iter()
    }

    fn apply_action(&self, _: &Point, jump: &Jump) -> Point {
        Point::new(jump.x.into(), jump.y.into())
    }

    fn step_cost(&self, cell: &Point, jump: &Jump) -> u64 {
        self.grid.rules().distance(*cell, self.apply_action(cell, jump))
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Point) -> u64 {
        self.grid.rules().distance(*cell, self.goal).max(self.scanner.estimate(self.grid, *cell))
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let cell = *node.state;
        let directions = match node.last_action() {
            Some(last) => self.grid.jump_rules.after(last.heading, self.grid.neighbours(cell)),
            None => self.grid.steps(cell),
        };
        self.jump(
            cell,
            directions,
            #[inline(always)]
            |to, heading, length| out.emit(Jump::to(to, heading), &to, length),
        );
    }
}

impl<S: Scanner> Indexed for Jumps<'_, S> {
    crate::map::index_by_cell!();
}
