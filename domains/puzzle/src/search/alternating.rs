//! The multi-tile metric on 4x4 for batched IDA\*: pushes along rows and along columns take turns.

use std::fmt::{self, Debug};

use oneloop::{InPlace, Lookup, Problem};

use crate::board::Board;
use crate::direction::Direction::{Down, Left, Right, Up};
use crate::search::pattern::pushes::{Lines, PushTable};
use crate::search::pushing::PushAction;
use crate::search::tiles::{Small, Tiles};

pub(crate) struct Alternating<'a> {
    table: &'a PushTable,
    goal: Small,
    /// The start, before a push along a column and before one along a row.
    first: [[Lines; 2]; 2],
    flips: [[usize; 2]; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) tiles: Small,
    /// For the next push. It is `None` at the start, where that may go along either axis.
    lines: Option<[Lines; 2]>,
    blank: u8,
    along_rows: bool,
}

impl<'a> Alternating<'a> {
    pub(crate) fn new(table: &'a PushTable, board: &Board, goal: &Board) -> (Self, Position) {
        let first = [false, true].map(|along_rows| table.lines(board, along_rows));
        let flips = [false, true].map(|along_rows| table.flips(along_rows));
        let (tiles, blank) = (Small::pack(board), board.blank_cell() as u8);
        let start = Position { tiles, lines: None, blank, along_rows: false };
        (Self { table, goal: Small::pack(goal), first, flips }, start)
    }

    /// Takes the blank to this place in its row, or else its column.
    #[inline(always)]
    fn pushed(&self, position: &Position, along_rows: bool, place: usize) -> Position {
        let (blank, stride) = (usize::from(position.blank) % 16, if along_rows { 1 } else { 4 });
        let end = blank - place_of(blank, along_rows) * stride + place * stride;
        let line: u64 = if along_rows {
            0xffff << (blank / 4 * 16)
        } else {
            0x000f_000f_000f_000f << (blank % 4 * 4)
        };
        let (low, high) = (blank.min(end), blank.max(end));
        let moving = position.tiles.0 & line & u64::MAX << (4 * low) & u64::MAX >> (60 - 4 * high);
        let moved = if end > blank { moving >> (4 * stride) } else { moving << (4 * stride) };
        let axis = usize::from(along_rows);
        let (lines, flips) = (position.lines.unwrap_or(self.first[axis]), self.flips[axis]);
        Position {
            tiles: Small(position.tiles.0 ^ moving | moved),
            lines: Some([lines[0].after(place ^ flips[0]), lines[1].after(place ^ flips[1])]),
            blank: end as u8,
            along_rows: !along_rows,
        }
    }
}

#[inline(always)]
fn place_of(cell: usize, along_rows: bool) -> usize {
    if along_rows { cell % 4 } else { cell / 4 }
}

/// The three pushes along an axis, and where in its line each leaves the blank.
#[inline(always)]
fn pushes(blank: u8, along_rows: bool) -> [(PushAction, usize); 3] {
    let now = place_of(blank.into(), along_rows);
    [1, 2, 3].map(|other| {
        let place = now ^ other;
        let direction =
            [[Down, Up], [Right, Left]][usize::from(along_rows)][usize::from(place > now)];
        (PushAction { direction, tiles: place.abs_diff(now) as u8 }, place)
    })
}

impl Problem for Alternating<'_> {
    type State = Position;
    type Action = PushAction;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Position) -> bool {
        position.tiles == self.goal
    }

    fn next_actions(&self, position: &Position) -> impl Iterator<Item = PushAction> {
        let is_due =
            |&along_rows: &bool| position.lines.is_none() || along_rows == position.along_rows;
        let axes = [false, true].into_iter().filter(is_due);
        axes.flat_map(|along_rows| pushes(position.blank, along_rows)).map(|(push, _)| push)
    }

    fn apply_action(&self, position: &Position, push: &PushAction) -> Position {
        let along_rows = push.direction.is_horizontal();
        let (now, tiles) = (place_of(position.blank.into(), along_rows), usize::from(push.tiles));
        let place = if matches!(push.direction, Up | Left) { now + tiles } else { now - tiles };
        self.pushed(position, along_rows, place)
    }

    fn heuristic(&self, position: &Position) -> u32 {
        self.read(self.ask(position)).unwrap_or(0)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }
}

impl InPlace for Alternating<'_> {
    fn apply(&self, position: &mut Position, push: &PushAction) {
        *position = self.apply_action(position, push);
    }

    fn undo(&self, position: &mut Position, push: &PushAction) {
        let along_rows = push.direction.is_horizontal();
        let line = place_of(position.blank.into(), !along_rows);
        let flips = self.flips[usize::from(!along_rows)];
        let before =
            position.lines.map(|lines| [0, 1].map(|view| lines[view].after(line ^ flips[view])));
        self.apply(position, &PushAction { direction: push.direction.opposite(), ..*push });
        (position.lines, position.along_rows) = (before, along_rows);
    }
}

impl Lookup for Alternating<'_> {
    /// An entry in each view; `None` at the goal, which needs no push.
    type Ticket = Option<[u32; 2]>;

    #[inline(always)]
    fn ask(&self, position: &Position) -> Self::Ticket {
        let ask = |lines: [Lines; 2]| Some([self.table.ask(lines[0]), self.table.ask(lines[1])]);
        match position.lines {
            _ if self.is_goal(position) => None,
            Some([plain, turned]) => Some([self.table.ask(plain), self.table.ask(turned)]),
            None => self.first.map(ask).into_iter().min_by_key(|&ticket| self.read(ticket))?,
        }
    }

    #[inline(always)]
    fn read(&self, ticket: Self::Ticket) -> Option<u32> {
        let after_the_next = |[a, b]: [u32; 2]| self.table.read(a).max(self.table.read(b));
        Some(ticket.map_or(0, |entries| 1 + u32::from(after_the_next(entries))))
    }

    #[inline(always)]
    fn ask_successors<E>(
        &self,
        position: &Position,
        _: Option<&PushAction>,
        mut emit: impl FnMut(PushAction, Position, Self::Ticket, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        if position.lines.is_none() {
            std::hint::cold_path();
            for push in self.next_actions(position) {
                let next = self.apply_action(position, &push);
                emit(push, next, self.ask(&next), true)?;
            }
            return Ok(());
        }
        for (push, place) in pushes(position.blank, position.along_rows) {
            let next = self.pushed(position, position.along_rows, place);
            emit(push, next, self.ask(&next), true)?;
        }
        Ok(())
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}
