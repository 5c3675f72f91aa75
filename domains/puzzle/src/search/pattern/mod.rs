//! Additive pattern databases.
//!
//! The tiles are split into groups. A group's table holds, for every way to place its tiles, the
//! fewest moves *of those tiles* that bring them home. No move is counted twice, so the sum over the
//! groups never overshoots. The same tables also serve the mirrored board, and the greater sum wins.

mod build;
mod cache;
mod machine;
mod partition;
pub(crate) mod problem;
pub(crate) mod pushes;
mod ranking;
mod table;

use std::hint::select_unpredictable;
use std::path::Path;

use oneloop::Signal;

use partition::{Partition, views};
use ranking::Sequence;
use table::Table;

use crate::board::Board;
use crate::error::Error;
use crate::limits::MAX_PATTERN_CELLS;
use crate::search::frame::Slide;
use crate::search::tiles::{Medium, Tiles};
use crate::size::Size;

const _: () = assert!(MAX_PATTERN_CELLS <= Medium::CELLS);
pub(crate) const MAX_GROUPS: usize = 4;

#[derive(Debug)]
pub(crate) struct Patterns {
    tables: Vec<Table>,
    views: [View; 2],
    cells: usize,
}

/// The board, turned so that the tables fit it. Arrays of 32 need no bounds check.
#[derive(Debug)]
struct View {
    cell: [u8; 32],
    home_of_tile: [u8; 32],
    group_of_tile: [u8; 32],
}

/// Where a group's tiles stand, and what its table says of that: the cells as 32 bits, then the
/// tiles' sequence in 24, then the moves.
type Placement = u64;

#[inline(always)]
fn placement(cells: u32, sequence: Sequence, moves: u8) -> Placement {
    u64::from(cells) | u64::from(sequence) << 32 | u64::from(moves) << 56
}

#[inline(always)]
fn sequence_in(placement: Placement) -> Sequence {
    (placement >> 32) as u32 & 0xff_ffff
}

/// By view, the placement of each group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Memo<const GROUPS: usize>([[Placement; GROUPS]; 2]);

impl<const GROUPS: usize> Memo<GROUPS> {
    const EMPTY: Self = Self([[0; GROUPS]; 2]);

    #[inline(always)]
    fn sum(&self, view: usize) -> u32 {
        self.0[view].iter().map(|placement| (placement >> 56) as u32).sum()
    }

    /// Indexing by `group` would take the memo out of the registers, and stall each copy of it.
    #[inline(always)]
    fn get(&self, view: usize, group: usize) -> Placement {
        (1..GROUPS).fold(self.0[view][0], |found, nth| {
            select_unpredictable(nth == group, self.0[view][nth], found)
        })
    }

    #[inline(always)]
    fn flip(&mut self, view: usize, group: usize, bits: Placement) {
        for (nth, placement) in self.0[view].iter_mut().enumerate() {
            *placement ^= select_unpredictable(nth == group, bits, 0);
        }
    }

    pub(crate) fn moves(&self) -> u32 {
        self.sum(0).max(self.sum(1))
    }
}

/// For each view, the one entry that is still to be read.
#[derive(Clone, Copy)]
pub(crate) struct Ticket([Entry; 2]);

#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    group: u16,
    /// The moves of the other groups.
    others: u16,
}

