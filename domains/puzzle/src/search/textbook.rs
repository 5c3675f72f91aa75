//! Korf's search, on up to 16 cells: Manhattan distance, and no move that undoes the last.

use oneloop::{InPlace, Lookup, Problem};

use crate::board::Board;
use crate::direction::Direction;
use crate::search::estimate::{Formula, Manhattan};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::{Small, Tiles};

pub(crate) struct Textbook<'a> {
    frame: &'a Frame,
    /// By the blank's cell and the last direction, the other directions.
    onward: [[[Entry; 3]; 4]; Small::CELLS],
}

/// One way for a tile to slide into the blank. Where there is none, it changes nothing.
#[derive(Clone, Copy)]
struct Entry {
    /// The lowest bit of each of the two cells.
    both_cells: u64,
    /// By tile, what is added to a position's [`Status`] once the blank is taken out of that.
    changes: [Status; Small::CELLS],
    /// Four times the cell from which the tile comes.
    shift: u8,
    direction: Direction,
    is_legal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) tiles: Small,
    status: Status,
}

/// The distance times 256, plus the blank's cell, so that one addition updates both.
type Status = u16;

impl Position {
    fn new(tiles: Small, distance: u32, blank: usize) -> Self {
        Self { tiles, status: (distance as Status) << 8 | blank as Status }
    }

    #[inline(always)]
    fn distance(&self) -> u32 {
        u32::from(self.status) >> 8
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        usize::from(self.status) % Small::CELLS
    }
}

impl<'a> Textbook<'a> {
    pub(crate) fn new(frame: &'a Frame) -> Self {
        let (cells, any) = (frame.size.cells(), Small::default());
        let entry = |to: usize, direction: Direction| {
            let from = frame.size.source(to, direction).filter(|_| to < cells);
            let change = |tile| match from.filter(|_| tile < cells) {
                Some(from) => {
                    let after =
                        Manhattan::after(frame, &any, Slide { tile, from, to, direction }, 1);
                    Position::new(any, after, from).status.wrapping_sub(1 << 8)
                }
                None => 0,
            };
            Entry {
                both_cells: from.map_or(0, |from| 1 << (4 * from) | 1 << (4 * to)),
                changes: std::array::from_fn(change),
                shift: 4 * from.unwrap_or(to) as u8,
                direction,
                is_legal: from.is_some(),
            }
        };
        let onward = std::array::from_fn(|blank| {
            let entries = Direction::ALL.map(|direction| entry(blank, direction));
            Direction::ALL.map(|last| {
                std::array::from_fn(|nth| {
                    entries[nth + usize::from(nth >= last.opposite() as usize)]
                })
            })
        });
        Self { frame, onward }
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
        let mut tiles = position.tiles;
        let slide = self.frame.slide(&tiles, position.blank(), *direction);
        let distance = Manhattan::after(self.frame, &tiles, slide, position.distance());
        tiles.shift(slide.tile, slide.from, slide.to);
        Position::new(tiles, distance, slide.from)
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

impl Lookup for Textbook<'_> {
    type Ticket = u32;
    const WAITS_FOR_MEMORY: bool = false;

    fn ask(&self, position: &Position) -> u32 {
        position.distance()
    }

    #[inline(always)]
    fn read(&self, distance: u32) -> Option<u32> {
        Some(distance)
    }

    /// A slide adds one to the cost, and one to the distance or takes one from it.
    #[inline(always)]
    fn bound_after(&self, bound: u32) -> Option<u32> {
        Some(bound + 2)
    }

    #[inline(always)]
    fn ask_successors<E>(
        &self,
        position: &Position,
        last: Option<&Direction>,
        mut emit: impl FnMut(Direction, Position, u32, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Position { tiles: Small(tiles), status } = *position;
        let Some(&last) = last else {
            std::hint::cold_path();
            for direction in self.next_actions(position) {
                let next = self.apply_action(position, &direction);
                emit(direction, next, next.distance(), true)?;
            }
            return Ok(());
        };
        for entry in &self.onward[position.blank()][last as usize] {
            let tile = tiles >> entry.shift & 15;
            let status = (status & !0xff).wrapping_add(entry.changes[tile as usize]);
            let next = Position { tiles: Small(tiles ^ (tile * entry.both_cells)), status };
            emit(entry.direction, next, next.distance(), entry.is_legal)?;
        }
        Ok(())
    }
}
