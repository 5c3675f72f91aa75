//! Local changes that make a path of straight lines cheaper.

use crate::direction::Direction;
use crate::ground::Ground;
use crate::line;
use crate::map::points;
use crate::point::Point;

/// How far a bend is moved at one time.
const REACH: u32 = 2;
const NEAR_CELLS: usize = (2 * REACH as usize + 1).pow(2);
/// A bound on the work. Most paths stop gaining within a few rounds.
const MOST_ROUNDS: usize = 32;
/// A smaller gain than this share is the noise of rounding.
const NOISE: f64 = 1e-12;

/// Drops, moves and splits bends for as long as that gains something.
pub(crate) fn tighten(ground: Ground<'_>, waypoints: &mut Vec<Point>) {
    let cost = |from, to| line::cost(ground, from, to).unwrap_or(f64::INFINITY);
    for _ in 0..MOST_ROUNDS {
        let (mut at, mut has_changed) = (0, false);
        while let Some(&[before, bend, after]) = waypoints.get(at..at + 3) {
            let through = |bend| cost(before, bend) + cost(bend, after);
            let now = through(bend);
            if cost(before, after) <= now * (1.0 + NOISE) {
                waypoints.remove(at + 1);
                has_changed = true;
                continue;
            }
            let tried =
                near(bend).filter(|&cell| ground.is_open(cell)).map(|cell| (through(cell), cell));
            let best = tried.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, better)) = best.filter(|&(least, _)| least < now * (1.0 - NOISE)) {
                (waypoints[at + 1], has_changed) = (better, true);
            } else if let Some(two) = split(ground, [before, bend, after], now * (1.0 - NOISE)) {
                waypoints.splice(at + 1..at + 2, two);
                has_changed = true;
            }
            at += 1;
        }
        if !has_changed {
            return;
        }
    }
}

/// The cheapest two bends to take the place of one, for less than `to_beat`. They pass a corner
/// more closely than one can.
fn split(
    ground: Ground<'_>,
    [before, bend, after]: [Point; 3],
    to_beat: f64,
) -> Option<[Point; 2]> {
    let open = || near(bend).filter(|&cell| ground.is_open(cell));
    let mut in_sight =
        open().filter_map(|cell| Some((cell, line::cost(ground, cell, after)?))).fuse();
    // An array, since a repeated query allocates nothing.
    let lasts: [_; NEAR_CELLS] = std::array::from_fn(|_| in_sight.next());
    let (mut least, mut best) = (to_beat, None);
    for first in open() {
        let Some(to_first) = line::cost(ground, before, first) else { continue };
        for &(last, from_last) in lasts.iter().flatten() {
            if first != last
                && to_first + from_last < least
                && let Some(between) = line::cost(ground, first, last)
                && to_first + between + from_last < least
            {
                (least, best) = (to_first + between + from_last, Some([first, last]));
            }
        }
    }
    best
}

fn near(cell: Point) -> impl Iterator<Item = Point> {
    let corner = cell.moved(Direction::NorthWest, REACH);
    let square = points(2 * REACH + 1, 2 * REACH + 1);
    square.map(move |at| corner.moved(Direction::East, at.x).moved(Direction::South, at.y))
}
