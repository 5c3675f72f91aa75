//! The second pass: the nodes that ways need, at 21 bytes each, and those that are places.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::streets::Control;

use super::element::{Element, Location, Revision, Shape};
use super::named::{self, Part};
use super::profile::Profile;
use super::ways::{Way, Ways};

/// A node is known by its place in `ids`, which is sorted.
#[derive(Default)]
pub(super) struct Nodes {
    pub(super) ids: Vec<i64>,
    points: Vec<Location>,
    revisions: Vec<Revision>,
    /// Whether roads must end at it, rather than bend.
    pub(super) is_junction: Vec<bool>,
    pub(super) names: HashMap<usize, String>,
    /// Barriers and traffic lights, by id.
    pub(super) controls: HashMap<i64, Control>,
    /// Towns and addresses, each after its node's id.
    pub(super) places: Vec<(i64, Part)>,
    place_names: HashSet<Arc<str>>,
    /// How many were deleted or superseded.
    pub(super) outdated: usize,
}

impl Nodes {
    pub(super) fn used_by(ways: &Ways) -> Self {
        let ids_of = |way: &Way| ways.nodes[way.nodes.clone()].iter().copied();
        let uses = ways.usable.iter().flat_map(ids_of).sorted_unstable().dedup_with_count();
        let anchors = ways.named.iter().flat_map(|way| way.anchors.map(|(id, _)| id)).dedup();
        let anchors = anchors.sorted_unstable().map(|id| (id, false));
        let all = uses.map(|(count, id)| (id, count > 1)).merge_by(anchors, |a, b| a.0 <= b.0);
        let (ids, is_junction): (Vec<_>, _) = all.dedup_by(|a, b| a.0 == b.0).unzip();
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

    pub(super) fn add(&mut self, profile: &Profile, element: &Element<'_>) {
        let &Element { id, revision, tags, shape: Shape::Node(point) } = element else { return };
        self.add_places(element, point);
        let Some(node) = self.find(id) else { return };
        let known = self.revisions[node];
        let is_outdating = known.differs_from(revision) || revision.is_deleted();
        self.outdated += usize::from(is_outdating);
        if revision < known {
            return;
        }
        self.revisions[node] = revision;
        if is_outdating {
            self.names.remove(&node);
            self.controls.remove(&id);
            self.points[node] = Location::MISSING;
        }
        if revision.is_deleted() {
            return;
        }
        if point.is_on_globe() {
            self.points[node] = Location::of(point);
        }
        if tags.0.is_empty() {
            return;
        }
        let (name, control) =
            (tags.get("name"), Some(profile.control(tags)).filter(|c| *c != Control::default()));
        self.is_junction[node] |= name.is_some() || control.is_some();
        self.names.extend(name.map(|name| (node, name.to_owned())));
        self.controls.extend(control.map(|control| (id, control)));
    }

    /// The versions of a node follow each other, the latest last.
    fn add_places(&mut self, &Element { id, revision, tags, .. }: &Element<'_>, point: Point) {
        let is_version = revision != Revision::default();
        while self.places.pop_if(|(last, _)| is_version && *last == id).is_some() {}
        if !tags.0.is_empty() && !revision.is_deleted() && point.is_on_globe() {
            let called = named::names_of(tags, false, &mut self.place_names);
            self.places.extend(called.into_iter().map(|called| (id, Part::at(called, point))));
        }
    }

    /// `None` if the file lacks the node.
    pub(super) fn point(&self, node: usize) -> Option<Point> {
        self.points[node].point()
    }
}
