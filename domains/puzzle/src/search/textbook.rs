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
    /// A bit for each tile that it takes further from home.
    worse: u16,
    from: u8,
    direction: Direction,
    is_legal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) tiles: Small,
    distance: u8,
    blank: u8,
}

impl<'a> Textbook<'a> {
    pub(crate) fn new(frame: &'a Frame) -> Self {
        let (cells, any) = (frame.size.cells(), Small::default());
        let entry = |to: usize, direction: Direction| {
            let from = frame.size.source(to, direction).filter(|_| to < cells);
            let is_worse = |&tile: &usize| {
                from.is_some_and(|from| {
                    Manhattan::after(frame, &any, Slide { tile, from, to, direction }, 1) > 1
                })
            };
            Entry {
                both_cells: from.map_or(0, |from| 1 << (4 * from) | 1 << (4 * to)),
                worse: (1..cells).filter(is_worse).map(|tile| 1 << tile).sum(),
                from: from.unwrap_or(to) as u8,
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
        let distance = Manhattan::of(self.frame, board) as u8;
        Position { tiles: Small::pack(board), distance, blank: board.blank_cell() as u8 }
    }
}

impl Problem for Textbook<'_> {
    type State = Position;
    type Action = Direction;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, position: &Position) -> bool {
        position.distance == 0
    }

    fn next_actions(&self, position: &Position) -> impl Iterator<Item = Direction> {
        self.actions_after(position, None)
    }

    fn apply_action(&self, position: &Position, direction: &Direction) -> Position {
        let Position { mut tiles, distance, blank } = *position;
        let slide = self.frame.slide(&tiles, blank.into(), *direction);
        let distance = Manhattan::after(self.frame, &tiles, slide, distance.into()) as u8;
        tiles.shift(slide.tile, slide.from, slide.to);
        Position { tiles, distance, blank: slide.from as u8 }
    }

    fn heuristic(&self, position: &Position) -> u32 {
        position.distance.into()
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
        Direction::among(self.frame.entries(position.blank.into()) & !undoing)
    }
}

impl Lookup for Textbook<'_> {
    type Ticket = u8;
    const WAITS_FOR_MEMORY: bool = false;

    fn ask(&self, position: &Position) -> u8 {
        position.distance
    }

    #[inline(always)]
    fn read(&self, distance: u8) -> Option<u32> {
        Some(distance.into())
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
        mut emit: impl FnMut(Direction, Position, u8, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Position { tiles, distance, blank } = *position;
        let Some(&last) = last else {
            std::hint::cold_path();
            for direction in self.next_actions(position) {
                let next = self.apply_action(position, &direction);
                emit(direction, next, next.distance, true)?;
            }
            return Ok(());
        };
        for entry in &self.onward[usize::from(blank) % Small::CELLS][last as usize] {
            let tile = tiles.tile(usize::from(entry.from) % Small::CELLS);
            let distance = distance + 2 * (entry.worse >> tile & 1) as u8 - 1;
            let tiles = Small(tiles.0 ^ (tile as u64 * entry.both_cells));
            let next = Position { tiles, distance, blank: entry.from };
            emit(entry.direction, next, distance, entry.is_legal)?;
        }
        Ok(())
    }
}
