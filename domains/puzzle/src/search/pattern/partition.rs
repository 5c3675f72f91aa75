//! Which tiles go together, and from which sides the board is looked at.

use itertools::Itertools;

use super::MAX_GROUPS;
use super::ranking::placements;
use crate::size::Size;

/// A digit is a cell's group, and the dot is the blank. Tiles that are close get in each other's
/// way, which is what a table can see and Manhattan distance cannot.
const SIX_SIX_THREE: &str = ".001 0011 0011 2221";
const SEVEN_EIGHT: &str = ".000 0000 1111 1111";
/// Korf and Felner's.
const FOUR_SIXES: &str = ".0011 00011 22011 22333 22333";

/// The groups of a goal whose blank is in the top left quarter.
pub(super) struct Partition {
    pub(super) size: Size,
    pub(super) blank: usize,
    /// The home cells of each group, as bits.
    pub(super) groups: Vec<u32>,
}

impl Partition {
    pub(super) fn new(size: Size, blank: usize, is_large: bool) -> Self {
        let mut labels: Vec<Option<u32>> = match (size.width(), size.height(), is_large) {
            (4, 4, false) => drawn(SIX_SIX_THREE),
            (4, 4, true) => drawn(SEVEN_EIGHT),
            (5, 5, _) => drawn(FOUR_SIXES),
            _ => slices(size, is_large),
        };
        // The labels slide as tiles would, which keeps the groups together.
        let (column, width) = (size.place(blank).0, size.width());
        let way = (0..column).chain((column..=blank).step_by(width));
        way.tuple_windows().for_each(|(from, to)| labels.swap(from, to));
        Self { size, blank, groups: groups_labelled(&labels) }
    }

    pub(super) fn group_of(&self, home: usize) -> usize {
        self.groups.iter().position(|cells| cells >> home & 1 != 0).unwrap_or(0)
    }

    pub(super) fn entries_of(&self, group: u32) -> usize {
        placements(self.size, group)
    }

    pub(super) fn file_name(&self, group: u32) -> String {
        format!("puzzle-{}-{}-{group:07x}.table", self.size, self.blank)
    }

    pub(super) fn entries(&self) -> usize {
        self.groups.iter().map(|&group| self.entries_of(group)).sum()
    }
}

fn drawn(text: &str) -> Vec<Option<u32>> {
    text.replace(' ', "").chars().map(|cell| cell.to_digit(10)).collect()
}

fn groups_labelled(labels: &[Option<u32>]) -> Vec<u32> {
    let cells_of =
        |group| labels.iter().positions(|&label| label == Some(group)).map(|cell| 1 << cell).sum();
    (0..MAX_GROUPS as u32).map(cells_of).take_while(|&cells| cells != 0).collect()
}

/// The home cells of each group of a drawing, as bits.
pub(super) fn groups_drawn(text: &str) -> Vec<u32> {
    groups_labelled(&drawn(text))
}

/// Cuts the board across its length, beginning at the end far from the blank.
fn slices(size: Size, is_large: bool) -> Vec<Option<u32>> {
    let most = match size.cells() {
        ..=16 if is_large => 8,
        ..=10 => 5,
        14 => 7,
        _ => 6,
    };
    let mut cells: Vec<_> = (1..size.cells()).collect();
    if size.width() > size.height() {
        cells.sort_by_key(|&cell| size.place(cell));
    }
    let mut labels = vec![None; size.cells()];
    for (group, slice) in (0..).zip(cells.rchunks(most)) {
        for &cell in slice {
            labels[cell] = Some(group);
        }
    }
    labels
}

/// Where each cell goes under two symmetries of the board that both take `blank` to the same cell
/// near the top left. Mirrored goals thus share their tables. The two are equal if there is only one.
pub(super) fn views(size: Size, blank: usize) -> [Vec<usize>; 2] {
    let fitting = symmetries(size).min_set_by_key(|turned| turned[blank]);
    [fitting[0].clone(), fitting[fitting.len() - 1].clone()]
}

/// Where each cell goes under each symmetry of the board.
pub(super) fn symmetries(size: Size) -> impl Iterator<Item = Vec<usize>> {
    let (width, height) = (size.width(), size.height());
    let turn = move |(swaps, flips_x, flips_y): (bool, bool, bool)| -> Vec<usize> {
        let moved = |cell| {
            let (x, y) = size.place(cell);
            let (x, y) =
                (if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y });
            if swaps { x * width + y } else { y * width + x }
        };
        (0..size.cells()).map(moved).collect()
    };
    itertools::iproduct!([false, width == height], [false, true], [false, true]).unique().map(turn)
}
