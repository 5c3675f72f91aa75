//! Terrain for maps that have none.

use oneloop_grid::{Map, Point, WALL};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COSTS: [u32; 3] = [1, 3, 5];

/// Each open cell gets the terrain of the nearest seed. There is one seed, of a random terrain, at a
/// random place in each square of `patch` cells a side.
pub fn painted(map: &Map, patch: u32) -> Map {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (columns, rows) = (map.width().div_ceil(patch), map.height().div_ceil(patch));
    let mut seed = |square: u32| {
        let [x, y] =
            [square % columns, square / columns].map(|at| at * patch + rng.random_range(0..patch));
        (Point::new(x, y), COSTS[rng.random_range(0..COSTS.len())])
    };
    let seeds: Vec<_> = (0..columns * rows).map(&mut seed).collect();
    let cost = |cell: Point| {
        let near =
            |at: u32, count: u32| (at / patch).saturating_sub(2)..(at / patch + 3).min(count);
        let squares =
            near(cell.y, rows).flat_map(|y| near(cell.x, columns).map(move |x| y * columns + x));
        let far =
            |(at, _): &(Point, u32)| at.x.abs_diff(cell.x).pow(2) + at.y.abs_diff(cell.y).pow(2);
        let nearest = squares.map(|square| seeds[square as usize]).min_by_key(far);
        nearest.filter(|_| map.is_open(cell)).map_or(WALL, |(_, cost)| cost)
    };
    Map::from_fn(map.width(), map.height(), cost).unwrap()
}
