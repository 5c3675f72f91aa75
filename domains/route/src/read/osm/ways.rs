//! The first pass: the ways that the traveller may use, and the turn restrictions.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::Profile;
use super::element::{Element, Location, Member, Revision, Shape};
use super::history::History;
use super::profile::Passage;
use crate::read::costs::shared;

pub(super) struct Way {
    pub(super) id: i64,
    revision: Revision,
    /// Its part of [`Ways::nodes`].
    pub(super) nodes: Range<usize>,
    /// Where its nodes are, if the file has locations on ways.
    pub(super) points: Box<[Location]>,
    pub(super) name: Option<Arc<str>>,
    pub(super) passage: Passage,
}

/// A rule about going from some ways to others through one node.
pub(super) struct Restriction {
    relation: (i64, Revision),
    pub(super) from: Vec<i64>,
    pub(super) via: i64,
    pub(super) to: Vec<i64>,
    /// Whether it names the only turn allowed, rather than one that is forbidden.
    pub(super) is_only: bool,
    pub(super) is_u_turn: bool,
}

#[derive(Default)]
pub(super) struct Ways {
    pub(super) usable: Vec<Way>,
    pub(super) nodes: Vec<i64>,
    /// Highways that are closed to the traveller. A restriction on one is idle, but not broken.
    pub(super) closed: Vec<(i64, Revision)>,
    pub(super) restrictions: Vec<Restriction>,
    pub(super) restrictions_not_applied: usize,
    pub(super) broken_relations: usize,
    names: HashSet<Arc<str>>,
    way_history: History,
    relation_history: History,
}

impl Ways {
    pub(super) fn add(
        &mut self,
        profile: &Profile,
        &Element { id, revision, tags, ref shape }: &Element<'_>,
    ) {
        match *shape {
            Shape::Way(nodes, points) => {
                let passage = profile.passage(tags);
                let matters = passage.is_some() || tags.get("highway").is_some();
                if !self.way_history.note(id, revision, matters) {
                    return;
                }
                let Some(passage) = passage else { return self.closed.push((id, revision)) };
                let name = tags.get("name").or(tags.get("ref"));
                let name = name.map(|name| shared(&mut self.names, name));
                let start = self.nodes.len();
                self.nodes.extend(nodes);
                let (nodes, points) = (
                    start..self.nodes.len(),
                    points.iter().map(|&point| Location::of(point)).collect(),
                );
                self.usable.push(Way { id, revision, nodes, points, name, passage });
            }
            Shape::Relation(members) => {
                let kind = profile.restriction(tags);
                if self.relation_history.note(id, revision, kind.is_some()) {
                    self.add_restriction((id, revision), kind.unwrap_or_default(), members);
                }
            }
            Shape::Node(_) => {}
        }
    }

    /// Drops what a later version has replaced, and gives the number of elements that were outdated.
    pub(super) fn keep_current(&mut self) -> usize {
        let (ways, relations) = (take(&mut self.way_history), take(&mut self.relation_history));
        self.usable.retain(|way| ways.is_current((way.id, way.revision)));
        self.closed.retain(|&way| ways.is_current(way));
        self.restrictions.retain(|rule| relations.is_current(rule.relation));
        ways.outdated + relations.outdated
    }

    fn add_restriction(&mut self, relation: (i64, Revision), kind: &str, members: &[Member]) {
        let ids = |role: &str, is_way: bool| -> Vec<i64> {
            members.iter().filter(|m| m.role == role && m.is_way == is_way).map(|m| m.id).collect()
        };
        let (from, to) = (ids("from", true), ids("to", true));
        let (is_only, is_u_turn) = (kind.starts_with("only_"), kind.ends_with("_u_turn"));
        let is_whole = !from.is_empty() && !to.is_empty() && (is_only || kind.starts_with("no_"));
        match (&ids("via", false)[..], &ids("via", true)[..]) {
            (&[via], []) if is_whole => {
                self.restrictions.push(Restriction { relation, from, via, to, is_only, is_u_turn });
            }
            ([], [_, ..]) if is_whole => self.restrictions_not_applied += 1,
            _ => self.broken_relations += 1,
        }
    }
}
