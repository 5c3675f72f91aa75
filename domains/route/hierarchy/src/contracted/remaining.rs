//! The graph as it shrinks.

use oneloop_route_graph::metric::{Arc, Arcs};
use oneloop_route_graph::parallel;

/// A road or a shortcut, seen from one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) cost: f64,
    /// The other end.
    pub(super) node: u32,
    /// How many roads it stands for.
    pub(super) length: u32,
    pub(super) arc_id: u32,
    /// In a symmetric graph, the arc id of the other direction.
    pub(super) reverse_id: u32,
}

impl Link {
    /// In a symmetric graph, the link between the same nodes in the other direction.
    pub(super) fn turned(self) -> Self {
        Self { arc_id: self.reverse_id, reverse_id: self.arc_id, ..self }
    }
}

/// A node's links, in order of their other ends, with only the cheapest to each.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    pub(super) out: Vec<Link>,
    /// Empty in a symmetric graph.
    pub(super) into: Vec<Link>,
}

impl Links {
    pub(super) fn neighbours(&self) -> impl Iterator<Item = u32> {
        self.out.iter().chain(&self.into).map(|link| link.node)
    }

    /// Restores the order, and drops the links to nodes that are gone.
    pub(super) fn tidy(&mut self, is_gone: impl Fn(u32) -> bool) {
        for links in [&mut self.out, &mut self.into] {
            links.retain(|link| !is_gone(link.node));
            // Stable, so that both ends keep the same one of two equal links.
            links.sort_by(|a, b| a.node.cmp(&b.node).then(a.cost.total_cmp(&b.cost)));
            links.dedup_by_key(|link| link.node);
        }
    }
}

pub(super) struct Remaining {
    pub(super) nodes: Vec<Links>,
    /// Whether a node goes in this round, or has gone.
    pub(super) is_leaving: Vec<bool>,
    /// Whether every link has a twin of the same cost, which halves the work.
    pub(super) is_symmetric: bool,
}

impl Remaining {
    pub(super) fn new(graph: Arcs<'_>) -> Self {
        let links_of = |tail| {
            let link = |(arc_id, arc): (u32, Arc)| Link {
                cost: arc.cost + 0.0,
                node: arc.node,
                length: 1,
                arc_id,
                reverse_id: arc_id,
            };
            let mut links =
                Links { out: graph.open_from(tail).map(link).collect(), into: Vec::new() };
            links.tidy(|node| node == tail);
            links
        };
        let mut nodes: Vec<_> = parallel::map(graph.vertex_count(), |tail| links_of(tail as u32));
        let is_symmetric = (0..nodes.len()).all(|tail| {
            (0..nodes[tail].out.len()).all(|index| {
                let link = nodes[tail].out[index];
                let back = &nodes[link.node as usize].out;
                let twin =
                    back.binary_search_by_key(&(tail as u32), |link| link.node).map(|at| back[at]);
                twin.is_ok_and(|twin| {
                    nodes[tail].out[index].reverse_id = twin.arc_id;
                    twin.cost.total_cmp(&link.cost).is_eq()
                })
            })
        });
        for tail in (0..nodes.len()).filter(|_| !is_symmetric) {
            for index in 0..nodes[tail].out.len() {
                let link = nodes[tail].out[index];
                nodes[link.node as usize].into.push(Link { node: tail as u32, ..link });
            }
        }
        Self { is_leaving: vec![false; nodes.len()], nodes, is_symmetric }
    }

    /// The costs and ends of the links into a node.
    #[inline]
    pub(super) fn links_into(&self, node: u32) -> &[Link] {
        let links = &self.nodes[node as usize];
        if self.is_symmetric { &links.out } else { &links.into }
    }

    /// Adds a link at both its ends, which must then be [tidied](Links::tidy).
    pub(super) fn join(&mut self, tail: u32, link: Link) {
        self.nodes[tail as usize].out.push(link);
        let head = &mut self.nodes[link.node as usize];
        if self.is_symmetric {
            head.out.push(Link { node: tail, ..link.turned() });
        } else {
            head.into.push(Link { node: tail, ..link });
        }
    }

    /// Numbers the nodes that remain from zero, so that searches touch less memory.
    pub(super) fn close_ranks(&mut self) {
        let mut count = 0;
        let number = |&is_gone: &bool| {
            count += u32::from(!is_gone);
            count.wrapping_sub(1)
        };
        let numbers: Vec<u32> = self.is_leaving.iter().map(number).collect();
        let renumbered = |links: &[Link]| {
            links.iter().map(|link| Link { node: numbers[link.node as usize], ..*link }).collect()
        };
        let kept = self.nodes.iter().zip(&self.is_leaving).filter(|(_, is_gone)| !**is_gone);
        self.nodes = kept
            .map(|(links, _)| Links { out: renumbered(&links.out), into: renumbered(&links.into) })
            .collect();
        self.is_leaving = vec![false; self.nodes.len()];
    }
}
