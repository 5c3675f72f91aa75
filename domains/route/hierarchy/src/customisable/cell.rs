//! A part of an undirected graph that is yet to be dissected.

use std::slice::from_ref;

use oneloop_route_graph::column::{group, span};
use petgraph::unionfind::UnionFind;

/// A separator can always take a neighbour in place of a vertex that has no more than so many.
const FEW_NEIGHBOURS: usize = 3;

pub(super) struct Cell {
    /// What each vertex is in the whole graph.
    pub(super) members: Vec<u32>,
    first: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Cell {
    /// Loops and repeated edges are dropped.
    pub(super) fn whole(count: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        let edges = edges.filter(|[a, b]| a != b);
        let mut edges: Vec<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        let ends = edges.as_flattened();
        let (first, mut neighbours) = group(count, ends.iter().copied());
        for end in &mut neighbours {
            *end = ends[*end as usize ^ 1];
        }
        Self { members: (0..count as u32).collect(), first, neighbours }
    }

    fn empty() -> Self {
        Self { members: Vec::new(), first: vec![0], neighbours: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[span(&self.first, vertex)]
    }

    /// Eliminates vertices with few neighbours, no two of them adjacent, and adds them to `order`. Their neighbours are
    /// joined, so what is left has separators of the same sizes.
    pub(super) fn thinned(&self, order: &mut Vec<u32>) -> Self {
        let mut is_kept = vec![true; self.len()];
        for degree in 0..=FEW_NEIGHBOURS {
            for vertex in 0..self.len() {
                let around = self.neighbours(vertex as u32);
                if around.len() == degree && around.iter().all(|&other| is_kept[other as usize]) {
                    is_kept[vertex] = false;
                    order.push(self.members[vertex]);
                }
            }
        }
        let (mut rest, mut numbers) = (Self::empty(), vec![0; self.len()]);
        let kept = || (0..self.len() as u32).filter(|&vertex| is_kept[vertex as usize]);
        for (vertex, number) in kept().zip(0..) {
            numbers[vertex as usize] = number;
            rest.members.push(self.members[vertex as usize]);
        }
        let mut around = Vec::new();
        for vertex in kept() {
            for next in self.neighbours(vertex) {
                let is_next_kept = is_kept[*next as usize];
                around.extend(if is_next_kept { from_ref(next) } else { self.neighbours(*next) });
            }
            around.sort_unstable();
            around.dedup();
            let others = around.drain(..).filter(|&other| other != vertex);
            rest.neighbours.extend(others.map(|other: u32| numbers[other as usize]));
            rest.first.push(rest.neighbours.len() as u32);
        }
        rest
    }

    /// The connected parts that are left without `separator`.
    pub(super) fn split(self, separator: &[u32]) -> Vec<Self> {
        let mut is_kept = vec![true; self.len()];
        for &vertex in separator {
            is_kept[vertex as usize] = false;
        }
        let kept = || (0..self.len() as u32).filter(|&vertex| is_kept[vertex as usize]);
        let kept_beside = |vertex| self.neighbours(vertex).iter().filter(|&&v| is_kept[v as usize]);
        let mut sets = UnionFind::new(self.len());
        for vertex in kept() {
            kept_beside(vertex)
                .filter(|&&other| other < vertex)
                .for_each(|&other| _ = sets.union(vertex, other));
        }
        let roots = sets.into_labeling();

        let (mut parts, mut part_of) = (Vec::<Self>::new(), vec![usize::MAX; self.len()]);
        let mut numbers = vec![0; self.len()];
        for vertex in kept() {
            let part = &mut part_of[roots[vertex as usize] as usize];
            if *part == usize::MAX {
                *part = parts.len();
                parts.push(Self::empty());
            }
            numbers[vertex as usize] = parts[*part].len() as u32;
            parts[*part].members.push(self.members[vertex as usize]);
        }
        for vertex in kept() {
            let part = &mut parts[part_of[roots[vertex as usize] as usize]];
            part.neighbours.extend(kept_beside(vertex).map(|&other| numbers[other as usize]));
            part.first.push(part.neighbours.len() as u32);
        }
        parts
    }
}
