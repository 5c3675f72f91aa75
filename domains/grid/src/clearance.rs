//! How wide a unit fits at each cell: Harabor and Botea's true clearance.

use crate::limits::MAX_UNIT_SIZE;
use crate::map::Map;
use crate::point::Point;

/// For each cell, the side of the largest open square that has it at its top left, up to
/// [`MAX_UNIT_SIZE`].
#[derive(Clone, Debug)]
pub(crate) struct Clearance(Vec<u8>);

impl Clearance {
    pub(crate) fn new(map: &Map) -> Self {
        let mut clearance = Self(vec![0; map.costs().len()]);
        for index in (0..map.costs().len()).rev() {
            clearance.refresh(map, map.point(index));
        }
        clearance
    }

    #[inline]
    pub(crate) fn at(&self, map: &Map, cell: Point) -> u32 {
        if map.contains(cell) { self.0[map.index(cell)].into() } else { 0 }
    }

    /// Takes in that `edited` was opened or closed. Only squares that cover it can change.
    pub(crate) fn update(&mut self, map: &Map, edited: Point) {
        let back_from = |end: u32| (end.saturating_sub(MAX_UNIT_SIZE - 1)..=end).rev();
        for y in back_from(edited.y) {
            let changes = back_from(edited.x).filter(|&x| self.refresh(map, Point::new(x, y)));
            if changes.count() == 0 {
                return;
            }
        }
    }

    /// Works a cell out from those to its right and below, and says whether it has changed.
    fn refresh(&mut self, map: &Map, cell: Point) -> bool {
        let beside = |right, down| self.at(map, Point::new(cell.x + right, cell.y + down));
        let side = 1 + beside(1, 0).min(beside(0, 1)).min(beside(1, 1));
        let side = if map.is_open(cell) { side.min(MAX_UNIT_SIZE) as u8 } else { 0 };
        std::mem::replace(&mut self.0[map.index(cell)], side) != side
    }
}
