use std::f64::consts::SQRT_2;

use crate::{Direction, Grid, Moves, Point};

/// A way across a map, cell by cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    cells: Vec<Point>,
    cost: f64,
}

impl Route {
    /// The route along `states`, the states of a path that a search of `grid` has found.
    pub fn through(grid: &Grid, states: &[Point]) -> Self {
        let mut route = Self::default();
        route.retrace(grid, states);
        route
    }

    /// Every cell, both ends included.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// The sum of the cells entered, each times √2 if it was entered diagonally.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The ends, and the cells at which the direction changes.
    pub fn turning_points(&self) -> impl Iterator<Item = Point> {
        let turns = self.cells.windows(3).filter(|w| w[0].offset_to(w[1]) != w[1].offset_to(w[2]));
        let last = self.cells.last().filter(|_| self.cells.len() > 1);
        self.cells.first().into_iter().chain(turns.map(|w| &w[1])).chain(last).copied()
    }

    /// Fills in the cells between the states as jumps go: leading steps first.
    pub(crate) fn retrace(&mut self, grid: &Grid, states: &[Point]) {
        let (least, most) = grid.cost_range();
        let mut sums = [0_u64; 2];
        self.cells.clear();
        self.cells.extend(states.first());
        for ends in
            states.windows(2).filter(|ends| ends.iter().all(|&end| grid.map().contains(end)))
        {
            let (dx, dy) = ends[0].offset_to(ends[1]);
            let both = dx.abs().min(dy.abs());
            let leading = match grid.rules().moves {
                Moves::Four => (0, dy),
                Moves::Eight => (both * dx.signum(), both * dy.signum()),
            };
            let mut from = ends[0];
            for leg in [leading, (dx - leading.0, dy - leading.1)] {
                let Some(direction) = Direction::toward(leg) else { continue };
                let steps = leg.0.unsigned_abs().max(leg.1.unsigned_abs());
                let entered = (0..steps).map(move |taken| from.moved(direction, taken + 1));
                sums[usize::from(direction.is_diagonal())] += if least == most {
                    u64::from(steps) * u64::from(least)
                } else {
                    entered.clone().map(|cell| u64::from(grid.map().cost(cell))).sum()
                };
                self.cells.extend(entered);
                from = from.moved(direction, steps);
            }
        }
        self.cost = (sums[0] as f64 + sums[1] as f64 * SQRT_2) / grid.map().scale();
    }
}
