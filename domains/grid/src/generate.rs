//! Seeded maps to play with.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::components::Components;
use crate::error::Error;
use crate::map::{Map, WALL, points};
use crate::map_file::MapFile;
use crate::point::Point;
use crate::rules::{Moves, Rules};
use crate::union_find::UnionFind;

const ROOM_SIDE: u32 = 7;
/// The share of the walls between rooms that get a door although the rooms are joined already.
const SPARE_DOORS: f64 = 0.4;

/// A kind of map for [`generate`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Layout {
    /// Corridors one cell wide, with exactly one way between any two cells.
    Maze,
    /// Square rooms joined by doors.
    Rooms,
    /// Single walls, on about this share of the cells.
    Scatter(f64),
}

/// A map that is the same for the same seed, with a start and a goal that are connected if it has
/// room for two.
///
/// # Errors
/// When the size is past the limit.
pub fn generate(layout: Layout, width: u32, height: u32, seed: u64) -> Result<MapFile, Error> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let map = match layout {
        Layout::Maze => rooms(width, height, 1, 0.0, rng),
        Layout::Rooms => rooms(width, height, ROOM_SIDE, SPARE_DOORS, rng),
        Layout::Scatter(share) => {
            Map::from_fn(width, height, |_| if rng.random::<f64>() < share { WALL } else { 1 })
        }
    }?;
    let components = Components::new(&map, Rules::FOUR_WAYS);
    let member = components.in_largest(&map);
    let largest = member.iter().flat_map(|&member| components.cells(&map, member));
    let start = largest.clone().min_by_key(|cell| cell.x + cell.y);
    let goal = largest.max_by_key(|cell| cell.x + cell.y).filter(|&goal| Some(goal) != start);
    Ok(MapFile::new(map, start, goal, Moves::Four))
}

/// A lattice of rooms, with doors along a random spanning tree (Kruskal's) and some to spare.
fn rooms(
    width: u32,
    height: u32,
    side: u32,
    spare_doors: f64,
    rng: &mut ChaCha8Rng,
) -> Result<Map, Error> {
    let pitch = side + 1;
    let mut map = Map::from_fn(width, height, |cell| {
        u32::from(cell.x % pitch < side && cell.y % pitch < side)
    })?;
    let (columns, rows) = (width.div_ceil(pitch), height.div_ceil(pitch));
    let to_the_right = points(columns - 1, rows).map(|room| (room, Point::new(room.x + 1, room.y)));
    let below = points(columns, rows - 1).map(|room| (room, Point::new(room.x, room.y + 1)));
    let mut walls: Vec<_> = to_the_right.chain(below).collect();
    walls.shuffle(rng);

    let mut joined = UnionFind::new(columns * rows);
    for (room, next) in walls {
        if joined.union(room.y * columns + room.x, next.y * columns + next.x)
            || rng.random_bool(spare_doors)
        {
            let mut place = |from: u32, to: u32, size: u32| {
                let corner = from * pitch;
                corner + if to > from { side } else { rng.random_range(0..side.min(size - corner)) }
            };
            map.set(Point::new(place(room.x, next.x, width), place(room.y, next.y, height)), 1)?;
        }
    }
    Ok(map)
}
