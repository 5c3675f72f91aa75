//! Additive pattern databases.
//!
//! The tiles are split into groups. A group's table holds, for every way to place its tiles, the
//! fewest moves *of those tiles* that bring them home. No move is counted twice, so the sum over the
//! groups never overshoots. The same tables also serve the mirrored board, and the greater sum wins.

mod build;
mod cache;
pub(crate) mod catalogue;
mod machine;
mod partition;
pub(crate) mod problem;
pub(crate) mod pushes;
mod ranking;
mod table;

use std::path::Path;

use oneloop::Signal;

use partition::{Partition, views};
use ranking::Sequence;
use table::Table;

use crate::board::Board;
use crate::error::Error;
use crate::limits::MAX_PATTERN_CELLS;
use crate::search::frame::Slide;
use crate::search::tiles::{Cells, Tiles};
use crate::size::Size;

const _: () = assert!(MAX_PATTERN_CELLS <= size_of::<Cells>());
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
    #[inline(always)]
    fn sum(&self, view: usize) -> u32 {
        self.0[view].iter().map(|placement| (placement >> 56) as u32).sum()
    }

    pub(crate) fn moves(&self) -> u32 {
        self.sum(0).max(self.sum(1))
    }

    #[inline(always)]
    fn update(&mut self, ticket: &Ticket<'_>) {
        for (groups, entry) in self.0.iter_mut().zip(&ticket.0) {
            groups[usize::from(entry.group)] = placement(entry.cells, entry.sequence, *entry.moves);
        }
    }
}

/// For each view, the one entry that is still to be read.
pub(crate) struct Ticket<'a>([Entry<'a>; 2]);

struct Entry<'a> {
    moves: &'a u8,
    cells: u32,
    sequence: Sequence,
    group: u8,
    /// The moves of the other groups.
    others: u32,
}

impl Ticket<'_> {
    #[inline(always)]
    fn moves(&self) -> u32 {
        let [plain, turned] = &self.0;
        (plain.others + u32::from(*plain.moves)).max(turned.others + u32::from(*turned.moves))
    }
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
        let mut memo = Memo([[0; GROUPS]; 2]);
        for (index, view) in self.views.iter().enumerate() {
            let (mut homes, mut occupied) = ([0; 32], [0_u32; MAX_GROUPS]);
            for (cell, tile) in (0..self.cells).map(|cell| (view.cell[cell], tiles.tile(cell))) {
                homes[usize::from(cell)] = view.home_of_tile[tile];
                occupied[usize::from(view.group_of_tile[tile])] |= u32::from(tile != 0) << cell;
            }
            for (group, (table, cells)) in self.tables.iter().zip(occupied).enumerate() {
                let sequence =
                    ranking::sequence_of(ranking::members(cells).map(|cell| homes[cell]));
                memo.0[index][group] = placement(cells, sequence, *table.entry(cells, sequence));
            }
        }
        memo
    }

    /// Asks for the entries of the groups that `slide` changes.
    #[inline(always)]
    fn ask_after<const GROUPS: usize>(&self, memo: &Memo<GROUPS>, slide: Slide) -> Ticket<'_> {
        Ticket([self.ask_in(0, memo, slide), self.ask_in(1, memo, slide)])
    }

    #[inline(always)]
    fn ask_in<const GROUPS: usize>(
        &self,
        view: usize,
        memo: &Memo<GROUPS>,
        slide: Slide,
    ) -> Entry<'_> {
        let View { cell, group_of_tile, .. } = &self.views[view];
        let group = group_of_tile[slide.tile % 32];
        let (before, table) = (memo.0[view][usize::from(group)], &self.tables[usize::from(group)]);
        let (from, to) = (cell[slide.from % 32], cell[slide.to % 32]);
        let (cells, sequence) = ranking::slide(before as u32, sequence_in(before), from, to);
        let moves = table.entry(cells, sequence);
        Entry { moves, cells, sequence, group, others: memo.sum(view) - (before >> 56) as u32 }
    }

    /// A ticket for what `memo` knows already.
    fn ask<const GROUPS: usize>(&self, memo: &Memo<GROUPS>) -> Ticket<'_> {
        Ticket([0, 1].map(|view| {
            let (first, table) = (memo.0[view][0], &self.tables[0]);
            let (cells, sequence) = (first as u32, sequence_in(first));
            let others = memo.sum(view) - (first >> 56) as u32;
            Entry { moves: table.entry(cells, sequence), cells, sequence, group: 0, others }
        }))
    }
}
