//! Choosing the order. In each round, nodes that matter less than all their neighbours go together.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use oneloop::{Limit, Signal};
use oneloop_route_graph::error::{Error, check_signal};
use oneloop_route_graph::metric::Arcs;
use oneloop_route_graph::parallel;

use super::arrays::Contracted;
use super::layout::Layout;
use super::remaining::{Link, Remaining};
use super::witness::Witnesses;

/// The expansions of a witness search, when a node is weighed and when it goes.
const WEIGHING_BUDGET: usize = 10;
const CONTRACTING_BUDGET: usize = 1000;
/// Up to so many pairs of a link in and a link out, a node is weighed again after each change.
const FEW_PAIRS: usize = 10 * 10;
/// A node with more pairs of a link in and a link out never goes. Roads do not get so dense, but
/// other graphs do. What is left is a core, which queries search as plain Dijkstra does.
const MOST_PAIRS: usize = 100 * 100;

/// What is known of a node that remains.
#[derive(Clone, Copy)]
struct Standing {
    /// Its number in the graph.
    node: u32,
    /// The longest chain of nodes below it.
    level: u32,
    importance: f32,
    /// Whether its links have changed since it was weighed.
    is_stale: bool,
}

struct Contraction<'s> {
    graph: Remaining,
    standings: Vec<Standing>,
    layout: Layout,
    /// One for each thread.
    witnesses: Vec<Mutex<Witnesses>>,
    signal: &'s Signal,
    /// The nodes that witness searches may generate in all, and have so far.
    budget: u64,
    spent: AtomicU64,
}

pub(super) fn contract(graph: Arcs<'_>, signal: &Signal, budget: u64) -> Result<Contracted, Error> {
    let total = graph.vertex_count();
    let standing = |node| Standing { node, level: 0, importance: 0.0, is_stale: true };
    let mut contraction = Contraction {
        graph: Remaining::new(graph),
        standings: (0..total as u32).map(standing).collect(),
        layout: Layout::new(total, graph.all.len()),
        witnesses: (0..parallel::thread_count()).map(|_| Mutex::default()).collect(),
        signal,
        budget,
        spent: AtomicU64::new(0),
    };
    loop {
        let remaining: Vec<u32> = (0..contraction.graph.node_count() as u32).collect();
        // The last nodes are the slowest, so progress counts halvings.
        let halvings = |count: usize| ((count + total / 200 + 1) as f64).log2() * 1000.0;
        let done = |count| (halvings(total) - halvings(count)) as usize;
        signal.report(done(remaining.len()), done(0));
        let leaving = contraction.next_to_go(&remaining)?;
        if leaving.is_empty() {
            break;
        }
        contraction.remove(&leaving)?;
    }
    for node in 0..contraction.graph.node_count() as u32 {
        contraction.rank(node);
    }
    let Contraction { layout, .. } = { contraction };
    Ok(layout.finish())
}

