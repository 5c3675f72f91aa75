//! Plain Dijkstra on floats, written from the rules in the manual and sharing no code with the crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::SQRT_2;

use oneloop_grid::{Corners, Grid, Map, Moves, Point, Route, Rules, Unit, WALL};
use rand::{RngExt, SeedableRng};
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

/// Runs `test` on a random map for each seed, under every rule.
pub fn each_grid(seeds: u64, most_cost: u32, mut test: impl FnMut(&mut ChaCha8Rng, Grid)) {
    for seed in 0..seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let map = random_map(rng, most_cost);
        for rules in ALL_RULES {
            test(rng, Grid::new(map.clone(), rules));
        }
    }
}

/// Widths lie on both sides of the 64 cells that one read covers. The terrain is noise, or patches.
fn random_map(rng: &mut ChaCha8Rng, most_cost: u32) -> Map {
    const LONG: [u32; 12] = [1, 2, 7, 20, 30, 40, 63, 64, 65, 127, 128, 129];
    let long = LONG[rng.random_range(0..LONG.len())];
    let short = rng.random_range(1..if long < 50 { 40 } else { 16 });
    let (width, height) = if rng.random() { (long, short) } else { (short, long) };
    let walls = [0.0, 0.01, 0.05, 0.15, 0.3, 0.45][rng.random_range(0..6)];
    let least = rng.random_range(1..=3);
    let patch = |rng: &mut ChaCha8Rng| {
        let middle = Point::new(rng.random_range(0..width), rng.random_range(0..height));
        (middle, rng.random_range(1..=most_cost))
    };
    let patches: Vec<_> = (0..[0, 3, 8, 20][rng.random_range(0..4)]).map(|_| patch(rng)).collect();
    let mut map = Map::from_fn(width, height, |cell| {
        let far = |at: Point| at.x.abs_diff(cell.x).pow(2) + at.y.abs_diff(cell.y).pow(2);
        let nearest = patches.iter().min_by_key(|&&(middle, _)| far(middle));
        let cost = nearest.map_or_else(|| rng.random_range(1..=most_cost), |&(_, cost)| cost);
        if rng.random_bool(walls) { WALL } else { least * cost }
    })
    .unwrap();
    map.set(random_cell(rng, &map), least).unwrap();
    map
}

/// A unit, and the map on which one of a single cell would have the same routes.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub size: u32,
    /// A terrain, and its own cost there.
    pub own_cost: Option<(u32, u32)>,
}

impl Walker {
    pub const PLAIN: Self = Self { size: 1, own_cost: None };

    pub fn random(rng: &mut ChaCha8Rng, map: &Map) -> Self {
        let own_cost = (map.cost(random_open_cell(rng, map)), rng.random_range(0..6));
        Self { size: rng.random_range(1..=3), own_cost: rng.random_bool(0.5).then_some(own_cost) }
    }

    pub fn unit(self) -> Unit {
        let unit = Unit::default().with_size(self.size);
        self.own_cost.into_iter().fold(unit, |unit, (terrain, cost)| unit.with_cost(terrain, cost))
    }

    pub fn own_map(self, map: &Map) -> Map {
        let cost = |x, y| match (map.cost(Point::new(x, y)), self.own_cost) {
            (cost, Some((terrain, own))) if cost == terrain => own,
            (cost, _) => cost,
        };
        let own = |Point { x, y }| {
            let fits = (x..x + self.size).all(|x| (y..y + self.size).all(|y| cost(x, y) != WALL));
            if fits { cost(x, y) } else { WALL }
        };
        Map::from_fn(map.width(), map.height(), own).unwrap()
    }

    /// Two cells on which it can stand, if there is any.
    pub fn ends(self, rng: &mut ChaCha8Rng, map: &Map) -> Option<[Point; 2]> {
        let own = self.own_map(map);
        own.points()
            .any(|cell| own.is_open(cell))
            .then(|| [(); 2].map(|()| random_open_cell(rng, &own)))
    }

    pub fn least_cost(self, grid: &Grid, from: Point, to: Point) -> Option<f64> {
        let own = self.own_map(grid.map());
        costs_from(&own, grid.rules(), from).get(&to).copied().filter(|_| own.is_open(from))
    }
}

pub fn random_cell(rng: &mut ChaCha8Rng, map: &Map) -> Point {
    Point::new(rng.random_range(0..map.width()), rng.random_range(0..map.height()))
}

pub fn random_open_cell(rng: &mut ChaCha8Rng, map: &Map) -> Point {
    std::iter::repeat_with(|| random_cell(rng, map)).find(|&cell| map.is_open(cell)).unwrap()
}
