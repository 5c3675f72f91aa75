use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{Backward, Dijkstra, Search, Step};

use crate::direction::Direction;
use crate::error::Error;
use crate::grid::Grid;
use crate::ground::Ground;
use crate::point::Point;
use crate::route::Toll;
use crate::search::walk::Walk;

/// Every cell's next step toward the nearest goal: one search for a whole crowd. It is a snapshot,
/// so make a new one when the grid changes.
#[derive(Clone, Debug)]
pub struct FlowField {
    width: u32,
    steps: Vec<Option<Direction>>,
    /// Infinite where no goal can be reached.
    costs: Vec<f64>,
}

impl FlowField {
    /// Searches backwards from all of `goals` at once.
    ///
    /// # Errors
    /// When a goal is a wall or off the map.
    pub fn new(grid: &Grid, goals: &[Point]) -> Result<Self, Error> {
        goals.iter().try_for_each(|&goal| grid.map().check_end(goal))?;
        let (walk, map) = (Walk::to_any(Ground::plain(grid), &[]), grid.map());
        let mut search = Search::<Dijkstra, Dense<_, _>, Radix<_>>::default();
        search.start(&Backward(&walk), goals.iter().copied())?;

        let cells = map.costs().len();
        let (mut steps, mut costs) = (vec![None; cells], vec![f64::INFINITY; cells]);
        let mut tolls = vec![Toll::default(); cells];
        while let Step::Expanded(id) = search.step(&Backward(&walk))? {
            let cell = id.index();
            if let Some((next, &step)) = search.last_step(id) {
                steps[cell] = Some(step);
                tolls[cell] = tolls[next.index()].after(step, map.costs()[next.index()].into());
            }
            costs[cell] = tolls[cell].cost(map);
        }
        Ok(Self { width: grid.map().width(), steps, costs })
    }

    /// The step to take from `cell`; `None` at a goal, and where no goal can be reached.
    pub fn direction(&self, cell: Point) -> Option<Direction> {
        *self.steps.get(self.index(cell)?)?
    }

    /// The cost from `cell` to the nearest goal, if one can be reached: that of the
    /// [`Route`](crate::Route) along the field, to the last digit.
    pub fn cost(&self, cell: Point) -> Option<f64> {
        self.costs.get(self.index(cell)?).copied().filter(|cost| cost.is_finite())
    }

    fn index(&self, cell: Point) -> Option<usize> {
        let row =
            (cell.y as usize).checked_mul(self.width as usize).filter(|_| cell.x < self.width)?;
        row.checked_add(cell.x as usize)
    }
}
