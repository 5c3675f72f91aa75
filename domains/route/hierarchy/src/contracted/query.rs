//! One route: the core's bidirectional search over the hierarchy.

use oneloop::frontier::Sorted;
use oneloop::store::{Dense, Hashed};
use oneloop::{Backward, Bidirectional, Indexed, Limits, Observer, OutcomeOf, PathOf};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{ArcId, Costed, Ends, Gate};

use super::arrays::Contracted;
use super::unpack::Unpacker;
use super::upward::{Label, Rank, Upward};
use crate::walk::{Walk, Walked};

/// Past this many nodes, a search keeps records of only those that it reaches.
const MOST_DENSE_NODES: usize = 1 << 20;

/// The buffers of a query.
#[derive(Debug, Default)]
pub struct Query {
    dense: Bidirectional<Dense<ArcId, f64>, Sorted>,
    hashed: Bidirectional<Hashed<Rank, ArcId, f64>, Sorted>,
    unpacker: Unpacker,
}

/// Runs a search whose store is of any kind, and gives its outcome.
macro_rules! run {
    ($search:expr, $upward:expr, $ends:expr, $limits:expr) => {{
        let (search, upward) = ($search, $upward);
        let (starts, goals) = (upward.starts(&$ends.departures), upward.starts(&$ends.arrivals));
        search.start_with_costs(upward, starts, goals)?;
        search.run(upward, $limits)?
    }};
}

impl Query {
    fn search<'h>(
        &mut self,
        upward: &Upward<'h, ()>,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<Upward<'h, ()>>, Error> {
        Ok(if upward.state_count() <= MOST_DENSE_NODES {
            run!(&mut self.dense, upward, ends, limits)
        } else {
            run!(&mut self.hashed, upward, ends, limits)
        })
    }

    pub fn cost(
        &mut self,
        hierarchy: &Contracted,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<f64, Error> {
        let outcome = self.search(&Upward::crossing(hierarchy, ()), ends, limits)?;
        error::check_finished(outcome.status())?;
        Ok(outcome.cost().unwrap_or(f64::INFINITY))
    }

    pub fn walk(
        &mut self,
        hierarchy: &Contracted,
        roads: Costed<'_>,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<Walked<'_>, Error> {
        let upward = Upward::crossing(hierarchy, ());
        let outcome = self.search(&upward, ends, limits)?;
        self.unpack(hierarchy, roads, ends, &upward, &outcome)
    }

    /// As [`walk`](Self::walk), with an observer for each side.
    pub fn observed_walk<'h, O>(
        &mut self,
        hierarchy: &'h Contracted,
        roads: Costed<'h>,
        ends: &Ends,
        limits: &Limits<'_>,
        [forward, backward]: [O; 2],
    ) -> Result<Walked<'_>, Error>
    where
        O: Observer<Upward<'h, Label<'h>>> + for<'a> Observer<Backward<'a, Upward<'h, Label<'h>>>>,
    {
        let upward = Upward::crossing(hierarchy, (roads.topology, hierarchy));
        let search = Bidirectional::<Dense<ArcId, f64>, Sorted>::default();
        let outcome = run!(&mut search.with_observers(forward, backward), &upward, ends, limits);
        self.unpack(hierarchy, roads, ends, &upward, &outcome)
    }

    fn unpack<L: Copy>(
        &mut self,
        hierarchy: &Contracted,
        roads: Costed<'_>,
        ends: &Ends,
        upward: &Upward<'_, L>,
        outcome: &OutcomeOf<Upward<'_, L>>,
    ) -> Result<Walked<'_>, Error> {
        let (status, statistics) = (outcome.status(), outcome.statistics());
        let Some(path) = outcome.solution() else {
            return Ok(Walked { status, statistics, walk: None });
        };
        let vertex_of = |gates: &[Gate], rank: &Rank<L>| {
            let mut vertices = gates.iter().map(|gate| gate.vertex);
            vertices.find(|&vertex| hierarchy.ranks[vertex as usize] == rank.0)
        };
        let first = path.states.first().and_then(|rank| vertex_of(&ends.departures, rank));
        let arcs = arc_ids_of(upward, hierarchy, path).and_then(|arc_ids| {
            self.unpacker.unpack(
                hierarchy.shortcuts.items(),
                roads.metric.arcs.len() as u32,
                &arc_ids,
            )
        });
        let (first, arcs) = first.zip(arcs).ok_or(Error::Damaged)?;
        Ok(Walked { status, statistics, walk: Some(Walk { first, arcs, cost: path.cost }) })
    }
}

fn arc_ids_of<L: Copy>(
    upward: &Upward<'_, L>,
    hierarchy: &Contracted,
    path: &PathOf<Upward<'_, L>>,
) -> Option<Vec<u32>> {
    let mut arc_ids = Vec::with_capacity(2 * path.actions.len());
    for (&step, [here, next]) in path.actions.iter().zip(path.states.array_windows()) {
        if step == ArcId::ACROSS {
            upward.crossing.add_arc_ids([here.0, next.0], &mut arc_ids)?;
        } else {
            let is_down = { hierarchy.arcs[step.index()].node } != next.0;
            arc_ids.push(hierarchy.arc_ids[step.index()][usize::from(is_down)]);
        }
    }
    Some(arc_ids)
}
