//! The puzzle in either metric, with any estimate and any test for a goal.

use oneloop::Problem;

use crate::direction::Direction;
use crate::labels::Labels;
use crate::limits::MAX_SIDE;
use crate::metric::Metric;
use crate::search::frame::{Frame, Slide};
use crate::search::pushing::PushAction;
use crate::search::tiles::Tiles;
use crate::size::Size;
use crate::solution::Slides;

pub(crate) struct Matching<'a, T> {
    pub(crate) frame: &'a Frame,
    pub(crate) metric: Metric,
    /// It never overshoots, and is zero only at a goal.
    pub(crate) estimate: &'a (dyn Fn(&T) -> u32 + Sync),
}

impl<T: Tiles> Problem for Matching<'_, T> {
    type State = T;
    type Action = PushAction;
    type Cost = u32;

    fn is_goal(&self, tiles: &T) -> bool {
        (self.estimate)(tiles) == 0
    }

    fn next_actions(&self, tiles: &T) -> impl Iterator<Item = PushAction> {
        let place = *self.frame.place(tiles.blank());
        let most = if self.metric == Metric::Tiles { 1 } else { u8::MAX };
        Direction::ALL.into_iter().flat_map(move |direction| {
            (1..=place.along(direction).min(most)).map(move |tiles| PushAction { direction, tiles })
        })
    }

    fn apply_action(&self, tiles: &T, push: &PushAction) -> T {
        let mut next = tiles.clone();
        for direction in push.slides() {
            let Slide { tile, from, to, .. } = self.frame.slide(&next, next.blank(), direction);
            next.shift(tile, from, to);
        }
        next
    }

    fn heuristic(&self, tiles: &T) -> u32 {
        (self.estimate)(tiles)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    fn steps_can_be_undone(&self) -> bool {
        true
    }

    fn heap_bytes(&self, _: &T) -> usize {
        if std::mem::needs_drop::<T>() { 2 * self.frame.size.cells() } else { 0 }
    }
}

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
        Self { size, places, homes, repeated, wanted, longest_push }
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
        slides.max(farthest).div_ceil(self.longest_push)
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
