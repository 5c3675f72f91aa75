//! Additive pattern databases.
//!
//! The tiles are split into groups. A group's table holds, for every way to place its tiles, the
//! fewest moves *of those tiles* that bring them home. No move is counted twice, so the sum over the
//! groups never overshoots. The same tables also serve the mirrored board, and the greater sum wins.

mod build;
mod cache;
mod machine;
mod partition;
mod ranking;
mod table;

use std::path::Path;

use oneloop::Signal;

use partition::{Partition, views};
use table::Table;

use crate::board::Board;
use crate::error::Error;
use crate::limits::MAX_PATTERN_CELLS;
use crate::search::estimate::Estimator;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::{Medium, Tiles};
use crate::size::Size;

const _: () = assert!(MAX_PATTERN_CELLS <= Medium::CELLS);
const MAX_GROUPS: usize = 4;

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
/// tiles' order in 16, then the moves.
type Placement = u64;

fn placement(cells: u32, order: u16, moves: u8) -> Placement {
    u64::from(cells) | u64::from(order) << 32 | u64::from(moves) << 48
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memo {
    placements: [[Placement; MAX_GROUPS]; 2],
    sums: [u16; 2],
}

/// For each view, the bits of a [`Memo`] that a slide flips.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    placement: [Placement; 2],
    sums: [u16; 2],
    group: [u8; 2],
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

    /// Moves the tile in one view, and gives its group, that group's flips, and the sum's.
    #[inline(always)]
    fn change_in(&self, view: usize, memo: &Memo, slide: Slide) -> (u8, Placement, u16) {
        let View { cell, group_of_tile, .. } = &self.views[view];
        let group = usize::from(group_of_tile[slide.tile % 32]) % MAX_GROUPS;
        let (before, table) = (memo.placements[view][group], &self.tables[group]);
        let (from, to) = (cell[slide.from % 32], cell[slide.to % 32]);
        let (cells, order) = table.ranking.slide(before as u32, (before >> 32) as u16, from, to);
        let moves = table.moves(cells, order);
        let sum = memo.sums[view] - (before >> 48) as u16 + u16::from(moves);
        (group as u8, before ^ placement(cells, order, moves), memo.sums[view] ^ sum)
    }
}

impl Estimator for Patterns {
    type Memo = Memo;
    type Change = Change;

    fn memo(&self, tiles: &impl Tiles) -> Memo {
        let mut memo = Memo::default();
        for (index, view) in self.views.iter().enumerate() {
            let (mut homes, mut occupied) = ([0; 32], [0_u32; MAX_GROUPS]);
            for (cell, tile) in (0..self.cells).map(|cell| (view.cell[cell], tiles.tile(cell))) {
                homes[usize::from(cell)] = view.home_of_tile[tile];
                occupied[usize::from(view.group_of_tile[tile])] |= u32::from(tile != 0) << cell;
            }
            for (group, (table, cells)) in self.tables.iter().zip(occupied).enumerate() {
                let order = ranking::order_of(ranking::members(cells).map(|cell| homes[cell]));
                let moves = table.moves(cells, order);
                memo.placements[index][group] = placement(cells, order, moves);
                memo.sums[index] += u16::from(moves);
            }
        }
        memo
    }

    #[inline(always)]
    fn change(&self, memo: &Memo, slide: Slide) -> Change {
        let (plain, mirrored) = (self.change_in(0, memo, slide), self.change_in(1, memo, slide));
        Change {
            group: [plain.0, mirrored.0],
            placement: [plain.1, mirrored.1],
            sums: [plain.2, mirrored.2],
        }
    }

    #[inline(always)]
    fn toggle(memo: &mut Memo, change: &Change) {
        for view in 0..2 {
            let group = usize::from(change.group[view]) % MAX_GROUPS;
            memo.placements[view][group] ^= change.placement[view];
            memo.sums[view] ^= change.sums[view];
        }
    }

    fn value(&self, _: &Frame, _: &impl Tiles, memo: &Memo) -> u32 {
        memo.sums[0].max(memo.sums[1]).into()
    }

    #[inline(always)]
    fn value_after(
        &self,
        _: &Frame,
        before: (&impl Tiles, &Memo, u32),
        _: Slide,
        change: &Change,
    ) -> u32 {
        let sums = before.1.sums;
        (sums[0] ^ change.sums[0]).max(sums[1] ^ change.sums[1]).into()
    }
}
