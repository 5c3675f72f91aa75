//! The map as bits, turned four ways, so that a straight run reads a machine word at a time.

use crate::direction::{Direction, Directions};
use crate::map::Map;
use crate::point::Point;

/// Two bits a cell for each straight direction. Each depends on the cell's neighbours alone, so a
/// change to the map changes a few bits.
#[derive(Clone, Debug)]
pub(crate) struct Lanes(pub(crate) [Lane; 4]);

/// The cells in the order in which one direction meets them, with a wall between lines.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    words: Vec<Word>,
    origin: i32,
    pub(crate) per_x: i32,
    pub(crate) per_y: i32,
}

/// A bit for each of 64 cells.
#[derive(Clone, Copy, Debug)]
struct Word {
    /// Walls and jump points.
    stops: u64,
    walls: u64,
}

const WALLS: Word = Word { stops: u64::MAX, walls: u64::MAX };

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
        Self {
            words: vec![WALLS; last as usize / 64 + 1],
            origin: if dx + dy > 0 { 1 } else { last - 1 },
            per_x,
            per_y,
        }
    }

    #[inline(always)]
    pub(crate) fn bit_of(&self, point: Point) -> usize {
        (self.origin + point.x as i32 * self.per_x + point.y as i32 * self.per_y) as u32 as usize
    }

    /// The first wall or jump point from `bit` on, and whether it is a wall.
    #[inline(always)]
    pub(crate) fn next_stop(&self, bit: usize) -> (usize, bool) {
        let (mut index, mut ahead) = (bit / 64, u64::MAX << (bit % 64));
        while let Some(word) = self.words.get(index) {
            let stops = word.stops & ahead;
            if stops != 0 {
                let first = stops.trailing_zeros();
                return (index * 64 + first as usize, word.walls >> first & 1 != 0);
            }
            (index, ahead) = (index + 1, u64::MAX);
        }
        (bit, true)
    }
}

impl Lanes {
    pub(crate) fn all_walls(map: &Map) -> Self {
        Self(Direction::STRAIGHT.map(|direction| Lane::all_walls(map, direction)))
    }

    #[inline]
    pub(crate) fn set(&mut self, point: Point, is_open: bool, stops: Directions) {
        for (lane, direction) in self.0.iter_mut().zip(Direction::STRAIGHT) {
            let bit = lane.bit_of(point);
            let put = |bits: &mut u64, value: bool| {
                *bits = *bits & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
            };
            let word = &mut lane.words[bit / 64];
            put(&mut word.stops, !is_open || stops.has(direction));
            put(&mut word.walls, !is_open);
        }
    }
}
