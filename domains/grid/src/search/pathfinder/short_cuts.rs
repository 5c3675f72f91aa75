//! Whether cells that became cheaper during a search could have changed its answer.
//!
//! A cheaper route must leave the old grid somewhere beside such a cell, by a first part that the
//! search could have taken. If the search did not come there, the route cannot be cheaper.

use oneloop::{Indexed, StateId};

use super::engines::Engines;
use super::{Method, Task};
use crate::grid::Grid;
use crate::ground::Ground;
use crate::map::WALL;
use crate::point::Point;
use crate::route::legs;
use crate::search::jump::Jumps;
use crate::search::walk::Walk;

/// The search's counts and a route's cost agree to seven digits.
const MARGIN: f64 = 1.0 + 1e-7;

impl Engines {
    /// `task` has just ended, with a route of `cost` or with none. `now` differs from its ground in
    /// no cells but the `edited`.
    pub(super) fn may_miss_a_short_cut(
        &self,
        task: &Task<'_>,
        from: Point,
        cost: Option<f64>,
        now: Ground<'_>,
        edited: impl Iterator<Item = Point>,
    ) -> bool {
        let (then, grid) = (task.ground, task.ground.grid);
        let is_cheaper = |&cell: &Point| {
            let [old, new] = [then, now].map(|ground| ground.terrain_cost(cell));
            new != WALL && (old == WALL || new < old && cost.is_some())
        };
        let mut exits = edited.filter(is_cheaper).flat_map(|cell| then.around(cell));
        if task.method == Method::AnyAngle {
            return cost.is_none() && exits.next().is_some();
        }

        let (least, rules) = (then.least_cost().min(now.least_cost()), grid.rules());
        let count = cost.map_or(u64::MAX, |cost| (cost * grid.cost_unit() * MARGIN) as u64);
        let may_pay = |start: Point, so_far: u64, exit: Point| {
            let rest = task.goals.iter().map(|&goal| rules.distance(exit, goal)).min().unwrap_or(0);
            so_far.saturating_add(least * (rules.distance(start, exit) + rest)) < count
        };
        let mut exits = exits.filter(|&exit| may_pay(from, 0, exit)).peekable();
        if exits.peek().is_none() {
            return false;
        }
        // The search has relied on an estimate that may now overshoot, or on boxes that know of no new way.
        if least < then.least_cost() && cost.is_some() || task.method == Method::JpsBb {
            return true;
        }
        let walk = &Walk::to_any(then, &[]);
        if task.method == Method::AStar {
            let was_expanded = |id| self.walks.is_settled(id);
            return exits.any(|exit| self.walks.id_of(walk, &exit).is_some_and(was_expanded));
        }
        // A jump passes cells without a record, so ask whether any could have led there.
        let problem = &Jumps::new(grid, grid.lanes(), task.goals[0]);
        let states: Vec<StateId> = self.jumps.reached().collect();
        exits.any(|exit| {
            states.iter().any(|&id| {
                let state = walk.state_at(id.index());
                may_pay(state, self.jumps.cost(problem, id), exit)
                    && (!self.jumps.is_settled(id) || could_jump(grid, state, exit))
            })
        })
    }
}

fn could_jump(grid: &Grid, mut cell: Point, to: Point) -> bool {
    let terrain = grid.map().cost(to);
    legs(grid.rules(), cell, to).into_iter().all(|(step, steps)| {
        (0..steps).all(|_| {
            let is_allowed = grid.steps(cell).has(step);
            cell = cell.moved(step, 1);
            is_allowed && grid.map().cost(cell) == terrain
        })
    })
}
