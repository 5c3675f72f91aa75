use std::f64::consts::SQRT_2;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use crate::direction::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::grid::Grid;
use crate::ground::Ground;
use crate::line;
use crate::map::Map;
use crate::point::Point;
use crate::rules::{Moves, Rules};

/// A way across a map, cell by cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    cells: Vec<Point>,
    /// The ends and bends of a route at any angle; empty for any other.
    waypoints: Vec<Point>,
    cost: f64,
}

/// The costs of the cells entered by straight steps, and by diagonal ones. Whole numbers add up to
/// the same in any order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Toll([u64; 2]);

impl Toll {
    pub(crate) fn after(mut self, step: Direction, cost: u64) -> Self {
        self.0[usize::from(step.is_diagonal())] += cost;
        self
    }

    pub(crate) fn cost(self, map: &Map) -> f64 {
        (self.0[0] as f64 + self.0[1] as f64 * SQRT_2) / map.scale()
    }
}

const BLOCK: usize = 16;
/// By direction, where that many steps lead from the origin, one by one.
static BLOCKS: LazyLock<[[Point; BLOCK]; 8]> = LazyLock::new(|| {
    Direction::ALL
        .map(|way| std::array::from_fn(|step| Point::default().moved(way, step as u32 + 1)))
});

/// The two runs of a jump, leading steps first, each with its number of steps. That may be zero.
#[inline(always)]
pub(crate) fn legs(rules: Rules, from: Point, to: Point) -> [(Direction, u32); 2] {
    let (dx, dy) = from.offset_to(to);
    let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
    let sideways = select_unpredictable(dx > 0, East, West);
    let upright = select_unpredictable(dy > 0, South, North);
    match rules.moves {
        Moves::Four => [(upright, down), (sideways, across)],
        Moves::Eight => {
            let diagonal = [NorthWest, NorthEast, SouthWest, SouthEast]
                [usize::from(dx > 0) + 2 * usize::from(dy > 0)];
            let straight = select_unpredictable(across > down, sideways, upright);
            [(diagonal, across.min(down)), (straight, across.abs_diff(down))]
        }
    }
}

impl Route {
    /// The route along `states`, the states of a path that a search of `grid` has found.
    pub fn through(grid: &Grid, states: &[Point]) -> Self {
        let mut route = Self::default();
        route.retrace(Ground::plain(grid), states);
        route
    }

    /// Every cell, both ends included. At any angle, these are the cells that the lines pass through.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// The sum of the cells entered, each times √2 if it was entered diagonally. At any angle, the
    /// sum of each cell's cost times the length of line in it.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The ends, and the cells at which the direction changes. The route is the straight lines
    /// between their middles.
    pub fn turning_points(&self) -> impl Iterator<Item = Point> {
        let cells = if self.waypoints.is_empty() { &self.cells[..] } else { &[] };
        let turns = cells.windows(3).filter(|w| w[0].offset_to(w[1]) != w[1].offset_to(w[2]));
        let last = cells.last().filter(|_| cells.len() > 1);
        let of_cells = cells.first().into_iter().chain(turns.map(|w| &w[1])).chain(last);
        of_cells.chain(&self.waypoints).copied()
    }

    /// Fills in the cells between the states as jumps go: leading steps first.
    pub(crate) fn retrace(&mut self, ground: Ground<'_>, states: &[Point]) {
        let (map, rules) = (ground.grid.map(), ground.grid.rules());
        let only_cost = ground.is_uniform().then(|| ground.least_cost());
        let mut toll = Toll::default();
        self.waypoints.clear();
        self.cells.clear();
        self.cells.extend(states.first());
        for ends in states.windows(2).filter(|ends| ends.iter().all(|&end| map.contains(end))) {
            let mut from = ends[0];
            let (dx, dy) = from.offset_to(ends[1]);
            if dx.abs() + dy.abs() == 1 {
                // The usual step of A*, which needs no block.
                toll = toll.after(East, only_cost.unwrap_or_else(|| ground.cost(ends[1]).into()));
                self.cells.push(ends[1]);
                continue;
            }
            for (direction, steps) in legs(rules, ends[0], ends[1]) {
                let entered = (0..steps).map(move |taken| from.moved(direction, taken + 1));
                let cost = match only_cost {
                    Some(cost) => u64::from(steps) * cost,
                    None => entered.map(|cell| u64::from(ground.cost(cell))).sum(),
                };
                toll = toll.after(direction, cost);
                self.run(from, direction, steps);
                from = from.moved(direction, steps);
            }
        }
        self.cost = toll.cost(map);
    }

    /// Adds the cells of a run. Most runs fit in one block, so the loop's end is foreseen.
    #[inline(always)]
    fn run(&mut self, mut from: Point, direction: Direction, steps: u32) {
        let (end, block) = (self.cells.len() + steps as usize, &BLOCKS[direction as usize]);
        loop {
            let mut cells = *block;
            for cell in &mut cells {
                *cell = Point::new(from.x.wrapping_add(cell.x), from.y.wrapping_add(cell.y));
            }
            self.cells.extend(cells);
            if self.cells.len() >= end {
                break;
            }
            from = cells[BLOCK - 1];
        }
        self.cells.truncate(end);
    }

    /// Becomes the straight lines between `waypoints`, as far as they are clear.
    pub(crate) fn draw_lines(&mut self, ground: Ground<'_>, waypoints: &[Point]) {
        self.retrace(ground, &waypoints[..waypoints.len().min(1)]);
        self.waypoints.extend(waypoints.first());
        for &[from, to] in waypoints.array_windows() {
            let Some(cost) = line::cost(ground, from, to) else { return };
            self.cost += cost / ground.grid.map().scale();
            self.waypoints.push(to);
            let mut cell = from;
            for (step, _) in line::crossings(from, to) {
                cell = cell.moved(step, 1);
                self.cells.push(cell);
            }
        }
    }

    /// Prices it on a changed grid, and cuts it before the first step that is no longer allowed.
    /// Says whether it is whole. `scratch` is overwritten.
    pub(crate) fn walk_again(&mut self, ground: Ground<'_>, scratch: &mut Vec<Point>) -> bool {
        let length = self.cells.len();
        if self.waypoints.is_empty() {
            let is_allowed = |&[from, to]: &[Point; 2]| {
                Direction::toward(from.offset_to(to))
                    .is_some_and(|step| ground.steps(from).has(step))
            };
            let blocked = self.cells.array_windows().position(|step| !is_allowed(step));
            scratch.clone_from(&self.cells);
            self.retrace(ground, &scratch[..blocked.map_or(length, |step| step + 1)]);
        } else {
            scratch.clone_from(&self.waypoints);
            self.draw_lines(ground, scratch);
        }
        self.cells.len() == length
    }
}
