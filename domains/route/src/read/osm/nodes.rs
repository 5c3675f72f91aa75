//! The second pass: the nodes that usable ways pass, at 21 bytes each.

use std::collections::BTreeSet;

use foldhash::HashMap;
use itertools::Itertools;

use super::Profile;
use super::element::{Element, Location, Revision, Shape};
use super::ways::{Way, Ways};
use crate::Point;

/// A node is known by its place in `ids`, which is sorted.
#[derive(Default)]
pub(super) struct Nodes {
    pub(super) ids: Vec<i64>,
    points: Vec<Location>,
    revisions: Vec<Revision>,
    /// Whether roads must end at it, rather than bend.
    pub(super) is_junction: Vec<bool>,
    pub(super) names: HashMap<usize, String>,
    /// The ids of those that stop the traveller.
    pub(super) barriers: BTreeSet<i64>,
    /// How many were deleted or superseded.
    pub(super) outdated: usize,
}

impl Nodes {
    pub(super) fn used_by(ways: &Ways) -> Self {
        let ids_of = |way: &Way| ways.nodes[way.nodes.clone()].iter().copied();
        let uses = ways.usable.iter().flat_map(ids_of).sorted_unstable().dedup_with_count();
        let (is_junction, ids): (_, Vec<_>) = uses.map(|(count, id)| (count > 1, id)).unzip();
        let (points, revisions) =
            (vec![Location::MISSING; ids.len()], vec![Revision::default(); ids.len()]);
        let mut nodes = Self { ids, points, revisions, is_junction, ..Self::default() };
        for (&location, id) in ways.usable.iter().flat_map(|way| way.points.iter().zip(ids_of(way)))
        {
            if let Some(node) = nodes.find(id).filter(|_| location != Location::MISSING) {
                nodes.points[node] = location;
            }
        }
        nodes
    }

    pub(super) fn find(&self, id: i64) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    pub(super) fn add(
        &mut self,
        profile: &Profile,
        &Element { id, revision, tags, ref shape }: &Element<'_>,
    ) {
        let (&Shape::Node(point), Some(node)) = (shape, self.find(id)) else { return };
        let known = self.revisions[node];
        let is_outdating = known.differs_from(revision) || revision.is_deleted();
        self.outdated += usize::from(is_outdating);
        if revision < known {
            return;
        }
        self.revisions[node] = revision;
        if is_outdating {
            self.names.remove(&node);
            self.barriers.remove(&id);
            self.points[node] = Location::MISSING;
        }
        if revision.is_deleted() {
            return;
        }
        if point.is_on_globe() {
            self.points[node] = Location::of(point);
        }
        let (name, is_barrier) = (tags.get("name"), profile.is_blocked_by(tags));
        self.is_junction[node] |= name.is_some() || is_barrier;
        self.names.extend(name.map(|name| (node, name.to_owned())));
        self.barriers.extend(is_barrier.then_some(id));
    }

    /// `None` if the file lacks the node.
    pub(super) fn point(&self, node: usize) -> Option<Point> {
        self.points[node].point()
    }
}
