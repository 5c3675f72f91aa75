//! Rush Hour's goal: which car gets out, and by which side.

use oneloop_files::{Remedy, Setting};

use crate::board::{Board, Piece};
use crate::error::Error;
use crate::moves::Direction;

/// The side of the board that has the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is its name")]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    fn direction(self) -> Direction {
        match self {
            Self::Left => Direction::Left,
            Self::Right => Direction::Right,
            Self::Top => Direction::Up,
            Self::Bottom => Direction::Down,
        }
    }

    fn ends_a_row(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// The row or column of the exit among `count`: the third of six, and the middle of an odd number.
pub(crate) fn exit_line(count: usize) -> usize {
    count.saturating_sub(1) / 2
}

/// The board with only the car that must get out, at `side`. A drawn box may show the `open_row`.
pub(crate) fn goal(
    board: &Board,
    named: Option<char>,
    side: Side,
    open_row: Option<usize>,
) -> Result<Board, Error> {
    let faces_the_exit = |car: &Piece| {
        board.places(car.cells).all(|(x, y)| match side {
            Side::Right => y == open_row.unwrap_or(exit_line(board.height)),
            Side::Left => y == exit_line(board.height),
            Side::Top | Side::Bottom => x == exit_line(board.width),
        })
    };
    let which_car = || {
        let likely = board.pieces.iter().filter(|car| faces_the_exit(car));
        let likely = likely.map(|car| Setting::to("car", car.name));
        Remedy::new(likely.chain([Setting::any("car", "LETTER")]))
    };
    let car = if let Some(name) = named {
        board.namesake(name).ok_or_else(|| Error::NoSuchCar(name, which_car()))?
    } else {
        let car = board.namesake('X').or_else(|| board.namesake('A').filter(faces_the_exit));
        car.ok_or_else(|| Error::WhichCar(which_car()))?
    };
    let lies_along_a_row = board.extent(car.cells).1 == 1;
    if lies_along_a_row != side.ends_a_row() {
        let (line, sides) = if lies_along_a_row {
            ("row", ["left", "right"])
        } else {
            ("column", ["top", "bottom"])
        };
        let sides = sides.map(|side| Setting::to("exit", side));
        return Err(Error::WhichExit(car.name, line, Remedy::new(sides)));
    }
    let onward = |&cells: &_| board.shifted(cells, side.direction());
    let cells = std::iter::successors(Some(car.cells), onward).last().unwrap_or(car.cells);
    Ok(Board { pieces: vec![Piece { cells, ..car }], ..board.clone() })
}
