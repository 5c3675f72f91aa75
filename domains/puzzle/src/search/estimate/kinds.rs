//! A lower bound for a goal with open cells or repeated tiles.

use itertools::Itertools;
use oneloop::{Limits, PatternDatabase};

use crate::labels::Labels;
use crate::limits::MAX_SIDE;
use crate::metric::Metric;
use crate::search::few_tiles::{FewTiles, KEPT};
use crate::search::frame::Frame;
use crate::search::tiles::{Small, Tiles};
use crate::size::Size;

/// Manhattan distance for a board of [kinds](Labels::kinds).
pub(crate) struct KindDistance {
    size: Size,
    /// Each cell's column and row.
    places: Vec<[u8; 2]>,
    /// By kind, the goal's one cell for its one tile.
    homes: Vec<Option<[u8; 2]>>,
    /// The other kinds that the goal names, their cells, and whether they have tiles to spare.
    repeated: Vec<(usize, Vec<[u8; 2]>, bool)>,
    wanted: Vec<(usize, usize)>,
    longest_push: u32,
    tables: Vec<([usize; KEPT], PatternDatabase<FewTiles>)>,
}

fn steps(a: [u8; 2], b: [u8; 2]) -> u32 {
    u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
}

impl KindDistance {
    pub(crate) fn new(labels: &Labels, size: Size, metric: Metric) -> Self {
        let place = |cell| <[usize; 2]>::from(size.place(cell)).map(|line| line as u8);
        let wanted = labels.wanted.iter().enumerate();
        let wanted: Vec<_> =
            wanted.filter_map(|(cell, &kind)| Some((cell, kind?.into()))).collect();
        let (mut cells, mut tiles) = (vec![Vec::new(); size.cells()], vec![0; size.cells()]);
        for &(cell, kind) in &wanted {
            Vec::push(&mut cells[kind], place(cell));
        }
        labels.kinds.iter().for_each(|&kind| tiles[usize::from(kind)] += 1);
        let (mut homes, mut repeated) = (vec![None; size.cells()], Vec::new());
        for (kind, (cells, tiles)) in cells.into_iter().zip(tiles).enumerate().skip(1) {
            match (cells.len(), tiles) {
                (0, _) => {}
                (1, 1) => homes[kind] = Some(cells[0]),
                (count, _) => repeated.push((kind, cells, count < tiles)),
            }
        }
        let longest = size.width().max(size.height()).max(2) as u32 - 1;
        let longest_push = if metric == Metric::Tiles { 1 } else { longest };
        let places = (0..size.cells()).map(place).collect();
        Self { size, places, homes, repeated, wanted, longest_push, tables: Vec::new() }
    }

    /// The cells that the goal gives to a tile that has no like, and those tiles' kinds.
    fn singles(&self) -> Vec<(usize, usize)> {
        self.wanted.iter().copied().filter(|&(_, kind)| self.homes[kind].is_some()).collect()
    }

    /// With no more tiles than a table has, the search itself is no larger.
    pub(crate) fn may_have_tables(&self) -> bool {
        self.size.cells() <= Small::CELLS && self.singles().len() > KEPT
    }

    /// Adds tables for the first and the last tiles by rows and by columns, as far as `limits` allow.
    pub(crate) fn add_tables(&mut self, frame: &Frame, metric: Metric, limits: &Limits<'_>) {
        let by_rows = self.singles();
        let by_columns =
            by_rows.iter().copied().sorted_by_key(|&(cell, _)| self.places[cell]).collect();
        let orders: [Vec<_>; 2] = [by_rows, by_columns];
        let groups = orders.iter().flat_map(|order| [order.first_chunk(), order.last_chunk()]);
        let is_for_a_tile = |cell| self.wanted.iter().any(|&(at, kind)| at == cell && kind != 0);
        let blanks = (0..self.size.cells()).filter(|&cell| !is_for_a_tile(cell)).collect_vec();
        for group in groups.flatten().unique() {
            let kinds: [usize; KEPT] = group.map(|(_, kind)| kind);
            let goal = |&blank| {
                std::array::from_fn(|nth| group.get(nth).map_or(blank, |tile| tile.0) as u8)
            };
            let smaller =
                FewTiles { frame: frame.clone(), metric, goals: blanks.iter().map(goal).collect() };
            self.tables
                .extend(PatternDatabase::build(smaller, limits).ok().map(|table| (kinds, table)));
        }
    }

