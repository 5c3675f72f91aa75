//! The walk to one goal where all open cells cost the same, which needs no look at their costs.

use oneloop::{Indexed, Node, Problem, Successors};

use crate::direction::Direction;
use crate::grid::Grid;
use crate::point::Point;
use crate::rules::Rules;

/// As if every cell cost one. The number of directions is a constant, so that nothing is decided
/// again for each step.
pub(crate) struct EvenWalk<'a, const DIRECTIONS: usize> {
    pub(crate) grid: &'a Grid,
    pub(crate) goal: Point,
}

impl<const DIRECTIONS: usize> EvenWalk<'_, DIRECTIONS> {
    /// For lengths alone, which corners do not change.
    const RULES: Rules = if DIRECTIONS == 4 { Rules::FOUR_WAYS } else { Rules::EIGHT_WAYS };
}

impl<const DIRECTIONS: usize> Problem for EvenWalk<'_, DIRECTIONS> {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    #[inline(always)]
    fn is_goal(&self, cell: &Point) -> bool {
        *cell == self.goal
    }

    fn next_actions(&self, cell: &Point) -> impl Iterator<Item = Direction> {
        self.grid.steps(*cell).iter()
    }

    fn apply_action(&self, cell: &Point, step: &Direction) -> Point {
        cell.moved(*step, 1)
    }

    fn step_cost(&self, _: &Point, step: &Direction) -> u64 {
        Self::RULES.length(*step)
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Point) -> u64 {
        Self::RULES.distance(*cell, self.goal)
    }

    /// Leaves out each step to a cell that the parent has already offered for less. That is half of
    /// them, and A\* expands the same cells without them.
    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let cell = *node.state;
        let steps = match node.last_action() {
            Some(&arrival) => self.grid.onward_steps(cell, arrival),
            None => self.grid.steps(cell),
        };
        // Spelled out, so that each direction's offset and length are constants.
        macro_rules! offer {
            ($($index:literal)*) => {$(
                let step = Direction::ALL[$index];
                if $index < DIRECTIONS && steps.has(step) {
                    out.emit(step, &cell.moved(step, 1), Self::RULES.length(step));
                }
            )*};
        }
        offer!(0 1 2 3 4 5 6 7);
    }
}

impl<const DIRECTIONS: usize> Indexed for EvenWalk<'_, DIRECTIONS> {
    crate::map::index_by_cell!(grid);
}
