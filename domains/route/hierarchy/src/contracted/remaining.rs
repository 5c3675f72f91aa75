//! The graph as it shrinks.

use bytemuck::{Pod, Zeroable};
use oneloop_route_graph::column::{group, span};
use oneloop_route_graph::metric::{Arc, Arcs};
use oneloop_route_graph::parallel;

/// A thread writes this many lists at a time.
const LISTS_A_TURN: usize = 512;

/// A road or a shortcut, seen from one end.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Links<'a> {
    pub(super) out: &'a [Link],
    /// Empty in a symmetric graph.
    pub(super) into: &'a [Link],
}

impl Links<'_> {
    pub(super) fn neighbours(self) -> impl Iterator<Item = u32> {
        self.out.iter().chain(self.into).map(|link| link.node)
    }
}

/// Lists of links in one array, which is written anew in each round. An array for each node would leave the heap in
/// pieces too small for the hierarchy that grows meanwhile.
struct Lists {
    spans: Vec<[u32; 2]>,
    links: Vec<Link>,
}

impl Lists {
    /// `fill` writes a list's links, which are at most its `room`.
    fn new(
        count: usize,
        room: impl Fn(u32) -> usize,
        fill: impl Fn(u32, &mut Vec<Link>) + Sync,
    ) -> Self {
        let mut end = 0;
        let reserve = |list| {
            let first = end;
            end += room(list) as u32;
            [first, end]
        };
        let mut spans: Vec<_> = (0..count as u32).map(reserve).collect();
        let mut links = bytemuck::zeroed_vec(end as usize);
        let (mut rest, mut turns) = (&mut links[..], Vec::new());
        for (first, spans) in (0..).step_by(LISTS_A_TURN).zip(spans.chunks_mut(LISTS_A_TURN)) {
            let room;
            (room, rest) = rest.split_at_mut((spans[spans.len() - 1][1] - spans[0][0]) as usize);
            turns.push((first, spans, room));
        }
        parallel::map_owned(turns, |(first, spans, room)| {
            let (offset, mut written, mut own) = (spans[0][0], 0, Vec::new());
            for (list, span) in (first..).zip(spans) {
                own.clear();
                fill(list, &mut own);
                // Stable, so that both ends keep the same one of two equal links.
                own.sort_by(|a, b| a.node.cmp(&b.node).then(a.cost.total_cmp(&b.cost)));
                own.dedup_by_key(|link| link.node);
                room[written..][..own.len()].copy_from_slice(&own);
                *span = [written, written + own.len()].map(|place| offset + place as u32);
                written += own.len();
            }
        });
        Self { spans, links }
    }

    #[inline(always)]
    fn get(&self, list: u32) -> &[Link] {
        let [first, end] = self.spans[list as usize];
        &self.links[first as usize..end as usize]
    }

    /// The lists of the nodes `kept`, with those of `added` that are theirs. Links lead to the new `numbers`, and are
    /// dropped if there is none.
    fn next(&self, kept: &[u32], numbers: &[u32], added: &[(u32, Link)]) -> Self {
        let (starts, order) = group(self.spans.len(), added.iter().map(|&(node, _)| node));
        let room = |list: u32| {
            self.get(kept[list as usize]).len() + span(&starts, kept[list as usize]).len()
        };
        Self::new(kept.len(), room, |list, own| {
            let node = kept[list as usize];
            let new = order[span(&starts, node)].iter().map(|&place| &added[place as usize].1);
            let renumbered = self
                .get(node)
                .iter()
                .chain(new)
                .map(|link| Link { node: numbers[link.node as usize], ..*link });
            own.extend(renumbered.filter(|link| link.node != GONE));
        })
    }
}

const GONE: u32 = u32::MAX;

/// The nodes that remain are numbered from zero, in their order in the graph.
pub(super) struct Remaining {
    out: Lists,
    /// `None` if every link has a twin of the same cost, which halves the work.
    into: Option<Lists>,
    /// Whether a node goes in this round.
    pub(super) is_leaving: Vec<bool>,
}

impl Remaining {
    pub(super) fn new(graph: Arcs<'_>) -> Self {
        let count = graph.vertex_count();
        let link = |(arc_id, arc): (u32, Arc)| Link {
            cost: arc.cost + 0.0,
            node: arc.node,
            length: 1,
            arc_id,
            reverse_id: arc_id,
        };
        let mut out = Lists::new(
            count,
            |tail| graph.open_from(tail).count(),
            |tail, own| {
                own.extend(graph.open_from(tail).map(link).filter(|link| link.node != tail));
            },
        );
        let is_symmetric = (0..count as u32).all(|tail| {
            let [first, end] = out.spans[tail as usize];
            (first as usize..end as usize).all(|place| {
                let (link, back) = (out.links[place], out.get(out.links[place].node));
                let twin = back.binary_search_by_key(&tail, |link| link.node).map(|at| back[at]);
                twin.is_ok_and(|twin| {
                    out.links[place].reverse_id = twin.arc_id;
                    twin.cost.total_cmp(&link.cost).is_eq()
                })
            })
        });
        let into = (!is_symmetric).then(|| {
            let all: Vec<_> = (0..count as u32).collect();
            let turned = |&tail: &u32| {
                out.get(tail).iter().map(move |link| (link.node, Link { node: tail, ..*link }))
            };
            let none = Lists { spans: vec![[0; 2]; count], links: Vec::new() };
            none.next(&all, &all, &all.iter().flat_map(turned).collect::<Vec<_>>())
        });
        Self { out, into, is_leaving: vec![false; count] }
    }

    #[inline(always)]
    pub(super) fn node_count(&self) -> usize {
        self.is_leaving.len()
    }

    #[inline(always)]
    pub(super) fn is_symmetric(&self) -> bool {
        self.into.is_none()
    }

    #[inline(always)]
    pub(super) fn links_out(&self, node: u32) -> &[Link] {
        self.out.get(node)
    }

    /// The costs and ends of the links into a node.
    #[inline(always)]
    pub(super) fn links_into(&self, node: u32) -> &[Link] {
        self.into.as_ref().unwrap_or(&self.out).get(node)
    }

    #[inline]
    pub(super) fn links(&self, node: u32) -> Links<'_> {
        Links {
            out: self.out.get(node),
            into: self.into.as_ref().map_or(&[], |into| into.get(node)),
        }
    }

    /// Drops the nodes that are leaving, and adds `shortcuts`, each from its tail.
    pub(super) fn end_round(&mut self, mut shortcuts: Vec<(u32, Link)>) {
        let kept: Vec<_> =
            (0..self.node_count() as u32).filter(|&node| !self.is_leaving[node as usize]).collect();
        let mut numbers = vec![GONE; self.node_count()];
        (0..).zip(&kept).for_each(|(number, &node)| numbers[node as usize] = number);
        let at_head = |tail: u32, link: Link| (link.node, Link { node: tail, ..link });
        if let Some(into) = &mut self.into {
            let turned: Vec<_> =
                shortcuts.iter().map(|&(tail, link)| at_head(tail, link)).collect();
            *into = into.next(&kept, &numbers, &turned);
        } else {
            let both_ways =
                |&(tail, link): &(u32, Link)| [(tail, link), at_head(tail, link.turned())];
            shortcuts = shortcuts.iter().flat_map(both_ways).collect();
        }
        self.out = self.out.next(&kept, &numbers, &shortcuts);
        self.is_leaving = vec![false; kept.len()];
    }
}
