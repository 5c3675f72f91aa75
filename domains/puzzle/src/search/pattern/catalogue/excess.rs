//! The catalogue's tables: in two bits, half of what a group needs beyond Manhattan distance.
//!
//! They are *zero-aware*: an entry does not count on the blank standing in a cell that the group walls in.
//! A file holds four entries a byte, for each number whose digits are the tiles' cells, and then the [`Shape`].

use std::path::Path;

use itertools::Itertools;
use oneloop::{Limit, Signal};

use crate::search::pattern::build::{self, Blank, Pattern};
use crate::search::pattern::cache::{Origin, read_or_build};
use crate::search::pattern::machine::{Bytes, on_threads, progress, zeroed};
use crate::search::pattern::ranking::{Ranking, members, placements};
use crate::size::Size;

/// The most that an entry holds. More is rare, and is cut down to this.
const MOST: u8 = 3;
const TABLES: usize = 8;
/// The room of each in bytes is two to this power, so that no index needs a bounds check.
const TABLE_BITS: u32 = 26;
pub(super) const BYTES: usize = TABLES << TABLE_BITS;

/// The number of an entry, among those of all tables. Unlike a rank it has gaps, but a slide changes it by one addition.
pub(super) type Placement = u32;

/// What a table is for: its tiles' homes, and the first cell of the blank's region at the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    homes: u32,
    blank: u32,
}

impl Shape {
    /// Of a group whose blank belongs in the first cell, when each cell goes where `turned` says.
    pub(super) fn new(size: Size, group: u32, turned: &[usize]) -> Self {
        let turn = |cells| members(cells).map(|cell| 1_u32 << turned[cell]).sum::<u32>();
        Self { homes: turn(group), blank: turn(build::region(size, group, 0)).trailing_zeros() }
    }

    /// What the tile of this home adds to a placement when it stands on `cell`.
    pub(super) fn share(self, size: Size, home: usize, cell: usize) -> Placement {
        let earlier = (self.homes & ((1 << home) - 1)).count_ones();
        (cell * size.cells().pow(earlier)) as Placement
    }

    fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    fn fill(
        self,
        table: &mut [u8],
        size: Size,
        go_on: &(impl Fn(usize) -> Result<(), Limit> + Sync),
    ) -> Result<(), Limit> {
        let (ranking, tiles) = (Ranking::new(size, self.tiles()), self.tiles());
        let mut moves = zeroed(placements(size, self.homes))?;
        let pattern = Pattern { size, homes: self.homes, blank: self.blank as usize };
        build::fill(&mut moves, &ranking, pattern, Blank::NotWalledIn, go_on)?;
        let orders = (0..tiles).permutations(tiles);
        let orders = orders.flat_map(|order| (0..).step_by(8).zip(order).map(|(a, b)| a + b as u8));
        let orders = orders.collect_vec();
        for cells in (0..size.cells()).combinations(tiles) {
            // By a cell and a tile, its share of the placement, and above that its distance from home.
            let mut shares = [0_u64; 256];
            for (nth, &cell) in cells.iter().enumerate() {
                for (tile, home) in members(self.homes).enumerate() {
                    shares[8 * nth + tile] = u64::from(self.share(size, home, cell))
                        | (size.steps(cell, home) as u64) << 32;
                }
            }
            let first = ranking.number_of(cells.iter().map(|cell| 1 << cell).sum());
            for (order, moves) in orders.chunks_exact(tiles).zip(&moves[first * ranking.orders..]) {
                let sum: u64 = order.iter().map(|&share| shares[usize::from(share)]).sum();
                let excess = (moves.saturating_sub((sum >> 32) as u8) / 2).min(MOST);
                table[sum as Placement as usize / 4] |= excess << shift(sum as Placement);
            }
            go_on(0)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn shift(placement: Placement) -> u32 {
    placement % 4 * 2
}

/// The first of the table with this number.
pub(super) fn first_placement(table: usize) -> Placement {
    4 * ((table as Placement) << TABLE_BITS)
}

#[derive(Debug)]
pub(super) struct Excess {
    content: Bytes,
    pub(super) cache_error: Option<oneloop_files::Error>,
}

impl Excess {
    pub(super) fn new(
        size: Size,
        shapes: &[Shape],
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Self, Limit> {
        let (mut content, mut cache_error) = (zeroed(BYTES)?, None);
        let go_on =
            progress(signal, shapes.iter().map(|shape| placements(size, shape.homes)).sum());
        on_threads(threads, || {
            for (nth, shape) in shapes.iter().enumerate() {
                let bytes = size.cells().pow(shape.tiles() as u32).div_ceil(4);
                let label = [shape.homes.to_le_bytes(), shape.blank.to_le_bytes()].concat();
                let room = &mut content[nth << TABLE_BITS..][..bytes + label.len()];
                let name =
                    format!("puzzle-{size}-{}-{:07x}-excess.table", shape.blank, shape.homes);
                let file = cache.map(|folder| folder.join(name));
                match read_or_build(room, &label, file, |table| shape.fill(table, size, &go_on))? {
                    Origin::Cache => go_on(placements(size, shape.homes))?,
                    Origin::Built(error) => cache_error = cache_error.take().or(error),
                }
            }
            Ok(())
        })?;
        Ok(Self { content, cache_error })
    }

    #[inline(always)]
    pub(super) fn byte(&self, placement: Placement) -> &u8 {
        &self.content[..BYTES][placement as usize / 4 % BYTES]
    }

    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> u8 {
        *self.byte(placement) >> shift(placement) & MOST
    }
}
