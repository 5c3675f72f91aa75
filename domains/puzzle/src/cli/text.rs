//! Answers for a person.

use itertools::Itertools;

use crate::{Board, Goal, Move};

const MOVES_A_LINE: usize = 6;
/// `--show` draws at most this many cells in all.
const MOST_SHOWN_CELLS: usize = 5_000_000;

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

pub(super) fn steps(moves: &[Move]) -> String {
    let Some(largest) = moves.iter().map(|step| usize::from(step.tile)).max() else {
        return "The board is at the goal already.".to_owned();
    };
    let (counter, tile) = (digits(moves.len()), digits(largest));
    let line = |(index, moves): (usize, &[Move])| {
        let moves =
            moves.iter().map(|step| format!("{:tile$} {:5}", step.tile, step.direction)).join("  ");
        format!("{:counter$}.  {}", index * MOVES_A_LINE + 1, moves.trim_end())
    };
    format!(
        "Slide each tile the way it says:\n{}",
        moves.chunks(MOVES_A_LINE).enumerate().map(line).format("\n")
    )
}

pub(super) fn in_a_line(moves: &[Move]) -> String {
    moves.iter().map(|step| format!("{} {}", step.tile, step.direction)).join(", ")
}

fn drawing(board: &Board) -> String {
    let width = digits(board.size().cells() - 1) + 1;
    let cell =
        |&tile: &u16| if tile == 0 { format!("{:>width$}", "_") } else { format!("{tile:width$}") };
    board.tiles().chunks(board.size().width()).map(|row| row.iter().map(cell).join("")).join("\n")
}

/// The board before the moves, and after each.
pub(super) fn film(board: &Board, moves: &[Move]) -> String {
    if moves.len() * board.size().cells() > MOST_SHOWN_CELLS {
        return format!("{}\nThese are too many boards to show.", steps(moves));
    }
    let mut board = board.clone();
    let mut frames = vec![drawing(&board)];
    for (number, Move { tile, direction }) in (1..).zip(moves) {
        board.slide(*direction);
        frames.push(format!("{number}. Slide {tile} {direction}:\n{}", drawing(&board)));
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
