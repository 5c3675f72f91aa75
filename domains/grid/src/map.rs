use std::fmt;

use crate::{Direction, Error};

/// The cost that marks a wall.
pub const WALL: u32 = 0;
/// The most that a cell may cost.
pub const MAX_CELL_COST: u32 = 1_000_000;
/// The most cells along a side.
pub const MAX_SIDE: u32 = 32_767;
/// The most cells in a map: 8,192 by 8,192.
pub const MAX_CELLS: usize = 1 << 26;

/// A cell: `x` is the column and `y` the row, from 0 at the top left.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Point {
    /// The goal of a search that has none.
    pub(crate) const NOWHERE: Self = Self::new(u32::MAX, u32::MAX);

    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cell `steps` away. One beyond the top or left edge wraps round to one far off the map.
    #[inline(always)]
    #[must_use]
    pub fn moved(self, direction: Direction, steps: u32) -> Self {
        let (dx, dy) = direction.offset();
        let along = |start: u32, unit: i32| start.wrapping_add(steps.wrapping_mul(unit as u32));
        Self { x: along(self.x, dx), y: along(self.y, dy) }
    }

    /// How far `other` is to the right and down.
    #[inline(always)]
    pub(crate) fn offset_to(self, other: Self) -> (i32, i32) {
        (other.x.wrapping_sub(self.x) as i32, other.y.wrapping_sub(self.y) as i32)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// A rectangle of cells, each a [`WALL`] or the cost of stepping onto it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u32,
    height: u32,
    /// 2<sup>63</sup> over the width, rounded up: multiplying by it is faster than dividing.
    per_width: u64,
    costs: Vec<u32>,
}

/// The size as `u32`s, if it is within the limits.
pub(crate) fn check_size(width: u64, height: u64) -> Result<(u32, u32), Error> {
    let sides = 1..=u64::from(MAX_SIDE);
    let fits =
        sides.contains(&width) && sides.contains(&height) && width * height <= MAX_CELLS as u64;
    if fits { Ok((width as u32, height as u32)) } else { Err(Error::Size(width, height)) }
}

pub(crate) fn points(width: u32, height: u32) -> impl Iterator<Item = Point> + Clone {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
}

impl Map {
    /// A map whose cells cost what `cost` says.
    ///
    /// # Errors
    /// When the size or a cost is past its limit.
    pub fn from_fn(width: u32, height: u32, cost: impl FnMut(Point) -> u32) -> Result<Self, Error> {
        check_size(width.into(), height.into())?;
        Self::from_vec(width, height, points(width, height).map(cost).collect())
    }

    /// A map from its costs, row by row.
    ///
    /// # Errors
    /// When the slice is not of that size, or the size or a cost is past its limit.
    pub fn from_slice(
        width: u32,
        height: u32,
        costs: &[impl Copy + Into<u32>],
    ) -> Result<Self, Error> {
        Self::from_vec(width, height, costs.iter().map(|&cost| cost.into()).collect())
    }

    pub(crate) fn from_vec(width: u32, height: u32, costs: Vec<u32>) -> Result<Self, Error> {
        check_size(width.into(), height.into())?;
        if costs.len() != (width * height) as usize {
            return Err(Error::CellCount(costs.len()));
        }
        let map = Self { width, height, per_width: (1_u64 << 63).div_ceil(width.into()), costs };
        match map.costs.iter().position(|&cost| cost > MAX_CELL_COST) {
            Some(index) => Err(Error::CellCost(map.point(index))),
            None => Ok(map),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        points(self.width, self.height)
    }

    /// What stepping onto `point` costs; [`WALL`] off the map too.
    #[inline]
    pub fn cost(&self, point: Point) -> u32 {
        if self.contains(point) { self.costs[self.index(point)] } else { WALL }
    }

    /// Whether `point` is on the map and no wall.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.cost(point) != WALL
    }

    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    pub(crate) fn check_on_map(&self, point: Point) -> Result<(), Error> {
        if self.contains(point) {
            Ok(())
        } else {
            Err(Error::OffTheMap(point, self.width, self.height))
        }
    }

    /// Whether a route could begin or end at `point`.
    ///
    /// # Errors
    /// When it is off the map or a wall.
    pub fn check_end(&self, point: Point) -> Result<(), Error> {
        self.check_on_map(point)?;
        if self.is_open(point) { Ok(()) } else { Err(Error::OnAWall(point)) }
    }

    /// Changes a cell, and returns what it cost before.
    ///
    /// # Errors
    /// When the cell is off the map, or the cost is past its limit.
    pub fn set(&mut self, point: Point, cost: u32) -> Result<u32, Error> {
        self.check_on_map(point)?;
        if cost > MAX_CELL_COST {
            return Err(Error::CellCost(point));
        }
        let index = self.index(point);
        Ok(std::mem::replace(&mut self.costs[index], cost))
    }

    pub(crate) fn costs(&self) -> &[u32] {
        &self.costs
    }

    #[inline(always)]
    pub(crate) fn index(&self, point: Point) -> usize {
        point.y.wrapping_mul(self.width).wrapping_add(point.x) as usize
    }

    #[inline(always)]
    pub(crate) fn point(&self, index: usize) -> Point {
        let y = ((index as u128 * u128::from(self.per_width)) >> 63) as u32;
        Point { x: index as u32 - y * self.width, y }
    }
}

/// The methods of [`oneloop::Indexed`], for a problem whose states are the cells of its `grid`.
macro_rules! index_by_cell {
    () => {
        fn state_count(&self) -> usize {
            self.grid.map().costs().len()
        }

        #[inline(always)]
        fn index_of(&self, cell: &Point) -> usize {
            self.grid.map().index(*cell)
        }

        #[inline(always)]
        fn state_at(&self, index: usize) -> Point {
            self.grid.map().point(index)
        }
    };
}

pub(crate) use index_by_cell;
