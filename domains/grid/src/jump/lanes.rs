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
    #[inline(always)]
    fn straight(&self, _: &Grid, from: Point, direction: Direction) -> Run {
        let lane = &self.0[direction as usize % 4];
        let first = lane.bit_of(from) + 1;
        let mut bit = first;
        let mut stops = word_at(&lane.stops, bit);
        while stops == 0 {
            bit += BITS_A_READ;
            stops = word_at(&lane.stops, bit);
        }
        let skipped = stops.trailing_zeros();
        let is_jump_point = word_at(&lane.walls, bit) >> skipped & 1 == 0;
        Run { cells: (bit - first) as u32 + skipped + u32::from(is_jump_point), is_jump_point }
    }

    #[inline(always)]
    fn leading(&self, grid: &Grid, from: Point, direction: Direction) -> u32 {
        grid.steps(from).has(direction).into()
    }
}
