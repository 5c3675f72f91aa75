//! The closest target of every place, by one backward search from all targets.

use oneloop::frontier::Radix;
use oneloop::{Backward, Dijkstra, Limits, Search, Step};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{Costed, Ends, Gate, Measures, Store, add};
use oneloop_route_graph::stop::Stop;

use super::targets::Targets;
use crate::graph::Graph;
use crate::search::trip::Trip;

/// A route to a target.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) cost: f64,
    pub(super) target: usize,
    pub(super) measures: Measures,
}

impl Way {
    const NONE: Self = Self { cost: f64::INFINITY, target: usize::MAX, measures: [0.0; 2] };

    /// Of equals, the first target is the better.
    fn beats(&self, other: &Self) -> bool {
        (self.cost, self.target) < (other.cost, other.target)
    }

    fn after(self, cost: f64, measures: Measures) -> Self {
        Self { cost: self.cost + cost, measures: add(self.measures, measures), ..self }
    }

    fn after_gate(self, gate: &Gate, roads: Costed<'_>) -> Self {
        self.after(gate.cost, roads.metric.measures(gate.stretch.as_slice()))
    }
}

pub(super) struct Catchments<'g> {
    roads: Costed<'g>,
    targets: Targets<'g>,
    by_vertex: Vec<Way>,
}

impl<'g> Catchments<'g> {
    pub(super) fn new(
        graph: &'g Graph,
        targets: &[Stop],
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let roads = graph.roads();
        let (targets, mut by_vertex) =
            (Targets::new(roads, targets), vec![Way::NONE; graph.topology.vertex_count()]);
        for (target, gates) in targets.arrivals.iter().enumerate() {
            for gate in gates {
                let way = Way { cost: 0.0, target, ..Way::NONE }.after_gate(gate, roads);
                if way.beats(&by_vertex[gate.vertex as usize]) {
                    by_vertex[gate.vertex as usize] = way;
                }
            }
        }
        let order = by_cost(graph, &targets, limits)?;
        // The first pass finds every cost. Only ties across free arcs can need more.
        let (arcs, mut has_changed) = (roads.arcs(), true);
        while std::mem::take(&mut has_changed) {
            error::check(limits)?;
            for &vertex in &order {
                for (number, arc) in arcs.open_from(vertex as u32) {
                    let onward = by_vertex[arc.node as usize];
                    if onward.cost.is_finite()
                        && onward.after(arc.cost, onward.measures).beats(&by_vertex[vertex])
                    {
                        (by_vertex[vertex], has_changed) =
                            (onward.after(arc.cost, roads.measures_of(number)), true);
                    }
                }
            }
        }
        Ok(Self { roads, targets, by_vertex })
    }

    pub(super) fn closest(&self, source: &Stop) -> Option<Way> {
        let starts = self.roads.sources(&source.at);
        let departures = self.roads.departures(&starts);
        let through = departures
            .iter()
            .map(|gate| self.by_vertex[gate.vertex as usize].after_gate(gate, self.roads));
        let direct = self.targets.direct(source, &starts).map(|(target, cost, measures)| Way {
            cost,
            target,
            measures,
        });
        let best = through
            .chain(direct)
            .fold(Way::NONE, |best, way| if way.beats(&best) { way } else { best });
        best.cost.is_finite().then_some(best)
    }
}

/// The vertices that can reach a target, the closest first.
fn by_cost(graph: &Graph, targets: &Targets<'_>, limits: &Limits<'_>) -> Result<Vec<usize>, Error> {
    let trip = Trip::between(graph, Ends::default());
    let (backward, mut order) = (&Backward(&trip), Vec::new());
    let mut search = Search::<Dijkstra, Store, Radix<f64>>::default().ignoring_goals();
    let starts =
        targets.arrivals.iter().flatten().map(|gate| (trip.junction(gate.vertex), gate.cost));
    search.start_with_costs(backward, starts)?;
    while let Step::Expanded(id) | Step::DeadEnd(id) = search.step(backward)? {
        error::check(limits)?;
        order.push(id.index());
    }
    Ok(order)
}
