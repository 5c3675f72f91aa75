//! Numbers the ways to place a group's tiles, with no gaps: first by the set of cells, then by the
//! order in which the tiles are met, row by row. A slide along a row leaves that order as it is.

use itertools::Itertools;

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
pub(super) fn order_of(sequence: impl Iterator<Item = u8> + Clone) -> u16 {
    let mut rest: u32 = sequence.clone().map(|item| 1 << item).sum();
    sequence.fold(0, |order, item| {
        let (choices, smaller) = (rest.count_ones(), (rest & ((1 << item) - 1)).count_ones());
        rest ^= 1 << item;
        order * choices as u16 + smaller as u16
    })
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
    lower_half: Vec<u32>,
    upper_half: Vec<u32>,
    /// By a tile's old and new place in the sequence, what becomes of each order.
    reorderings: Vec<u16>,
    /// How many cells of a half are in each set.
    counts: Vec<u8>,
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
        let counts: Vec<u8> = (0..1_u32 << half).map(|set| set.count_ones() as u8).collect();
        let sets = || (0..).zip(counts.iter().map(|&count| tiles.saturating_sub(count.into())));
        let lower_half = sets().map(|(set, _)| share(set, 0, 0)).collect();
        let upper_half = sets().map(|(set, others)| share(set, half, others)).collect();

        let mut reorderings = vec![0; tiles * tiles * orders];
        for (order, mut sequence) in (0..tiles as u8).permutations(tiles).enumerate() {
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
        Self { tiles, orders, half: half as u32, lower_half, upper_half, reorderings, counts }
    }

    #[inline(always)]
    fn halves(&self, cells: u32) -> (usize, usize) {
        ((cells & ((1 << self.half) - 1)) as usize, (cells >> self.half) as usize)
    }

    /// The number of a set of cells. Sets count up as their bits do.
    #[inline(always)]
    pub(super) fn number_of(&self, cells: u32) -> usize {
        let (lower, upper) = self.halves(cells);
        (self.lower_half[lower] + self.upper_half[upper]) as usize
    }

    /// The place in the sequence of the tile on `cell`. Looked up, since the processors that Rust
    /// builds for by default cannot count bits.
    #[inline(always)]
    fn place_in(&self, cells: u32, cell: u8) -> usize {
        let (lower, upper) = self.halves(cells & ((1 << cell) - 1));
        usize::from(self.counts[lower] + self.counts[upper])
    }

    /// The cells after a slide, and its tile's old and new place in the sequence.
    #[inline(always)]
    pub(super) fn places(&self, cells: u32, from: u8, to: u8) -> (u32, [usize; 2]) {
        let moved = cells ^ 1 << from ^ 1 << to;
        (moved, [self.place_in(cells, from), self.place_in(moved, to)])
    }

    pub(super) fn reordering(&self, [old, new]: [usize; 2]) -> &[u16] {
        &self.reorderings[(old * self.tiles + new) * self.orders..][..self.orders]
    }

    /// The cells and the order after a slide.
    #[inline(always)]
    pub(super) fn slide(&self, cells: u32, order: u16, from: u8, to: u8) -> (u32, u16) {
        let (moved, [old, new]) = self.places(cells, from, to);
        (moved, self.reorderings[(old * self.tiles + new) * self.orders + usize::from(order)])
    }
}