    fn looked_up(&self, kinds: &impl Tiles) -> u32 {
        if self.tables.is_empty() {
            return 0;
        }
        let mut cells = [0; Small::CELLS];
        (0..self.size.cells()).for_each(|cell| cells[kinds.tile(cell)] = cell as u8);
        let places =
            |kept: &[usize; KEPT]| std::array::from_fn(|nth| cells[*kept.get(nth).unwrap_or(&0)]);
        self.tables.iter().filter_map(|(kept, table)| table.cost(&places(kept))).max().unwrap_or(0)
    }

    pub(crate) fn of(&self, kinds: &impl Tiles) -> u32 {
        let standing = || (0..).zip(&self.places).map(|(cell, &place)| (kinds.tile(cell), place));
        let mut slides = 0;
        for (kind, place) in standing() {
            slides += self.homes[kind].map_or(0, |home| steps(place, home));
        }
        for (kind, cells, has_spares) in &self.repeated {
            let alike = || standing().filter(|tile| tile.0 == *kind).map(|tile| tile.1);
            slides += if *has_spares {
                cells.iter().filter_map(|&cell| alike().map(|at| steps(at, cell)).min()).sum()
            } else {
                crossings(alike(), cells, 0, self.size.width())
                    + crossings(alike(), cells, 1, self.size.height())
            };
        }
        let blank = self.places[kinds.blank()];
        let mut farthest = 0;
        for &(cell, kind) in &self.wanted {
            if kinds.tile(cell) != kind {
                farthest = steps(blank, self.places[cell]).max(farthest).max(1);
            }
        }
        // The blank has to visit every cell that is wrong.
        slides.max(farthest).div_ceil(self.longest_push).max(self.looked_up(kinds))
    }
}

/// How often tiles must cross from one column, or row, to the next, if any may go to any cell.
fn crossings(
    tiles: impl Iterator<Item = [u8; 2]>,
    cells: &[[u8; 2]],
    axis: usize,
    lines: usize,
) -> u32 {
    let mut surplus = [0_i16; MAX_SIDE];
    tiles.for_each(|tile| surplus[usize::from(tile[axis])] += 1);
    for cell in cells {
        surplus[usize::from(cell[axis])] -= 1;
    }
    let so_far = surplus[..lines].iter().scan(0_i16, |sum, more| {
        *sum += more;
        Some(u32::from(sum.unsigned_abs()))
    });
    so_far.sum()
}

#[cfg(test)]
mod tests {
    use oneloop::{AStar, search};

    use super::*;
    use crate::search::matching::Matching;
    use crate::{Goal, Puzzle, random_boards};

    #[test]
    fn tables_raise_the_estimate_and_keep_the_fewest_moves() {
        let size = Size::new(3, 3).unwrap();
        let puzzles = random_boards(&Goal::BlankLast.board(size), 1).take(20);
        let puzzles =
            puzzles.map(|board| Puzzle::with_goal(board, "1 2 3/4 5 6/***").unwrap()).collect_vec();
        let (labels, frame) = (puzzles[0].labels.as_ref().unwrap(), &Frame::new(puzzles[0].goal()));
        let [plain, mut strong] = [(); 2].map(|()| KindDistance::new(labels, size, Metric::Tiles));
        strong.add_tables(frame, Metric::Tiles, &Limits::none());
        let mut raised = 0;
        for puzzle in &puzzles {
            let start = Small::pack(&puzzle.labels.as_ref().unwrap().by_kind(puzzle.board()));
            let [fewest, found] = [&plain, &strong].map(|distance| {
                let estimate = &|tiles: &Small| distance.of(tiles);
                let problem = Matching { frame, metric: Metric::Tiles, estimate };
                search(&problem, start, AStar).unwrap().cost().unwrap()
            });
            assert!(found == fewest && strong.of(&start) <= fewest);
            raised += u32::from(strong.of(&start) > plain.of(&start));
        }
        assert!(raised > 10, "{raised}");
    }
}
