use std::cell::LazyCell;
use std::ops::BitOr;

use crate::error::Error;
use crate::limits::{MAX_CELL_COST, MAX_CELLS, MAX_SIDE};
use crate::point::Point;

/// The cost that marks a wall.
pub const WALL: u32 = 0;
/// The most that a cell counts on a map with decimals.
const MAX_SCALED_COST: u32 = 1_000_000_000;
/// The most decimals of a cost that are kept.
const MAX_DECIMALS: u8 = 18;

/// A rectangle of cells, each a [`WALL`] or the cost of stepping onto it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u32,
    height: u32,
    /// 2<sup>63</sup> over the width, rounded up: multiplying by it is faster than dividing.
    per_width: u64,
    costs: Vec<u32>,
    decimals: u8,
    is_rounded: bool,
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

/// Adding this rounds to a whole number, which is then the low bits. Unlike `round`, it takes several at once.
const TO_WHOLE: f64 = (1_u64 << 52) as f64;

/// The costs, with infinity as a wall, if all are whole and within the limit.
#[allow(clippy::needless_bitwise_bool, reason = "branches would rule out vector instructions")]
#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets(
        "x86_64+avx2+avx512f+avx512bw+avx512dq+avx512vl",
        "x86_64+avx2"
    ))
)]
fn whole_costs<F: Copy + Into<f64>>(costs: &[F]) -> Option<Vec<u32>> {
    let (mut counts, mut are_whole) = (vec![WALL; costs.len()], true);
    for (count, &cost) in counts.iter_mut().zip(costs) {
        let cost = if cost.into() == f64::INFINITY { 0.0 } else { cost.into() };
        *count = (cost + TO_WHOLE).to_bits() as u32;
        are_whole &= (cost + TO_WHOLE - TO_WHOLE).eq(&cost)
            & (cost >= 0.0)
            & (cost <= f64::from(MAX_CELL_COST));
    }
    are_whole.then_some(counts)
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
        Self::with_decimals(width, height, costs, 0)
    }

    /// A map from costs that need not be whole, row by row. Zero and infinity are walls. The costs
    /// are kept as whole numbers: see [`scale`](Self::scale) and [`is_rounded`](Self::is_rounded).
    ///
    /// # Errors
    /// When the slice is not of that size, the size is past its limit, or a cost is negative, no
    /// number or past its limit.
    pub fn from_floats(
        width: u32,
        height: u32,
        costs: &[impl Copy + Into<f64>],
    ) -> Result<Self, Error> {
        if let Some(costs) = whole_costs(costs) {
            return Self::of_legal_costs(width, height, costs, 0);
        }
        let costs: Vec<f64> = costs.iter().map(|&cost| cost.into()).collect();
        Self::from_fractions(width, height, &costs)
    }

    #[allow(clippy::needless_bitwise_bool, reason = "branches would rule out vector instructions")]
    fn from_fractions(width: u32, height: u32, costs: &[f64]) -> Result<Self, Error> {
        let is_open = |cost: f64| (cost > 0.0) & (cost <= f64::from(MAX_CELL_COST));
        let costliest = LazyCell::new(|| {
            costs.iter().copied().filter(|&cost| is_open(cost)).fold(0.0, f64::max)
        });
        let scale = |decimals: u8| 10_f64.powi(decimals.into());
        let counted = |scaled: f64| TO_WHOLE + if scaled > 1.0 { scaled } else { 1.0 };
        let is_within = |error: f64, scale: f64| {
            let is_near =
                |scaled: f64| (counted(scaled) - TO_WHOLE - scaled).abs() <= error * scaled;
            let fits = |all, &cost: &f64| all & (!is_open(cost) | is_near(cost * scale));
            costs.chunks(256).all(|some| some.iter().fold(true, fits))
        };
        let has_room = |decimals| *costliest * scale(decimals) <= f64::from(MAX_SCALED_COST);
        // A few last bits are the noise of binary fractions, as in 0.30000000000000004.
        let (mut decimals, mut is_exact) = (0, is_within(1e-14, 1.0));
        while !is_exact && decimals < MAX_DECIMALS && has_room(decimals + 1) {
            decimals += 1;
            is_exact = is_within(1e-14, scale(decimals));
        }

        let scale = scale(decimals);
        let count = |&cost: &f64| {
            let closed = if (cost == 0.0) | (cost == f64::INFINITY) { WALL } else { u32::MAX };
            if is_open(cost) { counted(cost * scale).to_bits() as u32 } else { closed }
        };
        let map = Self::with_decimals(width, height, costs.iter().map(count).collect(), decimals)?;
        Ok(Self { is_rounded: !is_exact && !is_within(1e-7, scale), ..map })
    }

    fn of_legal_costs(
        width: u32,
        height: u32,
        costs: Vec<u32>,
        decimals: u8,
    ) -> Result<Self, Error> {
        check_size(width.into(), height.into())?;
        if costs.len() != (width * height) as usize {
            return Err(Error::CellCount(costs.len()));
        }
        let per_width = (1_u64 << 63).div_ceil(width.into());
        Ok(Self { width, height, per_width, costs, decimals, is_rounded: false })
    }

    fn with_decimals(
        width: u32,
        height: u32,
        costs: Vec<u32>,
        decimals: u8,
    ) -> Result<Self, Error> {
        let map = Self::of_legal_costs(width, height, costs, decimals)?;
        let (most, costs) = (map.most_cost(), &map.costs);
        let is_any_past = costs.iter().map(|&cost| cost > most).fold(false, BitOr::bitor);
        match is_any_past.then(|| costs.iter().position(|&cost| cost > most)).flatten() {
            Some(index) => Err(Error::CellCost(map.point(index))),
            None => Ok(map),
        }
    }

    /// All that it is, for a file: its size, its decimals and whether it is rounded, and then its costs.
    #[cfg(feature = "disk")]
    pub(crate) fn words(&self) -> impl Iterator<Item = u32> {
        [self.width, self.height, self.decimals.into(), self.is_rounded.into()]
            .into_iter()
            .chain(self.costs.iter().copied())
    }

    #[cfg(feature = "disk")]
    pub(crate) fn from_words(words: &mut impl Iterator<Item = u32>) -> Option<Self> {
        let (width, height) = check_size(words.next()?.into(), words.next()?.into()).ok()?;
        let decimals =
            u8::try_from(words.next()?).ok().filter(|&decimals| decimals <= MAX_DECIMALS)?;
        let is_rounded = words.next()? != 0;
        let costs = words.take((width * height) as usize).collect();
        Some(Self { is_rounded, ..Self::with_decimals(width, height, costs, decimals).ok()? })
    }

    pub(crate) fn most_cost(&self) -> u32 {
        if self.decimals == 0 { MAX_CELL_COST } else { MAX_SCALED_COST }
    }

    /// What [`cost`](Self::cost) and [`set`](Self::set) count for a cost of one. It is 1 unless the
    /// map was made from costs with decimals: for 0.25 and 1.5 it is 100. A route's cost is plain.
    pub fn scale(&self) -> f64 {
        10_f64.powi(self.decimals.into())
    }

    /// What [`set`](Self::set) takes for this plain cost, where zero and infinity are walls. `None` if it is no cost, is
    /// past the limit, or has more decimals than the map keeps.
    pub fn counted(&self, cost: f64) -> Option<u32> {
        let scaled = cost * self.scale();
        let is_kept = (scaled.round() - scaled).abs() <= 1e-14 * scaled
            && scaled <= f64::from(self.most_cost());
        if cost == f64::INFINITY { Some(WALL) } else { is_kept.then(|| scaled.round() as u32) }
    }

    /// Whether a cost could not be kept to seven digits beside the largest. No answer on such a
    /// map is called optimal.
    pub fn is_rounded(&self) -> bool {
        self.is_rounded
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
        if cost > self.most_cost() {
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

/// The methods of [`oneloop::Indexed`], for a problem whose states are the cells of the grid in
/// this field.
macro_rules! index_by_cell {
    ($($grid:ident).+) => {
        fn state_count(&self) -> usize {
            self.$($grid).+.map().costs().len()
        }

        #[inline(always)]
        fn index_of(&self, cell: &Point) -> usize {
            self.$($grid).+.map().index(*cell)
        }

        #[inline(always)]
        fn state_at(&self, index: usize) -> Point {
            self.$($grid).+.map().point(index)
        }
    };
}

pub(crate) use index_by_cell;
