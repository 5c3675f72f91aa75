//! A puzzle that looks the same in a mirror, as Klotski does, needs only half of its positions searched.

use super::kinds::Kind;
use super::{Position, Shift};
use crate::board::{Board, Cells, members, only};
use crate::puzzle::Puzzle;
use crate::word::{Word, bits};

/// For each kind, by anchor, the anchor of its image from left to right.
pub(super) struct Mirror(Vec<Vec<u16>>);

fn reflected(board: &Board, cells: Cells) -> Cells {
    let across = |cell: usize| cell + (board.width - 1 - cell % board.width) - cell % board.width;
    members(cells).map(|cell| only(across(cell))).sum()
}

impl Mirror {
    /// `None` unless the walls, each shape and each piece of the goal are their own images.
    pub(super) fn new<W: Word, const PLANES: usize>(
        puzzle: &Puzzle,
        kinds: &[Kind<W, PLANES>],
    ) -> Option<Self> {
        let board = &puzzle.board;
        let mut fixed = puzzle.goal.pieces.iter().map(|piece| piece.cells).chain([board.walls]);
        if fixed.any(|cells| reflected(board, cells) != cells) {
            return None;
        }
        let images_of = |kind: &Kind<W, PLANES>| {
            let (shape, mut images) = (kind.shape.widened(), vec![0; W::BITS as usize]);
            for anchor in bits(kind.places) {
                let image = reflected(board, shape << anchor);
                let first = image.trailing_zeros();
                let is_the_same = board.shape(image) == board.shape(shape << anchor);
                images[anchor as usize] = is_the_same.then_some(first as u16)?;
            }
            Some(images)
        };
        kinds.iter().map(images_of).collect::<Option<_>>().map(Self)
    }

    /// The same move of the same piece, in the image.
    #[inline(always)]
    pub(super) fn shift<W, const PLANES: usize>(
        &self,
        kind: &Kind<W, PLANES>,
        shift: Shift,
    ) -> Shift {
        let images = &self.0[kind.index];
        Shift { from: images[usize::from(shift.from)], to: images[usize::from(shift.to)] }
    }

    #[inline(always)]
    pub(super) fn image<W: Word, const PLANES: usize>(
        &self,
        kinds: &[Kind<W, PLANES>],
        position: &Position<W, PLANES>,
    ) -> Position<W, PLANES> {
        let mut image = Position([W::ZERO; PLANES]);
        for (kind, images) in kinds.iter().zip(&self.0) {
            let add = |anchors, anchor| anchors | W::ONE << u32::from(images[anchor as usize]);
            image = kind.toggled(image, bits(kind.anchors(position)).fold(W::ZERO, add));
        }
        image
    }
}
