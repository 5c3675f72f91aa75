//! A measure of disorder that is no lower bound, but ranks boards far better than one.

#![expect(clippy::needless_bitwise_bool, reason = "a branch on a coin toss is slow")]

use crate::board::Board;
use crate::direction::Direction;
use crate::search::frame::Slide;
use crate::search::tiles::Tiles;

/// What each term counts, where a tile's step from home counts one. The test `fit_the_weights` fits them.
pub(crate) type Weights = [f64; 12];
pub(crate) const FITTED: Weights =
    [0.51, 0.12, -1.1, 0.6, -0.2, 0.77, 0.2, 0.4, 0.19, 0.14, 4.7, 0.53];
/// Terms are rounded to a hundredth.
const UNIT: f64 = 100.0;

/// A column and a row, or a tile's way from home in those.
type Offset = [i32; 2];

pub(crate) struct Disorder {
    width: usize,
    places: Vec<Offset>,
    homes: Vec<Offset>,
    /// By tile and cell, the terms that depend on nothing else.
    alone: Vec<i32>,
    /// The cells beside each cell, and the tiles beside each tile in the goal.
    beside_cell: Vec<Vec<usize>>,
    beside_tile: Vec<Vec<usize>>,
    /// For two tiles that are neighbours in the goal, and two that are so now, by how many steps
    /// their ways home differ.
    parted: Vec<i32>,
    sheared: Vec<i32>,
    conflict: i32,
    /// The cell of each tile, on the board that was last [located](Self::locate).
    cells: Vec<usize>,
}

#[inline(always)]
fn steps(a: Offset, b: Offset) -> usize {
    (a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])) as usize
}

#[inline(always)]
fn minus(a: Offset, b: Offset) -> Offset {
    [a[0] - b[0], a[1] - b[1]]
}

impl Disorder {
    pub(crate) fn new(goal: &Board, weights: &Weights) -> Self {
        let [
            square,
            diagonal,
            away,
            far,
            ring,
            edge,
            parted,
            apart,
            sheared,
            askew,
            conflict,
            blank,
        ] = *weights;
        let (size, cells) = (goal.size(), goal.cells_by_tile());
        let place = |cell| <[usize; 2]>::from(size.place(cell)).map(|line| line as i32);
        let places: Vec<_> = (0..size.cells()).map(place).collect();
        let homes: Vec<_> = cells.iter().map(|&cell| places[cell]).collect();
        let span = |a, b| minus(a, b).map(|lines| f64::from(lines.abs()));
        let (last, blank_home) = (places[places.len() - 1], homes[0]);
        let [across, down] = last.map(|lines| f64::from(lines.max(1)));
        // Far tiles are fetched while that is cheap, and those for the rim while there is room.
        let alone = |(tile, &home): (usize, &Offset), &at: &Offset| {
            let ([x, y], [out_x, out_y]) = (span(at, home), span(home, blank_home));
            let way =
                x + y + square * (x * x + y * y) + diagonal * x * y + away * f64::from(at != home);
            let edges = [0, 1].map(|axis| f64::from(home[axis] == 0 || home[axis] == last[axis]));
            let urgency = 1.0
                + far * ((out_x + out_y) / (across + down)).powi(2)
                + ring * (out_x / across).max(out_y / down).powi(2)
                + edge * (edges[0] + edges[1]);
            (UNIT * if tile == 0 { blank * (across + down - x - y) } else { way * urgency }) as i32
        };
        let alone = itertools::iproduct!(homes.iter().enumerate(), &places)
            .map(|(tile, at)| alone(tile, at));
        let beside =
            |cell| Direction::ALL.into_iter().filter_map(move |way| size.source(cell, way));
        let neighbours = |&cell: &usize| {
            beside(cell).map(|cell| goal.tiles()[cell].into()).filter(|&tile| tile != 0).collect()
        };
        let by_steps = |each: f64, any: f64| {
            let term = |steps| (UNIT * (each * steps as f64 + any * f64::from(steps > 0))) as i32;
            (0..2 * (size.width() + size.height())).map(term).collect()
        };
        Self {
            width: size.width(),
            alone: alone.collect(),
            beside_cell: (0..size.cells()).map(|cell| beside(cell).collect()).collect(),
            beside_tile: cells.iter().map(neighbours).collect(),
            parted: by_steps(parted, apart),
            sheared: by_steps(sheared, askew),
            conflict: (UNIT * conflict) as i32,
            places,
            homes,
            cells,
        }
    }

    pub(crate) fn locate(&mut self, tiles: &impl Tiles) {
        (0..self.cells.len()).for_each(|cell| self.cells[tiles.tile(cell)] = cell);
    }

    /// The disorder of a board, which it locates.
    pub(crate) fn of(&mut self, tiles: &impl Tiles) -> i32 {
        self.locate(tiles);
        let standing = || self.cells.iter().copied().enumerate();
        let pairs: i32 = standing().skip(1).map(|(tile, cell)| self.pairs(tiles, tile, cell)).sum();
        standing().map(|(tile, cell)| self.alone(tile, cell)).sum::<i32>() + pairs / 2
    }

    /// What a slide adds to the disorder of the board that was last located.
    #[inline(always)]
    pub(crate) fn change(&self, tiles: &impl Tiles, Slide { tile, from, to, .. }: Slide) -> i32 {
        let with = |cell, blank| {
            self.alone(tile, cell) + self.alone(0, blank) + self.pairs(tiles, tile, cell)
        };
        with(to, from) - with(from, to)
    }

    #[inline(always)]
    fn alone(&self, tile: usize, cell: usize) -> i32 {
        self.alone[tile * self.places.len() + cell]
    }

    /// The terms that `tile` would share with the others, if it stood on `cell`.
    #[inline]
    fn pairs(&self, tiles: &impl Tiles, tile: usize, cell: usize) -> i32 {
        let (at, home, mut sum) = (self.places[cell], self.homes[tile], 0);
        let way = minus(at, home);
        let differs = |other, cell| steps(minus(self.places[cell], self.homes[other]), way);
        for &other in &self.beside_tile[tile] {
            sum += self.parted[differs(other, self.cells[other])];
        }
        for &cell in &self.beside_cell[cell] {
            let other = tiles.tile(cell);
            sum += self.sheared[differs(other, cell)] * i32::from((other != 0) & (other != tile));
        }
        let row = (cell - at[0] as usize, 1, self.width);
        let column = (at[0] as usize, self.width, self.places.len() / self.width);
        for (along, (first, stride, length)) in [row, column].into_iter().enumerate() {
            for nth in 0..if way[1 - along] == 0 { length } else { 0 } {
                let other = tiles.tile(first + nth * stride);
                let its_home = self.homes[other];
                let belongs =
                    (other != 0) & (other != tile) & (its_home[1 - along] == home[1 - along]);
                let is_reversed = ((nth as i32) < at[along]) != (its_home[along] < home[along]);
                sum += self.conflict * i32::from(belongs & is_reversed);
            }
        }
        sum
    }
}
