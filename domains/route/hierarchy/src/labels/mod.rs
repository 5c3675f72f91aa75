//! Hub labels. Each vertex lists the tops of its cheapest routes, its hubs, with the cost to each. A cheapest route
//! between two vertices passes a hub of both, so its cost is read from two short lists, with no search.

mod build;
mod query;

use oneloop_route_graph::column::Column;

/// A label is compared this many hubs at a time, and filled up to a whole number of such blocks.
const LANES: usize = 8;
/// What a label is filled up with. It comes after every rank, and cannot be reached.
const NO_HUB: u32 = u32::MAX;
/// Among whole costs, the one that stands for no route. Two real ones add up to less, and two of these do not overflow.
const NO_WHOLE_COST: u32 = 1 << 30;

#[derive(Clone, Debug, Default)]
pub struct HubLabels {
    /// The blocks of each vertex's label for leaving it, and then of those for arriving, unless they are the same.
    pub spans: Column<[u32; 2]>,
    /// Ranks, which rise within a label.
    pub hubs: Column<[u32; LANES]>,
    /// Beside the hubs, if all costs are whole and small. That saves a third of the memory.
    pub whole_costs: Column<[u32; LANES]>,
    /// Beside the hubs otherwise.
    pub costs: Column<[f64; LANES]>,
}

impl HubLabels {
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether a query stays within the arrays.
    pub(crate) fn is_sound(&self, vertices: usize) -> bool {
        let (blocks, costs) = (self.hubs.len(), [self.whole_costs.len(), self.costs.len()]);
        [0, vertices, 2 * vertices].contains(&self.spans.len())
            && (costs == [blocks, 0] || costs == [0, blocks])
            && self.spans.each_is(move |[start, end]| start <= end && end as usize <= blocks)
    }
}
