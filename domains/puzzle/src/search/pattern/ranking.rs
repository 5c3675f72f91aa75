//! Numbers the ways to place a group's tiles, with no gaps: first by the set of cells, then by the
//! order in which the tiles are met, row by row. A slide along a row leaves that order as it is.

use itertools::Itertools;

use crate::limits::MAX_PATTERN_CELLS;
use crate::size::Size;

/// The places of the bits that are set.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The place of a sequence of up to eight numbers below 32 among all its orders, sorted.
fn order_of(sequence: impl Iterator<Item = u8> + Clone) -> u16 {
    let mut rest: u32 = sequence.clone().map(|item| 1 << item).sum();
    sequence.fold(0, |order, item| {
        let (choices, smaller) = (rest.count_ones(), (rest & ((1 << item) - 1)).count_ones());
        rest ^= 1 << item;
        order * choices as u16 + smaller as u16
    })
}

/// A group's tiles as they are met, three bits for each, numbered from 0 in the order of their homes.
pub(super) type Sequence = u32;
const HEAD_BITS: usize = 12;

pub(super) fn sequence_of(items: impl Iterator<Item = u8> + Clone) -> Sequence {
    let all: u32 = items.clone().map(|item| 1 << item).sum();
    (0..).zip(items).map(|(nth, item)| (all & ((1 << item) - 1)).count_ones() << (3 * nth)).sum()
}

/// The sets of the cells in one half of the largest board. Arrays of this size need no bounds check.
const HALF_SETS: usize = 1 << MAX_PATTERN_CELLS.div_ceil(2);

/// Looked up, since the processors that Rust builds for by default cannot count bits.
static COUNTS: [u8; HALF_SETS] = {
    let (mut counts, mut set) = ([0; HALF_SETS], 0);
    while set < HALF_SETS {
        counts[set] = set.count_ones() as u8;
        set += 1;
    }
    counts
};

/// The place in the sequence of the tile on `cell`.
#[inline(always)]
fn place_in(cells: u32, cell: u8) -> usize {
    let before = (cells & ((1 << cell) - 1)) as usize;
    usize::from(COUNTS[before % HALF_SETS]) + usize::from(COUNTS[before / HALF_SETS % HALF_SETS])
}

/// The cells after a slide, and its tile's old and new place in the sequence.
#[inline(always)]
pub(super) fn places(cells: u32, from: u8, to: u8) -> (u32, [usize; 2]) {
    let moved = cells ^ 1 << from ^ 1 << to;
    (moved, [place_in(cells, from), place_in(moved, to)])
}

/// The cells and the sequence after a slide.
#[inline(always)]
pub(super) fn slide(cells: u32, sequence: Sequence, from: u8, to: u8) -> (u32, Sequence) {
    let (moved, [old, new]) = places(cells, from, to);
    let (from_old, from_new) = (u32::MAX << (3 * old), u32::MAX << (3 * new));
    let others = sequence ^ (sequence ^ sequence >> 3) & from_old;
    let tile = sequence >> (3 * old) & 7;
    (moved, others + (others & from_new) * 7 + (tile << (3 * new)))
}

/// The ways to place the tiles whose homes are the bits of `group`.
pub(super) fn placements(size: Size, group: u32) -> usize {
    (0..group.count_ones() as usize).map(|placed| size.cells() - placed).product()
}

fn choose(from: usize, taken: usize) -> usize {
    (0..taken).fold(1, |ways, done| ways * from.saturating_sub(done) / (done + 1))
}

#[derive(Debug)]
pub(super) struct Ranking {
    tiles: usize,
    /// How many orders the tiles have.
    pub(super) orders: usize,
    /// The number of a set of cells is the sum of one entry for each half of its bits.
    half: u32,
    halves: Box<[[u32; HALF_SETS]; 2]>,
    /// By a tile's old and new place in the sequence, what becomes of each order.
    reorderings: Vec<u16>,
    /// The order of a [`Sequence`] is the sum of one entry for its first four tiles, and one for the
    /// others. These stay in the cache, where `reorderings` would not.
    shares: Box<[[u16; 1 << HEAD_BITS]; 2]>,
}

impl Ranking {
    pub(super) fn new(size: Size, tiles: usize) -> Self {
        let (orders, half) = ((1..=tiles).product::<usize>(), size.cells().div_ceil(2));
        let share = |set: u32, cells_below: usize, tiles_below: usize| {
            let terms = members(set)
                .zip(tiles_below + 1..)
                .map(|(cell, nth)| choose(cells_below + cell, nth));
            terms.sum::<usize>() as u32
        };
        #[expect(clippy::large_stack_arrays, reason = "64 KB, once for each table")]
        let mut halves = Box::new([[0; HALF_SETS]; 2]);
        for set in 0..1_usize << half {
            halves[0][set] = share(set as u32, 0, 0);
            halves[1][set] = share(set as u32, half, tiles.saturating_sub(COUNTS[set].into()));
        }

        let mut reorderings = vec![0; tiles * tiles * orders];
        let (mut shares, tails) =
            (Box::new([[0; 1 << HEAD_BITS]; 2]), (1..=tiles.saturating_sub(4)).product::<usize>());
        for (order, mut sequence) in (0..tiles as u8).permutations(tiles).enumerate() {
            let packed = sequence_of(sequence.iter().copied()) as usize;
            shares[0][packed % (1 << HEAD_BITS)] = (order - order % tails) as u16;
            shares[1][packed >> HEAD_BITS] = (order % tails) as u16;
            for (old, new) in (0..tiles).cartesian_product(0..tiles) {
                // A tile passes fewer cells than a row has.
                if old.abs_diff(new) < size.width() {
                    let tile = sequence.remove(old);
                    sequence.insert(new, tile);
                    reorderings[(old * tiles + new) * orders + order] =
                        order_of(sequence.iter().copied());
                    sequence.remove(new);
                    sequence.insert(old, tile);
                }
            }
        }
        Self { tiles, orders, half: half as u32, halves, reorderings, shares }
    }

    /// The number of a set of cells. Sets count up as their bits do.
    #[inline(always)]
    pub(super) fn number_of(&self, cells: u32) -> usize {
        let upper = (cells >> self.half) as usize;
        let lower = cells as usize ^ upper << self.half;
        (self.halves[0][lower % HALF_SETS] + self.halves[1][upper % HALF_SETS]) as usize
    }

    pub(super) fn reordering(&self, [old, new]: [usize; 2]) -> &[u16] {
        &self.reorderings[(old * self.tiles + new) * self.orders..][..self.orders]
    }

    #[inline(always)]
    pub(super) fn order(&self, sequence: Sequence) -> usize {
        let [head, tail] =
            [sequence, sequence >> HEAD_BITS].map(|part| part as usize % (1 << HEAD_BITS));
        usize::from(self.shares[0][head]) + usize::from(self.shares[1][tail])
    }
}
