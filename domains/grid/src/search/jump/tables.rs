//! What JPS+ works out once for a map: where every run ends, and distances to landmarks.

use std::sync::Arc;

use oneloop::{Limit, Signal};

use super::landmarks::Target;
use super::{Run, Scanner};
use crate::direction::Direction;
use crate::error::Error;
use crate::grid::Grid;
use crate::jump_data::tables::{Landmarks, Tables};
use crate::point::Point;

/// In an entry, the mark of a run that ends at something worth going to. The rest is its length.
const LEADS_SOMEWHERE: u16 = 1 << 15;

/// The tables, with the goal's row at hand.
pub(crate) struct Lookup<'a> {
    tables: &'a Tables,
    goal: Target,
}

impl Grid {
    /// Builds the tables of [`Method::JpsPlus`](crate::Method::JpsPlus). It reports to `signal`,
    /// and if that is raised it stops and returns the limit.
    ///
    /// # Errors
    /// When the search for a landmark's distances fails, for want of memory.
    pub fn build_tables(&mut self, signal: &Signal) -> Result<Option<Limit>, Error> {
        self.tables = Tables::build(self, signal)?.map(Arc::new);
        Ok(signal.raised().filter(|_| self.tables.is_none()))
    }
}

impl Tables {
    /// `None` if the signal was raised.
    pub(super) fn build(grid: &Grid, signal: &Signal) -> Result<Option<Self>, Error> {
        let Some(landmarks) = Landmarks::choose(grid, signal)? else { return Ok(None) };
        let mut runs = vec![[0; 8]; grid.map().costs().len()];
        let leading = grid.rule_tables.jumps.leading();
        let straight = Direction::STRAIGHT.into_iter().filter(|&direction| !leading.has(direction));
        for direction in straight.chain(leading.iter()) {
            if signal.raised().is_some() {
                return Ok(None);
            }
            sweep(grid, direction, &mut runs);
        }
        Ok(Some(Self { runs, landmarks, boxes: None }))
    }

    pub(crate) fn toward(&self, grid: &Grid, goal: Point) -> Lookup<'_> {
        Lookup { tables: self, goal: self.landmarks.target(grid, goal) }
    }
}

/// Fills in one direction, going against it so that the next cell's entry is always known.
fn sweep(grid: &Grid, direction: Direction, runs: &mut [[u16; 8]]) {
    let (map, (dx, dy)) = (grid.map(), direction.offset());
    let is_leading = grid.rule_tables.jumps.leading().has(direction);
    let against =
        |along: u32, size: u32, step: i32| if step > 0 { size - 1 - along } else { along };
    for Point { x, y } in map.points() {
        let cell = Point::new(against(x, map.width(), dx), against(y, map.height(), dy));
        if grid.steps(cell).has(direction) {
            let next = cell.moved(direction, 1);
            let ahead = runs[map.index(next)];
            let branches =
                direction.sides().iter().any(|&side| ahead[side as usize] >= LEADS_SOMEWHERE);
            let stops = grid.marks(next).stops.has(direction) || (is_leading && branches);
            let rest = if stops { LEADS_SOMEWHERE } else { ahead[direction as usize] };
            runs[map.index(cell)][direction as usize] = rest + 1;
        }
    }
}

impl Scanner for Lookup<'_> {
    #[inline(always)]
    fn straight(&self, grid: &Grid, from: Point, direction: Direction) -> Run {
        let entry = self.tables.runs[grid.map().index(from)][direction as usize];
        Run { cells: (entry % LEADS_SOMEWHERE).into(), is_jump_point: entry >= LEADS_SOMEWHERE }
    }

    #[inline(always)]
    fn leading(&self, grid: &Grid, from: Point, direction: Direction, most: u32) -> u32 {
        self.straight(grid, from, direction).cells.min(most)
    }

    #[inline(always)]
    fn estimate(&self, grid: &Grid, from: Point) -> u64 {
        self.tables.landmarks.estimate(grid, from, &self.goal)
    }
}
