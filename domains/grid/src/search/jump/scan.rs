//! Finding where runs end by scanning bits.

use super::{Run, Scanner};
use crate::direction::Direction;
use crate::grid::Grid;
use crate::jump_data::lanes::{Lane, Lanes};
use crate::point::Point;

impl Scanner for &Lanes {
    const STEPS_ASTRAY: u32 = 24;

    #[inline(always)]
    fn straight(&self, _: &Grid, from: Point, direction: Direction) -> Run {
        let lane = &self.0[direction as usize % 4];
        let first = lane.bit_of(from) + 1;
        let (stop, is_wall) = lane.next_stop(first);
        let is_jump_point = !is_wall;
        Run { cells: (stop - first) as u32 + u32::from(is_jump_point), is_jump_point }
    }

    /// Most of a search is spent here, so it moves by adding to indexes.
    #[inline(always)]
    fn leading(&self, grid: &Grid, from: Point, direction: Direction, most: u32) -> u32 {
        let (map, next) = (grid.map(), from.moved(direction, 1));
        let [left, right] = direction.sides().map(|side| &self.0[side as usize % 4]);
        let (dx, dy) = direction.offset();
        let stride = |lane: &Lane| (dx * lane.per_x + dy * lane.per_y) as isize;
        let (mut index, per_step) = (map.index(from), (dx + dy * map.width() as i32) as isize);
        if !grid.steps(from).has(direction) {
            return 0;
        }
        let (mut left_bit, mut right_bit) = (left.bit_of(next) + 1, right.bit_of(next) + 1);
        let (left_stride, right_stride) = (stride(left), stride(right));
        let mut taken = 1;
        while taken < most {
            index = index.wrapping_add_signed(per_step);
            let is_quiet = grid.marks_at(index).lets_through(direction)
                && left.next_stop(left_bit).1
                && right.next_stop(right_bit).1;
            if !is_quiet {
                break;
            }
            left_bit = left_bit.wrapping_add_signed(left_stride);
            right_bit = right_bit.wrapping_add_signed(right_stride);
            taken += 1;
        }
        taken
    }
}
