//! Which shortcuts a node needs: those for which a search finds no other path as cheap.

use oneloop::frontier::Sorted;
use oneloop::store::Dense;
use oneloop::{Dijkstra, Indexed, Node, Problem, Search, Step, Successors};
use oneloop_route_graph::metric::ArcId;

use super::remaining::{Link, Remaining};

/// A search looks at no more of a node's links than this, so that a hub cannot make it slow.
const MOST_LINKS: usize = 500;

/// The graph that remains, less the node that is about to go.
struct Around<'a> {
    graph: &'a Remaining,
    avoided: u32,
    /// What it costs to pass another node that goes in this round. A path through one must be
    /// strictly cheaper, or two equal paths could each be dropped for the other.
    toll: f64,
}

impl Around<'_> {
    #[inline(always)]
    fn links(&self, node: u32) -> &[Link] {
        let links = self.graph.links_out(node);
        &links[..links.len().min(MOST_LINKS)]
    }

    #[inline(always)]
    fn toll_at(&self, node: u32) -> f64 {
        if self.graph.is_leaving[node as usize] { self.toll } else { 0.0 }
    }
}

impl Problem for Around<'_> {
    type State = u32;
    type Action = ArcId;
    type Cost = f64;

    #[inline(always)]
    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn next_actions(&self, node: &u32) -> impl Iterator<Item = ArcId> {
        let links = self.links(*node).iter().enumerate();
        links.filter(|(_, link)| link.node != self.avoided).map(|(index, _)| ArcId::new(index))
    }

    fn apply_action(&self, node: &u32, link: &ArcId) -> u32 {
        self.links(*node)[link.index()].node
    }

    fn step_cost(&self, node: &u32, link: &ArcId) -> f64 {
        self.links(*node)[link.index()].cost + self.toll_at(*node)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let toll = self.toll_at(*node.state);
        for (index, link) in self.links(*node.state).iter().enumerate() {
            if link.node != self.avoided {
                out.emit(ArcId::new(index), &link.node, link.cost + toll);
            }
        }
    }
}

impl Indexed for Around<'_> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.graph.node_count()
    }

    #[inline(always)]
    fn index_of(&self, node: &u32) -> usize {
        *node as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Witnesses {
    search: Search<Dijkstra, Dense<ArcId, f64>, Sorted>,
    /// The links out, each with how far past a link in a search can still find a witness for it.
    exits: Vec<(f64, Link)>,
    /// The nodes that its searches have generated since this was last taken.
    pub(super) generated: u64,
}

impl Witnesses {
    /// Tells `needed` each pair of a link in and a link out that has no witness within `budget`
    /// expansions; in a symmetric graph, in one direction only. A witness that is missed costs a
    /// needless shortcut, never a wrong answer.
    pub(super) fn shortcuts(
        &mut self,
        graph: &Remaining,
        node: u32,
        budget: usize,
        mut needed: impl FnMut(Link, Link),
    ) -> Result<(), oneloop::Error> {
        let Self { search, exits, generated } = self;
        let last_step = |exit: &Link| {
            let others = graph.links_into(exit.node);
            let costs = others.iter().filter(|link| link.node != node).map(|link| link.cost);
            if others.len() > MOST_LINKS { 0.0 } else { costs.fold(f64::INFINITY, f64::min) }
        };
        exits.clear();
        exits.extend(graph.links_out(node).iter().map(|exit| (exit.cost - last_step(exit), *exit)));
        exits.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));

        for (place, entry) in graph.links_into(node).iter().enumerate() {
            // Where every link has a twin, the search from one end of a pair serves both.
            let (entry, exits) = if graph.is_symmetric() {
                (exits[place].1.turned(), &exits[place + 1..])
            } else {
                (*entry, &exits[..])
            };
            let Some(costliest) = exits.iter().map(|(_, exit)| exit.cost).reduce(f64::max) else {
                continue;
            };
            let bound = entry.cost + costliest;
            let around = Around { graph, avoided: node, toll: bound * 1e-9 + f64::MIN_POSITIVE };
            search.set_cost_bound(Some(bound));
            search.start(&around, [entry.node])?;
            let (mut radius, mut budget) = (0.0, budget);
            for &(slack, exit) in exits {
                let through = entry.cost + exit.cost;
                while search.cost_to(&around, &exit.node).is_none_or(|cost| cost > through) {
                    if budget > 0
                        && radius <= entry.cost + slack
                        && let Step::Expanded(id) = search.step(&around)?
                    {
                        (radius, budget) = (search.cost(&around, id), budget - 1);
                        continue;
                    }
                    needed(entry, exit);
                    break;
                }
            }
            *generated += search.statistics().generated;
        }
        Ok(())
    }
}
