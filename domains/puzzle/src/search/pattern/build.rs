//! Fills a table by sweeping bit sets outwards from the goal, one move at a time.
//!
//! Other tiles move for free, so the blank may be anywhere in its *region* of free cells. Each set
//! of cells and region has a row with a bit for every order of the tiles. A slide changes the colour
//! of the set, as on a chessboard, so a sweep reads the rows of one colour and writes those of the
//! other, which until then hold the layer from two moves before. A table keeps the least over the
//! regions.

use std::ops::Range;

use itertools::Itertools;
use oneloop::Limit;

use super::machine;
use super::ranking::{Ranking, members, places};
use crate::size::Size;

/// The tiles of one table, and the blank, as they stand in the goal.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) size: Size,
    pub(super) homes: u32,
    pub(super) blank: usize,
}

/// The regions over which an entry is the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blank {
    Anywhere,
    /// Those of more than one cell.
    NotWalledIn,
}

/// The cells that the blank can get to from `cell`, while tiles stand on `cells`.
pub(super) fn region(size: Size, cells: u32, cell: usize) -> u32 {
    flood(|cell| size.neighbours(cell), 1 << cell, !cells)
}

fn flood(neighbours: impl Fn(usize) -> u32, seed: u32, free: u32) -> u32 {
    let (mut region, mut rim) = (seed, seed);
    while rim != 0 {
        rim = members(rim).fold(0, |all, cell| all | neighbours(cell)) & free & !region;
        region |= rim;
    }
    region
}

/// A row of the other colour that is one slide away.
#[derive(Clone, Copy)]
struct Link {
    row: u32,
    /// The tile's place in the sequence there and here.
    places: [u8; 2],
}

/// A row's links, and whether it counts for the entries.
type Ways = (Vec<Link>, bool);

/// A set of cells, and its rows among those of its colour.
struct Set {
    cells: u32,
    colour: usize,
    rows: Range<usize>,
}

struct Sweep<'a> {
    ranking: &'a Ranking,
    /// Each cell's neighbours, as bits.
    neighbours: Vec<u32>,
    sets: Vec<Set>,
    /// By colour and row, the blank's cells.
    regions: [Vec<u32>; 2],
}

impl<'a> Sweep<'a> {
    fn new(size: Size, tiles: usize, ranking: &'a Ranking) -> Self {
        let neighbours = (0..size.cells()).map(|cell| size.neighbours(cell)).collect();
        let mut sweep = Self { ranking, neighbours, sets: Vec::new(), regions: Default::default() };
        let sets = (0..size.cells()).map(|cell| 1_u32 << cell).combinations(tiles);
        for cells in sets.map(|bits| bits.iter().sum::<u32>()).sorted_unstable() {
            let colour =
                members(cells).map(|cell| size.place(cell)).map(|(x, y)| x + y).sum::<usize>() % 2;
            let (first, mut free) =
                (sweep.regions[colour].len(), !cells & ((1 << size.cells()) - 1));
            while free != 0 {
                let region = flood(|cell| sweep.neighbours[cell], free & free.wrapping_neg(), free);
                sweep.regions[colour].push(region);
                free ^= region;
            }
            sweep.sets.push(Set { cells, colour, rows: first..sweep.regions[colour].len() });
        }
        sweep
    }

    /// The colour and the row that have tiles on `cells` and the blank on `blank`.
    fn row_of(&self, cells: u32, blank: usize) -> (usize, usize) {
        let Set { colour, rows, .. } = &self.sets[self.ranking.number_of(cells)];
        let row = rows.clone().find(|&row| self.regions[*colour][row] >> blank & 1 != 0);
        (*colour, row.unwrap_or(rows.start))
    }

    fn links(&self, cells: u32, region: u32) -> Vec<Link> {
        let slides = members(cells)
            .flat_map(|from| members(self.neighbours[from] & region).map(move |to| (from, to)));
        let link = |(from, to): (usize, usize)| {
            let (moved, [here, there]) = places(cells, from as u8, to as u8);
            Link { row: self.row_of(moved, from).1 as u32, places: [there as u8, here as u8] }
        };
        slides.map(link).collect()
    }

    /// Sets in `reached` what one slide makes of `source`.
    #[inline]
    fn spread(&self, source: &[u64], places: [u8; 2], reached: &mut [u64]) {
        if places[0] == places[1] {
            reached.iter_mut().zip(source).for_each(|(word, source)| *word |= source);
        } else {
            let reordering = self.ranking.reordering(places.map(usize::from));
            for_each_bit(source, |order| {
                let order = usize::from(reordering[order]);
                reached[order / 64] |= 1 << (order % 64);
            });
        }
    }
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Fills `table`, which is all zeros. `go_on` hears how many entries have just been found, and may stop the work.
pub(super) fn fill(
    table: &mut [u8],
    ranking: &Ranking,
    Pattern { size, homes: group, blank }: Pattern,
    counted: Blank,
    go_on: &(impl Fn(usize) -> Result<(), Limit> + Sync),
) -> Result<(), Limit> {
    let sweep = Sweep::new(size, group.count_ones() as usize, ranking);
    let counts = |region: u32| counted == Blank::Anywhere || region.count_ones() > 1;
    let links_of = |set: &Set| -> Vec<_> {
        let regions = &sweep.regions[set.colour][set.rows.clone()];
        regions.iter().map(|&region| (sweep.links(set.cells, region), counts(region))).collect()
    };
    let links = machine::map(sweep.sets.iter().collect(), (), |(), set| Ok(links_of(set)))?;
    let words = ranking.orders.div_ceil(64);
    let mut layers = sweep.regions.each_ref().map(|rows| vec![0_u64; rows.len() * words]);
    let (mut colour, goal_row) = sweep.row_of(group, blank);
    layers[colour][goal_row * words] = 1;

    for moves in 1..=u8::MAX {
        colour ^= 1;
        let [even, odd] = &mut layers;
        let (mut unclaimed, last) =
            if colour == 0 { (&mut even[..], &*odd) } else { (&mut odd[..], &*even) };
        let sets = sweep.sets.iter().zip(&links).zip(table.chunks_mut(ranking.orders));
        let work: Vec<_> = sets
            .filter(|((set, _), _)| set.colour == colour)
            .filter_map(|((set, links), entries)| {
                Some((unclaimed.split_off_mut(..set.rows.len() * words)?, links, entries))
            })
            .collect();
        let advance =
            |reached: &mut Vec<u64>,
             (rows, links, entries): (&mut [u64], &Vec<Ways>, &mut [u8])| {
                let (mut is_alive, mut found) = (false, 0);
                for (row, (links, is_counted)) in rows.chunks_mut(words).zip(links) {
                    reached.fill(0);
                    for link in links {
                        sweep.spread(
                            &last[link.row as usize * words..][..words],
                            link.places,
                            reached,
                        );
                    }
                    row.iter_mut()
                        .zip(&*reached)
                        .for_each(|(word, reached)| *word = reached & !*word);
                    for_each_bit(row, |order| {
                        let is_first = *is_counted && entries[order] == 0;
                        entries[order] |= moves * u8::from(is_first);
                        (is_alive, found) = (true, found + usize::from(is_first));
                    });
                }
                go_on(found).map(|()| is_alive)
            };
        if !machine::map(work, vec![0; words], advance)?.contains(&true) {
            break;
        }
    }
    // Zero stood for "not reached", so another region may have overwritten the goal.
    if counts(region(size, group, blank)) {
        table[ranking.number_of(group) * ranking.orders] = 0;
    }
    Ok(())
}
