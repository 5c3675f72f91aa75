//! The puzzle as a problem for batched IDA\*: a slide asks one table in each view.

use std::fmt::{self, Debug};

use oneloop::{InPlace, Lookup, Problem};

use super::{Memo, Patterns, Ticket};
use crate::board::Board;
use crate::search::automaton::{Automaton, Turn};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

pub(crate) struct WithPatterns<'a, T, const GROUPS: usize> {
    pub(crate) frame: &'a Frame,
    pub(crate) patterns: &'a Patterns,
    pub(crate) automaton: &'a Automaton,
    pub(crate) goal: T,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position<T, const GROUPS: usize> {
    pub(crate) tiles: T,
    memo: Memo<GROUPS>,
    blank: u8,
}

impl<T: Tiles, const GROUPS: usize> WithPatterns<'_, T, GROUPS> {
    pub(crate) fn position(&self, board: &Board) -> Position<T, GROUPS> {
        let tiles = T::pack(board);
        Position { blank: board.blank_cell() as u8, memo: self.patterns.memo(&tiles), tiles }
    }

    /// Makes the turn, but leaves the tables' part of it to be read.
    #[inline(always)]
    fn begin(&self, position: &mut Position<T, GROUPS>, turn: Turn) -> Ticket {
        let slide = self.frame.slide(&position.tiles, position.blank.into(), turn.direction);
        let Slide { tile, from, to, .. } = slide;
        position.tiles.shift(tile, from, to);
        position.blank = from as u8;
        self.patterns.ask(&mut position.memo, slide)
    }
}

impl<T: Tiles, const GROUPS: usize> Problem for WithPatterns<'_, T, GROUPS> {
    type State = Position<T, GROUPS>;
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
        position.memo.moves()
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }
}

impl<T: Tiles, const GROUPS: usize> InPlace for WithPatterns<'_, T, GROUPS> {
    fn apply(&self, position: &mut Self::State, turn: &Turn) {
        let ticket = self.begin(position, *turn);
        self.patterns.read_into(&mut position.memo, ticket);
    }

    fn undo(&self, position: &mut Self::State, turn: &Turn) {
        self.apply(position, &Turn { direction: turn.direction.opposite(), ..*turn });
    }

    #[inline(always)]
    fn actions_after(
        &self,
        position: &Self::State,
        last: Option<&Turn>,
    ) -> impl Iterator<Item = Turn> {
        self.automaton.turns(last, self.frame.entries(position.blank.into()))
    }
}

impl<T: Tiles, const GROUPS: usize> Lookup for WithPatterns<'_, T, GROUPS> {
    type Ticket = Ticket;

    fn ask(&self, position: &Self::State) -> Ticket {
        self.patterns.ticket(&position.memo)
    }

    fn read(&self, ticket: Ticket) -> Option<u32> {
        let mut unused = Memo::<GROUPS>::EMPTY;
        Some(self.patterns.read_into(&mut unused, ticket))
    }

    #[inline(always)]
    fn ask_successors<E>(
        &self,
        position: &Self::State,
        last: Option<&Turn>,
        mut emit: impl FnMut(Turn, Self::State, Ticket, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        for turn in self.actions_after(position, last) {
            let mut next = position.clone();
            let ticket = self.begin(&mut next, turn);
            emit(turn, next, ticket, true)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn read_into(&self, position: &mut Self::State, ticket: Ticket) -> Option<u32> {
        Some(self.patterns.read_into(&mut position.memo, ticket))
    }
}

impl<T: Debug, const GROUPS: usize> Debug for Position<T, GROUPS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}