impl Contraction<'_> {
    /// Does `work` for each node, on all threads.
    fn for_each<T: Send>(
        &self,
        nodes: &[u32],
        work: impl Fn(&mut Witnesses, u32, &mut Vec<T>) -> Result<(), oneloop::Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let size = (nodes.len() / (16 * self.witnesses.len())).clamp(1, 1024);
        parallel::flat_map_chunks(nodes, size, |chunk| {
            let own = &self.witnesses[parallel::thread_index() % self.witnesses.len()];
            let mut own = own.lock().unwrap_or_else(PoisonError::into_inner);
            let mut results = Vec::new();
            for &node in chunk {
                check_signal(self.signal)?;
                if self.spent.load(Relaxed).saturating_add(own.generated) > self.budget {
                    return Err(Error::Stopped(Limit::Expansions));
                }
                work(&mut own, node, &mut results)?;
            }
            self.spent.fetch_add(std::mem::take(&mut own.generated), Relaxed);
            Ok(results)
        })
    }

    /// A node with many links is expensive to weigh, so it is weighed again only
    /// when it would go by its old importance.
    fn next_to_go(&mut self, remaining: &[u32]) -> Result<Vec<u32>, Error> {
        let is_due = |&node: &u32| {
            let Standing { is_stale, importance, .. } = self.standings[node as usize];
            is_stale && (self.pairs_at(node) <= FEW_PAIRS || !importance.is_normal())
        };
        self.weigh(&remaining.iter().copied().filter(is_due).collect::<Vec<_>>())?;
        loop {
            let (stale, mut leaving): (Vec<_>, Vec<_>) = self
                .choose(remaining)
                .into_iter()
                .partition(|&node| self.standings[node as usize].is_stale);
            self.weigh(&stale)?;
            leaving.extend(stale.iter().filter(|&&node| self.is_least_around(node)));
            if !leaving.is_empty() || stale.is_empty() {
                return Ok(leaving);
            }
        }
    }

    fn pairs_at(&self, node: u32) -> usize {
        self.graph.links_out(node).len() * self.graph.links_into(node).len()
    }

    /// Ties are broken by a hash, or a road of equal nodes would go one node a round.
    fn key(&self, node: u32) -> (u32, u32) {
        let standing = &self.standings[node as usize];
        (standing.importance.to_bits(), standing.node.wrapping_mul(0x9e37_79b1))
    }

    fn is_least_around(&self, node: u32) -> bool {
        let mut neighbours = self.graph.links(node).neighbours();
        self.standings[node as usize].importance.is_finite()
            && neighbours.all(|other| self.key(node) < self.key(other))
    }

    /// Brings the importances of these nodes up to date.
    fn weigh(&mut self, stale: &[u32]) -> Result<(), Error> {
        let importances = self.for_each(stale, |witnesses, node, importances| {
            self.importance(witnesses, node).map(|importance| importances.push(importance))
        })?;
        for (&node, importance) in stale.iter().zip(importances) {
            let standing = &mut self.standings[node as usize];
            *standing = Standing { importance, is_stale: false, ..*standing };
        }
        Ok(())
    }

    /// A node should go early if it is low, and if it adds few and short links for those it takes.
    fn importance(&self, witnesses: &mut Witnesses, node: u32) -> Result<f32, oneloop::Error> {
        let links = self.graph.links(node);
        if self.pairs_at(node) > MOST_PAIRS {
            return Ok(f32::INFINITY);
        }
        let (mut added, mut added_length) = (0.0, 0.0);
        witnesses.shortcuts(&self.graph, node, WEIGHING_BUDGET, |entry, exit| {
            added += 1.0;
            added_length += entry.length as f32 + exit.length as f32;
        })?;
        let removed = (links.out.len() + links.into.len()).max(1) as f32;
        let removed_length: f32 =
            links.out.iter().chain(links.into).map(|link| link.length as f32).sum();
        let level = self.standings[node as usize].level as f32;
        Ok(level + 2.0 * added / removed + added_length / removed_length.max(1.0))
    }

    /// The nodes that go in this round. No two of them are neighbours.
    fn choose(&self, remaining: &[u32]) -> Vec<u32> {
        let mut sample: Vec<_> =
            remaining.iter().step_by(remaining.len() / 1000 + 1).map(|&n| self.key(n).0).collect();
        sample.sort_unstable();
        let ceiling = sample.get(sample.len() / 2).map_or(0, |&bits| bits.min(f32::MAX.to_bits()));
        let goes = |&node: &u32| self.key(node).0 <= ceiling && self.is_least_around(node);
        let of_chunk =
            |chunk: &[u32]| Ok::<_, Infallible>(chunk.iter().copied().filter(goes).collect());
        let Ok(leaving) = parallel::flat_map_chunks(remaining, 1024, of_chunk);
        leaving
    }

    fn remove(&mut self, leaving: &[u32]) -> Result<(), Error> {
        for &node in leaving {
            self.graph.is_leaving[node as usize] = true;
        }
        let pairs = self.for_each(leaving, |witnesses, node, pairs| {
            witnesses.shortcuts(&self.graph, node, CONTRACTING_BUDGET, |entry, exit| {
                pairs.push((entry, exit));
            })
        })?;
        let mut shortcuts = Vec::with_capacity(pairs.len());
        for (entry, exit) in pairs {
            let (cost, length) = (entry.cost + exit.cost, entry.length.saturating_add(exit.length));
            let arc_id = self.layout.shortcut([entry.arc_id, exit.arc_id], length)?;
            let reverse_id = if self.graph.is_symmetric() {
                self.layout.shortcut([exit.reverse_id, entry.reverse_id], length)?
            } else {
                arc_id
            };
            shortcuts
                .push((entry.node, Link { cost, node: exit.node, length, arc_id, reverse_id }));
        }
        for &node in leaving {
            self.rank(node);
            let level = self.standings[node as usize].level + 1;
            for other in self.graph.links(node).neighbours() {
                let standing = &mut self.standings[other as usize];
                standing.importance += level.saturating_sub(standing.level) as f32;
                (standing.level, standing.is_stale) = (standing.level.max(level), true);
            }
        }
        let mut is_leaving = self.graph.is_leaving.iter();
        self.standings.retain(|_| is_leaving.next() == Some(&false));
        self.standings.shrink_to_fit();
        self.graph.end_round(shortcuts);
        Ok(())
    }

    fn rank(&mut self, node: u32) {
        let node_of = |node: u32| self.standings[node as usize].node;
        self.layout.rank(node_of(node), self.graph.links(node), self.graph.is_symmetric(), node_of);
    }
}
