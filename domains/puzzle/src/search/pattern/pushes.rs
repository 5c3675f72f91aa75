//! A table for the multi-tile metric on 4x4, after Rokicki: tiles are told apart only by their home row.
//!
//! In a shortest solution pushes along a row and along a column take turns. Before a push along a row,
//! the blank's place in that row does not matter. So an entry is for an axis, the blank's line, and the
//! 15 labels in the order of that axis's lines. It holds the fewest pushes that follow the next one.

#![expect(clippy::needless_bitwise_bool, reason = "a branch on a coin toss is slow")]

use std::path::Path;

use oneloop::{Limit, Signal};

use super::cache::read_or_build;
use super::machine::{Bytes, zeroed};
use super::partition::views;
use crate::board::Board;

const SIDE: usize = 4;
/// The orders of 15 labels, of which three are there four times and one three times.
const ORDERS: usize = 15_765_750;
pub(crate) const ENTRIES: usize = 2 * SIDE * ORDERS;
const UNREACHED: u8 = u8::MAX;

/// Two bits for each cell, line by line. The blank's are zero.
type Labels = u32;

#[inline(always)]
fn transposed(labels: Labels) -> Labels {
    let swap = |bits: u32, mask: u32, by: u32| {
        let differing = (bits ^ bits >> by) & mask;
        bits ^ differing ^ differing << by
    };
    swap(swap(labels, 0x00cc_00cc, 6), 0x0000_f0f0, 12)
}

#[inline(always)]
fn with_blank(order: u32, cell: usize) -> Labels {
    let below = (1 << (2 * cell)) - 1;
    order & below | (order & !below) << 2
}

#[inline(always)]
fn without_blank(labels: Labels, cell: usize) -> u32 {
    let below = (1 << (2 * cell)) - 1;
    labels & below | labels >> 2 & !below
}

/// All that matters before a push along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lines {
    order: u32,
    /// The blank's line.
    line: u8,
    /// 0 if the lines are rows, 1 if they are columns.
    axis: u8,
}

impl Lines {
    /// After a push that leaves the blank at this place in its line.
    #[inline(always)]
    pub(crate) fn after(self, place: usize) -> Self {
        let line = usize::from(self.line) % SIDE;
        let across = transposed(with_blank(self.order, SIDE * line + place));
        let order = without_blank(across, SIDE * place + line);
        Self { order, line: place as u8, axis: self.axis ^ 1 }
    }
}

/// Numbers the orders: a sum of one entry for the first eight labels, and one for the other seven.
#[derive(Debug)]
struct Numbering {
    heads: Vec<u16>,
    tails: Vec<u32>,
    /// By how often each label is in them, the heads.
    alike: Vec<Vec<u16>>,
    counts: [usize; SIDE],
}

impl Numbering {
    fn new(short_row: usize) -> Self {
        let counts = std::array::from_fn(|row| SIDE - usize::from(row == short_row));
        let mut numbering =
            Self { heads: Vec::new(), tails: Vec::new(), alike: vec![Vec::new(); 1 << 16], counts };
        for head in 0..=u16::MAX {
            let alike = &mut numbering.alike[Self::tally(head.into(), 8)];
            numbering.heads.push(alike.len() as u16);
            alike.push(head);
        }
        let mut first = 0;
        for tail in 0..1 << 14 {
            numbering.tails.push(first);
            first += numbering.heads_for(tail).len() as u32;
        }
        numbering
    }

    /// Four bits for how often each label is there.
    fn tally(labels: u32, length: usize) -> usize {
        (0..length).map(|place| 1 << (4 * (labels >> (2 * place) & 3))).sum()
    }

    fn heads_for(&self, tail: u32) -> &[u16] {
        let used = Self::tally(tail, 7);
        let left = |label: usize| {
            Some(self.counts[label].checked_sub(used >> (4 * label) & 15)? << (4 * label))
        };
        (0..SIDE).map(left).sum::<Option<usize>>().map_or(&[], |tally| &self.alike[tally])
    }

    #[inline(always)]
    fn index(&self, Lines { order, line, axis }: Lines) -> usize {
        let number =
            self.tails[order as usize >> 16] + u32::from(self.heads[order as usize & 0xffff]);
        (usize::from(axis) * SIDE + usize::from(line)) * ORDERS + number as usize
    }
}

