//! The length of paths at any angle, beside two visibility graphs. One bends at the middles of
//! cells, as ours do. The other bends at the very corners of walls, and gives the true shortest path
//! of a point on even ground.

use itertools::{Itertools, iproduct};
use oneloop_benches::Bench;
use oneloop_grid::{Grid, Layout, Map, Method, Point, Rules, WALL};
use pathfinding::prelude::dijkstra;

use crate::queries::{ask, load};
use crate::terrain::painted;

const QUERIES: usize = 100;
/// The peer adds whole numbers.
const UNIT: f64 = 1e6;

/// In half cells: a corner is even, and a middle odd.
type Spot = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
enum Bends {
    Middles,
    Corners,
}

fn middle(cell: Point) -> Spot {
    (2 * i64::from(cell.x) + 1, 2 * i64::from(cell.y) + 1)
}

fn cost_at(map: &Map, x: i64, y: i64) -> u32 {
    map.cost(Point::new(x.div_euclid(2) as u32, y.div_euclid(2) as u32))
}

/// Whether each of the four cells round a corner is a wall, in reading order.
fn walls_at(map: &Map, (x, y): Spot) -> [bool; 4] {
    [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| cost_at(map, x + dx, y + dy) == WALL)
}

fn line_cost(map: &Map, bends: Bends, from: Spot, to: Spot) -> Option<u64> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (wide, high) = (dx.abs().max(1), dy.abs().max(1));
    let whole = wide * high;
    let edges = |start: i64, length: i64, pace: i64| {
        (2 - start % 2..length).step_by(2).map(move |at| at * pace)
    };
    let marks = edges(from.0, dx.abs(), high).merge(edges(from.1, dy.abs(), wide));
    let mut sum = 0;
    for (a, b) in [0].into_iter().chain(marks).chain([whole]).tuple_windows() {
        let at = |start: i64, length: i64, nudge: i64| {
            (2 * whole * start + (a + b) * length - nudge).div_euclid(2 * whole)
        };
        if a == b {
            let walls = walls_at(map, (at(from.0, dx, 0), at(from.1, dy, 0)));
            if bends == Bends::Middles && walls.contains(&true)
                || walls[0] && walls[3]
                || walls[1] && walls[2]
            {
                return None;
            }
            continue;
        }
        // A line along an edge needs an open cell on one side.
        let cost = [0, 1].map(|nudge| cost_at(map, at(from.0, dx, nudge), at(from.1, dy, nudge)));
        let corner = (from.0 + dx * b / whole, from.1 + dy * b / whole);
        let is_squeezed = dx * dy == 0
            && corner.0 % 2 == 0
            && corner.1 % 2 == 0
            && matches!(walls_at(map, corner), [true, _, _, true] | [_, true, true, _]);
        sum += (b - a)
            * i64::from(Some(cost[0].max(cost[1])).filter(|&cost| cost != WALL && !is_squeezed)?);
    }
    Some((sum as f64 / whole as f64 * (dx as f64).hypot(dy as f64) / 2.0 * UNIT) as u64)
}

/// The sum of the least costs.
fn oracle(map: &Map, bends: Bends, queries: &[(Point, Point)]) -> f64 {
    let spots: Vec<Spot> = if bends == Bends::Middles {
        map.points().filter(|&cell| map.is_open(cell)).map(middle).collect()
    } else {
        let corners = iproduct!(0..=map.width(), 0..=map.height())
            .map(|(x, y)| (2 * i64::from(x), 2 * i64::from(y)));
        corners
            .filter(|&spot| walls_at(map, spot).iter().filter(|&&is_wall| is_wall).count() == 1)
            .collect()
    };
    let seen_from = |from: Spot| -> Vec<(usize, u64)> {
        let line = |(number, &to): (usize, &Spot)| {
            Some((number, if from == to { 0 } else { line_cost(map, bends, from, to)? }))
        };
        spots.iter().enumerate().filter_map(line).collect()
    };
    let lines: Vec<_> = spots.iter().map(|&spot| seen_from(spot)).collect();
    let (start, goal) = (spots.len(), spots.len() + 1);
    let least = |&(from, to): &(Point, Point)| {
        let (from, to) = (middle(from), middle(to));
        let successors = |&number: &usize| {
            let (spot, mut next) = spots
                .get(number)
                .map_or_else(|| (from, seen_from(from)), |&spot| (spot, lines[number].clone()));
            next.extend(line_cost(map, bends, spot, to).map(|cost| (goal, cost)));
            next
        };
        dijkstra(&start, successors, |&number| number == goal).unwrap().1 as f64 / UNIT
    };
    queries.iter().map(least).sum()
}

pub fn report(bench: &mut Bench) {
    for (name, side, patch, bends) in [
        ("arena", 49, None, Bends::Middles),
        ("arena", 49, Some(12), Bends::Middles),
        ("arena", 49, None, Bends::Corners),
        ("den520d", 128, None, Bends::Corners),
        ("Berlin_0_512", 128, None, Bends::Corners),
    ] {
        let (grid, queries) = load(name, Layout::Rooms, side);
        let map = patch.map_or_else(|| grid.map().clone(), |patch| painted(grid.map(), patch));
        let (grid, queries) = (Grid::new(map, Rules::EIGHT_WAYS), &queries[..QUERIES]);
        let total = |method| {
            let mut ask = ask(&grid, method);
            queries.iter().map(|&(from, to)| ask(from, to)).sum::<f64>()
        };
        let ground = if patch.is_some() { " with terrain" } else { "" };
        let place = if bends == Bends::Middles { "middles" } else { "corners" };
        let id = format!("{name}/any angle{ground}, {place}");
        let Some((time, ours)) = bench.time(&id, || total(Method::AnyAngle)) else { continue };
        let least = oracle(grid.map(), bends, queries);
        assert!(least <= ours + 1e-3, "{id}: shorter than can be");
        let [lines, steps] = [ours, total(Method::AStar)].map(|sum| 100.0 * (sum / least - 1.0));
        let details = format!(
            "{lines:.2}% more, and by steps {steps:.1}%; {:.1?} a query",
            time / QUERIES as u32
        );
        let (work, peer) =
            (format!("Any angle on {name}{ground}: cost"), format!("visibility graph of {place}"));
        bench.row(&work, &peer, Some(least / ours), details);
    }
}
