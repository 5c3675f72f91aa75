//! Goal-bounding boxes: for each jump point and direction, a rectangle round every cell to which a cheapest path may begin so.

use std::fmt;

use crate::direction::Direction;
use crate::limits::MAX_SIDE;
use crate::point::Point;

const TOP_BITS: u64 = 0x8000_8000_8000_8000;
const _: () = assert!(MAX_SIDE < 1 << 15);

/// The least `x` and `y`, and then the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle([u16; 4]);

impl Rectangle {
    pub(crate) const NOTHING: Self = Self([u16::MAX, u16::MAX, 0, 0]);

    pub(crate) fn of(cell: Point) -> Self {
        Self([cell.x, cell.y, cell.x, cell.y].map(|at| at as u16))
    }

    #[inline(always)]
    pub(crate) fn round_both(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    pub(crate) fn overlap(self, Self(b): Self) -> Option<Self> {
        let Self(a) = self;
        let both = [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
        (both[0] <= both[2] && both[1] <= both[3]).then_some(Self(both))
    }

    /// Four numbers of 15 bits, of which none is greater in a rectangle than in one inside it.
    #[inline(always)]
    fn key(self) -> u64 {
        let Self([left, top, right, bottom]) = self;
        let numbers = [left, top, MAX_SIDE as u16 - right, MAX_SIDE as u16 - bottom];
        numbers.into_iter().fold(0, |key, number| key << 16 | u64::from(number))
    }
}

/// One cell's eight boxes, by edge and then by direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fan(pub(crate) [[u16; 8]; 4]);

impl Fan {
    pub(crate) fn new(rectangles: [Rectangle; 8]) -> Self {
        Self(std::array::from_fn(|edge| rectangles.map(|own| own.0[edge])))
    }

    pub(crate) fn get(&self, number: usize) -> Rectangle {
        Rectangle(self.0.each_ref().map(|edge| edge[number]))
    }
}

/// Each jump point's index and its boxes by direction, in the order of the cells.
pub(crate) type Fans = Vec<(usize, Fan)>;

/// A jump to a jump point, or to the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hop {
    x: u16,
    y: u16,
    /// The list of the hops that may follow it: eight times the number of its end, and its heading.
    onward: u32,
}

/// A jump point, or an end of a query.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    x: u16,
    y: u16,
    pub(crate) number: u32,
}

impl Spot {
    #[inline(always)]
    pub(crate) fn new(cell: Point, number: u32) -> Self {
        Self { x: cell.x as u16, y: cell.y as u16, number }
    }
}

impl From<Spot> for Point {
    #[inline(always)]
    fn from(spot: Spot) -> Self {
        Self::new(spot.x.into(), spot.y.into())
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Point::from(*self).fmt(f)
    }
}

impl Hop {
    /// In a list it stands for a jump straight to the goal.
    pub(crate) const LAST: Self = Self { x: 0, y: 0, onward: u32::MAX };

    #[inline(always)]
    pub(crate) fn new(Spot { x, y, number }: Spot, heading: Direction) -> Self {
        Self { x, y, onward: 8 * number + heading as u32 }
    }

    #[inline(always)]
    pub(crate) fn end(self) -> Spot {
        Spot { x: self.x, y: self.y, number: self.onward / 8 }
    }
}

/// For each jump point and heading, a list of the hops that may follow, each with its box.
#[derive(Clone, Debug)]
pub(crate) struct Boxes {
    /// What the lists are made from, and all that a file keeps.
    pub(crate) fans: Fans,
    /// The jump points, in the order of their cells.
    pub(crate) spots: Vec<Spot>,
    /// By cell, the number of its jump point, or else a greater one.
    pub(crate) numbers: Vec<u32>,
    /// Where each list begins in `hops`, and where the last ends.
    bounds: Vec<u32>,
    /// Each with the [key](Rectangle::key) of its box.
    hops: Vec<(u64, Hop)>,
}

impl Boxes {
    /// With no lists yet.
    pub(crate) fn new(fans: Fans, spots: Vec<Spot>, numbers: Vec<u32>) -> Self {
        Self { fans, spots, numbers, bounds: vec![0], hops: Vec::new() }
    }

    pub(crate) fn add_list(&mut self, hops: &[(Rectangle, Hop)]) {
        self.hops.extend(hops.iter().map(|&(goals, hop)| (goals.key(), hop)));
        self.bounds.push(self.hops.len() as u32);
    }

    /// Visits the hops with which a cheapest path to `goal` may go on after `last`, which ends at a jump point.
    #[inline(always)]
    pub(crate) fn toward(&self, last: Hop, goal: Point, mut visit: impl FnMut(Hop)) {
        let (first, end) =
            (self.bounds[last.onward as usize], self.bounds[last.onward as usize + 1]);
        // One subtraction compares all four edges: each keeps its top bit unless the goal is outside it.
        let goal = Rectangle::of(goal).key() | TOP_BITS;
        for &(key, hop) in &self.hops[first as usize..end as usize] {
            if (goal - key) & TOP_BITS == TOP_BITS {
                visit(hop);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.fans[..])
            + size_of_val(&self.spots[..])
            + size_of_val(&self.numbers[..])
            + size_of_val(&self.bounds[..])
            + size_of_val(&self.hops[..])
    }
}
