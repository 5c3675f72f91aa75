//! The puzzle as a problem for the loop.
//!
//! Pieces that nothing tells apart are of one *kind*. A state says which kind has its first cell,
//! its *anchor*, on each cell, so positions that only swap such pieces are one state.

mod auto;
mod cars;
mod kinds;
mod mirror;
mod spelling;

use std::hash::{Hash, Hasher};

use oneloop::{Node, Parent, Problem, Successors, Symmetric};

use kinds::Kind;
use mirror::Mirror;

use crate::board::{Board, Cells, MAX_CELLS, Piece};
use crate::moves::Metric;
use crate::puzzle::Puzzle;
use crate::word::{Word, bits};

/// For up to 64 cells and 15 kinds, as nearly every puzzle has.
pub type Compact = Sliding<u64, 4>;
/// For up to 128 cells and 63 kinds.
pub(crate) type Wide = Sliding<u128, 6>;
/// For any puzzle within the limits.
pub(crate) type Huge = Sliding<Cells, 8>;

/// Plane `i` has a bit on the anchor of each piece whose kind's number, from one, has bit `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position<W, const PLANES: usize>([W; PLANES]);

/// Word by word, which is faster than as a slice of bytes.
impl<W: Word, const PLANES: usize> Hash for Position<W, PLANES> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|plane| plane.hash(hasher));
    }
}

/// The piece whose anchor is on one cell goes to another.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub(crate) from: u16,
    pub(crate) to: u16,
}

/// A puzzle as a problem, in words of type `W`.
pub struct Sliding<W, const PLANES: usize> {
    pub(crate) puzzle: Puzzle,
    /// Whether its story has the board after every move.
    pub(crate) shows_boards: bool,
    kinds: Vec<Kind<W, PLANES>>,
    floor: W,
    width: u32,
    metric: Metric,
    pub(crate) start: Position<W, PLANES>,
    /// The kinds of the pieces that the goal names, which come first, and where each must go.
    targets: Vec<u32>,
    mirror: Option<Mirror>,
}

impl<W: Word, const PLANES: usize> Sliding<W, PLANES> {
    /// Whether the puzzle's cells and kinds are few enough for this state.
    pub(crate) fn fits(puzzle: &Puzzle) -> bool {
        let Board { width, height, pieces, .. } = &puzzle.board;
        width * height <= W::BITS as usize
            && (pieces.len() < 1 << PLANES || kinds::group(puzzle).len() < 1 << PLANES)
    }

    /// The puzzle must [fit](Self::fits).
    pub(crate) fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        let board = &puzzle.board;
        let (cells, groups) = (board.width * board.height, kinds::group(puzzle));
        let kinds: Vec<_> =
            (1..).zip(&groups).map(|(code, group)| Kind::new(puzzle, group[0], code)).collect();
        let mut start = Position([W::ZERO; PLANES]);
        for (kind, group) in kinds.iter().zip(&groups) {
            for piece in group {
                start = kind.toggled(start, W::ONE << piece.anchor() as u32);
            }
        }
        Self {
            puzzle: puzzle.clone(),
            shows_boards: false,
            mirror: Mirror::new(puzzle, &kinds),
            kinds,
            floor: W::of(Cells::MAX >> (MAX_CELLS - cells) & !board.walls),
            // On a board of one row that fills the word, nothing slides up or down anyway.
            width: board.width as u32 % W::BITS,
            metric,
            start,
            targets: puzzle.goal.pieces.iter().map(|piece| piece.anchor() as u32).collect(),
        }
    }

    pub(crate) fn with_start(
        puzzle: &Puzzle,
        metric: Metric,
        shows_boards: bool,
    ) -> (Self, Position<W, PLANES>) {
        let problem = Self::new(puzzle, metric);
        let start = problem.start;
        (Self { shows_boards, ..problem }, start)
    }

    pub(crate) fn has_mirror_images(&self) -> bool {
        self.mirror.is_some()
    }

    /// The position as a board, in which pieces of one kind share a letter.
    pub(crate) fn board(&self, position: &Position<W, PLANES>) -> Board {
        let piece = |kind: &Kind<W, PLANES>| Piece {
            name: kind.name,
            cells: kind.cells(position).widened(),
        };
        Board { pieces: self.kinds.iter().map(piece).collect(), ..self.puzzle.board.clone() }
    }

    /// For each piece that the goal names, the rows and columns between it and its place there.
    fn steps_from_home(&self, position: &Position<W, PLANES>) -> impl Iterator<Item = u32> {
        let width = self.puzzle.board.width as u32;
        self.kinds.iter().zip(&self.targets).map(move |(kind, &to)| {
            let from = kind.anchors(position).trailing_zeros();
            (from % width).abs_diff(to % width) + (from / width).abs_diff(to / width)
        })
    }

    /// The image of a form, and the move that has led to the form, which may have been made in that image.
    #[inline(never)]
    fn image_and_last_move(
        &self,
        node: &Node<'_, Self>,
    ) -> (Option<(&Mirror, Position<W, PLANES>)>, Option<Shift>) {
        let image =
            self.mirror.as_ref().map(|mirror| (mirror, mirror.image(&self.kinds, node.state)));
        let last = node.parent.and_then(|Parent { state: before, action: &shift, .. }| {
            if self.apply_action(before, &shift) == *node.state {
                return Some(shift);
            }
            let is_moved = |kind: &&Kind<W, PLANES>| {
                kind.anchors(before) & W::ONE << shift.from.into() != W::ZERO
            };
            Some(image?.0.shift(self.kinds.iter().find(is_moved)?, shift))
        });
        (image, last)
    }

    /// Calls `visit` with each move, but for those that `last` makes pointless. Only a puzzle in one machine word gains
    /// by a copy of this in each search.
    #[inline(always)]
    fn each_move(
        &self,
        position: &Position<W, PLANES>,
        last: Option<&Shift>,
        mut visit: impl FnMut(Shift, &Kind<W, PLANES>),
    ) {
        if const { W::BITS <= u64::BITS } {
            self.list_moves(position, last, visit);
        } else {
            self.list_moves_apart(position, last, &mut visit);
        }
    }

    #[inline(never)]
    fn list_moves_apart(
        &self,
        position: &Position<W, PLANES>,
        last: Option<&Shift>,
        visit: &mut dyn FnMut(Shift, &Kind<W, PLANES>),
    ) {
        self.list_moves(position, last, visit);
    }

    #[inline(always)]
    fn list_moves(
        &self,
        position: &Position<W, PLANES>,
        last: Option<&Shift>,
        mut visit: impl FnMut(Shift, &Kind<W, PLANES>),
    ) {
        let empty = self.kinds.iter().fold(self.floor, |empty, kind| empty ^ kind.cells(position));
        let (just_moved, just_left) = match (last, self.metric) {
            (None, _) => (W::ZERO, W::ZERO),
            (Some(last), Metric::Moves) => (W::ONE << last.to.into(), W::ZERO),
            (Some(last), Metric::Steps) => (W::ZERO, W::ONE << last.from.into()),
        };
        for kind in &self.kinds {
            for from in bits(kind.movable(position, empty, self.width) & !just_moved) {
                let here = W::ONE << from;
                let room = kind.room(empty | kind.shape << from);
                let mut reached = kind.spread(here, self.width) & room;
                let mut rim = if self.metric == Metric::Moves { reached } else { W::ZERO };
                while rim != W::ZERO {
                    rim = kind.spread(rim, self.width) & room & !(reached | here);
                    reached = reached | rim;
                }
                if last.is_some_and(|last| u32::from(last.to) == from) {
                    reached = reached & !just_left;
                }
                for to in bits(reached) {
                    visit(Shift { from: from as u16, to: to as u16 }, kind);
                }
            }
        }
    }
}

