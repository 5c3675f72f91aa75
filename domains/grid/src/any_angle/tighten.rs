//! Local changes that make a path of straight lines cheaper.

use crate::ground::Ground;
use crate::map::points;
use crate::{Direction, Point, line};

/// How far a bend is moved at one time.
const REACH: u32 = 2;
/// A bound on the work. Most paths stop gaining within a few rounds.
const MOST_ROUNDS: usize = 32;
/// A smaller gain than this share is the noise of rounding.
const NOISE: f64 = 1e-12;

/// Drops and moves bends for as long as that gains something.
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
            }
            at += 1;
        }
        if !has_changed {
            return;
        }
    }
}

fn near(cell: Point) -> impl Iterator<Item = Point> {
    let corner = cell.moved(Direction::NorthWest, REACH);
    let square = points(2 * REACH + 1, 2 * REACH + 1);
    square.map(move |at| corner.moved(Direction::East, at.x).moved(Direction::South, at.y))
}
