//! The time and the length of the route that each edge stands for.

use oneloop_route_graph::metric::{Costed, Gate, Measures, add};

use super::customise::{Customised, through};
use crate::walk::Climbed;

impl Customised {
    /// By edge, upwards and downwards.
    fn measures(&self, roads: Costed<'_>) -> &[[Measures; 2]] {
        self.measures.get_or_init(|| {
            let (shape, mut all) = (&*self.shape, Vec::with_capacity(self.costs.len()));
            for lower in 0..shape.ranks.len() as u32 {
                for edge in shape.up(lower) {
                    let upper = shape.uppers[edge];
                    let sides = [
                        ([lower, upper], self.costs[edge][0]),
                        ([upper, lower], self.costs[edge][1]),
                    ];
                    all.push(sides.map(|(ends, cost)| {
                        self.measures_between(roads, ends, cost, &all).unwrap_or_default()
                    }));
                }
            }
            all
        })
    }

    /// Of equal routes it takes the one that unpacking does. `known` has the edges of lower ranks.
    #[expect(clippy::float_cmp, reason = "an edge's cost is a copy of an arc's or of a sum")]
    fn measures_between(
        &self,
        roads: Costed<'_>,
        [from, to]: [u32; 2],
        cost: f64,
        known: &[[Measures; 2]],
    ) -> Option<Measures> {
        if cost.is_infinite() {
            return None;
        }
        if let Some(arc) = self.own_arc(roads.arcs(), [from, to], cost) {
            return Some(roads.measures_of(arc));
        }
        let mut detours = self.shape.lower_triangles(from, to);
        let (_, [a, b]) =
            detours.find(|&(_, [a, b])| through(self.costs[a], self.costs[b])[0] == cost)?;
        Some(add(known[a][1], known[b][0]))
    }

    /// Fills in the measures of a sweep from `gates` on one side. Its ranks are in rising order.
    #[expect(clippy::float_cmp, reason = "a label is a copy of one of the sums")]
    pub(super) fn measure(
        &self,
        roads: Costed<'_>,
        gates: &[Gate],
        side: usize,
        climbed: &mut [Climbed],
    ) {
        let (shape, measures) = (&*self.shape, self.measures(roads));
        for gate in gates.iter().rev() {
            let own = climbed
                .iter_mut()
                .find(|own| (own.rank, own.cost) == (shape.ranks[gate.vertex as usize], gate.cost));
            if let Some(own) = own {
                own.measures = roads.metric.measures(gate.stretch.as_slice());
            }
        }
        for at in 0..climbed.len() {
            let (here, mut higher) = (climbed[at], climbed[at + 1..].iter_mut().peekable());
            for edge in shape.up(here.rank) {
                while higher.next_if(|other| other.rank < shape.uppers[edge]).is_some() {}
                let upper = higher.next_if(|other| other.rank == shape.uppers[edge]);
                if let Some(upper) =
                    upper.filter(|upper| upper.cost == here.cost + self.costs[edge][side])
                {
                    upper.measures = add(here.measures, measures[edge][side]);
                }
            }
        }
    }
}
