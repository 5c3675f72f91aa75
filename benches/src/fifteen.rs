//! The 15-puzzle as a competent user would write it for any library: the board in one integer, and
//! Manhattan distance from a table. The goal has the blank first.

use std::fs;

use crate::data;

/// Four bits a cell.
pub type Packed = u64;

/// The goal.
pub const GOAL: Packed = 0xfedc_ba98_7654_3210;

/// By tile and cell.
const DISTANCE: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut entry: usize = 16;
    while entry < 256 {
        let (tile, cell) = (entry / 16, entry % 16);
        table[tile][cell] = ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as u8;
        entry += 1;
    }
    table
};

/// The cells beside each cell: up, left, right, down.
const BESIDE: [&[u8]; 16] = [
    &[1, 4],
    &[0, 2, 5],
    &[1, 3, 6],
    &[2, 7],
    &[0, 5, 8],
    &[1, 4, 6, 9],
    &[2, 5, 7, 10],
    &[3, 6, 11],
    &[4, 9, 12],
    &[5, 8, 10, 13],
    &[6, 9, 11, 14],
    &[7, 10, 15],
    &[8, 13],
    &[9, 12, 14],
    &[10, 13, 15],
    &[11, 14],
];

/// A board from its tiles, row by row.
pub fn pack(tiles: &[u16]) -> Packed {
    tiles.iter().rev().fold(0, |board, &tile| board << 4 | u64::from(tile))
}

#[inline]
fn blank(board: Packed) -> u32 {
    const ONES: u64 = u64::MAX / 15;
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() / 4 % 16
}

/// The cells whose tile can slide.
#[inline]
pub fn movable(board: Packed) -> impl Iterator<Item = u8> {
    BESIDE[blank(board) as usize].iter().copied()
}

/// The board after the tile on `cell` has slid.
#[inline]
pub fn slide(board: Packed, cell: u8) -> Packed {
    let tile = board >> (4 * cell) & 15;
    board ^ tile << (4 * cell) ^ tile << (4 * blank(board))
}

/// Each next board, at a cost of one.
#[inline]
pub fn successors(board: Packed) -> impl Iterator<Item = (Packed, u32)> {
    movable(board).map(move |cell| (slide(board, cell), 1))
}

/// The Manhattan distance.
#[inline]
pub fn manhattan(board: Packed) -> u32 {
    (0..16).map(|cell| u32::from(DISTANCE[(board >> (4 * cell) & 15) as usize][cell])).sum()
}

/// A board of a published set.
pub struct Instance {
    /// Its tiles, row by row.
    pub tiles: Vec<u16>,
    /// Its fewest moves.
    pub optimal: u32,
}

/// The boards of a table under `ONELOOP_DATA`, those with the fewest published nodes first.
pub fn published(name: &str) -> Option<Vec<Instance>> {
    let text = fs::read_to_string(data(name)?).ok()?;
    let read = |line: &str| {
        let [_, tiles, optimal, nodes, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let tiles = tiles.split(' ').map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
        Some((nodes.parse::<u64>().ok()?, Instance { tiles, optimal: optimal.parse().ok()? }))
    };
    let mut rows: Vec<_> = text.lines().skip(1).map(read).collect::<Option<_>>()?;
    rows.sort_by_key(|(nodes, _)| *nodes);
    Some(rows.into_iter().map(|(_, instance)| instance).collect())
}
