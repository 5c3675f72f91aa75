//! Plain Dijkstra on floats, written from the rules in the manual and sharing no code with the crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::SQRT_2;

use oneloop_grid::{Corners, Map, Moves, Point, Route, Rules, WALL};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

pub const ALL_RULES: [Rules; 4] = [
    Rules::FOUR_WAYS,
    Rules::new(Moves::Eight, Corners::Never),
    Rules::new(Moves::Eight, Corners::One),
    Rules::new(Moves::Eight, Corners::Always),
];

pub fn step_cost(map: &Map, rules: Rules, from: Point, to: Point) -> Option<f64> {
    let open_beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)]
        .into_iter()
        .filter(|&cell| map.is_open(cell))
        .count();
    let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y), rules.moves, rules.corners) {
        (0, 1, ..) | (1, 0, ..) => 1.0,
        (1, 1, Moves::Eight, Corners::Never) if open_beside == 2 => SQRT_2,
        (1, 1, Moves::Eight, Corners::One) if open_beside >= 1 => SQRT_2,
        (1, 1, Moves::Eight, Corners::Always) => SQRT_2,
        _ => return None,
    };
    map.is_open(to).then(|| length * f64::from(map.cost(to)))
}

pub fn costs_from(map: &Map, rules: Rules, start: Point) -> HashMap<Point, f64> {
    let mut settled = HashMap::new();
    let mut heap = BinaryHeap::from([Reverse((0.0_f64.to_bits(), start))]);
    while let Some(Reverse((bits, cell))) = heap.pop() {
        if settled.contains_key(&cell) {
            continue;
        }
        settled.insert(cell, f64::from_bits(bits));
        for x in cell.x.saturating_sub(1)..=cell.x + 1 {
            for next in (cell.y.saturating_sub(1)..=cell.y + 1).map(|y| Point::new(x, y)) {
                if let Some(step) = step_cost(map, rules, cell, next) {
                    heap.push(Reverse(((f64::from_bits(bits) + step).to_bits(), next)));
                }
            }
        }
    }
    settled
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * a.max(1.0)
}

/// The route's cost, once every step is found legal.
pub fn walk(map: &Map, rules: Rules, route: &Route) -> f64 {
    let steps = route.cells().windows(2);
    let cost =
        steps.map(|step| step_cost(map, rules, step[0], step[1]).expect("a legal step")).sum();
    assert!(is_close(cost, route.cost()), "walked {cost}, reported {}", route.cost());
    cost
}

/// Widths lie on both sides of the 56 and 64 cells that one read covers.
pub fn random_map(rng: &mut ChaCha8Rng, most_cost: u32) -> Map {
    const LONG: [u32; 14] = [1, 2, 7, 20, 55, 56, 57, 63, 64, 65, 112, 113, 128, 129];
    let (long, short) = (LONG[rng.random_range(0..LONG.len())], rng.random_range(1..16));
    let (width, height) = if rng.random() { (long, short) } else { (short, long) };
    let walls = [0.0, 0.01, 0.05, 0.15, 0.3, 0.45][rng.random_range(0..6)];
    let least = rng.random_range(1..=3);
    let mut map = Map::from_fn(width, height, |_| {
        if rng.random_bool(walls) { WALL } else { least * rng.random_range(1..=most_cost) }
    })
    .unwrap();
    map.set(random_cell(rng, &map), least).unwrap();
    map
}

pub fn random_cell(rng: &mut ChaCha8Rng, map: &Map) -> Point {
    Point::new(rng.random_range(0..map.width()), rng.random_range(0..map.height()))
}

pub fn random_open_cell(rng: &mut ChaCha8Rng, map: &Map) -> Point {
    std::iter::repeat_with(|| random_cell(rng, map)).find(|&cell| map.is_open(cell)).unwrap()
}
