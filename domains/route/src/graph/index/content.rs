//! The bytes of an index, checked against its checksums and taken array by array.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytemuck::Pod;
use oneloop_files::{Error, Stored};
use oneloop_route_graph::column::{Buffer, Column, Paged};

use super::blocks::{Blocks, size_of_arrays};

#[cfg(feature = "mmap")]
const LARGE_PAGE: usize = 2 << 20;

enum Bytes {
    InMemory(Arc<Buffer>),
    InFile(Arc<Blocks>),
}

pub(super) struct Content {
    bytes: Bytes,
    /// What is yet to be taken.
    rest: Range<usize>,
}

impl Content {
    pub(super) fn paged(stored: Stored, name: &Path) -> Result<Self, Error> {
        let rest = 0..size_of_arrays(&stored);
        Ok(Self { bytes: Bytes::InFile(Arc::new(Blocks::new(stored, name)?)), rest })
    }

    pub(super) fn whole(stored: Stored, name: &Path) -> Result<Self, Error> {
        let rest = 0..size_of_arrays(&stored);
        Ok(Self { bytes: Bytes::InMemory(Arc::new(Self::read(stored, name)?)), rest })
    }

    #[cfg(feature = "mmap")]
    fn read(stored: Stored, name: &Path) -> Result<Buffer, Error> {
        let (size, failed) = (stored.size(), |error| Error::io(name, &error));
        let mut map =
            memmap2::MmapMut::map_anon(size.next_multiple_of(LARGE_PAGE)).map_err(failed)?;
        // Only a hint: large pages spare most of the page faults.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        // The system takes longer to clear the pages than to fill them, so all threads have that done.
        oneloop_route_graph::parallel::map_owned(map.chunks_mut(LARGE_PAGE).collect(), |page| {
            page[0] = 1;
        });
        stored.read_into(&mut map[..size])?;
        Ok(Buffer::Mapped(map.make_read_only().map_err(failed)?))
    }

    #[cfg(not(feature = "mmap"))]
    fn read(stored: Stored, name: &Path) -> Result<Buffer, Error> {
        let (size, mut words) = (stored.size(), Vec::<u64>::new());
        words
            .try_reserve_exact(size.div_ceil(8))
            .map_err(|error| Error::io(name, &error.into()))?;
        words.resize(size.div_ceil(8), 0);
        stored.read_into(&mut bytemuck::cast_slice_mut(&mut words)[..size])?;
        Ok(Buffer::Read(words))
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.rest.start == self.rest.end
    }

    /// Where the next array lies.
    pub(super) fn next_range(&mut self) -> Option<Range<usize>> {
        let (start, room) = (self.rest.start + 8, self.rest.len().checked_sub(8)?);
        let length = self.column_at::<u64>(self.rest.start..start)?[0];
        let range = start..start + usize::try_from(length).ok().filter(|&n| n <= room)?;
        self.rest.start = range.end.next_multiple_of(8);
        Some(range)
    }

    pub(super) fn column_at<T: Pod>(&self, range: Range<usize>) -> Option<Column<T>> {
        range.len().is_multiple_of(size_of::<T>()).then(|| match &self.bytes {
            Bytes::InMemory(buffer) => Column::Stored(Arc::clone(buffer), range),
            Bytes::InFile(blocks) => {
                let len = range.len() / size_of::<T>();
                Column::Paged(Arc::new(Paged::new(blocks.clone(), range.start, len)))
            }
        })
    }

    pub(super) fn column<T: Pod>(&mut self) -> Option<Column<T>> {
        let range = self.next_range()?;
        self.column_at(range)
    }
}
