//! The second pass: the nodes that usable ways pass, at 17 bytes each.

use foldhash::HashMap;
use itertools::Itertools;

use super::Profile;
use super::element::{Element, Shape};
use super::ways::Ways;
use crate::Point;

/// OpenStreetMap's own precision.
const UNITS_A_DEGREE: f64 = 1e7;
const MISSING: [i32; 2] = [i32::MAX; 2];

/// A node is known by its place in `ids`, which is sorted.
pub(super) struct Nodes {
    pub(super) ids: Vec<i64>,
    points: Vec<[i32; 2]>,
    /// Whether roads must end at it, rather than bend.
    pub(super) is_junction: Vec<bool>,
    pub(super) names: HashMap<usize, String>,
    /// The ids of those that stop the traveller.
    pub(super) barriers: Vec<i64>,
}

impl Nodes {
    pub(super) fn used_by(ways: &Ways) -> Self {
        let uses = ways.nodes.iter().copied().sorted_unstable().dedup_with_count();
        let (is_junction, ids): (_, Vec<_>) = uses.map(|(count, id)| (count > 1, id)).unzip();
        let (points, (names, barriers)) = (vec![MISSING; ids.len()], Default::default());
        Self { ids, points, is_junction, names, barriers }
    }

    pub(super) fn find(&self, id: i64) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    pub(super) fn add(
        &mut self,
        profile: &Profile,
        &Element { id, tags, ref shape }: &Element<'_>,
    ) {
        let (Shape::Node(point), Some(node)) = (shape, self.find(id)) else { return };
        if point.is_on_globe() {
            self.points[node] =
                [point.x, point.y].map(|part| (part * UNITS_A_DEGREE).round() as i32);
        }
        let (name, is_barrier) = (tags.get("name"), profile.is_blocked_by(tags));
        self.is_junction[node] |= name.is_some() || is_barrier;
        self.names.extend(name.map(|name| (node, name.to_owned())));
        self.barriers.extend(is_barrier.then_some(id));
    }

    /// `None` if the file lacks the node.
    pub(super) fn point(&self, node: usize) -> Option<Point> {
        let [x, y] = self.points[node].map(|part| f64::from(part) / UNITS_A_DEGREE);
        (self.points[node] != MISSING).then_some(Point { x, y })
    }
}
