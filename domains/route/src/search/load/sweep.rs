//! The arcs on cheapest routes from one origin, by a sweep of the hierarchy in place of a search.

use oneloop_route_graph::column::span;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::{Arc, Costed, Gate};
use oneloop_route_hierarchy::{Buffers, Contracted};

use crate::graph::Graph;

/// More than rounding can make two sums of one route differ.
const ROUNDING: f64 = 1.0 + 1e-11;

pub(super) struct Sweep<'a> {
    hierarchy: &'a Contracted,
    roads: Costed<'a>,
    /// By arc. As one list, the arcs need no inner loop whose end the processor would have to guess.
    tails: Vec<u32>,
    /// Counted in ticks, every arc costs at least two, so whole ticks order a tail before its head.
    ticks_a_unit: f64,
    buffers: Buffers,
}

impl<'a> Sweep<'a> {
    /// `None` if the graph has no contraction hierarchy, or an arc is free.
    pub(super) fn new(graph: &'a Graph) -> Option<Self> {
        let (hierarchy, arcs) = (graph.contracted.as_deref()?, graph.roads().arcs());
        let ticks_a_unit = 2.0 / arcs.all.iter().map(|arc| arc.cost).fold(f64::INFINITY, f64::min);
        let vertices = 0..arcs.vertex_count() as u32;
        let tails = vertices.flat_map(|tail| arcs.range(tail).map(move |_| tail)).collect();
        let sweep = Self {
            hierarchy,
            roads: graph.roads(),
            tails,
            ticks_a_unit,
            buffers: Buffers::default(),
        };
        ticks_a_unit.is_finite().then_some(sweep)
    }

    /// Begins `found` with the arcs that are tight but for rounding, each after those into its tail, and gives their
    /// number. With `ends`, only those on the way to these vertices. `None` if the costs span too many ticks.
    pub(super) fn nearly_tight_arcs(
        &mut self,
        departures: &[Gate],
        ends: Option<&[u32]>,
        found: &mut [[u32; 3]],
    ) -> Result<Option<usize>, Error> {
        let (costs, mut count) = (self.buffers.climb.costs_to_all(self.hierarchy, departures)?, 0);
        let is_tight = |tail: u32, head: u32, cost: f64| {
            let offer = costs[tail as usize] + cost;
            usize::from(offer <= costs[head as usize] * ROUNDING) & usize::from(offer.is_finite())
        };
        if let Some(mut heads) = ends.map(<[u32]>::to_vec) {
            let (incoming, mut is_seen) = (self.roads.incoming(), vec![false; costs.len()]);
            while let Some(head) = heads.pop() {
                if std::mem::replace(&mut is_seen[head as usize], true) {
                    continue;
                }
                for place in span(&incoming.first, head) {
                    let Arc { node: tail, cost } = incoming.arcs[place];
                    if is_tight(tail, head, cost) == 1 {
                        (found[count], count) = ([tail, head, incoming.numbers[place]], count + 1);
                        heads.push(tail);
                    }
                }
            }
        } else {
            for ((number, arc), &tail) in (0..).zip(self.roads.arcs().all).zip(&self.tails) {
                found[count] = [tail, arc.node, number];
                count += is_tight(tail, arc.node, arc.cost);
            }
        }
        let (found, ticks) = (&mut found[..count], |arc: &[u32; 3]| {
            (costs[arc[0] as usize] * self.ticks_a_unit) as u32
        });
        radsort::sort_by_key(found, ticks);
        Ok(found.last().is_none_or(|arc| ticks(arc) < u32::MAX).then_some(count))
    }
}
