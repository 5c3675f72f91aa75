use crate::error::Error;
use crate::limits::MAX_UNIT_SIZE;
use crate::map::{Map, WALL};

/// Who walks: how wide it is, and what each terrain costs it. The default is one cell wide, and pays
/// what the map says.
///
/// ```
/// use oneloop_grid::{Grid, Map, Pathfinder, Point, Rules, Unit, WALL};
///
/// const WATER: u32 = 9;
/// let map = Map::from_fn(9, 9, |cell| if cell.x == 4 { WATER } else { 1 })?;
/// let (grid, mut finder) = (Grid::new(map, Rules::FOUR_WAYS), Pathfinder::default());
/// let (from, to) = (Point::new(0, 0), Point::new(7, 0));
/// let hovercraft = Unit::default().with_size(2).with_cost(WATER, 1);
/// assert_eq!(finder.find_as(&grid, &hovercraft, from, to)?.map(|route| route.cost()), Some(7.0));
/// assert!(finder.find_as(&grid, &Unit::default().with_cost(WATER, WALL), from, to)?.is_none());
/// # Ok::<(), oneloop_grid::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub struct Unit {
    pub(crate) size: u32,
    /// Each terrain with a cost of its own, and that cost.
    costs: Vec<(u32, u32)>,
}

impl Default for Unit {
    fn default() -> Self {
        Self { size: 1, costs: Vec::new() }
    }
}

/// By hand, so that `clone_from` allocates nothing.
impl Clone for Unit {
    fn clone(&self) -> Self {
        Self { size: self.size, costs: self.costs.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.costs.clone_from(&source.costs);
    }
}

impl Unit {
    /// Makes it a square of `size` cells a side. Its place is its top left cell, and a step costs
    /// what that cell does.
    pub fn with_size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// Makes it pay `cost` on the cells whose [`Map::cost`] is `terrain`. For [`WALL`], no part of
    /// it may stand on them.
    pub fn with_cost(mut self, terrain: u32, cost: u32) -> Self {
        self.costs.retain(|&(other, _)| other != terrain);
        self.costs.push((terrain, cost));
        self
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.size == 1 && self.costs.is_empty()
    }

    #[inline]
    pub(crate) fn cost_of(&self, terrain: u32) -> u32 {
        self.costs.iter().find(|&&(own, _)| own == terrain).map_or(terrain, |&(_, cost)| cost)
    }

    pub(crate) fn shuns_a_terrain(&self) -> bool {
        self.costs.iter().any(|&(_, cost)| cost == WALL)
    }

    pub(crate) fn check(&self, map: &Map) -> Result<(), Error> {
        if !(1..=MAX_UNIT_SIZE).contains(&self.size) {
            return Err(Error::UnitSize(self.size));
        }
        let is_wrong = |&&(terrain, cost): &&(u32, u32)| terrain == WALL || cost > map.most_cost();
        self.costs
            .iter()
            .find(is_wrong)
            .map_or(Ok(()), |&(terrain, _)| Err(Error::TerrainCost(terrain)))
    }
}
