//! Klotski with a digit for each shape: 1 is one cell, 2 stands, 3 lies and 4 is the large square.

use crate::board::{Board, Piece};

const CLASSIC_SIZE: (usize, usize) = (4, 5);
const SQUARE: char = '4';

fn shape(code: char) -> Option<&'static [(isize, isize)]> {
    Some(match code {
        '1' => &[(0, 0)],
        '2' => &[(0, 0), (0, 1)],
        '3' => &[(0, 0), (1, 0)],
        SQUARE => &[(0, 0), (1, 0), (0, 1), (1, 1)],
        _ => return None,
    })
}

/// The board with a letter for each piece, if its digits are such codes: they tile it, with one
/// large square, and the board is the classic size or has a digit in two places.
pub(super) fn decode(coded: &Board) -> Option<Board> {
    let mut board = Board { pieces: Vec::new(), ..coded.clone() };
    if board.size() == (CLASSIC_SIZE.0 * CLASSIC_SIZE.1, 1) {
        (board.width, board.height) = CLASSIC_SIZE;
    }
    if coded.piece(SQUARE)?.cells.count_ones() != 4
        || (board.size() != CLASSIC_SIZE && coded.check_pieces().is_ok())
    {
        return None;
    }
    let mut letters = ('A'..='Z').chain('a'..='z');
    for &Piece { name: code, cells: mut left } in &coded.pieces {
        while !left.is_zero() {
            let cells = board.around(left.trailing_zeros() as usize, shape(code)?)?;
            if !(cells & !left).is_zero() {
                return None;
            }
            left ^= cells;
            let name = if code == SQUARE { SQUARE } else { letters.next()? };
            board.pieces.push(Piece { name, cells });
        }
    }
    Some(board)
}

/// On the classic board, the large square leaves at the bottom.
pub(super) fn usual_goal(board: &Board) -> Option<&'static str> {
    (board.size() == CLASSIC_SIZE).then_some("..../..../..../.44./.44.")
}
