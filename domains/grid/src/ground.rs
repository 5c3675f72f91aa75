//! The grid as one unit finds it.

use crate::direction::{Direction, Directions};
use crate::error::Error;
use crate::grid::Grid;
use crate::map::{WALL, points};
use crate::point::Point;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground<'a> {
    pub(crate) grid: &'a Grid,
    /// `None` for the default unit, which reads the grid's own tables.
    unit: Option<&'a Unit>,
}

impl<'a> Ground<'a> {
    pub(crate) fn new(grid: &'a Grid, unit: &'a Unit) -> Self {
        Self { grid, unit: Some(unit).filter(|unit| !unit.is_plain()) }
    }

    pub(crate) fn plain(grid: &'a Grid) -> Self {
        Self { grid, unit: None }
    }

    pub(crate) fn is_plain(self) -> bool {
        self.unit.is_none()
    }

    pub(crate) fn is_wide(self) -> bool {
        self.unit.is_some_and(|unit| unit.size > 1)
    }

    /// Whether every open cell is known to cost the same.
    pub(crate) fn is_uniform(self) -> bool {
        self.is_plain() && self.grid.is_uniform()
    }

    /// What stepping onto `cell` costs; [`WALL`] where the unit cannot stand.
    #[inline(always)]
    pub(crate) fn cost(self, cell: Point) -> u32 {
        match self.unit {
            None => self.grid.map().cost(cell),
            Some(unit) => self.cost_for(unit, cell),
        }
    }

    #[inline(never)]
    fn cost_for(self, unit: &Unit, cell: Point) -> u32 {
        let (map, size) = (self.grid.map(), unit.size);
        let cost =
            |part: Point| unit.cost_of(map.cost(Point::new(cell.x + part.x, cell.y + part.y)));
        let is_shunned = || points(size, size).any(|part| cost(part) == WALL);
        if size > 1 && (self.grid.clearance(cell) < size || unit.shuns_a_terrain() && is_shunned())
        {
            WALL
        } else {
            unit.cost_of(map.cost(cell))
        }
    }

    /// What the terrain of `cell` costs the unit, whether or not it has room there.
    pub(crate) fn terrain_cost(self, cell: Point) -> u32 {
        let terrain = self.grid.map().cost(cell);
        self.unit.map_or(terrain, |unit| unit.cost_of(terrain))
    }

    #[inline(always)]
    pub(crate) fn is_open(self, cell: Point) -> bool {
        self.cost(cell) != WALL
    }

    #[inline(always)]
    pub(crate) fn steps(self, cell: Point) -> Directions {
        if self.is_plain() { self.grid.steps(cell) } else { self.steps_for_unit(cell) }
    }

    #[inline(never)]
    fn steps_for_unit(self, cell: Point) -> Directions {
        let leads_on = |&step: &Direction| self.is_open(cell.moved(step, 1));
        self.grid.steps_among(self.grid.neighbours(cell).iter().filter(leads_on).collect())
    }

    /// No open cell costs less.
    pub(crate) fn least_cost(self) -> u64 {
        let Some(unit) = self.unit else { return self.grid.cost_range().0.into() };
        let costs = self.grid.terrains().map(|terrain| unit.cost_of(terrain));
        costs.filter(|&cost| cost != WALL).min().unwrap_or(1).into()
    }

    /// The places from which a step may be changed by an edit of `cell`.
    pub(crate) fn around(self, cell: Point) -> impl Iterator<Item = Point> {
        let size = self.unit.map_or(1, |unit| unit.size);
        let corner = cell.moved(Direction::NorthWest, size);
        let place =
            move |at: Point| Point::new(corner.x.wrapping_add(at.x), corner.y.wrapping_add(at.y));
        points(size + 2, size + 2).map(place).filter(move |&place| self.is_open(place))
    }

    /// Whether a route could begin or end at `cell`.
    pub(crate) fn check_end(self, cell: Point) -> Result<(), Error> {
        self.grid.map().check_end(cell)?;
        self.unit.map_or(Ok(()), |unit| unit.check(self.grid.map()))?;
        if self.is_open(cell) { Ok(()) } else { Err(Error::NoRoom(cell)) }
    }

    /// `false` is proof that no route joins the two cells.
    pub(crate) fn may_reach(self, from: Point, to: Point) -> bool {
        self.grid.may_reach(from, to) && (self.is_plain() || self.is_open(from) && self.is_open(to))
    }
}
