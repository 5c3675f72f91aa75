//! Which way a path goes on from a cell beside another terrain.
//!
//! A step is left out if a route that the search knows reaches the same cell for less, or for the
//! same with a last step that is not a leading one. So of the cheapest last steps into any cell one
//! always remains. This is the rule of Carlson, Moghadam, Harabor, Stuckey and Ebrahimi's weighted
//! jump point search, with the search's own costs for their prospective ones.

use crate::corners::Corners;
use crate::direction::{Direction, Directions};
use crate::eight_ways::DIAGONAL;
use crate::grid::Grid;
use crate::point::Point;
use crate::rules::Moves;

const UNKNOWN: i64 = i64::MAX / 2;

/// The steps from `cell` that other routes beat. `extra` says how much more than to `cell` the known
/// route to a neighbour costs, if there is one.
#[inline(always)]
#[expect(clippy::needless_bitwise_bool, reason = "branches here would be unpredictable")]
pub(super) fn beaten_steps(
    grid: &Grid,
    cell: Point,
    arrival: Direction,
    extra: impl Fn(Point) -> Option<i64>,
) -> Directions {
    let (rules, map, open) = (grid.rules(), grid.map(), grid.neighbours(cell));
    let (straight, diagonal) = (rules.cost_unit() as i64, DIAGONAL as i64);
    let cost_of = |cell| i64::from(map.costs()[map.index(cell)]);
    let (mut costs, mut best) = ([0; 8], [UNKNOWN; 8]);
    for step in Direction::ALL {
        if open.has(step) {
            let next = cell.moved(step, 1);
            costs[step as usize] = cost_of(next);
            best[step as usize] = extra(next).unwrap_or(UNKNOWN);
        }
    }

    // The cell before this one need not be a state, so the search may not know its steps.
    let back = arrival.opposite();
    let before = -cost_of(cell) * rules.length(arrival) as i64;
    best[back as usize] = best[back as usize].min(before);
    let (shared, ends) = &SHARED[arrival as usize];
    for step in Directions(grid.steps(cell.moved(back, 1)).0 & shared.0).iter() {
        let end = usize::from(ends[step as usize]) % 8;
        best[end] = best[end].min(before + costs[end] * rules.length(step) as i64);
    }

    let (has_diagonals, cuts_corners) =
        (rules.moves == Moves::Eight, rules.corners != Corners::Never);
    let mut beaten = 0;
    for ahead in 0..4 {
        let (left, right) = ((ahead + 3) % 4, (ahead + 1) % 4);
        let (ahead_left, ahead_right) = (4 + left, 4 + ahead);
        let own = costs[ahead] * straight;
        let cutting = |side: usize, corner: usize| {
            let is_allowed = has_diagonals & (cuts_corners | (costs[corner] != 0));
            if is_allowed { best[side] } else { UNKNOWN }
        };
        let by_corner = cutting(left, ahead_left).min(cutting(right, ahead_right));
        let loses_ties = i64::from(!has_diagonals && ahead % 2 == 0);
        let is_beaten = (best[ahead] < own)
            | (best[ahead_left].min(best[ahead_right]) < loses_ties)
            | (by_corner + costs[ahead] * diagonal < own);
        beaten |= u8::from(is_beaten) << ahead;

        let (cost, by_side) = (costs[ahead_right], best[ahead].min(best[right]));
        let own = cost * diagonal;
        let is_beaten = (best[ahead_right] < own) | (by_side + cost * straight <= own);
        beaten |= u8::from(is_beaten) << ahead_right;
    }
    Directions(beaten & open.0)
}

/// By arriving step: the steps from the cell before that end beside this one, and on which side.
const SHARED: [(Directions, [u8; 8]); 8] = {
    let mut shared = [(Directions(0), [0; 8]); 8];
    let mut case = 0;
    while case < 8 * 8 * 8 {
        let (arrival, step, end) = (case / 64, case / 8 % 8, case % 8);
        let (a, b) = (Direction::ALL[arrival].offset(), Direction::ALL[end].offset());
        let (x, y) = Direction::ALL[step].offset();
        if a.0 + b.0 == x && a.1 + b.1 == y {
            shared[arrival].0.0 |= 1 << step;
            shared[arrival].1[step] = end as u8;
        }
        case += 1;
    }
    shared
};
