//! Maps of numbers in which 0 may not be the wall. Naming the walls settles each.

use oneloop_files::{Error, Setting, Source};

use super::rows::Rows;
use crate::grid::Grid;
use crate::map::Map;
use crate::point::Point;
use crate::rules::Rules;

/// Asks, unless the rule that 0 is the wall is safe. `ends` are the marks of a maze of 0 and 1.
pub(super) fn check(
    source: &Source,
    rows: &Rows<'_, f64>,
    ends: Option<(Point, Point)>,
) -> Result<(), Error> {
    let wall = |cells: &str, meaning: &str| Setting::to("wall", cells).meaning(meaning);
    if rows.costs.contains(&0.0) && rows.costs.contains(&f64::INFINITY) {
        let choices = [wall("inf", "if 0 is the floor"), wall("0", "if both are walls")];
        Err(source.error("this map has both 0 and inf; is 0 a wall?").cured_by(choices))
    } else if ends.is_some_and(|ends| is_walled_with_ones(rows, ends)) {
        let cause = "the rim is all 1 and the zeros join the two ends; which is the wall?";
        let choices = [wall("1", "if 1 is the wall"), wall("0", "if 0 is the wall")];
        Err(source.error(cause).cured_by(choices))
    } else if rows.width == 2
        && rows.height > 2
        && rows.costs.iter().any(|&cell| cell > 1.0 && cell.is_finite())
    {
        let cause = "each row has two numbers, like a list of places; a map gives every cell";
        Err(source.error(cause).cured_by([wall("0", "if this is a map two cells wide")]))
    } else {
        Ok(())
    }
}

fn is_walled_with_ones(rows: &Rows<'_, f64>, (start, goal): (Point, Point)) -> bool {
    let (width, height) = (rows.width as u32, rows.height as u32);
    let cell = |at: Point| rows.costs[(at.y * width + at.x) as usize] as u32;
    let is_on_the_rim =
        |at: &Point| [0, width - 1].contains(&at.x) || [0, height - 1].contains(&at.y);
    let is_one_step = start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y) == 1;
    let joins_the_ends = |map| Grid::new(map, Rules::FOUR_WAYS).may_reach(start, goal);
    !is_one_step
        && crate::map::points(width, height).filter(is_on_the_rim).all(|at| cell(at) != 0)
        && Map::from_fn(width, height, |at| u32::from(cell(at) != 1)).is_ok_and(joins_the_ends)
}
