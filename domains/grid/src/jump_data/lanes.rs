//! The map as bits, turned four ways, so that a straight run reads a machine word at a time.

use super::rules::Marks;
use crate::direction::{Direction, Directions};
use crate::map::{Map, WALL};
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

/// While lanes are made, a cell is a byte: a bit for each straight direction that stops at it, and then this one.
const WALL_BIT: u8 = 4;
const A_WALL: u8 = Directions::STRAIGHT.0 | 1 << WALL_BIT;

/// One bit of each byte.
#[inline(always)]
fn gather(cells: &[u8; 64], bit: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Multiplying by it moves the lowest bit of each byte into the highest byte.
    const TO_THE_TOP: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    for (byte, &eight) in bytes.iter_mut().zip(cells.as_chunks().0) {
        *byte =
            ((u64::from_le_bytes(eight) >> bit & EACH_BYTE).wrapping_mul(TO_THE_TOP) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}

/// Copies rows into columns, eight by eight where it can. In both, a wall follows each line.
#[inline(always)]
fn transpose(rows: &[u8], columns: &mut [u8], [width, height]: [usize; 2]) {
    let (in_rows, in_columns) = (|x, y| x + y * (width + 1), |x, y| y + x * (height + 1));
    let (wide, high) = (width / 8 * 8, height / 8 * 8);
    for (x, y) in (0..wide).step_by(8).flat_map(|x| (0..high).step_by(8).map(move |y| (x, y))) {
        let eight = |row| rows[in_rows(x, y + row)..].first_chunk().copied().unwrap_or_default();
        let mut square: [u64; 8] = std::array::from_fn(|row| u64::from_le_bytes(eight(row)));
        // Swaps the corners of the whole square, then those of its quarters, and then of theirs.
        for (side, mask) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
            for row in (0..8).filter(|row| row & side == 0) {
                let differing = (square[row] >> (8 * side) ^ square[row | side]) & mask;
                square[row] ^= differing << (8 * side);
                square[row | side] ^= differing;
            }
        }
        for (column, cells) in square.into_iter().enumerate() {
            columns[in_columns(x + column, y)..][..8].copy_from_slice(&cells.to_le_bytes());
        }
    }
    for x in 0..width {
        for y in if x < wide { high } else { 0 }..height {
            columns[in_columns(x, y)] = rows[in_rows(x, y)];
        }
    }
}

impl Lane {
    /// That of `direction` and that of its opposite. `cells` are in the order in which the first meets them, with the
    /// walls between lines, and fill whole words.
    #[inline(always)]
    fn both_ways(direction: Direction, [per_x, per_y]: [i32; 2], cells: &[u8]) -> [Self; 2] {
        let whole = cells.as_chunks().0;
        let [mut forward, mut backward] = [(); 2].map(|()| Vec::with_capacity(whole.len()));
        for cells in whole {
            let (walls, back) =
                (gather(cells, WALL_BIT), gather(cells, direction.opposite() as u8));
            forward.push(Word { stops: gather(cells, direction as u8), walls });
            backward.push(Word { stops: back.reverse_bits(), walls: walls.reverse_bits() });
        }
        backward.reverse();
        [
            Self { words: forward, origin: 1, per_x, per_y },
            Self { words: backward, origin: cells.len() as i32 - 2, per_x: -per_x, per_y: -per_y },
        ]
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

#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets(
        "x86_64+avx2+avx512f+avx512bw+avx512dq+avx512vl",
        "x86_64+avx2"
    ))
)]
fn lanes_of(map: &Map, marks: &[Marks]) -> [Lane; 4] {
    let (width, height) = (map.width() as usize, map.height() as usize);
    let walls =
        |lines: usize, length: usize| vec![A_WALL; (1 + lines * (length + 1)).next_multiple_of(64)];
    let (mut rows, mut columns) = (walls(height, width), walls(width, height));
    let given = map.costs().chunks(width).zip(marks.chunks(width));
    for (row, (costs, marks)) in rows[1..].chunks_mut(width + 1).zip(given) {
        for (cell, (&cost, marks)) in row.iter_mut().zip(costs.iter().zip(marks)) {
            *cell = marks.stops.0 & Directions::STRAIGHT.0 | if cost == WALL { A_WALL } else { 0 };
        }
    }
    transpose(&rows[1..], &mut columns[1..], [width, height]);
    let [east, west] = Lane::both_ways(Direction::East, [1, width as i32 + 1], &rows);
    let [south, north] = Lane::both_ways(Direction::South, [height as i32 + 1, 1], &columns);
    [north, east, south, west]
}

impl Lanes {
    pub(crate) fn new(map: &Map, marks: &[Marks]) -> Self {
        Self(lanes_of(map, marks))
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
