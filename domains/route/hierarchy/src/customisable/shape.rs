//! The shortcuts that an order needs, whatever the costs.

use std::ops::Range;

use oneloop_route_graph::column::{group, owner, span};
use oneloop_route_graph::metric::Arcs;

use super::order::Order;

/// Roads need a few edges for each arc. A graph that needs more than this many is given up.
const MOST_EDGES_AN_ARC: usize = 40;
const NONE: u32 = u32::MAX;

/// Within it a vertex is known by its rank. An *edge* joins a rank to a higher one, and stands for
/// both directions. A rank's lowest higher neighbour is its parent in the elimination tree, and all
/// the others are its ancestors there.
#[derive(Debug)]
pub(super) struct Shape {
    pub(super) order: Order,
    pub(super) ranks: Vec<u32>,
    /// Where each rank's edges begin. They are in order of their upper ends.
    pub(super) first_up: Vec<u32>,
    pub(super) uppers: Vec<u32>,
    /// By rank, how many ancestors it has. So a search needs only a label for each depth.
    pub(super) depths: Vec<u16>,
    /// By edge, the depth of its upper end.
    pub(super) upper_depths: Vec<u16>,
    first_down: Vec<u32>,
    /// The edges into each rank from below, each after its lower end, in order.
    down: Vec<[u32; 2]>,
    /// By arc, twice its edge, plus one if it leads down; [`NONE`] for a loop.
    slots: Vec<u32>,
    /// By edge, whether any arc lies along it. Most are only shortcuts.
    pub(super) has_arc: Vec<bool>,
    /// By rank, where its subtree begins if no other rank lies between; else the rank itself.
    pub(super) subtree_starts: Vec<u32>,
    /// A power of two above every depth.
    pub(super) label_count: usize,
}

impl Shape {
    /// `None` if the graph is not like roads, or the order is of another.
    pub(super) fn new(order: &Order, arcs: Arcs<'_>) -> Option<Self> {
        let count = arcs.vertex_count();
        let mut ranks = order.is_sound(count).then(|| vec![0; count])?;
        (0..).zip(order.vertices.iter()).for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
        let ranked = |(tail, arc): (u32, oneloop_route_graph::metric::Arc)| {
            [ranks[tail as usize], ranks[arc.node as usize]]
        };
        let ends: Vec<[u32; 2]> = arcs.with_tails().map(ranked).collect();
        let (first_up, uppers) = contract(count, &ends)?;
        let parent =
            |rank: usize| uppers[span(&first_up, rank as u32)].first().map(|&up| up as usize);

        let mut depths = vec![0_u16; count];
        for rank in (0..count).rev() {
            depths[rank] = parent(rank).map_or(Some(0), |parent| depths[parent].checked_add(1))?;
        }
        let (mut lowest, mut sizes) = ((0..count as u32).collect::<Vec<_>>(), vec![1; count]);
        for rank in 0..count {
            if let Some(parent) = parent(rank) {
                (lowest[parent], sizes[parent]) =
                    (lowest[parent].min(lowest[rank]), sizes[parent] + sizes[rank]);
            }
            if lowest[rank] + sizes[rank] != rank as u32 + 1 {
                lowest[rank] = rank as u32;
            }
        }
        let lowers = (0..count as u32).flat_map(|rank| span(&first_up, rank).map(move |_| rank));
        let (lowers, (first_down, edges)) =
            (lowers.collect::<Vec<_>>(), group(count, uppers.iter().copied()));
        let mut shape = Self {
            order: order.clone(),
            upper_depths: uppers.iter().map(|&upper| depths[upper as usize]).collect(),
            down: edges.iter().map(|&edge| [lowers[edge as usize], edge]).collect(),
            label_count: (usize::from(depths.iter().copied().max().unwrap_or(0)) + 1)
                .next_power_of_two(),
            subtree_starts: lowest,
            slots: Vec::new(),
            has_arc: vec![false; uppers.len()],
            ranks,
            first_up,
            uppers,
            depths,
            first_down,
        };
        let slot = |&[tail, head]: &[u32; 2]| {
            let edge = shape.edge(tail.min(head), tail.max(head));
            edge.map_or(NONE, |edge| 2 * edge as u32 + u32::from(tail > head))
        };
        shape.slots = ends.iter().map(slot).collect();
        for &slot in shape.slots.iter().filter(|&&slot| slot != NONE) {
            shape.has_arc[slot as usize / 2] = true;
        }
        Some(shape)
    }

