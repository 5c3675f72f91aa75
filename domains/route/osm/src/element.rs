//! What all encodings of OpenStreetMap come down to.

use oneloop_route_graph::geometry::Point;

/// Which elements a reading of the file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    WaysAndRelations,
    Nodes,
}

pub(super) struct Element<'a> {
    pub(super) id: i64,
    pub(super) revision: Revision,
    pub(super) tags: Tags<'a>,
    pub(super) shape: Shape<'a>,
}

/// An element's version, and whether that deletes it. Of two with one id, the greater counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision(u32);

impl Revision {
    /// A version below one is unknown.
    pub(super) fn new(version: i64, is_deleted: bool) -> Self {
        Self(version.clamp(0, i32::MAX.into()) as u32 * 2 + u32::from(is_deleted))
    }

    pub(super) fn is_deleted(self) -> bool {
        self.0 % 2 == 1
    }

    /// Whether these are two versions of an element, rather than one that is listed twice.
    pub(super) fn differs_from(self, other: Self) -> bool {
        self != other && self.min(other) != Self::default()
    }
}

pub(super) enum Shape<'a> {
    Node(Point),
    /// The ids of its nodes and, if the file has locations on ways, their points.
    Way(&'a [i64], &'a [Point]),
    Relation(&'a [Member]),
}

pub(super) struct Member {
    pub(super) id: i64,
    pub(super) is_way: bool,
    pub(super) role: String,
}

#[derive(Clone, Copy)]
pub(super) struct Tags<'a>(pub(super) &'a [(&'a str, &'a str)]);

impl<'a> Tags<'a> {
    pub(super) fn get(self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
    }

    /// The value of `key:detail`.
    pub(super) fn get_for(self, key: &str, detail: &str) -> Option<&'a str> {
        let is_it = |name: &str| {
            name.strip_prefix(key).and_then(|rest| rest.strip_prefix(':')) == Some(detail)
        };
        self.0.iter().find(|tag| is_it(tag.0)).map(|tag| tag.1)
    }
}

/// A point in OpenStreetMap's own precision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Location([i32; 2]);

impl Location {
    pub(super) const MISSING: Self = Self([i32::MAX; 2]);
    const UNITS_A_DEGREE: f64 = 1e7;

    pub(super) fn of(point: Point) -> Self {
        let units = |degrees: f64| (degrees * Self::UNITS_A_DEGREE).round() as i32;
        if point.is_on_globe() { Self([point.x, point.y].map(units)) } else { Self::MISSING }
    }

    pub(super) fn point(self) -> Option<Point> {
        let [x, y] = self.0.map(|units| f64::from(units) / Self::UNITS_A_DEGREE);
        (self != Self::MISSING).then_some(Point { x, y })
    }
}