fn lines(views: &[Vec<usize>; 2], homes: &[usize], board: &Board, along_rows: bool) -> [Lines; 2] {
    views.each_ref().map(|view| {
        let tiles = board.tiles().iter().zip(view).filter(|(tile, _)| **tile != 0);
        let label = |tile: u16| (view[homes[usize::from(tile)]] / SIDE) as u32;
        let labels = tiles.map(|(&tile, cell)| label(tile) << (2 * cell)).sum();
        let (blank, keeps_rows) = (view[board.blank_cell()], view[0] / SIDE == view[1] / SIDE);
        let (row, column) = (blank / SIDE, blank % SIDE);
        if along_rows == keeps_rows {
            Lines { order: without_blank(labels, blank), line: row as u8, axis: 0 }
        } else {
            let order = without_blank(transposed(labels), SIDE * column + row);
            Lines { order, line: column as u8, axis: 1 }
        }
    })
}

#[derive(Debug)]
pub(crate) struct PushTable {
    numbering: Numbering,
    content: Bytes,
    /// Where each cell goes in two symmetric views of the board, as for the other tables.
    views: [Vec<usize>; 2],
    homes: Vec<usize>,
    pub(crate) cache_error: Option<oneloop_files::Error>,
}

impl PushTable {
    /// Reads the table for a 4x4 goal from `cache`, or builds it and leaves it there.
    pub(crate) fn new(goal: &Board, cache: Option<&Path>, signal: &Signal) -> Result<Self, Limit> {
        let views = views(goal.size(), goal.blank_cell());
        let blank = views[0][goal.blank_cell()];
        let (numbering, mut content) = (Numbering::new(blank / SIDE), zeroed(ENTRIES + 1)?);
        let homes = goal.cells_by_tile();
        let goals = [true, false].map(|along_rows| lines(&views, &homes, goal, along_rows)[0]);
        let file = cache.map(|folder| folder.join(format!("puzzle-4x4-{blank}-pushes.table")));
        let build = |entries: &mut [u8]| Self::fill(entries, &numbering, goals, signal);
        let cache_error = read_or_build(&mut content, &[blank as u8], file, build)?.cache_error();
        Ok(Self { numbering, content, views, homes, cache_error })
    }

    /// A layer at a time: outwards from the last while that is small, and else inwards from the rest.
    fn fill(
        entries: &mut [u8],
        numbering: &Numbering,
        goals: [Lines; 2],
        signal: &Signal,
    ) -> Result<(), Limit> {
        entries.fill(UNREACHED);
        for goal in goals {
            entries[numbering.index(goal)] = 0;
        }
        let tails: Vec<_> = (0..1 << 14).map(|tail| (tail, numbering.heads_for(tail))).collect();
        let (mut layer, mut reached, mut pushes) = (2, 2, 0);
        while layer > 0 && reached < ENTRIES {
            let goes_outwards = layer < ENTRIES - reached;
            let wanted = if goes_outwards { pushes } else { UNREACHED };
            let (mut first, mut found) = (0, Vec::new());
            for (axis, line, &(tail, heads)) in itertools::iproduct!(0..2, 0..SIDE as u8, &tails) {
                found.clear();
                found.extend(memchr::memchr_iter(wanted, &entries[first..][..heads.len()]));
                for &nth in &found {
                    let lines = Lines { order: tail << 16 | u32::from(heads[nth]), line, axis };
                    let beside = [0, 1, 2, 3].map(|place| numbering.index(lines.after(place)));
                    if goes_outwards {
                        for next in beside {
                            entries[next] = entries[next].min(pushes + 1);
                        }
                    } else {
                        let is_next =
                            beside.iter().fold(false, |is, &at| is | (entries[at] == pushes));
                        entries[first + nth] = if is_next { pushes + 1 } else { UNREACHED };
                    }
                }
                first += heads.len();
                signal.raised().map_or(Ok(()), Err)?;
            }
            pushes += 1;
            layer = memchr::memchr_iter(pushes, entries).count();
            reached += layer;
            signal.report(reached, ENTRIES);
        }
        Ok(())
    }

    /// In each view, the board before a push along its rows, or else its columns.
    pub(crate) fn lines(&self, board: &Board, along_rows: bool) -> [Lines; 2] {
        lines(&self.views, &self.homes, board, along_rows)
    }

    /// For each view, what to flip in a place along a row, or else a column, to see it there.
    pub(crate) fn flips(&self, along_rows: bool) -> [usize; 2] {
        let step = if along_rows { 1 } else { SIDE };
        self.views.each_ref().map(|view| if view[step] > view[0] { 0 } else { SIDE - 1 })
    }

    #[inline(always)]
    pub(crate) fn ask(&self, lines: Lines) -> u32 {
        self.numbering.index(lines) as u32
    }

    #[inline(always)]
    pub(crate) fn fetch(&self, index: u32) {
        oneloop::prefetch(self.content.as_ptr().wrapping_add(index as usize));
    }

    #[inline(always)]
    pub(crate) fn read(&self, index: u32) -> u8 {
        self.content[index as usize]
    }
}
