//! Answers for a person.

use itertools::Itertools;
use oneloop_solve::words::count;

use crate::answer::ShortestSolutions;
use crate::board::Board;
use crate::goal::Goal;
use crate::labels::BLANK;
use crate::metric::Push;
use crate::notation::notation;
use crate::puzzle::Puzzle;
use crate::solution::Move;

const PUSHES_A_LINE: usize = 6;
/// `--show` draws at most this many cells in all.
const MOST_SHOWN_CELLS: usize = 5_000_000;
/// A longer push does not widen every column.
const WIDEST_COLUMN: usize = 14;

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// Which goal was used. A large one that has a name is not spelled out.
pub(super) fn goal(puzzle: &Puzzle) -> String {
    let goal = puzzle.goal();
    if let Some(labels) = &puzzle.labels {
        let rows = labels
            .goal
            .chunks(goal.size().width())
            .map(|row| row.iter().map(|name| if name == BLANK { "_" } else { name }).join(" "));
        return format!("The goal is {}", rows.format("/"));
    }
    match Goal::ALL.iter().find(|named| named.board(goal.size()) == *goal) {
        Some(named) if goal.size().cells() > 25 => format!("The goal is {}.", named.name()),
        Some(named) => format!("The goal is {}: {goal}", named.name()),
        None => format!("The goal is {goal}"),
    }
}

pub(super) fn letters(moves: &[Move]) -> String {
    if moves.is_empty() { String::new() } else { format!("In letters: {}", notation(moves)) }
}

pub(super) fn all(ShortestSolutions { count, listed }: &ShortestSolutions) -> String {
    let heading = match (*count, listed.len()) {
        (1, _) => "There is one shortest solution".to_owned(),
        (_, shown) if shown as u128 == *count => format!("There are {count} shortest solutions"),
        (_, shown) => {
            format!("There are {count} shortest solutions, and these are {shown} of them")
        }
    };
    format!("{heading}:\n{}", listed.iter().map(|moves| notation(moves)).format("\n"))
}

pub(super) fn steps(puzzle: &Puzzle, pushes: &[Push]) -> String {
    let Some(last) = pushes.last() else {
        return "The board is at the goal already.".to_owned();
    };
    let widest = pushes.iter().map(|push| puzzle.spell(push).len()).max().unwrap_or(0);
    let (counter, column) = (digits(last.numbers.1 as usize), widest.min(WIDEST_COLUMN));
    let line = |pushes: &[Push]| {
        let columns =
            pushes.iter().map(|push| format!("{:column$}", puzzle.spell(push))).join("  ");
        format!("{:counter$}.  {}", pushes[0].numbers.0, columns.trim_end())
    };
    let lines = pushes.chunks(PUSHES_A_LINE).map(line).join("\n");
    format!("Slide each tile the way it says, and those joined by + in one push:\n{lines}")
}

/// The board before the pushes, and after each.
pub(super) fn boards(puzzle: &Puzzle, pushes: &[Push]) -> String {
    let (mut board, drawing) =
        (puzzle.board().clone(), |board: &Board| board.drawing_with(|tile| puzzle.name(tile)));
    if pushes.len() * board.size().cells() > MOST_SHOWN_CELLS {
        let most = count(MOST_SHOWN_CELLS as u64);
        return format!(
            "{}\nThese are too many boards to show: --show draws at most {most} cells in all.",
            steps(puzzle, pushes)
        );
    }
    let mut frames = vec![drawing(&board)];
    for push in pushes {
        for _ in &push.tiles {
            board.slide(push.direction);
        }
        frames.push(format!(
            "{}. Slide {}:\n{}",
            push.number(),
            puzzle.spell(push),
            drawing(&board)
        ));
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
