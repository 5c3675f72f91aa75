//! Finding what each edge costs: the cheapest of its own arcs and of the paths through a lower rank.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use oneloop_route_graph::metric::{Arcs, Measures};
use oneloop_route_graph::parallel;

use super::order::Order;
use super::shape::Shape;

/// An edge's cost upwards and downwards, or a label's from the start and to the goal.
pub(super) type Both = [f64; 2];
pub(super) const UNREACHED: Both = [f64::INFINITY; 2];

/// If more than one arc in this many changes, customising afresh is faster than following each.
const FEW_CHANGES: usize = 400;
/// Fewer edges than this are not worth handing to another thread.
const LEAST_SHARED: usize = 10_000;

/// In the form that compiles to one instruction for both directions.
#[inline(always)]
pub(super) fn least(a: Both, b: Both) -> Both {
    [0, 1].map(|side| if a[side] < b[side] { a[side] } else { b[side] })
}

#[inline(always)]
pub(super) fn sum(a: Both, b: Both) -> Both {
    [a[0] + b[0], a[1] + b[1]]
}

/// The costs between the upper ends of two edges of one rank, by way of that rank.
#[inline(always)]
pub(super) fn through([up, down]: Both, to_higher: Both) -> Both {
    sum([down, up], to_higher)
}

/// The shortcuts of a graph's order, found once for all its clones.
#[derive(Clone, Debug, Default)]
pub struct SharedShape(Arc<OnceLock<Option<Arc<Shape>>>>);

#[derive(Clone, Debug)]
pub struct Customised {
    pub(super) shape: Arc<Shape>,
    /// By edge.
    pub(super) costs: Vec<Both>,
    /// Beside `costs`; found when they are first asked for.
    pub(super) measures: Arc<OnceLock<Vec<[Measures; 2]>>>,
}

impl Customised {
    /// `None` if the order would need too many shortcuts.
    pub fn new(order: &Order, shared: &SharedShape, arcs: Arcs<'_>) -> Option<Self> {
        let shape = shared.0.get_or_init(|| Shape::new(order, arcs).map(Arc::new)).clone()?;
        let mut hierarchy = Self { shape, costs: Vec::new(), measures: Arc::default() };
        hierarchy.customise(arcs);
        Some(hierarchy)
    }

    pub fn edge_count(&self) -> usize {
        self.costs.len()
    }

    /// Takes the costs of all arcs afresh, on the threads of the current pool.
    pub fn customise(&mut self, arcs: Arcs<'_>) {
        let shape = &*self.shape;
        self.measures = Arc::default();
        self.costs.clear();
        self.costs.resize(shape.uppers.len(), UNREACHED);
        for (number, arc) in arcs.all.iter().enumerate() {
            if let Some((edge, side)) = shape.slot(number) {
                self.costs[edge][side] = self.costs[edge][side].min(arc.cost);
            }
        }
        let splits =
            if parallel::thread_count() > 1 { parallel::thread_count().ilog2() + 4 } else { 0 };
        customise_forest(shape, 0..shape.ranks.len() as u32, &mut self.costs, splits);
    }

    /// Takes new costs for the arcs that have `changed`.
    pub fn update(&mut self, arcs: Arcs<'_>, changed: &[u32]) {
        if changed.len() > FEW_CHANGES.max(arcs.all.len() / FEW_CHANGES) {
            return self.customise(arcs);
        }
        self.measures = Arc::default();
        let shape = Arc::clone(&self.shape);
        let edges = changed.iter().filter_map(|&arc| shape.slot(arc as usize));
        // An edge depends only on edges of lower ranks, which have lower numbers.
        let mut stale: BTreeSet<_> = edges.map(|(edge, _)| (edge, shape.lower(edge))).collect();
        while let Some((edge, lower)) = stale.pop_first() {
            let new = self.cost_afresh(arcs, lower, edge);
            let old = std::mem::replace(&mut self.costs[edge], new);
            if old.map(f64::to_bits) != new.map(f64::to_bits) {
                self.add_dependants(lower, edge, old, &mut stale);
            }
        }
    }

    /// An arc of the graph from one rank to another at this cost.
    #[expect(clippy::float_cmp, reason = "an edge's cost is a copy of an arc's or of a sum")]
    pub(super) fn own_arc(&self, arcs: Arcs<'_>, ranks: [u32; 2], cost: f64) -> Option<u32> {
        let [tail, head] = ranks.map(|rank| self.shape.order.vertices[rank as usize]);
        arcs.open_from(tail)
            .find(|(_, arc)| { arc.node } == head && { arc.cost } == cost)
            .map(|(number, _)| number)
    }

