//! Goal-bounding boxes: for each jump point and direction, a rectangle round every cell to which a cheapest path may begin so.

use crate::direction::Directions;
use crate::point::Point;

/// One cell's eight boxes: by edge and direction, the least `x` and `y`, and then the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Fan(pub(crate) [[u16; 8]; 4]);

impl Fan {
    const EVERYWHERE: Self = Self([[0; 8], [0; 8], [u16::MAX; 8], [u16::MAX; 8]]);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Boxes {
    /// By cell, its place in `fans`. The first serves the cells that have no boxes.
    places: Vec<u32>,
    fans: Vec<Fan>,
}

impl Boxes {
    /// `None` if a fan's cell is not among `cells`.
    pub(crate) fn new(cells: usize, fans: impl Iterator<Item = (usize, Fan)>) -> Option<Self> {
        let mut boxes = Self { places: vec![0; cells], fans: vec![Fan::EVERYWHERE] };
        for (cell, fan) in fans {
            *boxes.places.get_mut(cell)? = u32::try_from(boxes.fans.len()).ok()?;
            boxes.fans.push(fan);
        }
        Some(boxes)
    }

    /// The cells that have boxes.
    #[cfg(feature = "disk")]
    pub(crate) fn fans(&self) -> impl Iterator<Item = (usize, Fan)> {
        let own = self.places.iter().enumerate().filter(|&(_, &place)| place != 0);
        own.map(|(cell, &place)| (cell, self.fans[place as usize]))
    }

    /// The directions in which a cheapest path from the cell with this index to `goal` may begin.
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "without branches all eight are compared at once"
    )]
    #[inline(always)]
    pub(crate) fn toward(&self, cell: usize, goal: Point) -> Directions {
        let Fan([left, top, right, bottom]) = &self.fans[self.places[cell] as usize];
        let (x, y) = (goal.x as u16, goal.y as u16);
        let bits: [u16; 8] = std::array::from_fn(|way| {
            let is_inside =
                (left[way] <= x) & (x <= right[way]) & (top[way] <= y) & (y <= bottom[way]);
            if is_inside { 1 << way } else { 0 }
        });
        Directions(bits.into_iter().sum::<u16>() as u8)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.fans[..])
    }
}
