//! A search from one end to the very top, and the sweep down from there.

use foldhash::HashMap;
use oneloop::frontier::Sorted;
use oneloop::{Backward, Dijkstra, Indexed, Search, StateId, Step};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::{ArcId, Costed, Ends, Gate, Measures, Store, add};

use super::arrays::{Contracted, runs};
use super::upward::{Rank, Upward};
use crate::walk::Climbed;

#[derive(Debug, Default)]
pub struct Climb {
    search: Search<Dijkstra, Store, Sorted>,
    /// The place of each rank among those that were climbed.
    places: HashMap<u32, usize>,
    by_rank: Vec<f64>,
}

/// A vertex of the top level, with its least costs from the start and to the goal.
#[derive(Clone, Copy, Debug)]
pub struct Via {
    pub vertex: u32,
    /// Its row of the top table.
    row: usize,
    pub so_far: f64,
    pub to_go: f64,
}

impl Climb {
    /// Each vertex of the top level, as it lies between these ends.
    pub fn vias(&mut self, hierarchy: &Contracted, ends: &Ends) -> Result<Vec<Via>, Error> {
        let [forward, backward] = [(); 2].map(|()| Upward::crossing(hierarchy, ()));
        self.search(&forward, forward.starts(&ends.departures))?;
        self.search(&Backward(&backward), backward.starts(&ends.arrivals))?;
        let costs =
            forward.crossing.costs_onward().into_iter().zip(backward.crossing.costs_to_go());
        let via = |(row, (&vertex, (so_far, to_go)))| Via { vertex, row, so_far, to_go };
        Ok(hierarchy.top_vertices().iter().zip(costs).enumerate().map(via).collect())
    }

    /// Each node that a cheapest route may turn at.
    pub fn run(
        &mut self,
        hierarchy: &Contracted,
        gates: &[Gate],
        is_backward: bool,
        measuring: Option<Costed<'_>>,
    ) -> Result<Vec<Climbed>, Error> {
        // The top-level table knows only costs, so a search that measures climbs through it.
        let upward = match measuring {
            Some(_) => Upward::new(hierarchy, ()),
            None => Upward::crossing(hierarchy, ()),
        };
        let settled = if is_backward {
            self.search(&Backward(&upward), upward.starts(gates))?
        } else {
            self.search(&upward, upward.starts(gates))?
        };
        let mut climbed = Vec::<Climbed>::with_capacity(settled.len());
        self.places.clear();
        for (id, cost) in settled {
            let rank = id.index() as u32;
            if upward.crossing.covers(rank) {
                continue;
            }
            let measures = measuring.and_then(|roads| {
                self.places.insert(rank, climbed.len());
                let Some((before, step)) = self.search.last_step(id) else {
                    let vertex = gates
                        .iter()
                        .find(|gate| hierarchy.ranks[gate.vertex as usize] == rank)?
                        .vertex;
                    return Some(
                        roads.metric.measures(Gate::cheapest_at(gates, vertex)?.stretch.as_slice()),
                    );
                };
                let own = hierarchy.measures(roads)[step.index()][usize::from(is_backward)];
                Some(add(climbed[*self.places.get(&(before.index() as u32))?].measures, own))
            });
            climbed.push(Climbed { rank, cost, measures: measures.unwrap_or_default() });
        }
        let top = if is_backward { upward.crossing.exits() } else { upward.crossing.reachable() };
        let measures = Measures::default();
        climbed.extend(top.into_iter().map(|(rank, cost)| Climbed { rank, cost, measures }));
        Ok(climbed)
    }

    /// The states that were not stalled, with their costs.
    fn search<P: Indexed<State = Rank, Action = ArcId, Cost = f64>>(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = (Rank, f64)>,
    ) -> Result<Vec<(StateId, f64)>, Error> {
        let (search, mut settled) = (&mut self.search, Vec::with_capacity(128));
        search.start_with_costs(problem, starts)?;
        let mut generated = search.statistics().generated;
        while let Step::Expanded(id) = search.step(problem)? {
            let rank = search.state(problem, id);
            let before = std::mem::replace(&mut generated, search.statistics().generated);
            let is_stalled = before == generated && problem.next_actions(&rank).next().is_some();
            if !is_stalled {
                settled.push((id, search.cost(problem, id)));
            }
        }
        Ok(settled)
    }

    /// The least cost from the gates to each vertex. All that leads down to a rank is final before it.
    pub fn costs_to_all(
        &mut self,
        hierarchy: &Contracted,
        gates: &[Gate],
    ) -> Result<Vec<f64>, Error> {
        let climbed = self.run(hierarchy, gates, false, None)?;
        let costs = &mut self.by_rank;
        costs.clear();
        costs.resize(hierarchy.ranks.len(), f64::INFINITY);
        for Climbed { rank, cost, .. } in climbed {
            costs[rank as usize] = cost;
        }
        let costs = &mut costs[..];
        for &([upper, lower], cost) in hierarchy.descent() {
            let (offer, least) = (costs[upper as usize] + cost, &mut costs[lower as usize]);
            *least = if offer < *least { offer } else { *least };
        }
        Ok(hierarchy.ranks.iter().map(|&rank| costs[rank as usize]).collect())
    }
}

impl Contracted {
    /// The least cost from one vertex of the top level to another.
    pub fn cost_between(&self, from: &Via, to: &Via) -> f64 {
        self.top_table.costs[from.row * self.top_vertices().len() + to.row]
    }

    fn top_vertices(&self) -> &[u32] {
        self.top_vertices.get_or_init(|| {
            let mut vertices = vec![0; self.top_table.costs.len().isqrt()];
            let lowest = self.ranks.len() - vertices.len();
            for (vertex, &rank) in (0..).zip(self.ranks.iter()) {
                if let Some(place) = (rank as usize).checked_sub(lowest) {
                    vertices[place] = vertex;
                }
            }
            vertices
        })
    }

    /// As one list, a sweep has no inner loop whose end the processor would have to guess.
    fn descent(&self) -> &[([u32; 2], f64)] {
        let into = |rank| {
            let [_, down] = runs(self.first_arc.items(), rank);
            self.arcs[down].iter().map(move |arc| ([arc.node, rank], arc.cost))
        };
        self.descent.get_or_init(|| (0..self.ranks.len() as u32).rev().flat_map(into).collect())
    }

    /// By arc, those of the roads that it stands for upwards and downwards.
    fn measures(&self, roads: Costed<'_>) -> &[[Measures; 2]] {
        self.measures.get_or_init(|| {
            let mut by_id: Vec<_> =
                (0..roads.metric.arcs.len() as u32).map(|arc| roads.measures_of(arc)).collect();
            for shortcut in self.shortcuts.iter() {
                by_id.push(add(
                    by_id[shortcut.halves[0] as usize],
                    by_id[shortcut.halves[1] as usize],
                ));
            }
            self.arc_ids.iter().map(|ids| ids.map(|id| by_id[id as usize])).collect()
        })
    }
}