impl Patterns {
    /// Reads the tables from `cache`, or builds them and leaves them there.
    pub(crate) fn new(
        goal: &Board,
        is_large: bool,
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Self, Error> {
        let size = goal.size();
        if size.cells() > MAX_PATTERN_CELLS {
            return Err(Error::NoPatterns(size));
        }
        let turned = views(size, goal.blank_cell());
        let partition = Partition::new(size, turned[0][goal.blank_cell()], is_large);
        let tables = Table::all(&partition, cache, threads, signal).map_err(Error::Stopped)?;
        let homes = goal.cells_by_tile();
        let views = turned.map(|turned| {
            let home = |tile: usize| homes.get(tile).map_or(0, |&home| turned[home]);
            View {
                cell: std::array::from_fn(|cell| turned.get(cell).map_or(0, |&cell| cell as u8)),
                home_of_tile: std::array::from_fn(|tile| home(tile) as u8),
                group_of_tile: std::array::from_fn(|tile| partition.group_of(home(tile)) as u8),
            }
        });
        Ok(Self { tables, views, cells: size.cells() })
    }

    /// Whether `cache` has a file for each table. It may still prove damaged.
    pub(crate) fn are_cached(goal: &Board, is_large: bool, cache: &Path) -> bool {
        let (size, blank) = (goal.size(), goal.blank_cell());
        let partition = Partition::new(size, views(size, blank)[0][blank], is_large);
        partition.groups.iter().all(|&group| cache.join(partition.file_name(group)).is_file())
    }

    pub(crate) fn bytes(size: Size, is_large: bool) -> usize {
        if size.cells() > MAX_PATTERN_CELLS {
            0
        } else {
            Partition::new(size, 0, is_large).entries()
        }
    }

    /// Why the cache could not be written, if so.
    pub(crate) fn cache_error(&self) -> Option<&oneloop_files::Error> {
        self.tables.iter().find_map(|table| table.cache_error.as_ref())
    }

    pub(crate) fn groups(&self) -> usize {
        self.tables.len()
    }

    pub(crate) fn memo<const GROUPS: usize>(&self, tiles: &impl Tiles) -> Memo<GROUPS> {
        let mut memo = Memo::EMPTY;
        for (index, view) in self.views.iter().enumerate() {
            let (mut homes, mut occupied) = ([0; 32], [0_u32; MAX_GROUPS]);
            for (cell, tile) in (0..self.cells).map(|cell| (view.cell[cell], tiles.tile(cell))) {
                homes[usize::from(cell)] = view.home_of_tile[tile];
                occupied[usize::from(view.group_of_tile[tile])] |= u32::from(tile != 0) << cell;
            }
            for (group, (table, cells)) in self.tables.iter().zip(occupied).enumerate() {
                let sequence =
                    ranking::sequence_of(ranking::members(cells).map(|cell| homes[cell]));
                memo.0[index][group] =
                    placement(cells, sequence, table.read(table.ask(cells, sequence)));
            }
        }
        memo
    }

    /// Moves the tile in both views, and asks for the entries of its groups.
    #[inline(always)]
    fn ask<const GROUPS: usize>(&self, memo: &mut Memo<GROUPS>, slide: Slide) -> Ticket {
        Ticket([self.ask_in(0, memo, slide), self.ask_in(1, memo, slide)])
    }

    #[inline(always)]
    fn ask_in<const GROUPS: usize>(
        &self,
        view: usize,
        memo: &mut Memo<GROUPS>,
        slide: Slide,
    ) -> Entry {
        let View { cell, group_of_tile, .. } = &self.views[view];
        let group = usize::from(group_of_tile[slide.tile % 32]);
        let (before, table) = (memo.get(view, group), &self.tables[group]);
        let (from, to) = (cell[slide.from % 32], cell[slide.to % 32]);
        let (cells, sequence) = table.ranking.slide(before as u32, sequence_in(before), from, to);
        let others = memo.sum(view) as u16 - (before >> 56) as u16;
        memo.flip(view, group, before ^ placement(cells, sequence, 0));
        Entry { index: table.ask(cells, sequence), group: group as u16, others }
    }

    /// A ticket for what `memo` knows already.
    fn ticket<const GROUPS: usize>(&self, memo: &Memo<GROUPS>) -> Ticket {
        let table = &self.tables[0];
        Ticket([0, 1].map(|view| {
            let first = memo.0[view][0];
            let others = memo.sum(view) as u16 - (first >> 56) as u16;
            Entry { index: table.ask(first as u32, sequence_in(first)), group: 0, others }
        }))
    }

    /// Completes `memo`, and gives its estimate.
    #[inline(always)]
    fn read_into<const GROUPS: usize>(&self, memo: &mut Memo<GROUPS>, ticket: Ticket) -> u32 {
        let mut most = 0;
        for view in 0..2 {
            let Entry { index, group, others } = ticket.0[view];
            let moves = self.tables[usize::from(group)].read(index);
            memo.flip(view, group.into(), placement(0, 0, moves));
            most = most.max(others + u16::from(moves));
        }
        most.into()
    }
}
