//! The puzzle as a problem for in-place IDA\*. That keeps one state, so it can afford to keep the
//! estimate's workings in it, and the automaton's state in each action.

use std::fmt::{self, Debug};

use oneloop::{InPlace, Problem};

use crate::board::Board;
use crate::direction::Direction;
use crate::search::automaton::Automaton;
use crate::search::estimate::Estimator;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;
use crate::solution::Slides;

pub(crate) struct Deepening<'a, T, E> {
    /// A copy, which spares the inner loop a pointer.
    pub(crate) frame: Frame,
    pub(crate) estimator: &'a E,
    pub(crate) automaton: &'a Automaton,
    pub(crate) goal: T,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position<T, M> {
    tiles: T,
    blank: usize,
    memo: M,
}

#[derive(Clone, Copy)]
pub(crate) struct Turn<C> {
    change: C,
    /// Wide, since a turn of up to 8 bytes would be packed into a register and unpacked at every node.
    tile: u32,
    from: u16,
    /// The automaton's state after this turn.
    history: u16,
    direction: Direction,
}

impl<T: Tiles, E: Estimator> Deepening<'_, T, E> {
    pub(crate) fn position(&self, board: &Board) -> Position<T, E::Memo> {
        let tiles = T::pack(board);
        Position { blank: board.blank_cell(), memo: self.estimator.memo(&tiles), tiles }
    }
}

impl<T: Tiles, E: Estimator> Problem for Deepening<'_, T, E> {
    type State = Position<T, E::Memo>;
    type Action = Turn<E::Change>;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Self::State) -> bool {
        position.tiles == self.goal
    }

    fn next_actions(&self, position: &Self::State) -> impl Iterator<Item = Self::Action> {
        self.actions_after(position, None)
    }

    fn apply_action(&self, position: &Self::State, turn: &Self::Action) -> Self::State {
        let mut next = position.clone();
        self.apply(&mut next, turn);
        next
    }

    fn heuristic(&self, position: &Self::State) -> u32 {
        self.estimator.value(&self.frame, &position.tiles, &position.memo)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn heuristic_after(
        &self,
        position: &Self::State,
        turn: &Self::Action,
        before: u32,
    ) -> Option<u32> {
        let Position { tiles, blank, memo } = position;
        let (tile, from) = (turn.tile as usize, turn.from.into());
        let slide = Slide { tile, from, to: *blank, direction: turn.direction };
        Some(self.estimator.value_after(&self.frame, (tiles, memo, before), slide, &turn.change))
    }
}

impl<T: Tiles, E: Estimator> InPlace for Deepening<'_, T, E> {
    #[inline(always)]
    fn apply(&self, position: &mut Self::State, turn: &Self::Action) {
        position.tiles.shift(turn.tile as usize, turn.from.into(), position.blank);
        position.blank = turn.from.into();
        E::toggle(&mut position.memo, &turn.change);
    }

    #[inline(always)]
    fn undo(&self, position: &mut Self::State, turn: &Self::Action) {
        let back = self.frame.slide(&position.tiles, position.blank, turn.direction.opposite());
        self.apply(position, &Turn { from: back.from as u16, ..*turn });
    }

    #[inline(always)]
    fn actions_after(
        &self,
        position: &Self::State,
        last: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> {
        let (targets, allowed) =
            self.automaton.row(last.map_or(Automaton::START, |last| last.history));
        InlineMap(
            Direction::among(self.frame.entries(position.blank) & allowed),
            #[inline(always)]
            move |direction| {
                let slide = self.frame.slide(&position.tiles, position.blank, direction);
                Turn {
                    change: self.estimator.change(&position.memo, slide),
                    tile: slide.tile as u32,
                    from: slide.from as u16,
                    history: targets[direction as usize],
                    direction,
                }
            },
        )
    }
}

/// [`Iterator::map`], which the compiler would leave out of line under pattern databases.
struct InlineMap<I, F>(I, F);

impl<I: Iterator, T, F: Fn(I::Item) -> T> Iterator for InlineMap<I, F> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let item = self.0.next()?;
        Some((self.1)(item))
    }
}

impl<C> Slides for Turn<C> {
    fn slides(self) -> impl Iterator<Item = Direction> {
        self.direction.slides()
    }
}

impl<T: Debug, M> Debug for Position<T, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}

impl<C> Debug for Turn<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tile, self.direction)
    }
}
