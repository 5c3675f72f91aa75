//! Turn restrictions, as runs of roads that no route may hold.

use oneloop_route_graph::network::{Place, Road};
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::element::{Member, Revision};

/// A restriction through ways is followed along no more roads than this, in all its branches.
const MOST_STEPS: usize = 1000;
/// A restriction at a junction of more roads than this is taken for broken.
const MOST_ROADS: usize = 128;

pub(super) enum Via {
    Node(i64),
    Ways(Vec<i64>),
}

/// A rule about going from some ways to others.
pub(super) struct Restriction {
    pub(super) relation: (i64, Revision),
    pub(super) from: Vec<i64>,
    pub(super) via: Via,
    pub(super) to: Vec<i64>,
    /// Whether it names the only way on, rather than one that is forbidden.
    pub(super) is_only: bool,
    is_u_turn: bool,
}

impl Restriction {
    /// `None` if the relation lacks a part, or `kind` is unknown.
    pub(super) fn new(relation: (i64, Revision), kind: &str, members: &[Member]) -> Option<Self> {
        let ids = |role: &str, is_way: bool| -> Vec<i64> {
            members.iter().filter(|m| m.role == role && m.is_way == is_way).map(|m| m.id).collect()
        };
        let via = match (&ids("via", false)[..], ids("via", true)) {
            (&[node], ways) if ways.is_empty() => Via::Node(node),
            ([], ways) if !ways.is_empty() => Via::Ways(ways),
            _ => return None,
        };
        let (from, to) = (ids("from", true), ids("to", true));
        let (is_only, is_u_turn) = (kind.starts_with("only_"), kind.ends_with("_u_turn"));
        let is_whole = !from.is_empty() && !to.is_empty() && (is_only || kind.starts_with("no_"));
        is_whole.then_some(Self { relation, from, via, to, is_only, is_u_turn })
    }
}

/// The roads that restrictions are laid on. Each has an origin.
pub(super) struct Streets<'n>(pub(super) &'n DiGraph<Place, Road>);

impl Streets<'_> {
    fn way(&self, edge: EdgeIndex) -> i64 {
        self.0[edge].origin.as_ref().map_or(0, |origin| origin.way.id)
    }

    fn serial(&self, edge: EdgeIndex) -> u32 {
        self.0[edge].origin.as_ref().map_or(0, |origin| origin.serial)
    }

    fn is_same_piece(&self, a: EdgeIndex, b: EdgeIndex) -> bool {
        self.serial(a) / 2 == self.serial(b) / 2
    }

    fn exits(&self, edge: EdgeIndex) -> impl Iterator<Item = EdgeIndex> {
        let head = self.0.raw_edges()[edge.index()].target();
        self.0.edges_directed(head, Outgoing).map(|exit| exit.id())
    }

    fn around(&self, node: NodeIndex) -> impl Iterator<Item = EdgeIndex> {
        let both =
            self.0.edges_directed(node, Incoming).chain(self.0.edges_directed(node, Outgoing));
        both.map(|edge| edge.id())
    }

    /// The runs that a rule bans, where its `via` begins at one of `junctions`; `None` if its ways do
    /// not meet as it says. If the only way on `leads_nowhere`, being closed, the others stay banned.
    pub(super) fn banned_by(
        &self,
        rule: &Restriction,
        junctions: &[NodeIndex],
        leads_nowhere: bool,
    ) -> Option<Vec<Vec<u32>>> {
        let touches =
            |node, ways: &[i64]| self.around(node).any(|edge| ways.contains(&self.way(edge)));
        let is_plausible =
            junctions.iter().all(|&node| self.around(node).nth(MOST_ROADS).is_none());
        let meets = |ways| junctions.iter().any(|&node| touches(node, ways));
        if !is_plausible || !meets(&rule.from) || !(leads_nowhere || meets(&rule.to)) {
            return None;
        }
        let (mut banned, mut steps) = (Vec::new(), MOST_STEPS);
        let entries = junctions.iter().flat_map(|&node| self.0.edges_directed(node, Incoming));
        for entry in
            entries.map(|edge| edge.id()).filter(|&edge| rule.from.contains(&self.way(edge)))
        {
            let mut named = Vec::new();
            self.follow(rule, &mut vec![entry], &mut named, &mut steps);
            let is_shut = named.is_empty() && (leads_nowhere || matches!(rule.via, Via::Node(_)));
            let runs = match rule.is_only {
                true if is_shut => self.exits(entry).map(|exit| vec![entry, exit]).collect(),
                true => self.all_others(&named),
                false => named,
            };
            banned
                .extend(runs.iter().map(|run| run.iter().map(|&edge| self.serial(edge)).collect()));
        }
        (steps > 0).then_some(banned)
    }

    /// Adds to `named` each way in which `run` goes on through all of the rule's `via` to its `to`.
    fn follow(
        &self,
        rule: &Restriction,
        run: &mut Vec<EdgeIndex>,
        named: &mut Vec<Vec<EdgeIndex>>,
        steps: &mut usize,
    ) {
        let (via, last): (&[i64], _) =
            (if let Via::Ways(ways) = &rule.via { ways } else { &[] }, run[run.len() - 1]);
        let is_through = via.iter().all(|&way| run[1..].iter().any(|&edge| self.way(edge) == way));
        for exit in self.exits(last) {
            // A way that runs on through the junction has two exits, and one of them turns back.
            let is_meant = self.way(exit) != self.way(last)
                || rule.is_u_turn == self.is_same_piece(last, exit);
            if is_through && rule.to.contains(&self.way(exit)) && is_meant {
                named.push([run, &[exit][..]].concat());
            } else if *steps > 0
                && via.contains(&self.way(exit))
                && !run.iter().any(|&edge| self.is_same_piece(edge, exit))
            {
                *steps -= 1;
                run.push(exit);
                self.follow(rule, run, named, steps);
                run.pop();
            }
        }
    }

    /// Each run that begins as one of `named` does, and then leaves them all.
    fn all_others(&self, named: &[Vec<EdgeIndex>]) -> Vec<Vec<EdgeIndex>> {
        let beginnings = named.iter().flat_map(|run| (1..run.len()).map(|length| &run[..length]));
        let longer = beginnings.flat_map(|run| {
            self.exits(run[run.len() - 1]).map(move |exit| [run, &[exit]].concat())
        });
        longer.filter(|run| !named.iter().any(|allowed| allowed.starts_with(run))).collect()
    }
}