    fn cost_afresh(&self, arcs: Arcs<'_>, lower: u32, edge: usize) -> Both {
        let upper = self.shape.uppers[edge];
        let cheapest_arc = |ranks: [u32; 2]| {
            let [tail, head] = ranks.map(|rank| self.shape.order.vertices[rank as usize]);
            let between = arcs.open_from(tail).filter(|(_, arc)| { arc.node } == head);
            between.fold(f64::INFINITY, |least, (_, arc)| least.min(arc.cost))
        };
        let own = if self.shape.has_arc[edge] {
            [cheapest_arc([lower, upper]), cheapest_arc([upper, lower])]
        } else {
            UNREACHED
        };
        let detours = self.shape.lower_triangles(lower, upper);
        detours.fold(own, |best, (_, [a, b])| least(best, through(self.costs[a], self.costs[b])))
    }

    /// Adds each edge that `edge` was the best for when it cost `old`, or is better for now.
    #[expect(clippy::float_cmp, reason = "the best is a copy of one of the sums")]
    fn add_dependants(
        &self,
        lower: u32,
        edge: usize,
        old: Both,
        stale: &mut BTreeSet<(usize, u32)>,
    ) {
        let (shape, new) = (&*self.shape, self.costs[edge]);
        let mut add_if_affected = |top: usize, rank, before: Both, after: Both| {
            let best = self.costs[top];
            let is_affected = |side: usize| {
                after[side] < best[side]
                    || (before[side] == best[side] && after[side] != best[side])
            };
            if is_affected(0) || is_affected(1) {
                stale.insert((top, rank));
            }
        };
        let (edges, upper) = (shape.up(lower), shape.uppers[edge]);
        // The edges into `upper` lie together, and those wanted are mostly next to each other.
        let mut into_upper = shape.down(upper);
        for other in edges.start..edge {
            let (rank, cost) = (shape.uppers[other], self.costs[other]);
            if into_upper.first().is_some_and(|&[first, _]| first < rank) {
                into_upper = &into_upper[into_upper.partition_point(|&[lower, _]| lower < rank)..];
            }
            if let Some(&[_, top]) = into_upper.split_off_first() {
                add_if_affected(top as usize, rank, through(cost, old), through(cost, new));
            }
        }
        let mut tops = shape.up(upper);
        for other in edge + 1..edges.end {
            if let Some(top) = tops.find(|&top| shape.uppers[top] == shape.uppers[other]) {
                add_if_affected(
                    top,
                    upper,
                    through(old, self.costs[other]),
                    through(new, self.costs[other]),
                );
            }
        }
    }
}

/// Customises whole subtrees, whose edges have these `costs`. It may split them among threads so
/// many times.
fn customise_forest(shape: &Shape, ranks: Range<u32>, costs: &mut [Both], splits: u32) {
    let base = shape.first_up[ranks.start as usize] as usize;
    let edges_below = |rank: u32| shape.first_up[rank as usize] as usize - base;
    let smaller_part = |&root: &u32| {
        let before = edges_below(shape.subtree_starts[root as usize]);
        before.min(edges_below(root) - before)
    };
    let root = ranks.clone().take_while(|_| splits > 0).max_by_key(smaller_part);
    let mut rest = ranks.clone();
    if let Some(root) = root.filter(|root| smaller_part(root) >= LEAST_SHARED) {
        let middle = shape.subtree_starts[root as usize];
        let (first, second) = costs[..edges_below(root)].split_at_mut(edges_below(middle));
        let parts = vec![(ranks.start..middle, first), (middle..root, second)];
        parallel::map_owned(parts, |(ranks, costs)| {
            customise_forest(shape, ranks, costs, splits - 1);
        });
        rest.start = root;
    }
    let mut labels = vec![UNREACHED; shape.label_count];
    for rank in rest {
        customise_rank(shape, rank, costs, base, &mut labels);
    }
}

/// `costs` begins at the edge `base`, and is final for the ranks below this one.
#[inline(always)]
fn customise_rank(shape: &Shape, rank: u32, costs: &mut [Both], base: usize, labels: &mut [Both]) {
    let (Some(mask), own, below) = (labels.len().checked_sub(1), shape.up(rank), shape.down(rank))
    else {
        return;
    };
    if below.is_empty() {
        return;
    }
    let (depths, own) = (&shape.upper_depths[own.clone()], own.start - base..own.end - base);
    for (&depth, &cost) in depths.iter().zip(&costs[own.clone()]) {
        labels[usize::from(depth) & mask] = cost;
    }
    for &[lower, edge] in below {
        let (edge, end) = (edge as usize, shape.first_up[lower as usize + 1] as usize);
        let (here, higher) = (costs[edge - base], &costs[edge + 1 - base..end - base]);
        for (&depth, &cost) in shape.upper_depths[edge + 1..end].iter().zip(higher) {
            let label = &mut labels[usize::from(depth) & mask];
            *label = least(through(here, cost), *label);
        }
    }
    for (&depth, cost) in depths.iter().zip(&mut costs[own]) {
        *cost = labels[usize::from(depth) & mask];
    }
}
