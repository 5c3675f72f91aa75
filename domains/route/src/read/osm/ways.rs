//! The first pass: the ways that the traveller may use, and the turn restrictions.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::Profile;
use super::element::{Element, Member, Shape};
use super::profile::Passage;
use crate::read::costs::shared;

pub(super) struct Way {
    pub(super) id: i64,
    /// Its part of [`Ways::nodes`].
    pub(super) nodes: Range<usize>,
    pub(super) name: Option<Arc<str>>,
    pub(super) passage: Passage,
}

/// A rule about going from some ways to others through one node.
pub(super) struct Restriction {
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
    pub(super) closed: Vec<i64>,
    pub(super) restrictions: Vec<Restriction>,
    pub(super) restrictions_not_applied: usize,
    pub(super) broken_relations: usize,
    names: HashSet<Arc<str>>,
}

impl Ways {
    pub(super) fn add(
        &mut self,
        profile: &Profile,
        &Element { id, tags, ref shape }: &Element<'_>,
    ) {
        match *shape {
            Shape::Way(nodes) => match profile.passage(tags) {
                Some(passage) => {
                    let name = tags.get("name").or(tags.get("ref"));
                    let name = name.map(|name| shared(&mut self.names, name));
                    let start = self.nodes.len();
                    self.nodes.extend(nodes);
                    self.usable.push(Way { id, nodes: start..self.nodes.len(), name, passage });
                }
                None => self.closed.extend(tags.get("highway").map(|_| id)),
            },
            Shape::Relation(members) => {
                if let Some(kind) = profile.restriction(tags) {
                    self.add_restriction(kind, members);
                }
            }
            Shape::Node(_) => {}
        }
    }

    fn add_restriction(&mut self, kind: &str, members: &[Member]) {
        let ids = |role: &str, is_way: bool| -> Vec<i64> {
            members.iter().filter(|m| m.role == role && m.is_way == is_way).map(|m| m.id).collect()
        };
        let (from, to) = (ids("from", true), ids("to", true));
        let (is_only, is_u_turn) = (kind.starts_with("only_"), kind.ends_with("_u_turn"));
        let is_whole = !from.is_empty() && !to.is_empty() && (is_only || kind.starts_with("no_"));
        match (&ids("via", false)[..], &ids("via", true)[..]) {
            (&[via], []) if is_whole => {
                self.restrictions.push(Restriction { from, via, to, is_only, is_u_turn });
            }
            ([], [_, ..]) if is_whole => self.restrictions_not_applied += 1,
            _ => self.broken_relations += 1,
        }
    }
}
