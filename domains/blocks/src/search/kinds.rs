//! What is worked out once for pieces that nothing tells apart.

use super::Position;
use crate::board::{Piece, members};
use crate::moves::Direction;
use crate::puzzle::Puzzle;
use crate::word::{Word, bits};

/// Each piece that the goal names by itself, in the goal's order, and then the others by shape.
pub(super) fn group(puzzle: &Puzzle) -> Vec<Vec<Piece>> {
    let Puzzle { board, goal, .. } = puzzle;
    let mut groups: Vec<_> =
        goal.pieces.iter().filter_map(|target| Some(vec![board.piece(target.name)?])).collect();
    let named = groups.len();
    for &piece in board.pieces.iter().filter(|piece| goal.piece(piece.name).is_none()) {
        let is_alike =
            |group: &&mut Vec<Piece>| board.shape(group[0].cells) == board.shape(piece.cells);
        match groups[named..].iter_mut().find(is_alike) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    groups
}

pub(super) struct Kind<W, const PLANES: usize> {
    /// Its place among the kinds.
    pub(super) index: usize,
    /// The letter of its first piece.
    pub(super) name: char,
    /// Its cells, with the anchor on the first bit.
    pub(super) shape: W,
    /// The bits of `shape` after the first.
    offsets: Vec<u32>,
    /// For each plane, all ones if the kind's number has that bit.
    code: [W; PLANES],
    /// The anchors at which it lies on the floor.
    pub(super) places: W,
    /// By direction, the places from which the rules and the floor let it slide that way.
    exits: [W; 4],
}

impl<W: Word, const PLANES: usize> Kind<W, PLANES> {
    pub(super) fn new(puzzle: &Puzzle, piece: Piece, number: u32) -> Self {
        let board = &puzzle.board;
        let (outline, shape) = (board.shape(piece.cells), piece.cells >> piece.anchor());
        let lies_at = |anchor: &usize| {
            board.around(*anchor, &outline).is_some_and(|cells| (cells & board.walls).is_zero())
        };
        let with = |set: W, anchor: usize| set | W::ONE << anchor as u32;
        let places = (0..board.width * board.height).filter(lies_at).fold(W::ZERO, with);
        let ways = puzzle.ways(piece);
        let exits = Direction::ALL.map(|way| {
            let leads_to_a_place = |anchor: &usize| {
                let next = board.around(*anchor, &[way.offset()]);
                next.is_some_and(|next| W::of(next) & places != W::ZERO)
            };
            let from = if ways.contains(&way) { places } else { W::ZERO };
            bits(from).map(|anchor| anchor as usize).filter(leads_to_a_place).fold(W::ZERO, with)
        });
        Self {
            index: number as usize - 1,
            name: piece.name,
            shape: W::of(shape),
            offsets: members(shape).skip(1).map(|offset| offset as u32).collect(),
            code: std::array::from_fn(
                |plane| if number >> plane & 1 == 1 { !W::ZERO } else { W::ZERO },
            ),
            places,
            exits,
        }
    }

    #[inline(always)]
    pub(super) fn anchors(&self, position: &Position<W, PLANES>) -> W {
        let planes = position.0.iter().zip(&self.code);
        planes.fold(!W::ZERO, |anchors, (&plane, &code)| anchors & !(plane ^ code))
    }

    /// Pieces do not overlap, so the product adds up a copy of the shape at each anchor.
    #[inline(always)]
    pub(super) fn cells(&self, position: &Position<W, PLANES>) -> W {
        self.anchors(position).wrapping_mul(self.shape)
    }

    /// The position with a piece of this kind put on, or taken off, each of `anchors`.
    #[inline(always)]
    pub(super) fn toggled(&self, position: Position<W, PLANES>, anchors: W) -> Position<W, PLANES> {
        Position(std::array::from_fn(|plane| position.0[plane] ^ anchors & self.code[plane]))
    }

    /// The anchors of the pieces that have an empty cell on a side to which they may slide. It rules
    /// out most pieces at once.
    #[inline(always)]
    pub(super) fn movable(&self, position: &Position<W, PLANES>, empty: W, width: u32) -> W {
        let touching =
            self.offsets.iter().fold(empty, |touching, &offset| touching | empty >> offset);
        let [up, down, left, right] = self.exits;
        let can_go = up & touching << width
            | down & touching >> width
            | left & touching << 1
            | right & touching >> 1;
        self.anchors(position) & can_go
    }

    /// The places at which all of its cells are `free`.
    #[inline(always)]
    pub(super) fn room(&self, free: W) -> W {
        self.offsets.iter().fold(self.places & free, |room, &offset| room & free >> offset)
    }

    /// The places that are one slide from one of `anchors`.
    #[inline(always)]
    pub(super) fn spread(&self, anchors: W, width: u32) -> W {
        let [up, down, left, right] = self.exits.map(|exits| exits & anchors);
        up >> width | down << width | left >> 1 | right << 1
    }
}
