//! Jump point search: another problem on the same grid.
//!
//! Where all cells cost the same, most shortest paths are one path with its steps reordered. Only
//! the order that takes *leading* steps first is searched: the diagonal ones, or with four moves the
//! vertical ones. Such a path turns only where a wall forces it to, and those cells are the states.
//!
//! On terrain, a cell beside another terrain is a state too. A jump therefore enters cells of one
//! cost only, and away from the borders the rules are unchanged.

mod border;
mod boxes;
mod landmarks;
mod scan;
mod tables;

pub(crate) use boxes::Hops;
use oneloop::{Indexed, Node, Problem, Successors};

use crate::direction::{Direction, Directions};
use crate::grid::Grid;
use crate::point::Point;
use crate::search::bounds::Bounds;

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

/// The way to `goal` from jump point to jump point.
pub(crate) struct Jumps<'a, S> {
    grid: &'a Grid,
    scanner: S,
    goal: Point,
    least_cell_cost: u64,
    is_uniform: bool,
    /// A journey's, while it is being mended.
    bounds: Option<&'a Bounds>,
}

impl<'a, S: Scanner> Jumps<'a, S> {
    pub(crate) fn new(grid: &'a Grid, scanner: S, goal: Point) -> Self {
        let (least_cell_cost, is_uniform) = (grid.cost_range().0.into(), grid.is_uniform());
        Self { grid, scanner, goal, least_cell_cost, is_uniform, bounds: None }
    }

    pub(crate) fn guided_by(self, bounds: Option<&'a Bounds>) -> Self {
        Self { bounds, ..self }
    }

    #[inline(always)]
    fn cost_of(&self, cell: Point) -> u64 {
        if self.is_uniform { self.least_cell_cost } else { self.grid.map().cost(cell).into() }
    }

    /// Calls `found` with each jump point in these directions, its last step and its distance.
    /// Another route is known to be cheaper to the neighbours in `beaten`.
    #[inline(always)]
    fn jump(
        &self,
        from: Point,
        directions: Directions,
        beaten: Directions,
        mut found: impl FnMut(Point, Direction, u64),
    ) {
        let leading = self.grid.rule_tables.jumps.leading();
        for direction in Directions(directions.0 & !leading.0).iter() {
            self.run_straight(from, direction, 0, &mut found);
        }
        for direction in Directions(directions.0 & leading.0).iter() {
            let is_beaten = direction.sides().map(|side| beaten.has(side));
            let taken = if is_beaten == [false; 2] {
                Some(0)
            } else {
                self.run_beside_cheaper(from, direction, is_beaten, &mut found)
            };
            if let Some(taken) = taken {
                self.run_leading(from, direction, taken, &mut found);
            }
        }
    }

    /// The start of a leading run with a cheaper route at its side, which goes on beside it until a
    /// wall is near. No branch to that side can gain. Returns the steps taken, unless the run has ended.
    #[inline(always)]
    fn run_beside_cheaper(
        &self,
        from: Point,
        direction: Direction,
        is_beaten: [bool; 2],
        found: &mut impl FnMut(Point, Direction, u64),
    ) -> Option<u32> {
        let open_side = direction.sides()[usize::from(is_beaten[0])];
        let (mut cell, mut taken) = (from, 0);
        loop {
            cell = cell.moved(direction, 1);
            let length = u64::from(taken + 1) * self.grid.rules().length(direction);
            if cell == self.goal || self.grid.marks(cell).stops.has(direction) {
                found(cell, direction, length);
                return None;
            }
            if self.grid.neighbours(cell) != Directions::ALL {
                return Some(taken);
            }
            if is_beaten != [true; 2] {
                self.run_straight(cell, open_side, length, found);
            }
            taken += 1;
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
        mut taken: u32,
        found: &mut impl FnMut(Point, Direction, u64),
    ) {
        let ((dx, dy), (to_x, to_y)) = (direction.offset(), from.offset_to(self.goal));
        let level_with_goal = if dx == 0 { to_y * dy } else { (to_x * dx).min(to_y * dy) };
        let level_with_goal = level_with_goal.max(0).cast_unsigned();
        let pause = level_with_goal.max(taken).saturating_add(S::STEPS_ASTRAY);
        let mut cell = from.moved(direction, taken);
        loop {
            let most = if taken < level_with_goal { level_with_goal } else { pause } - taken;
            let steps = self.scanner.leading(self.grid, cell, direction, most);
            if steps == 0 {
                return;
            }
            (cell, taken) = (cell.moved(direction, steps), taken + steps);
            let length = u64::from(taken) * self.grid.rules().length(direction);
            if cell == self.goal || taken == pause || self.grid.marks(cell).stops.has(direction) {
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
        self.jump(*cell, self.grid.steps(*cell), Directions::default(), |to, heading, _| {
            jumps.push(Jump::to(to, heading));
        });
        jumps.into_iter()
    }

    fn apply_action(&self, _: &Point, jump: &Jump) -> Point {
        Point::new(jump.x.into(), jump.y.into())
    }

    fn step_cost(&self, cell: &Point, jump: &Jump) -> u64 {
        let end = self.apply_action(cell, jump);
        self.grid.rules().distance(*cell, end) * self.cost_of(end)
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Point) -> u64 {
        let in_the_open = self.grid.rules().distance(*cell, self.goal) * self.least_cell_cost;
        let bound = self.bounds.map_or(0, |bounds| bounds.at(self.index_of(cell)));
        in_the_open.max(bound).max(self.scanner.estimate(self.grid, *cell))
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let cell = *node.state;
        let (mut directions, mut beaten) = (self.grid.steps(cell), Directions::default());
        match node.last_action() {
            Some(last) if self.grid.marks(cell).is_border() => {
                let extra =
                    |next| Some(out.known_cost(&next)?.wrapping_sub(node.cost).cast_signed());
                beaten = border::beaten_steps(self.grid, cell, last.heading, extra);
                directions.0 &= !beaten.0;
            }
            Some(last) => {
                directions =
                    self.grid.rule_tables.jumps.after(last.heading, self.grid.neighbours(cell));
            }
            None => {}
        }
        self.jump(
            cell,
            directions,
            beaten,
            #[inline(always)]
            |to, heading, length| out.emit(Jump::to(to, heading), &to, length * self.cost_of(to)),
        );
    }
}

impl<S: Scanner> Indexed for Jumps<'_, S> {
    crate::map::index_by_cell!(grid);
}
