//! The puzzle as a problem for in-place IDA\*, under any estimate.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

use oneloop::{InPlace, Problem};

use crate::board::Board;
use crate::search::automaton::{Automaton, Turn};
use crate::search::estimate::Formula;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

pub(crate) struct Deepening<'a, T, G> {
    /// A copy, which spares the inner loop a pointer.
    pub(crate) frame: Frame,
    pub(crate) automaton: &'a Automaton,
    pub(crate) goal: T,
    pub(crate) guide: G,
}

/// An estimate, with what it keeps in each position.
pub(crate) trait Guide: Sync {
    type Memo: Clone + Eq + Hash;

    fn memo(&self, tiles: &impl Tiles) -> Self::Memo;
    /// Updates the memo of `tiles`, in which `slide` is about to be made.
    fn follow(&self, memo: &mut Self::Memo, tiles: &impl Tiles, slide: Slide);
    fn estimate(&self, frame: &Frame, position: &Position<impl Tiles, Self::Memo>) -> u32;
    /// The estimate after `slide`, if that follows from the one `before`.
    fn after(_: &Frame, _: &impl Tiles, _: Slide, _before: u32) -> Option<u32> {
        None
    }
}

impl<F: Formula> Guide for PhantomData<F> {
    type Memo = ();

    fn memo(&self, _: &impl Tiles) {}

    #[inline(always)]
    fn follow(&self, (): &mut (), _: &impl Tiles, _: Slide) {}

    fn estimate(&self, frame: &Frame, position: &Position<impl Tiles, ()>) -> u32 {
        F::of(frame, &position.tiles)
    }

    #[inline(always)]
    fn after(frame: &Frame, tiles: &impl Tiles, slide: Slide, before: u32) -> Option<u32> {
        Some(F::after(frame, tiles, slide, before))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position<T, M> {
    pub(crate) tiles: T,
    pub(super) memo: M,
    pub(super) blank: usize,
}

impl<T: Tiles, M> Position<T, M> {
    /// Moves the tile, and leaves the memo as it is.
    #[inline(always)]
    pub(super) fn shift(&mut self, Slide { tile, from, to, .. }: Slide) {
        self.tiles.shift(tile, from, to);
        self.blank = from;
    }
}

impl<T: Tiles, G: Guide> Deepening<'_, T, G> {
    pub(crate) fn position(&self, board: &Board) -> Position<T, G::Memo> {
        let tiles = T::pack(board);
        Position { memo: self.guide.memo(&tiles), tiles, blank: board.blank_cell() }
    }

    #[inline(always)]
    pub(super) fn slide(&self, position: &Position<T, G::Memo>, turn: Turn) -> Slide {
        self.frame.slide(&position.tiles, position.blank, turn.direction)
    }
}

impl<T: Tiles, G: Guide> Problem for Deepening<'_, T, G> {
    type State = Position<T, G::Memo>;
    type Action = Turn;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Self::State) -> bool {
        position.tiles == self.goal
    }

    fn next_actions(&self, position: &Self::State) -> impl Iterator<Item = Turn> {
        self.actions_after(position, None)
    }

    fn apply_action(&self, position: &Self::State, turn: &Turn) -> Self::State {
        let mut next = position.clone();
        self.apply(&mut next, turn);
        next
    }

    fn heuristic(&self, position: &Self::State) -> u32 {
        self.guide.estimate(&self.frame, position)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn heuristic_after(&self, position: &Self::State, turn: &Turn, before: u32) -> Option<u32> {
        G::after(&self.frame, &position.tiles, self.slide(position, *turn), before)
    }
}

impl<T: Tiles, G: Guide> InPlace for Deepening<'_, T, G> {
    #[inline(always)]
    fn apply(&self, position: &mut Self::State, turn: &Turn) {
        let slide = self.slide(position, *turn);
        self.guide.follow(&mut position.memo, &position.tiles, slide);
        position.shift(slide);
    }

    #[inline(always)]
    fn undo(&self, position: &mut Self::State, turn: &Turn) {
        self.apply(position, &Turn { direction: turn.direction.opposite(), ..*turn });
    }

    #[inline(always)]
    fn actions_after(
        &self,
        position: &Self::State,
        last: Option<&Turn>,
    ) -> impl Iterator<Item = Turn> {
        self.automaton.turns(last, self.frame.entries(position.blank))
    }
}

impl<T: Debug, M> Debug for Position<T, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}
