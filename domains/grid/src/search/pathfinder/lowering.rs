//! Passing a drop in cost on through a table of bounds.

use oneloop::frontier::Ring;
use oneloop::{Indexed, Node, Problem, Step, Successors};

use super::engines::Engine;
use crate::direction::Direction;
use crate::error::Error;
use crate::ground::Ground;
use crate::point::Point;

/// The steps backwards to the cells whose bound they lower.
struct Lowering<'a> {
    ground: Ground<'a>,
    bounds: &'a [u64],
}

impl Problem for Lowering<'_> {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    fn is_goal(&self, _: &Point) -> bool {
        false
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
        u64::from(self.ground.cost(*cell)) * self.ground.grid.rules().length(*step)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for step in self.next_actions(node.state) {
            let (before, cost) = (node.state.moved(step, 1), self.step_cost(node.state, &step));
            if node.cost + cost < self.bounds[self.index_of(&before)] {
                out.emit(step, &before, cost);
            }
        }
    }
}

impl Indexed for Lowering<'_> {
    crate::map::index_by_cell!(ground.grid);
}

/// Makes `bounds` consistent, where only steps into `sources` may have broken that. Returns how many
/// cells it took.
pub(super) fn lower(
    search: &mut Engine<Direction, Ring>,
    ground: Ground<'_>,
    bounds: &mut [u64],
    sources: &[Point],
) -> Result<u64, Error> {
    let problem = &Lowering { ground, bounds };
    let sources = sources.iter().map(|&cell| (cell, bounds[problem.index_of(&cell)]));
    search.start_with_costs(problem, sources)?;
    while let Step::Expanded(id) = search.step(&Lowering { ground, bounds })? {
        bounds[id.index()] = search.cost(&Lowering { ground, bounds }, id);
    }
    Ok(search.statistics().expanded)
}
