//! Which version of a way or a relation counts, in a file that has several.

use foldhash::HashMap;

use super::element::Revision;

#[derive(Default)]
pub(super) struct History {
    /// Only of elements that have mattered or been deleted, since most are buildings and the like.
    latest: HashMap<i64, Revision>,
    /// How many were deleted or superseded.
    pub(super) outdated: usize,
}

impl History {
    /// Notes a version. It gives whether that `matters` and is the latest so far.
    pub(super) fn note(&mut self, id: i64, revision: Revision, matters: bool) -> bool {
        let known = self.latest.get(&id).copied();
        let is_another = known.is_some_and(|known| known.differs_from(revision));
        self.outdated += usize::from(is_another || revision.is_deleted());
        // Overpass may list an element again, with neither version nor tags.
        let is_latest = known.is_none_or(|known| known <= revision);
        let is_bare = !matters && !is_another && !revision.is_deleted();
        if is_latest && !is_bare {
            self.latest.insert(id, revision);
        }
        is_latest && matters && !revision.is_deleted()
    }

    /// Whether no other version has been noted since.
    pub(super) fn is_current(&self, (id, revision): (i64, Revision)) -> bool {
        self.latest.get(&id).is_none_or(|&latest| latest == revision)
    }
}
