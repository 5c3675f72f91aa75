//! A packed tree of bounding boxes, in flat arrays that an index can store.

use std::ops::Range;

use crate::column::{Column, Items};
use crate::geometry::Position;
use crate::parallel;

const LEAF_ITEMS: usize = 4;
/// Fewer items than this are not worth handing to another thread.
const LEAST_SHARED: usize = 50_000;

/// The low corner and the high one, rounded outwards.
pub type Bounds = [[f32; 3]; 2];

const NOWHERE: Bounds = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];

/// A complete binary tree in preorder. Each node has half of its parent's items.
#[derive(Debug, Default)]
pub struct BoxTree {
    pub items: Column<u32>,
    pub boxes: Column<Bounds>,
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [
        [0, 1, 2].map(|axis| a[0][axis].min(b[0][axis])),
        [0, 1, 2].map(|axis| a[1][axis].max(b[1][axis])),
    ]
}

pub(super) fn around(positions: &[Position]) -> Bounds {
    let of = |at: &Position| [at.map(|x| (x as f32).next_down()), at.map(|x| (x as f32).next_up())];
    positions.iter().map(of).fold(NOWHERE, union)
}

#[inline]
fn squared_distance([low, high]: Bounds, target: Position) -> f64 {
    let outside = |axis: usize| {
        (f64::from(low[axis]) - target[axis]).max(target[axis] - f64::from(high[axis])).max(0.0)
    };
    (0..3).map(|axis| outside(axis).powi(2)).sum()
}

fn box_count(items: usize) -> usize {
    2 * items.div_ceil(LEAF_ITEMS).next_power_of_two() - 1
}

impl BoxTree {
    pub(super) fn new(mut entries: Vec<(Bounds, u32)>) -> Self {
        let mut boxes = vec![NOWHERE; box_count(entries.len())];
        build(&mut entries, &mut boxes);
        Self { items: entries.iter().map(|&(_, item)| item).collect(), boxes: boxes.into() }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.boxes.len() == box_count(self.items.len())
    }

    /// Shows `visit` the items whose boxes lie within `reach` of `target`, the nearer half of each box
    /// first. It answers with how far to look from then on.
    pub(super) fn search(&self, target: Position, reach: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let (items, boxes) = (self.items.items(), self.boxes.items());
        Descent { items, boxes, target, reach, visit }.enter(0..items.len(), 0..boxes.len());
    }
}

fn build(entries: &mut [(Bounds, u32)], boxes: &mut [Bounds]) {
    let Some((own, below)) = boxes.split_first_mut() else { return };
    *own = entries.iter().map(|&(bounds, _)| bounds).fold(NOWHERE, union);
    if below.is_empty() || entries.is_empty() {
        return;
    }
    let extent = |axis: usize| own[1][axis] - own[0][axis];
    let axis = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b))).unwrap_or(0);
    let (count, middle) =
        (entries.len(), |([low, high], _): &(Bounds, u32)| low[axis] + high[axis]);
    entries.select_nth_unstable_by(count / 2, |a, b| middle(a).total_cmp(&middle(b)));
    let ((first, second), (left, right)) =
        (entries.split_at_mut(count / 2), below.split_at_mut(below.len() / 2));
    if count < LEAST_SHARED {
        build(first, left);
        build(second, right);
    } else {
        parallel::map_owned(vec![(first, left), (second, right)], |(entries, boxes)| {
            build(entries, boxes);
        });
    }
}

struct Descent<'a> {
    items: Items<'a, u32>,
    boxes: Items<'a, Bounds>,
    target: Position,
    reach: f64,
    visit: &'a mut dyn FnMut(u32) -> f64,
}

impl Descent<'_> {
    /// Searches the subtree whose items and boxes are at these places.
    fn enter(&mut self, items: Range<usize>, boxes: Range<usize>) {
        if boxes.len() <= 1 {
            for &item in self.items.at(items) {
                self.reach = (self.visit)(item);
            }
            return;
        }
        let halves = |Range { start, end }: Range<usize>| {
            [start..start.midpoint(end), start.midpoint(end)..end]
        };
        let ([first, second], [left, right]) = (halves(items), halves(boxes.start + 1..boxes.end));
        let near = (squared_distance(self.boxes[left.start], self.target), first, left);
        let far = (squared_distance(self.boxes[right.start], self.target), second, right);
        for (squared, items, boxes) in if far.0 < near.0 { [far, near] } else { [near, far] } {
            if squared <= self.reach * self.reach.abs() {
                self.enter(items, boxes);
            }
        }
    }
}
