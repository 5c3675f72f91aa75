//! The top-level distance table: the cheapest route between any two of the highest ranks. Nearly
//! every query would search them all, so it stops where it enters them and looks up the rest.

use std::cell::RefCell;
use std::ops::Range;

use oneloop::frontier::Sorted;
use oneloop::store::Dense;
use oneloop::{Dijkstra, Limits, Search, Signal};
use oneloop_route_graph::column::Items;
use oneloop_route_graph::error::{Error, check_signal};
use oneloop_route_graph::graph_problem::GraphProblem;
use oneloop_route_graph::parallel;
use petgraph::graph::{DiGraph, NodeIndex};

use super::arrays::{Contracted, TopTable, runs};

/// Keeps the tables within 64 MiB.
const MOST_RANKS: usize = 2048;
/// A small map with turns has a dense top too, and tables of 4 MiB are no burden.
const CITY_RANKS: usize = 512;

impl TopTable {
    /// The tables have about two entries for each node of a large graph. They are empty if a route could
    /// pass below these ranks, as in a core that was not contracted.
    pub(super) fn new(hierarchy: &Contracted, signal: &Signal) -> Result<Self, Error> {
        let nodes = hierarchy.ranks.len();
        let size = (2 * nodes).isqrt().max(CITY_RANKS.min(nodes / 16)).min(MOST_RANKS).min(nodes);
        let Some(graph) = graph_of(hierarchy, nodes - size..nodes) else {
            return Ok(Self::default());
        };
        let row = |from| {
            check_signal(signal)?;
            routes_from(&graph, NodeIndex::new(from))
        };
        let rows = parallel::map(size, row).into_iter().collect::<Result<Vec<_>, Error>>()?;
        let (costs, last_legs): (Vec<_>, Vec<_>) = rows.into_iter().flatten().unzip();
        Ok(Self { costs: costs.into(), last_legs: last_legs.into() })
    }
}

/// The arcs among `ranks`, with their costs and ids; `None` if one leads below them.
fn graph_of(hierarchy: &Contracted, ranks: Range<usize>) -> Option<DiGraph<(), (f64, u32)>> {
    let mut graph = DiGraph::new();
    for _ in ranks.clone() {
        graph.add_node(());
    }
    for (here, rank) in graph.node_indices().zip(ranks.clone()) {
        let [up, down] = runs(hierarchy.first_arc.items(), rank as u32);
        for index in up.start..down.end {
            let (arc, [up_id, down_id]) = (hierarchy.arcs[index], hierarchy.arc_ids[index]);
            let there = NodeIndex::new((arc.node as usize).checked_sub(ranks.start)?);
            if up.contains(&index) {
                graph.add_edge(here, there, (arc.cost, up_id));
            }
            if down.contains(&index) {
                graph.add_edge(there, here, (arc.cost, down_id));
            }
        }
    }
    Some(graph)
}

/// A row of both tables.
fn routes_from(
    graph: &DiGraph<(), (f64, u32)>,
    from: NodeIndex,
) -> Result<Vec<(f64, [u32; 2])>, Error> {
    let problem = GraphProblem::new(graph, from, |edge| edge.weight().0);
    let mut search =
        Search::from_parts(Dijkstra, Dense::default(), Sorted::default()).ignoring_goals();
    search.start(&problem, [from])?;
    search.advance(&problem, &Limits::none())?;
    let entry = |to| {
        let id = search.id_of(&problem, &to)?;
        let leg =
            search.last_step(id).map(|(before, edge)| [edge.weight().1, before.index() as u32]);
        Some((search.cost(&problem, id), leg.unwrap_or_default()))
    };
    Ok(graph.node_indices().map(|to| entry(to).unwrap_or((f64::INFINITY, [0; 2]))).collect())
}

/// One query's use of the table. It remembers what the query has done, so it serves no other.
#[derive(Default)]
pub(super) struct Crossing<'h> {
    costs: Items<'h, f64>,
    last_legs: Items<'h, [u32; 2]>,
    ranks: Range<u32>,
    /// Where the forward search and the backward one have entered, and at what cost.
    entries: RefCell<[Vec<(usize, f64)>; 2]>,
}

