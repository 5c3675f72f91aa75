//! A solution for a person: in words, and as a film.

use itertools::Itertools;
use oneloop_draw::Film;

use crate::board::{Board, Piece};
use crate::moves::Move;
use crate::puzzle::{Puzzle, Rules};

/// The pieces that the goal names are red, and the others take these hues in turn.
const RED: u16 = 4;
const HUES: [u16; 7] = [210, 45, 140, 275, 180, 85, 320];

impl Puzzle {
    /// A line for each move that can be followed with the toy in hand, and the board after it. A run
    /// of moves of one piece is one line, and has their numbers.
    pub fn instructions(&self, moves: &[Move]) -> Vec<(String, Board)> {
        let mut board = self.board.clone();
        let instruct = |(numbers, step): (String, Move)| {
            let what = board
                .piece(step.piece)
                .map(|piece| self.describe(&board, piece))
                .unwrap_or_default();
            board.make(&step);
            (format!("{numbers}. Slide {}, {what}: {}", step.piece, step.way()), board.clone())
        };
        runs(moves).map(instruct).collect()
    }

    /// The moves as pictures.
    pub fn film(&self, moves: &[Move]) -> Film {
        let Self { board, goal, rules } = self;
        let mut film = Film::new(board.width, board.height);
        film.add_walls(board.places(board.walls));
        film.add_target(goal.pieces.iter().flat_map(|piece| board.places(piece.cells)));
        let shapes = board.pieces.iter().map(|piece| board.shape(piece.cells)).collect_vec();
        for (index, piece) in board.pieces.iter().enumerate() {
            let of_the_shape = shapes.iter().unique().position(|shape| *shape == shapes[index]);
            let colour = of_the_shape.filter(|_| *rules == Rules::Free).unwrap_or(index);
            let hue =
                if goal.piece(piece.name).is_some() { RED } else { HUES[colour % HUES.len()] };
            film.add_piece(piece.name.into(), board.places(piece.cells).collect(), hue);
        }
        for (numbers, step) in runs(moves) {
            let piece = board.pieces.iter().positions(|piece| piece.name == step.piece).collect();
            let offsets = step.slides.iter().map(|way| way.offset()).collect();
            film.add_move(format!("{numbers}. {} {}", step.piece, step.way()), piece, offsets);
        }
        film
    }

    /// A toy's pieces have no letters, so this says what the piece looks like and where it is.
    fn describe(&self, board: &Board, piece: Piece) -> String {
        let ((width, height), cells) =
            (board.extent(piece.cells), piece.cells.count_ones() as usize);
        let looks = match (width, height) {
            _ if self.rules == Rules::RushHour => {
                if cells == 2 { "car" } else { "truck" }.to_owned()
            }
            _ if width * height != cells => format!("piece of {cells} cells"),
            (1, 1) => "small square".to_owned(),
            (1, _) => "upright bar".to_owned(),
            (_, 1) => "flat bar".to_owned(),
            _ => format!("{width}x{height} block"),
        };
        let (column, row) = (piece.anchor() % board.width + 1, piece.anchor() / board.width + 1);
        format!("the {looks} at row {row}, column {column}")
    }
}

/// Each run of moves of one piece as a single move, with its numbers: `7`, or `7-9`.
fn runs(moves: &[Move]) -> impl Iterator<Item = (String, Move)> {
    moves.chunk_by(|a, b| a.piece == b.piece).scan(0, |done, run| {
        let first = *done + 1;
        *done += run.len();
        let numbers = if run.len() == 1 { first.to_string() } else { format!("{first}-{done}") };
        let slides = run.iter().flat_map(|step| step.slides.iter().copied()).collect();
        Some((numbers, Move { piece: run[0].piece, slides }))
    })
}
