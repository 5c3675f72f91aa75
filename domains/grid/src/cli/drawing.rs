//! The map with its path, for a terminal.

use crate::grid::Grid;
use crate::map::{WALL, points};
use crate::point::Point;

/// A larger map is shrunk to fit.
const MOST_COLUMNS: u32 = 120;
const MOST_ROWS: u32 = 100;

pub(super) fn draw(grid: &Grid, cells: &[Point], from: Point, to: Point) -> String {
    let map = grid.map();
    let across = map.width().div_ceil(MOST_COLUMNS).max(map.height().div_ceil(MOST_ROWS));
    // A character is about twice as high as it is wide.
    let down = if across == 1 { 1 } else { 2 * across };
    let (columns, rows) = (map.width().div_ceil(across), map.height().div_ceil(down));
    let least = grid.cost_range().0;
    let terrain = |block: Point| {
        let covered = points(across, down)
            .map(|at| Point::new(block.x * across + at.x, block.y * down + at.y));
        let costs = covered.filter(|&cell| map.contains(cell)).map(|cell| map.cost(cell));
        let mostly = |is: &dyn Fn(u32) -> bool| {
            costs.clone().filter(|&cost| is(cost)).count() * 2 > costs.clone().count()
        };
        if mostly(&|cost| cost == WALL) {
            '#'
        } else if mostly(&|cost| cost > least) {
            '~'
        } else {
            '.'
        }
    };
    let mut lines: Vec<Vec<char>> =
        (0..rows).map(|y| (0..columns).map(|x| terrain(Point::new(x, y))).collect()).collect();
    for (cell, letter) in cells.iter().map(|&cell| (cell, '*')).chain([(from, 'S'), (to, 'G')]) {
        lines[(cell.y / down) as usize][(cell.x / across) as usize] = letter;
    }
    let mut lines: Vec<String> = lines.into_iter().map(String::from_iter).collect();
    if across > 1 {
        lines.push(format!("Each character is {across}x{down} cells; --svg draws them all."));
    }
    lines.join("\n")
}