impl<'h> Crossing<'h> {
    pub(super) fn new(hierarchy: &'h Contracted) -> Self {
        let (TopTable { costs, last_legs }, nodes) = (&hierarchy.top_table, hierarchy.ranks.len());
        let ranks = (nodes - costs.len().isqrt()) as u32..nodes as u32;
        let entries = RefCell::new([(); 2].map(|()| Vec::with_capacity(64)));
        Self { costs: costs.items(), last_legs: last_legs.items(), ranks, entries }
    }

    #[inline(always)]
    pub(super) fn covers(&self, rank: u32) -> bool {
        self.ranks.contains(&rank)
    }

    /// Notes that a search has entered at `rank`. Gives the best of the other search's entries to
    /// cross to, and the cost of crossing. Each pair is weighed when its second end is entered.
    /// An entry is left out if the way by an earlier one is no more expensive, as it is for most.
    #[inline]
    pub(super) fn enter(&self, rank: u32, cost: f64, is_backward: bool) -> Option<(u32, f64)> {
        let (here, size) = ((rank - self.ranks.start) as usize, self.ranks.len());
        let mut entries = self.entries.borrow_mut();
        let (column, row) = ((here, size), (here * size, 1));
        let (against, onward) = if is_backward { (row, column) } else { (column, row) };
        let dominates = |&(earlier, so_far): &(usize, f64)| {
            so_far + self.costs[against.0 + earlier * against.1] <= cost
        };
        if entries[usize::from(is_backward)].iter().any(dominates) {
            return None;
        }
        entries[usize::from(is_backward)].push((here, cost));
        let (mut best, mut least) = (None, f64::INFINITY);
        for &(other, rest) in &entries[usize::from(!is_backward)] {
            let across = self.costs[onward.0 + other * onward.1];
            if across + rest < least {
                (best, least) = (Some((self.ranks.start + other as u32, across)), across + rest);
            }
        }
        best
    }

    /// After a search backwards, the ranks at which it has entered, with their costs.
    pub(super) fn exits(&self) -> Vec<(u32, f64)> {
        let [_, exits] = &*self.entries.borrow();
        exits.iter().map(|&(row, cost)| (self.ranks.start + row as u32, cost)).collect()
    }

    /// After a search forwards, each rank of the table that it can reach, with the least cost.
    pub(super) fn reachable(&self) -> Vec<(u32, f64)> {
        self.ranks.clone().zip(self.costs_onward()).filter(|(_, cost)| cost.is_finite()).collect()
    }

    /// After a search forwards, the least cost to each rank of the table.
    pub(super) fn costs_onward(&self) -> Vec<f64> {
        let ([entries, _], size) = (&*self.entries.borrow(), self.ranks.len());
        let mut costs = vec![f64::INFINITY; size];
        for &(row, so_far) in entries {
            for (least, across) in costs.iter_mut().zip(&self.costs[row * size..(row + 1) * size]) {
                *least = if so_far + across < *least { so_far + across } else { *least };
            }
        }
        costs
    }

    /// After a search backwards, the least cost from each rank of the table.
    pub(super) fn costs_to_go(&self) -> Vec<f64> {
        let [_, exits] = &*self.entries.borrow();
        let least = |row: &[f64]| {
            exits.iter().map(|&(column, rest)| row[column] + rest).fold(f64::INFINITY, f64::min)
        };
        self.costs.all().chunks(self.ranks.len().max(1)).map(least).collect()
    }

    /// Adds the arc ids from one rank to another; `None` if the table is damaged.
    pub(super) fn add_arc_ids(&self, [from, to]: [u32; 2], arc_ids: &mut Vec<u32>) -> Option<()> {
        let [from, mut here] = [from, to].map(|rank| (rank - self.ranks.start) as usize);
        let (size, first) = (self.ranks.len(), arc_ids.len());
        // No route has more legs than there are ranks, so a damaged table cannot lead in circles.
        for _ in 0..size {
            if here == from {
                arc_ids[first..].reverse();
                return Some(());
            }
            let [arc_id, before] = (here < size).then(|| self.last_legs[from * size + here])?;
            arc_ids.push(arc_id);
            here = before as usize;
        }
        None
    }
}
