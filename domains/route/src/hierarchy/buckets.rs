//! Many costs at once. Each target climbs once and leaves its cost in a bucket at every node that
//! it passes; each source climbs once and reads the buckets that it passes.

use foldhash::HashMap;
use oneloop::frontier::Sorted;
use oneloop::{Backward, Dijkstra, Indexed, Limits, Search, Step};

use super::Hierarchy;
use super::upward::{self, Rank, Upward};
use crate::graph::Arc;
use crate::stop::Gate;
use crate::trip::Store;
use crate::{Error, Graph, error};

/// The buffers of a search to the top.
#[derive(Default)]
pub(crate) struct Climb(Search<Dijkstra, Store, Sorted>);

impl Climb {
    /// Tells `visit` the rank and the cost of each node that a cheapest route may turn at.
    fn run<'h, P: Indexed<State = Rank<'h>, Action = upward::Step, Cost = f64>>(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = (Rank<'h>, f64)>,
        mut visit: impl FnMut(u32, f64),
    ) -> Result<(), Error> {
        let search = &mut self.0;
        search.start_with_costs(problem, starts)?;
        let mut generated = search.statistics().generated;
        while let Step::Expanded(id) = search.step(problem)? {
            let rank = search.state(problem, id);
            let before = std::mem::replace(&mut generated, search.statistics().generated);
            let is_stalled = before == generated && problem.next_actions(&rank).next().is_some();
            if !is_stalled {
                visit(rank.0, search.cost(problem, id));
            }
        }
        Ok(())
    }
}

pub(crate) struct Buckets<'h> {
    graph: &'h Graph,
    hierarchy: &'h Hierarchy,
    /// Each target's number and the cost down to it.
    by_rank: HashMap<u32, Vec<Arc>>,
    targets: usize,
}

impl<'h> Buckets<'h> {
    pub(crate) fn new(
        graph: &'h Graph,
        hierarchy: &'h Hierarchy,
        targets: &[Vec<Gate>],
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let (upward, mut climb) = (Upward::new(graph, hierarchy), Climb::default());
        let mut buckets = HashMap::<u32, Vec<Arc>>::default();
        for (node, gates) in (0..).zip(targets) {
            error::check(limits)?;
            climb.run(&Backward(&upward), upward.starts(gates), |rank, cost| {
                buckets.entry(rank).or_default().push(Arc { cost, node });
            })?;
        }
        Ok(Self { graph, hierarchy, by_rank: buckets, targets: targets.len() })
    }

    /// The least cost to each target.
    pub(crate) fn row(&self, climb: &mut Climb, source: &[Gate]) -> Result<Vec<f64>, Error> {
        let mut row = vec![f64::INFINITY; self.targets];
        let upward = Upward::new(self.graph, self.hierarchy);
        climb.run(&upward, upward.starts(source), |rank, cost| {
            for down in self.by_rank.get(&rank).into_iter().flatten() {
                let least = &mut row[down.node as usize];
                *least = least.min(cost + down.cost);
            }
        })?;
        Ok(row)
    }
}