    #[inline(always)]
    pub(super) fn up(&self, rank: u32) -> Range<usize> {
        span(&self.first_up, rank)
    }

    #[inline(always)]
    pub(super) fn down(&self, rank: u32) -> &[[u32; 2]] {
        &self.down[span(&self.first_down, rank)]
    }

    pub(super) fn lower(&self, edge: usize) -> u32 {
        owner(&self.first_up, edge as u32)
    }

    pub(super) fn edge(&self, lower: u32, upper: u32) -> Option<usize> {
        let edges = self.up(lower);
        Some(edges.start + self.uppers[edges].binary_search(&upper).ok()?)
    }

    /// The edge that an arc lies along, and whether it leads down; `None` for a loop.
    #[inline(always)]
    pub(super) fn slot(&self, arc: usize) -> Option<(usize, usize)> {
        let slot = self.slots[arc];
        (slot != NONE).then_some((slot as usize / 2, slot as usize % 2))
    }

    /// Each rank below two that is joined to both, lowest first, with its edges to them.
    pub(super) fn lower_triangles(
        &self,
        a: u32,
        b: u32,
    ) -> impl Iterator<Item = (u32, [usize; 2])> {
        // The higher of the two has a long list, of which only the part below the other can be shared.
        let first = |list: &[[u32; 2]]| list.first().map_or(0, |&[rank, _]| rank);
        let lowest = first(self.down(a)).max(first(self.down(b)));
        let [mut to_a, mut to_b] = [a, b]
            .map(|rank| self.down(rank))
            .map(|list| &list[list.partition_point(|&[rank, _]| rank < lowest)..]);
        std::iter::from_fn(move || {
            loop {
                let (&[x, edge_a], &[y, edge_b]) = (to_a.first()?, to_b.first()?);
                (to_a, to_b) = (&to_a[usize::from(x <= y)..], &to_b[usize::from(y <= x)..]);
                if x == y {
                    return Some((x, [edge_a as usize, edge_b as usize]));
                }
            }
        })
    }
}

/// Takes the ranks out in order. Each joins its higher neighbours to each other, for which it is
/// enough to hand them to its parent.
fn contract(count: usize, ends: &[[u32; 2]]) -> Option<(Vec<u32>, Vec<u32>)> {
    let most_edges = (1 << 30).min((ends.len() + 10_000) * MOST_EDGES_AN_ARC);
    let (first_own, own) = group(count, ends.iter().map(|&[a, b]| a.min(b)));
    let (mut first_child, mut next_sibling) = (vec![NONE; count], vec![NONE; count]);
    let (mut first_up, mut uppers, mut gathered) = (vec![0], Vec::new(), Vec::new());
    for rank in 0..count as u32 {
        let own_ends = own[span(&first_own, rank)].iter().flat_map(|&arc| ends[arc as usize]);
        gathered.extend(own_ends.filter(|&end| end != rank));
        let mut child = first_child[rank as usize];
        while child != NONE {
            gathered.extend_from_slice(&uppers[span(&first_up, child)][1..]);
            child = next_sibling[child as usize];
        }
        #[expect(clippy::stable_sort_primitive, reason = "it merges the sorted runs")]
        gathered.sort();
        gathered.dedup();
        if let Some(&parent) = gathered.first() {
            next_sibling[rank as usize] =
                std::mem::replace(&mut first_child[parent as usize], rank);
        }
        uppers.append(&mut gathered);
        first_up.push(uppers.len() as u32);
        if uppers.len() > most_edges {
            return None;
        }
    }
    Some((first_up, uppers))
}
