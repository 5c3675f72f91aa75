//! Korf's search, on up to 16 cells: Manhattan distance, and no move that undoes the last.

use std::array::from_fn;
use std::hint::{cold_path, select_unpredictable};

use oneloop::{InPlace, Problem, Selective};

use crate::board::Board;
use crate::direction::Direction;
use crate::search::estimate::{Formula, Manhattan};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::{Small, Tiles};

pub(crate) struct Textbook<'a> {
    frame: &'a Frame,
    /// By the blank's cell and the last direction.
    onward: [[Onward; 4]; Small::CELLS],
    /// By the blank's cell and the direction.
    entries: [[Entry; 4]; Small::CELLS],
}

/// The slides that may come next, as [bits](Direction::bit).
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Onward {
    /// For each, by its tile: its bit, if the tile comes closer to home.
    closer: [[u8; Small::CELLS]; 3],
    /// Four times the cell from which each of those tiles comes.
    shifts: [u8; 3],
    all: u8,
    count: u8,
}

/// One way for a tile to slide into the blank.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entry {
    /// The lowest bit of each of the two cells.
    both_cells: u64,
    /// By tile, what is added to a position's [`Status`].
    changes: [i16; Small::CELLS],
    /// Four times the cell from which the tile comes.
    shift: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) tiles: Small,
    status: Status,
}

/// The distance times 256, plus the blank's cell, so that one addition updates both. It is as wide as the
/// tiles, so that a position is copied in one piece.
type Status = i64;

impl Position {
    fn new(tiles: Small, distance: u32, blank: usize) -> Self {
        Self { tiles, status: Status::from(distance) << 8 | blank as Status }
    }

    #[inline(always)]
    fn distance(&self) -> u32 {
        self.status as u32 >> 8
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        self.status as usize % Small::CELLS
    }
}

impl<'a> Textbook<'a> {
    pub(crate) fn new(frame: &'a Frame) -> Self {
        let (cells, any) = (frame.size.cells(), Small::default());
        let entry = |to: usize, direction: Direction| {
            let from = frame.size.source(to, direction).filter(|_| to < cells)?;
            let change = |tile: usize| {
                let slide = Slide { tile: tile.min(cells - 1), from, to, direction };
                let after = Position::new(any, Manhattan::after(frame, &any, slide, 1), from);
                (after.status - Position::new(any, 1, to).status) as i16
            };
            let both_cells = 1 << (4 * from) | 1 << (4 * to);
            Some(Entry { both_cells, changes: from_fn(change), shift: 4 * from as u8 })
        };
        let onward = |blank: usize, last: Direction| {
            let ways = Direction::ALL.into_iter().filter(|&way| way != last.opposite());
            let mut onward = Onward::default();
            for (nth, (way, entry)) in
                ways.filter_map(|way| Some((way, entry(blank, way)?))).enumerate()
            {
                let closer = entry.changes.map(|change| if change < 0 { way.bit() } else { 0 });
                (onward.closer[nth], onward.shifts[nth]) = (closer, entry.shift);
                (onward.all, onward.count) = (onward.all | way.bit(), onward.count + 1);
            }
            onward
        };
        Self {
            frame,
            onward: from_fn(|blank| Direction::ALL.map(|last| onward(blank, last))),
            entries: from_fn(|to| Direction::ALL.map(|way| entry(to, way).unwrap_or_default())),
        }
    }

    /// [`Selective::select`] at the start, where there may be four slides.
    #[inline(never)]
    fn select_first(&self, position: &Position, left: u32) -> (u8, u8) {
        let fitting =
            self.next_actions(position).filter(|&way| self.slid(position, way).distance() < left);
        (self.next_actions(position).count() as u8, fitting.map(Direction::bit).sum())
    }

    #[inline(always)]
    fn slid(&self, position: &Position, direction: Direction) -> Position {
        let (Small(tiles), entry) =
            (position.tiles, &self.entries[position.blank()][direction as usize]);
        let tile = tiles >> entry.shift & 15;
        let status = position.status + Status::from(entry.changes[tile as usize]);
        Position { tiles: Small(tiles ^ (tile * entry.both_cells)), status }
    }

    pub(crate) fn position(&self, board: &Board) -> Position {
        Position::new(Small::pack(board), Manhattan::of(self.frame, board), board.blank_cell())
    }
}

impl Problem for Textbook<'_> {
    type State = Position;
    type Action = Direction;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Position) -> bool {
        position.distance() == 0
    }

    fn next_actions(&self, position: &Position) -> impl Iterator<Item = Direction> {
        self.actions_after(position, None)
    }

    fn apply_action(&self, position: &Position, direction: &Direction) -> Position {
        self.slid(position, *direction)
    }

    fn heuristic(&self, position: &Position) -> u32 {
        position.distance()
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }
}

impl InPlace for Textbook<'_> {
    fn apply(&self, position: &mut Position, direction: &Direction) {
        *position = self.apply_action(position, direction);
    }

    fn undo(&self, position: &mut Position, direction: &Direction) {
        self.apply(position, &direction.opposite());
    }

    fn actions_after(
        &self,
        position: &Position,
        last: Option<&Direction>,
    ) -> impl Iterator<Item = Direction> {
        let undoing = last.map_or(0, |last| last.opposite().bit());
        Direction::among(self.frame.entries(position.blank()) & !undoing)
    }
}

impl Selective for Textbook<'_> {
    /// A slide adds one to the cost, and one to the distance or takes one from it.
    #[inline(always)]
    fn select(
        &self,
        position: &Position,
        last: Option<&Direction>,
        so_far: u32,
        bound: u32,
    ) -> (u8, u8) {
        let Some(&last) = last else {
            cold_path();
            return self.select_first(position, bound - so_far);
        };
        let Onward { closer, shifts, all, count } = &self.onward[position.blank()][last as usize];
        let bit = |nth: usize| closer[nth][(position.tiles.0 >> shifts[nth] & 15) as usize];
        let has_slack = so_far + position.distance() < bound;
        (*count, select_unpredictable(has_slack, *all, bit(0) | bit(1) | bit(2)))
    }

    #[inline(always)]
    fn selected(
        &self,
        position: &Position,
        _: Option<&Direction>,
        bit: usize,
    ) -> (Direction, Position) {
        let direction = Direction::numbered(bit);
        (direction, self.slid(position, direction))
    }

    #[inline(always)]
    fn bound_after(&self, bound: u32) -> u32 {
        bound + 2
    }
}
