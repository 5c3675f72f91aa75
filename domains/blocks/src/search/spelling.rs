//! From the search's shifts to moves with letters and ways, and back.

use oneloop::explore;

use super::{Shift, Sliding};
use crate::board::{Board, Cells};
use crate::moves::{Direction, Metric, Move};

impl<W, const PLANES: usize> Sliding<W, PLANES> {
    /// Plays a solution on the board, which tells each piece's letter and its way.
    pub(crate) fn moves(&self, shifts: &[Shift]) -> Vec<Move> {
        let mut board = self.puzzle.board.clone();
        let spell = |shift: &Shift| {
            let index =
                board.pieces.iter().position(|piece| piece.anchor() == usize::from(shift.from))?;
            let piece = board.pieces[index];
            let end = piece.cells >> shift.from << shift.to;
            let slides = way(&board, self.puzzle.ways(piece), piece.cells, end)?;
            board.pieces[index].cells = end;
            Some(Move { piece: piece.name, slides })
        };
        shifts.iter().map_while(spell).collect()
    }

    /// The shifts that a user's moves come to, or which of them cannot be made.
    pub(crate) fn shifts(&self, moves: &[Move]) -> Result<Vec<Shift>, String> {
        let (mut board, mut shifts) = (self.puzzle.board.clone(), Vec::new());
        for (number, step) in (1..).zip(moves) {
            let blocked =
                || format!("move {number}, {} {}, cannot be made", step.piece, step.way());
            let piece = board
                .namesake(step.piece)
                .ok_or_else(|| format!("there is no piece {}", step.piece))?;
            if step.slides.is_empty()
                || !step.slides.iter().all(|way| self.puzzle.ways(piece).contains(way))
            {
                return Err(blocked());
            }
            let anchor =
                |board: &Board| board.piece(piece.name).map_or(0, |piece| piece.anchor() as u16);
            for slides in
                step.slides.chunks(if self.metric == Metric::Steps { 1 } else { usize::MAX })
            {
                let from = anchor(&board);
                if !board.make(&Move { piece: piece.name, slides: slides.to_vec() }) {
                    return Err(blocked());
                }
                shifts.extend(
                    Some(Shift { from, to: anchor(&board) }).filter(|shift| shift.to != from),
                );
            }
        }
        Ok(shifts)
    }
}

/// The fewest slides that take a piece from one place to another, and among those the fewest turns.
fn way(board: &Board, ways: &[Direction], from: Cells, to: Cells) -> Option<Vec<Direction>> {
    let taken = board.taken() ^ from;
    let onward = |way| {
        let next = move |&cells: &Cells| {
            board.shifted(cells, way).filter(|next| (*next & taken).is_zero())
        };
        std::iter::successors(Some(from), next)
    };
    let straight = |&way| Some(vec![way; onward(way).position(|cells| cells == to)?]);
    if let Some(straight) = ways.iter().find_map(straight) {
        return Some(straight);
    }
    let slides = |&(cells, last): &(Cells, Option<Direction>)| {
        ways.iter().filter_map(move |&way| {
            let next = board.shifted(cells, way).filter(|next| (*next & taken).is_zero())?;
            Some(((next, Some(way)), (1_u8, u8::from(last != Some(way)))))
        })
    };
    let found = explore((from, None), slides).to(|&(cells, _)| cells == to).cheapest();
    Some(found.ok()?.into_solution()?.states.into_iter().filter_map(|(_, way)| way).collect())
}
