//! One route: the core's bidirectional search over the hierarchy.

use oneloop::frontier::Sorted;
use oneloop::{Backward, Bidirectional, Limits, Observer, Outcome, Path, PathOf, Status};

use super::Hierarchy;
use super::unpack::Unpacker;
use super::upward::{Step, Upward};
use crate::stop::Gate;
use crate::stretch::{Found, Stretch, without_cycles};
use crate::trip::Store;
use crate::{Error, Graph, Stop};

/// The buffers of a query.
#[derive(Debug)]
pub(crate) struct Query<O = ()> {
    search: Bidirectional<Store, Sorted, O, O>,
    unpacker: Unpacker,
}

impl Default for Query {
    fn default() -> Self {
        Self::observed((), ())
    }
}

impl<O> Query<O> {
    pub(crate) fn observed(forward: O, backward: O) -> Self {
        let search = Bidirectional::default().with_observers(forward, backward);
        Self { search, unpacker: Unpacker::default() }
    }

    pub(crate) fn find<'g>(
        &mut self,
        graph: &'g Graph,
        [from, to]: [&Stop; 2],
        limits: &Limits<'_>,
    ) -> Result<Found, Error>
    where
        O: Observer<Upward<'g>> + for<'a> Observer<Backward<'a, Upward<'g>>>,
    {
        let hierarchy = graph.hierarchy.as_ref().ok_or(Error::NotPrepared)?;
        let upward = Upward::crossing(graph, hierarchy);
        let gates = [graph.departures(from), graph.arrivals(to)];
        self.search.start_with_costs(
            &upward,
            upward.starts(&gates[0]),
            upward.starts(&gates[1]),
        )?;
        let outcome = self.search.run(&upward, limits)?;
        let statistics = outcome.statistics();
        if let Status::Stopped(limit) = outcome.status() {
            return Ok(Outcome::stopped(limit, None, statistics));
        }
        let is_best =
            |direct: &Stretch| outcome.cost().is_none_or(|cost| direct.cost(graph) <= cost);
        let path = match (graph.direct(from, to).filter(is_best), outcome.solution()) {
            (Some(direct), _) => Stretch::path(vec![direct], direct.cost(graph)),
            (None, Some(path)) => {
                let on_roads =
                    |arc_ids: Vec<_>| self.on_roads(graph, hierarchy, path, &arc_ids, &gates);
                arc_ids_of(&upward, hierarchy, path).and_then(on_roads).ok_or(Error::Damaged)?
            }
            (None, None) => return Ok(Outcome::unsolvable(statistics)),
        };
        Ok(Outcome::solved(path, true, statistics))
    }

    /// The roads that a path through the hierarchy stands for; `None` unless they join up and cost
    /// what it does.
    fn on_roads(
        &mut self,
        graph: &Graph,
        hierarchy: &Hierarchy,
        path: &PathOf<Upward<'_>>,
        arc_ids: &[u32],
        [departures, arrivals]: &[Vec<Gate>; 2],
    ) -> Option<Path<(), Stretch, f64>> {
        let cheapest_at = |gates: &[Gate], rank: u32| {
            let here = gates.iter().filter(|gate| hierarchy.ranks[gate.node as usize] == rank);
            here.min_by(|a, b| a.cost.total_cmp(&b.cost)).copied()
        };
        let first = cheapest_at(departures, path.states.first()?.0)?;
        let last = cheapest_at(arrivals, path.states.last()?.0)?;
        let roads = self.unpacker.unpack(&hierarchy.shortcuts, graph.arcs.len() as u32, arc_ids)?;

        let (first_arc, arcs) = (&*graph.first_arc, &*graph.arcs);
        let (mut node, mut cost) = (first.node as usize, first.cost);
        let (mut joins_up, mut cheapest) = (true, f64::INFINITY);
        for &road in roads.iter() {
            let arc = *arcs.get(road as usize)?;
            joins_up &= (first_arc[node]..first_arc[node + 1]).contains(&road);
            cheapest = if arc.cost < cheapest { arc.cost } else { cheapest };
            (node, cost) = (arc.node as usize, cost + arc.cost);
        }
        cost += last.cost;
        if !joins_up || node != last.node as usize || (cost - path.cost).abs() > cost * 1e-6 {
            return None;
        }
        // Beside the whole, a road may cost so little that rounding makes it free.
        if cheapest <= cost * 1e-9 {
            without_cycles(graph, first.node, roads);
        }
        let whole = roads.iter().map(|&road| Stretch::whole(road));
        Some(Stretch::path(
            first.stretch.into_iter().chain(whole).chain(last.stretch).collect(),
            cost,
        ))
    }
}

fn arc_ids_of(
    upward: &Upward<'_>,
    hierarchy: &Hierarchy,
    path: &PathOf<Upward<'_>>,
) -> Option<Vec<u32>> {
    let mut arc_ids = Vec::with_capacity(2 * path.actions.len());
    for (&step, [here, next]) in path.actions.iter().zip(path.states.array_windows()) {
        if step == Step::ACROSS {
            upward.crossing.add_arc_ids([here.0, next.0], &mut arc_ids)?;
        } else {
            let is_down = { hierarchy.arcs[step.index()].node } != next.0;
            arc_ids.push(hierarchy.arc_ids[step.index()][usize::from(is_down)]);
        }
    }
    Some(arc_ids)
}
