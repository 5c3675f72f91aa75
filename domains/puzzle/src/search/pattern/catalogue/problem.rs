//! The catalogue as the estimate of batched IDA\*.

use oneloop::Lookup;

use super::{Catalogue, Memo, Ticket};
use crate::search::automaton::Turn;
use crate::search::deepening::{Deepening, Guide, Position};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

impl Guide for &Catalogue {
    type Memo = Memo;

    fn memo(&self, tiles: &impl Tiles) -> Memo {
        Catalogue::memo(self, tiles)
    }

    fn follow(&self, memo: &mut Memo, tiles: &impl Tiles, slide: Slide) {
        self.update(memo, &self.ask_after(memo, tiles, slide));
    }

    fn estimate(&self, _: &Frame, position: &Position<impl Tiles, Memo>) -> u32 {
        self.read(&self.ask(&position.memo, &position.tiles, position.blank))
    }
}

impl<'a, T: Tiles> Lookup for Deepening<'_, T, &'a Catalogue> {
    type Ticket = Ticket<'a>;

    fn ask(&self, position: &Self::State) -> Ticket<'a> {
        self.guide.ask(&position.memo, &position.tiles, position.blank)
    }

    #[inline(always)]
    fn fetch(&self, ticket: &Ticket<'a>) {
        for placement in ticket.placements {
            oneloop::prefetch(self.guide.excess.byte(placement));
        }
    }

    #[inline(always)]
    fn read(&self, ticket: &Ticket<'a>) -> Option<u32> {
        Some(self.guide.read(ticket))
    }

    #[inline(always)]
    fn ask_after(&self, position: &Self::State, turn: &Turn) -> Ticket<'a> {
        self.guide.ask_after(&position.memo, &position.tiles, self.slide(position, *turn))
    }

    #[inline(always)]
    fn apply_asked(&self, position: &mut Self::State, turn: &Turn, ticket: &Ticket<'a>) {
        position.shift(self.slide(position, *turn));
        self.guide.update(&mut position.memo, ticket);
    }
}
