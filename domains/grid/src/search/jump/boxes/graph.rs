//! The jump points of a map of one terrain, and the jumps between them.

use crate::direction::{Direction, Directions};
use crate::grid::Grid;
use crate::jump_data::boxes::{Boxes, Fans, Hop, Rectangle, Spot};
use crate::jump_data::tables::Tables;
use crate::point::Point;
use crate::search::jump::{Jumps, Scanner};

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) length: u64,
    heading: Direction,
    /// The directions in which a path goes on after it.
    pub(super) onward: Directions,
}

/// What lies in one direction from a jump point.
pub(super) struct Branch {
    /// Round the cells that one jump reaches.
    pub(super) in_sight: Rectangle,
    edges: [u32; 2],
}

pub(super) struct JumpGraph<'a> {
    pub(super) grid: &'a Grid,
    pub(super) points: Vec<Point>,
    /// By cell.
    numbers: Vec<u32>,
    /// By jump point and direction.
    branches: Vec<[Branch; 8]>,
    edges: Vec<Edge>,
}

fn in_sight(grid: &Grid, runs: &impl Scanner, mut cell: Point, direction: Direction) -> Rectangle {
    let end_of_run =
        |from: Point, way| Rectangle::of(from.moved(way, runs.straight(grid, from, way).cells));
    let mut seen = Rectangle::of(cell.moved(direction, 1));
    if !grid.rule_tables.jumps.leading().has(direction) {
        return seen.round_both(end_of_run(cell, direction));
    }
    while grid.steps(cell).has(direction) {
        cell = cell.moved(direction, 1);
        seen = seen.round_both(Rectangle::of(cell));
        if grid.marks(cell).stops.has(direction) {
            break;
        }
        seen = direction
            .sides()
            .map(|side| end_of_run(cell, side))
            .into_iter()
            .fold(seen, Rectangle::round_both);
    }
    seen
}

impl<'a> JumpGraph<'a> {
    pub(super) fn new(grid: &'a Grid, tables: &Tables) -> Self {
        let map = grid.map();
        let is_jump_point = |&cell: &Point| map.is_open(cell) && grid.marks(cell).stops.0 != 0;
        let points: Vec<_> = map.points().filter(is_jump_point).collect();
        let mut numbers = vec![u32::MAX; map.costs().len()];
        (0..).zip(&points).for_each(|(number, &cell)| numbers[map.index(cell)] = number);
        let (jumps, mut edges) =
            (Jumps::new(grid, tables.toward(grid, Point::default()), Point::NOWHERE), Vec::new());
        let mut branch = |cell: Point, direction: Direction| {
            let (first, only) =
                (edges.len() as u32, Directions(grid.steps(cell).0 & 1 << direction as u8));
            jumps.jump(cell, only, Directions::default(), |to, heading, length| {
                let onward = grid.rule_tables.jumps.after(heading, grid.neighbours(to));
                edges.push(Edge { to: numbers[map.index(to)], length, heading, onward });
            });
            let in_sight = if only.0 == 0 {
                Rectangle::NOTHING
            } else {
                in_sight(grid, &jumps.scanner, cell, direction)
            };
            Branch { in_sight, edges: [first, edges.len() as u32] }
        };
        let branches =
            points.iter().map(|&cell| Direction::ALL.map(|way| branch(cell, way))).collect();
        Self { grid, points, numbers, branches, edges }
    }

    #[inline(always)]
    pub(super) fn branch(&self, point: u32, direction: Direction) -> (Rectangle, &[Edge]) {
        let Branch { in_sight, edges: [first, end] } =
            self.branches[point as usize][direction as usize];
        (in_sight, &self.edges[first as usize..end as usize])
    }

    /// Gives each jump the box where that of its direction meets those that may follow, and drops it if they do not
    /// meet. `None` if `fans` are not for these jump points.
    pub(super) fn with_boxes(&self, fans: Fans) -> Option<Boxes> {
        let (grid, map) = (self.grid, self.grid.map());
        let cells = self.points.iter().map(|&cell| map.index(cell));
        if !cells.eq(fans.iter().map(|fan| fan.0)) {
            return None;
        }
        let spots =
            (0..).zip(&self.points).map(|(number, &cell)| Spot::new(cell, number)).collect();
        let (mut boxes, mut hops) = (Boxes::new(fans, spots, self.numbers.clone()), Vec::new());
        for (point, &cell) in (0..).zip(&self.points) {
            for heading in Direction::ALL {
                let of =
                    |point: u32, way: Direction| boxes.fans[point as usize].1.get(way as usize);
                let mut last = Rectangle::NOTHING;
                let ways = grid.rule_tables.jumps.after(heading, grid.neighbours(cell));
                for way in ways.iter().filter(|_| grid.marks(cell).stops.has(heading)) {
                    let (own, (in_sight, edges)) = (of(point, way), self.branch(point, way));
                    last = own.overlap(in_sight).map_or(last, |goals| goals.round_both(last));
                    hops.extend(edges.iter().filter_map(|edge| {
                        let beyond =
                            edge.onward.iter().filter_map(|next| own.overlap(of(edge.to, next)));
                        let hop = Hop::new(boxes.spots[edge.to as usize], edge.heading);
                        Some((beyond.reduce(Rectangle::round_both)?, hop))
                    }));
                }
                hops.extend((last != Rectangle::NOTHING).then_some((last, Hop::LAST)));
                boxes.add_list(&hops);
                hops.clear();
            }
        }
        Some(boxes)
    }
}
