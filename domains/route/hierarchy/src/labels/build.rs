//! Labels from a contraction hierarchy, from the top down. A rank's hubs are among those of its higher neighbours.

use std::ops::Range;

use oneloop::{Limit, Signal};
use oneloop_route_graph::error::{Error, check_signal};
use oneloop_route_graph::metric::Arc;

use super::{HubLabels, LANES, NO_HUB, NO_WHOLE_COST};
use crate::contracted::{Contracted, runs};

impl HubLabels {
    pub fn new(hierarchy: &Contracted, signal: &Signal) -> Result<Self, Error> {
        let ranks = hierarchy.ranks.len();
        let arcs_of = |rank: u32| runs(hierarchy.first_arc.items(), rank);
        let is_symmetric = (0..ranks as u32).map(arcs_of).all(|[up, down]| up == down);
        let mut builder = Builder::new(ranks, if is_symmetric { 1 } else { 2 });
        for (done, rank) in (0..ranks as u32).rev().enumerate() {
            check_signal(signal)?;
            signal.report(done, ranks);
            for (side, arcs) in arcs_of(rank).into_iter().enumerate().take(builder.spans.len()) {
                builder.label(rank, side, &hierarchy.arcs[arcs])?;
            }
        }
        Ok(builder.finish(&hierarchy.ranks))
    }
}

struct Builder {
    /// By side and rank, where a label lies in `hubs` and `costs`, without its filling.
    spans: Vec<Vec<Range<usize>>>,
    hubs: Vec<u32>,
    costs: Vec<f64>,
    /// The hubs that the label in hand might have, and by rank the cost to each.
    candidates: Vec<u32>,
    offers: Vec<f64>,
}

impl Builder {
    fn new(ranks: usize, sides: usize) -> Self {
        let (hubs, costs, candidates) = Default::default();
        let (spans, offers) = (vec![vec![0..0; ranks]; sides], vec![f64::INFINITY; ranks]);
        Self { spans, hubs, costs, candidates, offers }
    }

    fn label(&mut self, rank: u32, side: usize, arcs: &[Arc]) -> Result<(), Error> {
        self.gather(rank, side, arcs)?;
        let (start, room) = (self.hubs.len(), self.candidates.len() + LANES);
        let fits = u32::try_from((start + room) / LANES).is_ok();
        if !fits || self.hubs.try_reserve(room).and(self.costs.try_reserve(room)).is_err() {
            return Err(Error::Stopped(Limit::Memory));
        }
        self.hubs.push(rank);
        self.costs.push(0.0);
        for &hub in &self.candidates {
            if !self.has_a_higher_hub_on_the_way(hub, side) {
                self.hubs.push(hub);
                self.costs.push(self.offers[hub as usize]);
            }
        }
        for hub in self.candidates.drain(..) {
            self.offers[hub as usize] = f64::INFINITY;
        }
        self.spans[side][rank as usize] = start..self.hubs.len();
        self.hubs.resize(self.hubs.len().next_multiple_of(LANES), NO_HUB);
        self.costs.resize(self.hubs.len(), f64::INFINITY);
        Ok(())
    }

    fn gather(&mut self, rank: u32, side: usize, arcs: &[Arc]) -> Result<(), Error> {
        for &Arc { cost, node } in arcs {
            if node <= rank {
                let cause = "the graph is too dense for labels, which need one that is like roads; prepare it without";
                return Err(Error::Network(cause.to_owned()));
            }
            let span = self.spans[side][node as usize].clone();
            for (&hub, further) in self.hubs[span.clone()].iter().zip(&self.costs[span]) {
                let offer = &mut self.offers[hub as usize];
                self.candidates.extend(offer.is_infinite().then_some(hub));
                *offer = offer.min(cost + further);
            }
        }
        self.candidates.sort_unstable();
        Ok(())
    }

    /// Whether a route to `hub` that is as cheap passes one of its own hubs. That one then serves in its place.
    fn has_a_higher_hub_on_the_way(&self, hub: u32, side: usize) -> bool {
        let other_side = self.spans.len() - 1 - side;
        let (span, direct) =
            (self.spans[other_side][hub as usize].clone(), self.offers[hub as usize]);
        let higher = self.hubs[span.clone()].iter().zip(&self.costs[span]).skip(1);
        higher.into_iter().any(|(&higher, back)| self.offers[higher as usize] + back <= direct)
    }

    fn finish(self, ranks: &[u32]) -> HubLabels {
        let blocks =
            |span: &Range<usize>| [span.start, span.end].map(|at| at.div_ceil(LANES) as u32);
        let spans = self
            .spans
            .iter()
            .flat_map(|side| ranks.iter().map(move |&rank| blocks(&side[rank as usize])));
        let mut labels = HubLabels {
            spans: spans.collect(),
            hubs: in_blocks(self.hubs).into(),
            ..HubLabels::default()
        };
        let is_whole = |cost: &f64| {
            cost.is_infinite() || cost.fract() == 0.0 && 2.0 * cost < f64::from(NO_WHOLE_COST)
        };
        if self.costs.iter().all(is_whole) {
            let whole = self.costs.iter().map(|&cost| (cost as u32).min(NO_WHOLE_COST));
            labels.whole_costs = in_blocks(whole.collect()).into();
        } else {
            labels.costs = in_blocks(self.costs).into();
        }
        labels
    }
}

fn in_blocks<T: bytemuck::Pod>(mut items: Vec<T>) -> Vec<[T; LANES]> {
    items.shrink_to_fit();
    bytemuck::cast_vec(items)
}
