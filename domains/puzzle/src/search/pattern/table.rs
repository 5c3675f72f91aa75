//! One group's table, and its file in the cache.
//!
//! The file holds a byte for each placement, in the order of [`Ranking`], and then what the table is
//! for: the width, the height, the blank's home, a zero, and the group's homes as 32 bits.

use std::path::Path;

use oneloop::{Limit, Signal};

use super::build::{self, Blank, Pattern};
use super::cache::{Origin, read_or_build};
use super::machine::{Bytes, on_threads, progress, zeroed};
use super::partition::Partition;
use super::ranking::{Ranking, Sequence};

/// A smaller table is built about as fast as it is read.
const WORTH_CACHING: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) ranking: Ranking,
    content: Bytes,
    pub(super) cache_error: Option<oneloop_files::Error>,
}

impl Table {
    pub(super) fn all(
        partition: &Partition,
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Vec<Self>, Limit> {
        let go_on = progress(signal, partition.entries());
        let one = |&group: &u32| {
            let cache = cache.filter(|_| partition.entries_of(group) >= WORTH_CACHING);
            Self::new(partition, group, cache, &go_on)
        };
        on_threads(threads, || partition.groups.iter().map(one).collect())
    }

    fn new(
        partition: &Partition,
        group: u32,
        cache: Option<&Path>,
        go_on: &(impl Fn(usize) -> Result<(), Limit> + Sync),
    ) -> Result<Self, Limit> {
        let &Partition { size, blank, .. } = partition;
        let label =
            [[size.width() as u8, size.height() as u8, blank as u8, 0], group.to_le_bytes()]
                .concat();
        let entries = partition.entries_of(group);
        let mut content = zeroed(entries + label.len())?;
        let ranking = Ranking::new(size, group.count_ones() as usize);
        let file = cache.map(|folder| folder.join(partition.file_name(group)));
        let pattern = Pattern { size, homes: group, blank };
        let origin = read_or_build(&mut content, &label, file, |table| {
            build::fill(table, &ranking, pattern, Blank::Anywhere, go_on)
        })?;
        if matches!(origin, Origin::Cache) {
            go_on(entries)?;
        }
        Ok(Self { ranking, content, cache_error: origin.cache_error() })
    }

    /// The moves that a placement needs.
    #[inline(always)]
    pub(super) fn entry(&self, cells: u32, sequence: Sequence) -> &u8 {
        let Self { ranking, content, .. } = self;
        &content[ranking.number_of(cells) * ranking.orders + ranking.order(sequence)]
    }
}

#[cfg(all(test, feature = "disk"))]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::size::Size;

    #[test]
    fn a_table_stored_in_version_one_is_read_and_is_what_would_be_built() {
        let partition = Partition::new(Size::new(3, 2).unwrap(), 0, false);
        let table = |cache: Option<&Path>, reports: &AtomicUsize| {
            let count = |_| {
                reports.fetch_add(1, Relaxed);
                Ok(())
            };
            Table::new(&partition, partition.groups[0], cache, &count).unwrap().content
        };
        let (name, folder) = ("puzzle-3x2-0-000003e.table", tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join(name), include_bytes!("../../../tests/version-1.table"))
            .unwrap();
        let (reading, building) = (AtomicUsize::new(0), AtomicUsize::new(0));
        assert_eq!(table(Some(folder.path()), &reading)[..], table(None, &building)[..]);
        assert!(reading.into_inner() == 1 && building.into_inner() > 1);
    }
}
