//! `pathfinding`'s A* on a grid.

use oneloop_grid::{Map, Point};

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// What the peer is given: a cell is one integer, with its legal steps worked out beforehand.
pub struct Packed {
    width: u32,
    steps: Vec<u8>,
}

impl Packed {
    pub fn new(map: &Map) -> Self {
        let steps = map.points().map(|Point { x, y }| {
            let open = |dx, dy| {
                map.is_open(Point::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
            };
            let legal = STEPS.map(|(dx, dy)| open(dx, dy) && open(dx, 0) && open(0, dy));
            legal.iter().rev().fold(0, |bits, &is_legal| bits << 1 | u8::from(is_legal))
        });
        Self { width: map.width(), steps: steps.collect() }
    }

    pub fn cost(&self, from: Point, to: Point) -> f64 {
        let pack = |cell: Point| cell.y << 16 | cell.x;
        let successors = |&cell: &u32| {
            let mut bits = self.steps[((cell >> 16) * self.width + (cell & 0xffff)) as usize];
            std::iter::from_fn(move || {
                let step = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                let next = cell.wrapping_add_signed(STEPS[step].1 * 65_536 + STEPS[step].0);
                Some((next, if step < 4 { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&cell: &u32| {
            let (across, down) = ((cell & 0xffff).abs_diff(to.x), (cell >> 16).abs_diff(to.y));
            STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
        };
        let found =
            pathfinding::prelude::astar(&pack(from), successors, octile, |&cell| cell == pack(to));
        f64::from(found.unwrap().1) / f64::from(STRAIGHT)
    }
}
