//! What both encodings of OpenStreetMap come down to.

use crate::Point;

/// Which elements a reading of the file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    WaysAndRelations,
    Nodes,
}

pub(super) struct Element<'a> {
    pub(super) id: i64,
    pub(super) tags: Tags<'a>,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    Node(Point),
    Way(&'a [i64]),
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
