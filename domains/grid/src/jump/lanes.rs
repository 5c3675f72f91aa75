//! The map as bits, turned four ways, so that a straight run reads a machine word at a time.

use super::{Run, Scanner};
use crate::direction::Directions;
use crate::{Direction, Grid, Map, Point};

/// A word read from any bit holds at least this many.
const BITS_A_READ: usize = 56;

/// Two bits a cell for each straight direction. Each depends on the cell's neighbours alone, so a
/// change to the map changes a few bits.
#[derive(Clone, Debug)]
pub(crate) struct Lanes([Lane; 4]);

/// The cells in the order in which one direction meets them, with a wall between lines.
#[derive(Clone, Debug)]
struct Lane {
    /// Walls and jump points.
    stops: Vec<u8>,
    walls: Vec<u8>,
    origin: i32,
    per_x: i32,
    per_y: i32,
}

impl Lane {
    fn all_walls(map: &Map, direction: Direction) -> Self {
        let (width, height) = (map.width() as i32, map.height() as i32);
        let (dx, dy) = direction.offset();
        let (per_x, per_y, lines, length) = if dy == 0 {
            (dx, dx * (width + 1), height, width)
        } else {
            (dy * (height + 1), dy, width, height)
        };
        let last = lines * (length + 1);
        let bytes = vec![u8::MAX; last as usize / 8 + 8];
        Self {
            stops: bytes.clone(),
            walls: bytes,
            origin: if dx + dy > 0 { 1 } else { last - 1 },
            per_x,
            per_y,
        }
    }

    #[inline(always)]
    fn bit_of(&self, point: Point) -> usize {
        (self.origin + point.x as i32 * self.per_x + point.y as i32 * self.per_y) as u32 as usize
    }

    /// The first wall or jump point from `bit` on.
    #[inline(always)]
    fn next_stop(&self, mut bit: usize) -> usize {
        loop {
            match word_at(&self.stops, bit) {
                0 => bit += BITS_A_READ,
                stops => return bit + stops.trailing_zeros() as usize,
            }
        }
    }

    #[inline(always)]
    fn is_wall(&self, bit: usize) -> bool {
        self.walls.get(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 != 0)
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], bit: usize) -> u64 {
    let word = bytes.get(bit / 8..bit / 8 + 8).and_then(|word| word.try_into().ok());
    word.map_or(u64::MAX, u64::from_le_bytes) >> (bit % 8)
}

impl Lanes {
    pub(crate) fn all_walls(map: &Map) -> Self {
        Self(Direction::STRAIGHT.map(|direction| Lane::all_walls(map, direction)))
    }

    #[inline]
    pub(crate) fn set(&mut self, point: Point, is_open: bool, stops: Directions) {
        for (lane, direction) in self.0.iter_mut().zip(Direction::STRAIGHT) {
            let bit = lane.bit_of(point);
            let put = |byte: &mut u8, value: bool| {
                *byte = *byte & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
            };
            put(&mut lane.stops[bit / 8], !is_open || stops.has(direction));
            put(&mut lane.walls[bit / 8], !is_open);
        }
    }
}

impl Scanner for &Lanes {
    const STEPS_ASTRAY: u32 = 12;

    #[inline(always)]
    fn straight(&self, _: &Grid, from: Point, direction: Direction) -> Run {
        let lane = &self.0[direction as usize % 4];
        let first = lane.bit_of(from) + 1;
        let stop = lane.next_stop(first);
        let is_jump_point = !lane.is_wall(stop);
        Run { cells: (stop - first) as u32 + u32::from(is_jump_point), is_jump_point }
    }

    /// Most of a search is spent here, so it moves by adding to indexes, and out of line it has the
    /// registers to itself.
    #[inline(never)]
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
        let goes_on = grid.jump_rules.goes_on(direction);
        let mut taken = 1;
        while taken < most {
            index = index.wrapping_add_signed(per_step);
            let is_quiet = goes_on.get(grid.neighbours_at(index))
                && left.is_wall(left.next_stop(left_bit))
                && right.is_wall(right.next_stop(right_bit));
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