impl Shift {
    #[inline(always)]
    fn ends<W: Word>(self) -> W {
        W::ONE << self.from.into() | W::ONE << self.to.into()
    }
}

impl<W: Word, const PLANES: usize> Problem for Sliding<W, PLANES> {
    type State = Position<W, PLANES>;
    type Action = Shift;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Self::State) -> bool {
        self.kinds
            .iter()
            .zip(&self.targets)
            .all(|(kind, &target)| kind.anchors(position) == W::ONE << target)
    }

    #[inline(never)]
    fn next_actions(&self, position: &Self::State) -> impl Iterator<Item = Shift> {
        let mut shifts = Vec::new();
        self.list_moves_apart(position, None, &mut |shift, _| shifts.push(shift));
        shifts.into_iter()
    }

    fn apply_action(&self, position: &Self::State, shift: &Shift) -> Self::State {
        let is_moved = |plane: W| plane & W::ONE << shift.from.into() != W::ZERO;
        Position(position.0.map(|plane| if is_moved(plane) { plane ^ shift.ends() } else { plane }))
    }

    /// A named piece that is not home needs a move, or as many steps as it is away.
    fn heuristic(&self, position: &Self::State) -> u32 {
        let most = if self.metric == Metric::Moves { 1 } else { u32::MAX };
        self.steps_from_home(position).map(|steps| steps.min(most)).sum()
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    fn steps_can_be_undone(&self) -> bool {
        true
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.each_move(
            node.state,
            node.last_action(),
            #[inline(always)]
            |shift, kind| out.emit(shift, &kind.toggled(*node.state, shift.ends()), 1),
        );
    }
}

impl<W: Word, const PLANES: usize> Symmetric for Sliding<W, PLANES> {
    #[inline(never)]
    fn canonical(&self, position: &Self::State) -> Self::State {
        self.mirror
            .as_ref()
            .map_or(*position, |mirror| mirror.image(&self.kinds, position).min(*position))
    }

    /// Keeps the image beside the position, and makes each move in both.
    #[inline(always)]
    fn successor_forms(
        &self,
        node: &Node<'_, Self>,
        mut emit: impl FnMut(Shift, Self::State, u32),
    ) {
        let (form, (image, last)) = (*node.state, self.image_and_last_move(node));
        self.each_move(
            &form,
            last.as_ref(),
            #[inline(always)]
            |shift, kind| {
                let next = kind.toggled(form, shift.ends());
                let mirrored = image
                    .map(|(mirror, image)| kind.toggled(image, mirror.shift(kind, shift).ends()));
                emit(shift, mirrored.map_or(next, |mirrored| mirrored.min(next)), 1);
            },
        );
    }
}
