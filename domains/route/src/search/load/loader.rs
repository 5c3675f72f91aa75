//! The trips of one origin after another.

use itertools::{Either, Itertools};
use oneloop::Limits;
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::Gate;

use super::Sums;
use super::sweep::Sweep;
use crate::graph::Graph;
use crate::search::pairs::Pairs;
use crate::search::spread::{Flow, Spread};
use crate::trips::Trips;

/// A large grid has more cheapest routes than a float can count. Past this, every trip is still on one of them, but
/// they no longer share equally.
const MOST_ROUTES: f64 = 1e250;

/// What is known of a vertex, for one origin.
#[derive(Clone, Copy)]
struct Vertex {
    /// NaN unless it is settled, so that no comparison holds.
    cost: f64,
    /// How many cheapest routes lead to it.
    routes: f64,
    /// The trips that end at it or go on from it.
    trips: f64,
    /// Its place in the order of settling.
    order: u32,
    is_awaited: bool,
}

const UNSETTLED: Vertex =
    Vertex { cost: f64::NAN, routes: 0.0, trips: 0.0, order: 0, is_awaited: false };

/// One thread's work.
pub(super) struct Loader<'a> {
    graph: &'a Graph,
    trips: &'a Trips,
    pairs: &'a Pairs,
    spread: Spread,
    /// In place of the search, where trips go far and the graph is prepared.
    sweep: Option<Sweep<'a>>,
    vertices: Vec<Vertex>,
    /// The arcs on cheapest routes, each as its tail, its head and its number, in the order of their tails.
    tight: Vec<[u32; 3]>,
    pub(super) sums: Sums,
}

impl<'a> Loader<'a> {
    pub(super) fn new(graph: &'a Graph, trips: &'a Trips, pairs: &'a Pairs) -> Self {
        let (vertices, arcs) = (graph.topology.vertex_count(), graph.metric.arcs.len());
        let [by_arc, by_road, passing] =
            [arcs, graph.road_count(), vertices].map(|count| vec![0.0; count]);
        let sums = Sums {
            by_arc,
            by_road,
            passing,
            ending: trips.places.each_ref().map(|all| vec![0.0; all.len()]),
            unrouted: 0.0,
        };
        Self {
            graph,
            trips,
            pairs,
            spread: Spread::default(),
            sweep: None,
            vertices: vec![UNSETTLED; vertices],
            tight: vec![[0; 3]; arcs + 1],
            sums,
        }
    }

    pub(super) fn sweeping_if(self, trips_go_far: bool) -> Self {
        Self { sweep: trips_go_far.then(|| Sweep::new(self.graph)).flatten(), ..self }
    }

    /// The share of the vertices that the search from an origin settles.
    pub(super) fn share_searched(
        &mut self,
        origin: usize,
        limits: &Limits<'_>,
    ) -> Result<f64, Error> {
        self.search(
            &self.pairs.side(Flow::Outbound).gates[origin],
            self.ends_of(origin).as_deref(),
            limits,
        )?;
        Ok(self.spread.settled.len() as f64 / self.vertices.len() as f64)
    }

    /// The vertices from which the origin's destinations are reached; `None` if it has trips to all.
    fn ends_of(&self, origin: usize) -> Option<Vec<u32>> {
        let arrivals = &self.pairs.side(Flow::Inbound).gates;
        let gates =
            self.trips.demands.as_ref()?[origin].iter().flat_map(|&(end, _)| &arrivals[end]);
        Some(gates.map(|gate| gate.vertex).collect())
    }

    pub(super) fn add(&mut self, origin: usize, limits: &Limits<'_>) -> Result<(), Error> {
        let departures = &self.pairs.side(Flow::Outbound).gates[origin];
        let ends = self.ends_of(origin);
        let tight = match self.sweep(departures, ends.as_deref(), limits)? {
            Some(tight) => tight,
            None => {
                self.search(departures, ends.as_deref(), limits).map(|()| self.list_tight_arcs())?
            }
        };
        let (slack, mut first) = (1.0 + self.trips.tolerance, departures.iter().collect_vec());
        first.retain(|gate| gate.cost <= self.vertices[gate.vertex as usize].cost * slack);
        for gate in &first {
            self.vertices[gate.vertex as usize].routes += 1.0;
        }
        for &[tail, head, _] in &self.tight[..tight] {
            self.vertices[head as usize].routes +=
                self.vertices[tail as usize].routes.min(MOST_ROUTES);
        }
        self.place_trips(origin);

        let start = first.iter().find(|gate| gate.stretch.is_none()).map(|gate| gate.vertex);
        for &[tail, head, arc] in self.tight[..tight].iter().rev() {
            let (onward, here) = (self.vertices[head as usize], &mut self.vertices[tail as usize]);
            let trips = onward.trips * (here.routes.min(MOST_ROUTES) / onward.routes);
            here.trips += trips;
            self.sums.by_arc[arc as usize] += trips;
            self.sums.passing[tail as usize] += if Some(tail) == start { 0.0 } else { trips };
        }
        for gate in first {
            let Vertex { trips, routes, .. } = self.vertices[gate.vertex as usize];
            self.sums.add_on(gate.stretch, trips / routes);
        }
        if self.sweep.is_some() {
            self.vertices.fill(UNSETTLED);
        }
        self.spread.settled.drain(..).for_each(|it| self.vertices[it.vertex as usize] = UNSETTLED);
        Ok(())
    }

