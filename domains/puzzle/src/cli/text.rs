//! Answers for a person.

use itertools::Itertools;

use crate::board::Board;
use crate::goal::Goal;
use crate::metric::Push;

const PUSHES_A_LINE: usize = 6;
/// `--show` draws at most this many cells in all.
const MOST_SHOWN_CELLS: usize = 5_000_000;
/// A longer push does not widen every column.
const WIDEST_COLUMN: usize = 14;

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// Which goal was used. A large one that has a name is not spelled out.
pub(super) fn goal(goal: &Board) -> String {
    match Goal::ALL.iter().find(|named| named.board(goal.size()) == *goal) {
        Some(named) if goal.size().cells() > 25 => format!("The goal is {}.", named.name()),
        Some(named) => format!("The goal is {}: {goal}", named.name()),
        None => format!("The goal is {goal}"),
    }
}

pub(super) fn steps(pushes: &[Push]) -> String {
    let Some(last) = pushes.last() else {
        return "The board is at the goal already.".to_owned();
    };
    let widest = pushes.iter().map(|push| push.to_string().len()).max().unwrap_or(0);
    let (counter, column) = (digits(last.numbers.1 as usize), widest.min(WIDEST_COLUMN));
    let line = |pushes: &[Push]| {
        let columns = pushes.iter().map(|push| format!("{push:column$}")).join("  ");
        format!("{:counter$}.  {}", pushes[0].numbers.0, columns.trim_end())
    };
    let lines = pushes.chunks(PUSHES_A_LINE).map(line).join("\n");
    format!("Slide each tile the way it says, and those joined by + in one push:\n{lines}")
}

fn drawing(board: &Board) -> String {
    let width = digits(board.size().cells() - 1) + 1;
    let cell =
        |&tile: &u16| if tile == 0 { format!("{:>width$}", "_") } else { format!("{tile:width$}") };
    board.tiles().chunks(board.size().width()).map(|row| row.iter().map(cell).join("")).join("\n")
}

/// The board before the pushes, and after each.
pub(super) fn boards(board: &Board, pushes: &[Push]) -> String {
    if pushes.len() * board.size().cells() > MOST_SHOWN_CELLS {
        let most = oneloop_solve::words::count(MOST_SHOWN_CELLS as u64);
        return format!(
            "{}\nThese are too many boards to show: --show draws at most {most} cells in all.",
            steps(pushes)
        );
    }
    let mut board = board.clone();
    let mut frames = vec![drawing(&board)];
    for push in pushes {
        for _ in &push.tiles {
            board.slide(push.direction);
        }
        frames.push(format!("{}. Slide {push}:\n{}", push.number(), drawing(&board)));
    }
    frames.join("\n\n")
}

/// The library's reason, and the named goals that the board can reach.
pub(super) fn why_unsolvable(board: &Board, cause: &str) -> String {
    let others = Goal::ALL.iter().filter(|other| board.can_reach(&other.board(board.size())));
    match others.map(|other| format!("--goal {}", other.name())).join(" or ") {
        others if others.is_empty() => cause.to_owned(),
        others => format!("{cause} It can be solved with {others}."),
    }
}
