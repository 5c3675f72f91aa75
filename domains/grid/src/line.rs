//! A straight line from the middle of one cell to the middle of another.

use crate::corners::Corners;
use crate::direction::Direction;
use crate::ground::Ground;
use crate::map::WALL;
use crate::point::Point;
use crate::rules::Moves;

/// The steps from cell to cell along the line. A step is diagonal only where the line passes
/// exactly through a corner. Each comes with how far along it is taken, out of [`whole`].
#[inline(always)]
pub(crate) fn crossings(from: Point, to: Point) -> impl Iterator<Item = (Direction, u64)> {
    let (dx, dy) = from.offset_to(to);
    let [across, down, both] = [(dx, 0), (0, dy), (dx, dy)].map(Direction::toward);
    let (half_column, half_row) = (side(dy), side(dx));
    let mut next_column = if dx == 0 { u64::MAX } else { half_column };
    let mut next_row = if dy == 0 { u64::MAX } else { half_row };
    let whole = whole(from, to);
    std::iter::from_fn(move || {
        let along = Some(next_column.min(next_row)).filter(|&along| along < whole)?;
        let (new_column, new_row) = (next_column == along, next_row == along);
        next_column += if new_column { 2 * half_column } else { 0 };
        next_row += if new_row { 2 * half_row } else { 0 };
        let step = if new_column && new_row {
            both
        } else if new_column {
            across
        } else {
            down
        };
        Some((step?, along))
    })
}

fn side(offset: i32) -> u64 {
    offset.unsigned_abs().max(1).into()
}

/// The line's length, in a unit that makes every crossing a whole number.
fn whole(from: Point, to: Point) -> u64 {
    let (dx, dy) = from.offset_to(to);
    2 * side(dx) * side(dy)
}

#[inline]
pub(crate) fn length(from: Point, to: Point) -> f64 {
    let (dx, dy) = from.offset_to(to);
    (f64::from(dx).powi(2) + f64::from(dy).powi(2)).sqrt()
}

/// Whether a wide unit has room all along the line. Between places it covers what it would at each
/// of the four around it. Straight and diagonal lines are steps, and have their own rules.
fn has_room(ground: Ground<'_>, from: Point, to: Point) -> bool {
    let (dx, dy) = from.offset_to(to);
    if dx == 0 || dy == 0 || dx.abs() == dy.abs() {
        return true;
    }
    let (columns, rows) = (side(dx), side(dy));
    let place = |column: u64, row: u64| {
        let across = from.x.wrapping_add_signed(column as i32 * dx.signum());
        Point::new(across, from.y.wrapping_add_signed(row as i32 * dy.signum()))
    };
    (0..=columns).all(|column| {
        let first = column.saturating_sub(1) * rows / columns;
        let last = (columns.min(column + 1) * rows).div_ceil(columns);
        (first..=last).all(|row| ground.is_open(place(column, row)))
    })
}

/// Each cell's cost times the length of line in it, added up. `None` if the line meets a wall, or
/// passes a corner that a diagonal step may not.
pub(crate) fn cost(ground: Ground<'_>, from: Point, to: Point) -> Option<f64> {
    if ground.is_wide() && !has_room(ground, from, to) {
        return None;
    }
    let rules = ground.grid.rules();
    let corners = if rules.moves == Moves::Four { Corners::Never } else { rules.corners };
    let cost_of = |cell| Some(ground.cost(cell)).filter(|&cost| cost != WALL).map(u64::from);
    let (mut cell, mut cost, mut entered, mut sum) = (from, cost_of(from)?, 0, 0);
    for (step, along) in crossings(from, to) {
        let is_open = |side| ground.is_open(cell.moved(side, 1));
        if step.is_diagonal() && !corners.allow(step.sides().map(is_open)) {
            return None;
        }
        sum += cost * (along - entered);
        (cell, entered) = (cell.moved(step, 1), along);
        cost = cost_of(cell)?;
    }
    let whole = whole(from, to);
    Some((sum + cost * (whole - entered)) as f64 / whole as f64 * length(from, to))
}
