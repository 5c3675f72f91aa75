//! The tables as the estimate of batched IDA\*: a slide asks one table in each view.

use oneloop::Lookup;

use super::{Memo, Patterns, Ticket};
use crate::search::automaton::Turn;
use crate::search::deepening::{Deepening, Guide, Position};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// Tables that are known to be at most this many.
pub(crate) struct Groups<'a, const GROUPS: usize>(pub(crate) &'a Patterns);

impl<const GROUPS: usize> Guide for Groups<'_, GROUPS> {
    type Memo = Memo<GROUPS>;

    fn memo(&self, tiles: &impl Tiles) -> Self::Memo {
        self.0.memo(tiles)
    }

    fn follow(&self, memo: &mut Self::Memo, _: &impl Tiles, slide: Slide) {
        memo.update(&self.0.ask_after(memo, slide));
    }

    fn estimate(&self, _: &Frame, position: &Position<impl Tiles, Self::Memo>) -> u32 {
        position.memo.moves()
    }
}

impl<'a, T: Tiles, const GROUPS: usize> Lookup for Deepening<'_, T, Groups<'a, GROUPS>> {
    type Ticket = Ticket<'a>;

    fn ask(&self, position: &Self::State) -> Ticket<'a> {
        self.guide.0.ask(&position.memo)
    }

    #[inline(always)]
    fn fetch(&self, ticket: &Ticket<'a>) {
        ticket.0.iter().for_each(|entry| oneloop::prefetch(entry.moves));
    }

    #[inline(always)]
    fn read(&self, ticket: &Ticket<'a>) -> Option<u32> {
        Some(ticket.moves())
    }

    #[inline(always)]
    fn ask_after(&self, position: &Self::State, turn: &Turn) -> Ticket<'a> {
        self.guide.0.ask_after(&position.memo, self.slide(position, *turn))
    }

    #[inline(always)]
    fn apply_asked(&self, position: &mut Self::State, turn: &Turn, ticket: &Ticket<'a>) {
        position.shift(self.slide(position, *turn));
        position.memo.update(ticket);
    }
}