    /// Gives the number of tight arcs, if a sweep can find them.
    fn sweep(
        &mut self,
        departures: &[Gate],
        ends: Option<&[u32]>,
        limits: &Limits<'_>,
    ) -> Result<Option<usize>, Error> {
        let Some(sweep) = &mut self.sweep else { return Ok(None) };
        error::check(limits)?;
        let Some(nearly) = sweep.nearly_tight_arcs(departures, ends, &mut self.tight)? else {
            return Ok(None);
        };
        // A hierarchy adds in another order, and so rounds otherwise. Ties are those of a search's own sums.
        let (arcs, vertices) = (self.graph.roads().arcs().all, &mut self.vertices);
        for gate in departures {
            let cost = &mut vertices[gate.vertex as usize].cost;
            *cost = gate.cost.min(*cost);
        }
        for &[tail, head, arc] in &self.tight[..nearly] {
            let offer = vertices[tail as usize].cost + arcs[arc as usize].cost;
            vertices[head as usize].cost = offer.min(vertices[head as usize].cost);
        }
        let (slack, mut count) = (1.0 + self.trips.tolerance, 0);
        for at in 0..nearly {
            let [tail, head, arc] = self.tight[at];
            let offer = vertices[tail as usize].cost + arcs[arc as usize].cost;
            self.tight[count] = [tail, head, arc];
            count += usize::from(offer <= vertices[head as usize].cost * slack);
        }
        Ok(Some(count))
    }

    /// Settles vertices until all `ends` are.
    fn search(
        &mut self,
        departures: &[Gate],
        ends: Option<&[u32]>,
        limits: &Limits<'_>,
    ) -> Result<(), Error> {
        let vertices = &mut self.vertices;
        let awaited = || ends.into_iter().flatten().map(|&vertex| vertex as usize);
        let mut left = awaited()
            .filter(|&vertex| !std::mem::replace(&mut vertices[vertex].is_awaited, true))
            .count();
        self.spread.run(
            self.graph,
            Flow::Outbound,
            departures,
            f64::INFINITY,
            limits,
            &mut |label| {
                ends.is_none() || {
                    left -= usize::from(vertices[label.vertex as usize].is_awaited);
                    left > 0
                }
            },
        )?;
        awaited().for_each(|vertex| vertices[vertex].is_awaited = false);
        for (order, label) in (0..).zip(&self.spread.settled) {
            vertices[label.vertex as usize] = Vertex { cost: label.cost, order, ..UNSETTLED };
        }
        Ok(())
    }

    /// Gives the number of tight arcs. One that costs nothing counts only if it leads to a later vertex, so they form
    /// no cycle.
    fn list_tight_arcs(&mut self) -> usize {
        let (arcs, slack, mut count) = (self.graph.roads().arcs(), 1.0 + self.trips.tolerance, 0);
        for (order, label) in (0..).zip(&self.spread.settled) {
            for number in arcs.range(label.vertex) {
                let (arc, head) =
                    (arcs.all[number], &self.vertices[arcs.all[number].node as usize]);
                // With no branch that the processor would have to guess.
                self.tight[count] = [label.vertex, arc.node, number as u32];
                count += usize::from(label.cost + arc.cost <= head.cost * slack)
                    & usize::from(head.order > order);
            }
        }
        count
    }

    /// Puts the trips to each destination on the vertices from which it is reached.
    fn place_trips(&mut self, origin: usize) {
        let (arrivals, direct) = (
            &self.pairs.side(Flow::Inbound).gates,
            &self.pairs.side(Flow::Outbound).direct[origin],
        );
        let demand = match &self.trips.demands {
            Some(demands) => Either::Left(demands[origin].iter().copied()),
            None => Either::Right(
                (0..arrivals.len()).filter(|&end| end != origin).map(|end| (end, 1.0)),
            ),
        };
        let (slack, mut placed, Self { vertices, sums, .. }) =
            (1.0 + self.trips.tolerance, 0.0, self);
        demand.for_each(|(end, trips)| {
            // The usual case needs none of the sharing below.
            if let ([Gate { vertex, stretch: None, .. }], true) =
                (&arrivals[end][..], direct.iter().all(|own| own.other != end))
            {
                let vertex = &mut vertices[*vertex as usize];
                if vertex.routes > 0.0 {
                    (vertex.trips, placed) = (vertex.trips + trips, placed + trips);
                    sums.ending[1][end] += trips;
                    return;
                }
            }
            let cost =
                |vertices: &[Vertex], gate: &Gate| vertices[gate.vertex as usize].cost + gate.cost;
            let least = arrivals[end]
                .iter()
                .fold(f64::INFINITY, |least, gate| least.min(cost(vertices, gate)))
                * slack;
            // A route that goes nowhere ties with none.
            let direct = direct
                .binary_search_by_key(&end, |own| own.other)
                .ok()
                .map(|at| direct[at])
                .filter(|own| own.cost <= least);
            let is_alone =
                direct.is_some_and(|own| own.stretch.is_none() || own.cost * slack * slack < least);
            let is_cheapest =
                |vertices: &[Vertex], gate: &Gate| !is_alone && cost(vertices, gate) <= least;
            let cheapest = arrivals[end].iter().filter(|gate| is_cheapest(vertices, gate));
            let routes = cheapest.fold(f64::from(direct.is_some()), |sum, gate| {
                sum + vertices[gate.vertex as usize].routes
            });
            if routes == 0.0 {
                sums.unrouted += trips;
                return;
            }
            placed += trips;
            sums.ending[1][end] += trips;
            sums.add_on(direct.and_then(|own| own.stretch), trips / routes);
            for gate in &arrivals[end] {
                if is_cheapest(vertices, gate) {
                    let vertex = &mut vertices[gate.vertex as usize];
                    let share = trips * (vertex.routes / routes);
                    vertex.trips += share;
                    sums.add_on(gate.stretch, share);
                }
            }
        });
        sums.ending[0][origin] += placed;
    }
}
