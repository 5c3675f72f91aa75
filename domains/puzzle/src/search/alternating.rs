//! The multi-tile metric on 4x4 for batched IDA\*: pushes along rows and along columns take turns.

use std::fmt::{self, Debug};

use oneloop::{InPlace, Lookup, Problem};

use crate::board::Board;
use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::search::pattern::pushes::{Lines, PushTable};
use crate::search::pushing::PushAction;
use crate::search::tiles::{Small, Tiles};
use crate::solution::Slides;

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

/// A push, by the blank's place in its line before and after.
#[derive(Clone, Copy)]
pub(crate) struct AxisPush {
    along_rows: bool,
    from: u8,
    to: u8,
}

impl AxisPush {
    fn action(self) -> PushAction {
        let ways = if self.along_rows { [Right, Left] } else { [Down, Up] };
        PushAction {
            direction: ways[usize::from(self.to > self.from)],
            tiles: self.to.abs_diff(self.from),
        }
    }
}

impl Slides for AxisPush {
    fn slides(self) -> impl Iterator<Item = Direction> {
        self.action().slides()
    }
}

impl Debug for AxisPush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action().fmt(f)
    }
}

impl<'a> Alternating<'a> {
    pub(crate) fn new(table: &'a PushTable, board: &Board, goal: &Board) -> (Self, Position) {
        let first = [false, true].map(|along_rows| table.lines(board, along_rows));
        let flips = [false, true].map(|along_rows| table.flips(along_rows));
        let (tiles, blank) = (Small::pack(board), board.blank_cell() as u8);
        let start = Position { tiles, lines: None, blank, along_rows: false };
        (Self { table, goal: Small::pack(goal), first, flips }, start)
    }

    /// The pushes that are needed after the next, by these entries.
    #[inline(always)]
    fn after_the_next(&self, [plain, turned]: [u32; 2]) -> u32 {
        self.table.read(plain).max(self.table.read(turned)).into()
    }

    #[inline(always)]
    fn lines_after(&self, position: &Position, push: AxisPush) -> [Lines; 2] {
        let (axis, place) = (usize::from(push.along_rows), usize::from(push.to % 4));
        let (lines, flips) = (position.lines.unwrap_or(self.first[axis]), self.flips[axis]);
        [lines[0].after(place ^ flips[0]), lines[1].after(place ^ flips[1])]
    }

    #[inline(always)]
    fn entries(&self, [plain, turned]: [Lines; 2]) -> [u32; 2] {
        [self.table.ask(plain), self.table.ask(turned)]
    }
}

impl Position {
    /// `lines` are those that `push` leaves.
    #[inline(always)]
    fn pushed(&self, AxisPush { along_rows, from, to }: AxisPush, lines: [Lines; 2]) -> Self {
        let (blank, stride) = (usize::from(self.blank) % 16, if along_rows { 1 } else { 4 });
        let end = blank - usize::from(from) * stride + usize::from(to) * stride;
        let line: u64 = if along_rows {
            0xffff << (blank / 4 * 16)
        } else {
            0x000f_000f_000f_000f << (blank % 4 * 4)
        };
        let (low, high) = (blank.min(end), blank.max(end));
        let moving = self.tiles.0 & line & u64::MAX << (4 * low) & u64::MAX >> (60 - 4 * high);
        let moved = if end > blank { moving >> (4 * stride) } else { moving << (4 * stride) };
        let tiles = Small(self.tiles.0 ^ moving | moved);
        Self { tiles, lines: Some(lines), blank: end as u8, along_rows: !along_rows }
    }
}

#[inline(always)]
fn place_of(cell: usize, along_rows: bool) -> usize {
    if along_rows { cell % 4 } else { cell / 4 }
}

impl Problem for Alternating<'_> {
    type State = Position;
    type Action = AxisPush;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Position) -> bool {
        position.tiles == self.goal
    }

    #[inline(always)]
    fn next_actions(&self, position: &Position) -> impl Iterator<Item = AxisPush> {
        let axis = 3 * u8::from(position.along_rows);
        let pushes = if position.lines.is_some() { axis..axis + 3 } else { 0..6 };
        pushes.map(|nth| {
            let along_rows = nth >= 3;
            let from = place_of(position.blank.into(), along_rows) as u8;
            AxisPush { along_rows, from, to: from ^ (1 + nth - 3 * u8::from(along_rows)) }
        })
    }

    #[inline(always)]
    fn apply_action(&self, position: &Position, push: &AxisPush) -> Position {
        position.pushed(*push, self.lines_after(position, *push))
    }

    fn heuristic(&self, position: &Position) -> u32 {
        self.read(&self.ask(position)).unwrap_or(0)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }
}

impl InPlace for Alternating<'_> {
    fn apply(&self, position: &mut Position, push: &AxisPush) {
        *position = self.apply_action(position, push);
    }

    fn undo(&self, position: &mut Position, push: &AxisPush) {
        let along_rows = push.along_rows;
        let line = place_of(position.blank.into(), !along_rows);
        let flips = self.flips[usize::from(!along_rows)];
        let before =
            position.lines.map(|lines| [0, 1].map(|view| lines[view].after(line ^ flips[view])));
        self.apply(position, &AxisPush { along_rows, from: push.to, to: push.from });
        (position.lines, position.along_rows) = (before, along_rows);
    }
}

impl Lookup for Alternating<'_> {
    /// The lines of each view, and their entries.
    type Ticket = ([Lines; 2], [u32; 2]);

    fn ask(&self, position: &Position) -> Self::Ticket {
        let lines = position.lines.unwrap_or_else(|| {
            let [down, across] = self.first.map(|lines| self.after_the_next(self.entries(lines)));
            self.first[usize::from(across < down)]
        });
        (lines, self.entries(lines))
    }

    #[inline(always)]
    fn fetch(&self, &(_, [plain, turned]): &Self::Ticket) {
        self.table.fetch(plain);
        self.table.fetch(turned);
    }

    /// Where no push need follow the next, this may be the goal, which needs none at all.
    #[inline(always)]
    fn read(&self, (_, entries): &Self::Ticket) -> Option<u32> {
        let later = self.after_the_next(*entries);
        Some(later + u32::from(later > 0))
    }

    #[inline(always)]
    fn ask_after(&self, position: &Position, push: &AxisPush) -> Self::Ticket {
        let lines = self.lines_after(position, *push);
        (lines, self.entries(lines))
    }

    #[inline(always)]
    fn apply_asked(&self, position: &mut Position, push: &AxisPush, (lines, _): &Self::Ticket) {
        *position = position.pushed(*push, *lines);
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.fmt(f)
    }
}
