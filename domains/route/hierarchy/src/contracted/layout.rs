//! Laying the hierarchy out in flat arrays, rank by rank.

use itertools::{EitherOrBoth, Itertools};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::Arc;

use super::arrays::{Contracted, Shortcut};
use super::remaining::{Link, Links};

pub(super) struct Layout {
    road_count: usize,
    ranks: Vec<u32>,
    first_arc: Vec<u32>,
    /// They lead to nodes, not ranks, until all ranks are known.
    arcs: Vec<Arc>,
    arc_ids: Vec<[u32; 2]>,
    shortcuts: Vec<Shortcut>,
}

impl Layout {
    pub(super) fn new(node_count: usize, road_count: usize) -> Self {
        let (arcs, arc_ids, shortcuts) = Default::default();
        Self {
            road_count,
            ranks: vec![0; node_count],
            first_arc: vec![0],
            arcs,
            arc_ids,
            shortcuts,
        }
    }

    /// Records a shortcut, and gives its arc id.
    pub(super) fn shortcut(&mut self, halves: [u32; 2], length: u32) -> Result<u32, Error> {
        let arc_id = self.road_count + self.shortcuts.len();
        if arc_id >= i32::MAX as usize {
            return Err(Error::Network("the graph needs too many shortcuts".to_owned()));
        }
        self.shortcuts.push(Shortcut { halves, length });
        Ok(arc_id as u32)
    }

    /// Gives `node` the next rank. `node_of` turns the ends of its links into nodes of the graph.
    pub(super) fn rank(
        &mut self,
        node: u32,
        links: Links<'_>,
        is_symmetric: bool,
        node_of: impl Fn(u32) -> u32,
    ) {
        self.ranks[node as usize] = self.first_arc.len() as u32 / 3;
        let order = |a: &&Link, b: &&Link| a.node.cmp(&b.node).then(a.cost.total_cmp(&b.cost));
        for run in 0..3 {
            for pair in links.out.iter().merge_join_by(links.into, order) {
                let (belongs_in, link, down_id) = match pair {
                    EitherOrBoth::Left(up) if is_symmetric => (1, up, up.reverse_id),
                    EitherOrBoth::Left(up) => (0, up, up.arc_id),
                    EitherOrBoth::Both(up, down) => (1, up, down.arc_id),
                    EitherOrBoth::Right(down) => (2, down, down.arc_id),
                };
                if belongs_in == run {
                    self.arcs.push(Arc { cost: link.cost, node: node_of(link.node) });
                    self.arc_ids.push([link.arc_id, down_id]);
                }
            }
            self.first_arc.push(self.arcs.len() as u32);
        }
    }

    /// Drops the shortcuts that cheaper ones replaced, and puts each of the others just after its
    /// halves, so that unpacking reads memory that lies together.
    fn gather_shortcuts(&mut self) {
        let roads = self.road_count as u32;
        let mut numbers = vec![u32::MAX; self.shortcuts.len()];
        let number = |numbers: &[u32], arc_id: u32| {
            arc_id.checked_sub(roads).map_or(Some(arc_id), |shortcut| {
                Some(numbers[shortcut as usize]).filter(|&own| own != u32::MAX)
            })
        };
        let (mut kept, mut pending) = (Vec::new(), Vec::new());
        for arc_id in self.arc_ids.as_flattened_mut().iter_mut().rev() {
            pending.push(*arc_id);
            while let Some(next) = pending.pop() {
                if number(&numbers, next).is_some() {
                    continue;
                }
                let Shortcut { halves, length } = self.shortcuts[(next - roads) as usize];
                if let [Some(first), Some(second)] = halves.map(|half| number(&numbers, half)) {
                    numbers[(next - roads) as usize] = roads + kept.len() as u32;
                    kept.push(Shortcut { halves: [first, second], length });
                } else {
                    pending.extend([next, halves[1], halves[0]]);
                }
            }
            *arc_id = number(&numbers, *arc_id).unwrap_or(*arc_id);
        }
        self.shortcuts = kept;
    }

    pub(super) fn finish(mut self) -> Contracted {
        self.gather_shortcuts();
        for arc in &mut self.arcs {
            arc.node = self.ranks[arc.node as usize];
        }
        Contracted {
            ranks: self.ranks.into(),
            first_arc: self.first_arc.into(),
            arcs: self.arcs.into(),
            arc_ids: self.arc_ids.into(),
            shortcuts: self.shortcuts.into(),
            ..Contracted::default()
        }
    }
}
