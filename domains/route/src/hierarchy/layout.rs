//! Laying the hierarchy out in flat arrays, rank by rank.

use itertools::{EitherOrBoth, Itertools};

use super::remaining::{Link, Links};
use super::{Hierarchy, Shortcut, Summit};
use crate::Error;
use crate::graph::Arc;

pub(super) struct Layout {
    road_count: usize,
    ranks: Vec<u32>,
    first_arc: Vec<u32>,
    /// They lead to nodes, not ranks, until all ranks are known.
    arcs: Vec<Arc>,
    ways: Vec<[u32; 2]>,
    shortcuts: Vec<Shortcut>,
}

impl Layout {
    pub(super) fn new(node_count: usize, road_count: usize) -> Self {
        let (arcs, ways, shortcuts) = Default::default();
        Self { road_count, ranks: vec![0; node_count], first_arc: vec![0], arcs, ways, shortcuts }
    }

    /// Records a shortcut, and gives its way.
    pub(super) fn shortcut(&mut self, halves: [u32; 2], length: u32) -> Result<u32, Error> {
        let way = self.road_count + self.shortcuts.len();
        if way >= i32::MAX as usize {
            return Err(Error::Network("the graph needs too many shortcuts".to_owned()));
        }
        self.shortcuts.push(Shortcut { halves, length });
        Ok(way as u32)
    }

    /// Gives `node` the next rank. `node_of` turns the ends of its links into nodes of the graph.
    pub(super) fn rank(
        &mut self,
        node: u32,
        links: &Links,
        is_symmetric: bool,
        node_of: impl Fn(u32) -> u32,
    ) {
        self.ranks[node as usize] = self.first_arc.len() as u32 / 3;
        let order = |a: &&Link, b: &&Link| a.node.cmp(&b.node).then(a.cost.total_cmp(&b.cost));
        for run in 0..3 {
            for pair in links.out.iter().merge_join_by(&links.into, order) {
                let (belongs_in, link, way_down) = match pair {
                    EitherOrBoth::Left(up) if is_symmetric => (1, up, up.way_back),
                    EitherOrBoth::Left(up) => (0, up, up.way),
                    EitherOrBoth::Both(up, down) => (1, up, down.way),
                    EitherOrBoth::Right(down) => (2, down, down.way),
                };
                if belongs_in == run {
                    self.arcs.push(Arc { cost: link.cost, node: node_of(link.node) });
                    self.ways.push([link.way, way_down]);
                }
            }
            self.first_arc.push(self.arcs.len() as u32);
        }
    }

    /// Drops the shortcuts that cheaper ones replaced, and puts each of the others just after its
    /// halves, so that unpacking reads memory that lies together.
    fn gather_shortcuts(&mut self) {
        let roads = self.road_count as u32;
        let mut numbers: Vec<_> = (0..roads).map(Some).collect();
        numbers.resize(self.road_count + self.shortcuts.len(), None);
        let (mut kept, mut pending) = (Vec::new(), Vec::new());
        for way in self.ways.as_flattened_mut().iter_mut().rev() {
            pending.push(*way);
            while let Some(next) = pending.pop() {
                if numbers[next as usize].is_some() {
                    continue;
                }
                let Shortcut { halves, length } = self.shortcuts[(next - roads) as usize];
                if let [Some(first), Some(second)] = halves.map(|half| numbers[half as usize]) {
                    numbers[next as usize] = Some(roads + kept.len() as u32);
                    kept.push(Shortcut { halves: [first, second], length });
                } else {
                    pending.extend([next, halves[1], halves[0]]);
                }
            }
            *way = numbers[*way as usize].unwrap_or(*way);
        }
        self.shortcuts = kept;
    }

    pub(super) fn finish(mut self) -> Hierarchy {
        self.gather_shortcuts();
        for arc in &mut self.arcs {
            arc.node = self.ranks[arc.node as usize];
        }
        Hierarchy {
            ranks: self.ranks.into(),
            first_arc: self.first_arc.into(),
            arcs: self.arcs.into(),
            ways: self.ways.into(),
            shortcuts: self.shortcuts.into(),
            summit: Summit::default(),
        }
    }
}
