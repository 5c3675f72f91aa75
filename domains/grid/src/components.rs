//! Which cells can reach which.

use crate::direction::Direction;
use crate::map::Map;
use crate::point::Point;
use crate::rules::Rules;
use crate::union_find::UnionFind;

/// Cells in different components cannot reach each other. A new wall may split a component without
/// this knowing; a search then finds that out, so no answer is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Components {
    labels: Vec<u32>,
    merged: UnionFind,
    pub(crate) may_be_split: bool,
}

impl Components {
    /// One sweep, in which each cell joins the neighbours that came before it.
    pub(crate) fn new(map: &Map, rules: Rules) -> Self {
        use Direction::{North, NorthEast, NorthWest, West};
        let labels = vec![0; map.costs().len()];
        let mut components = Self { labels, merged: UnionFind::new(0), may_be_split: false };
        let earlier = &[West, North, NorthWest, NorthEast][..if rules.squeezes() { 4 } else { 2 }];
        for point in map.points().filter(|&point| map.is_open(point)) {
            components.join(map, point, earlier);
        }
        components
    }

    /// Takes in a cell that was a wall.
    pub(crate) fn open(&mut self, map: &Map, rules: Rules, point: Point) {
        self.join(map, point, &Direction::ALL[..if rules.squeezes() { 8 } else { 4 }]);
    }

    #[inline]
    fn join(&mut self, map: &Map, point: Point, directions: &[Direction]) {
        let mut own = None;
        for neighbour in
            directions.iter().map(|&step| point.moved(step, 1)).filter(|&n| map.is_open(n))
        {
            let label = self.labels[map.index(neighbour)];
            let own = *own.get_or_insert(label);
            if own != label {
                self.merged.union(own, label);
            }
        }
        self.labels[map.index(point)] = own.unwrap_or_else(|| self.merged.new_set());
    }

    /// The component of the open cell with this index.
    pub(crate) fn of(&self, index: usize) -> u32 {
        self.merged.find(self.labels[index])
    }

    /// The cells that share a component with the open cell `member`.
    pub(crate) fn cells(&self, map: &Map, member: Point) -> impl Iterator<Item = Point> + Clone {
        let component = self.of(map.index(member));
        map.points()
            .filter(move |&point| map.is_open(point) && self.of(map.index(point)) == component)
    }

    /// A cell of the largest component.
    pub(crate) fn in_largest(&self, map: &Map) -> Option<Point> {
        let open = || map.points().filter(|&point| map.is_open(point));
        let mut sizes = vec![0_u32; self.merged.len()];
        open().for_each(|point| sizes[self.of(map.index(point)) as usize] += 1);
        let largest = (0..).zip(sizes).max_by_key(|&(_, size)| size)?.0;
        open().find(|&point| self.of(map.index(point)) == largest)
    }
}
