//! From the arcs that a hierarchy gives to a route.

use oneloop::{Outcome, Path, Statistics, Status};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::{Costed, Ends, Gate, Leg, Measures, path_of};
use oneloop_route_graph::topology::Stretch;

/// A path from a departure to an arrival, with every shortcut unpacked.
pub struct Walk<'b> {
    pub(super) first: u32,
    pub(super) arcs: &'b mut Vec<u32>,
    /// What the hierarchy says it costs, with both gates.
    pub(super) cost: f64,
}

/// A vertex that a search from one end has come to.
#[derive(Clone, Copy)]
pub struct Climbed {
    pub(super) rank: u32,
    pub(super) cost: f64,
    /// Zero unless they are wanted.
    pub(super) measures: Measures,
}

/// How a query of a hierarchy ended.
pub struct Walked<'b> {
    pub(super) status: Status,
    pub(super) statistics: Statistics,
    pub(super) walk: Option<Walk<'b>>,
}

impl Walked<'_> {
    pub fn into_leg(self, roads: Costed<'_>, ends: &Ends) -> Result<Leg, Error> {
        let Self { status, statistics, walk } = self;
        if let Status::Stopped(limit) = status {
            return Ok(Leg { found: Outcome::stopped(limit, None, statistics), source: 0 });
        }
        let is_best = |direct: &Gate| walk.as_ref().is_none_or(|walk| direct.cost <= walk.cost);
        let (path, source) = match (ends.direct.filter(is_best), walk) {
            (Some(Gate { stretch, source, .. }), _) => {
                let stretches = Vec::from_iter(stretch);
                let cost = roads.metric.total(&stretches);
                (path_of(stretches, cost), source)
            }
            (None, Some(walk)) => walk.on_roads(roads, ends).ok_or(Error::Damaged)?,
            (None, None) => return Ok(Leg { found: Outcome::unsolvable(statistics), source: 0 }),
        };
        Ok(Leg { found: Outcome::solved(path, true, statistics), source })
    }
}

impl Walk<'_> {
    /// The path and its source; `None` unless it ends at an arrival and costs what it should.
    fn on_roads(self, roads: Costed<'_>, ends: &Ends) -> Option<(Path<(), Stretch, f64>, usize)> {
        let (all, first) =
            (roads.metric.arcs.items(), Gate::cheapest_at(&ends.departures, self.first)?);
        let own = first.stretch.map_or(0.0, |stretch| roads.metric.cost(stretch));
        let (mut vertex, mut cost, mut cheapest) = (first.vertex, own, f64::INFINITY);
        for &arc in self.arcs.iter() {
            let arc = *all.get(arc as usize)?;
            cheapest = if arc.cost < cheapest { arc.cost } else { cheapest };
            (vertex, cost) = (arc.node, cost + arc.cost);
        }
        let last = Gate::cheapest_at(&ends.arrivals, vertex)?;
        cost += last.cost;
        if (cost + (first.cost - own) - self.cost).abs() > self.cost * 1e-6 {
            return None;
        }
        // Beside the whole, an arc may cost so little that rounding makes it free.
        if cheapest <= self.cost * 1e-9 {
            roads.remove_cycles(first.vertex, self.arcs);
        }
        let mut stretches = Vec::with_capacity(self.arcs.len() + 2);
        stretches.extend(first.stretch);
        stretches.extend(self.arcs.iter().map(|&arc| roads.stretch_of(arc)));
        stretches.extend(last.stretch);
        Some((path_of(stretches, cost), first.source))
    }
}
