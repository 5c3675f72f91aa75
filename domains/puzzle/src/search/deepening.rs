//! The puzzle as a problem for in-place IDA\*, under an estimate that needs no tables.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use oneloop::{InPlace, Problem};

use crate::board::Board;
use crate::search::automaton::{Automaton, Turn};
use crate::search::estimate::Formula;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

pub(crate) struct Deepening<'a, T, F> {
    /// A copy, which spares the inner loop a pointer.
    pub(crate) frame: Frame,
    pub(crate) automaton: &'a Automaton,
    pub(crate) goal: T,
    pub(crate) formula: PhantomData<F>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position<T> {
    pub(crate) tiles: T,
    blank: usize,
}

impl<T: Tiles, F> Deepening<'_, T, F> {
    #[expect(clippy::unused_self, reason = "every problem for IDA* has this method")]
    pub(crate) fn position(&self, board: &Board) -> Position<T> {
        Position { tiles: T::pack(board), blank: board.blank_cell() }
    }

    #[inline(always)]
    fn slide(&self, position: &Position<T>, turn: Turn) -> Slide {
        self.frame.slide(&position.tiles, position.blank, turn.direction)
    }
}

impl<T: Tiles, F: Formula> Problem for Deepening<'_, T, F> {
    type State = Position<T>;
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
        F::of(&self.frame, &position.tiles)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn heuristic_after(&self, position: &Self::State, turn: &Turn, before: u32) -> Option<u32> {
        Some(F::after(&self.frame, &position.tiles, self.slide(position, *turn), before))
    }
}

impl<T: Tiles, F: Formula> InPlace for Deepening<'_, T, F> {
    #[inline(always)]
    fn apply(&self, position: &mut Self::State, turn: &Turn) {
        let Slide { tile, from, to, .. } = self.slide(position, *turn);
        position.tiles.shift(tile, from, to);
        position.blank = from;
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

impl<T: Debug> Debug for Position<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}
