//! A search from one end to the very top.

use oneloop::frontier::Sorted;
use oneloop::{Backward, Dijkstra, Indexed, Search, Step};

use super::arrays::Contracted;
use super::upward::{self, Rank, Upward};
use crate::error::Error;
use crate::metric::{Gate, Store};

#[derive(Debug, Default)]
pub(crate) struct Climb(Search<Dijkstra, Store, Sorted>);

impl Climb {
    /// Tells `visit` the rank and the cost of each node that a cheapest route may turn at.
    pub(crate) fn run(
        &mut self,
        hierarchy: &Contracted,
        gates: &[Gate],
        is_backward: bool,
        visit: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let upward = Upward::new(hierarchy, ());
        if is_backward {
            self.search(&Backward(&upward), upward.starts(gates), visit)
        } else {
            self.search(&upward, upward.starts(gates), visit)
        }
    }

    fn search<P: Indexed<State = Rank, Action = upward::Step, Cost = f64>>(
        &mut self,
        problem: &P,
        starts: impl Iterator<Item = (Rank, f64)>,
        visit: &mut dyn FnMut(u32, f64),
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
