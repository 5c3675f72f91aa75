//! The bytes of an index, checked against its checksum and taken array by array.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytemuck::Pod;
use oneloop_files::{Error, Stored};
use oneloop_route_graph::column::{Buffer, Column};

#[cfg(feature = "mmap")]
const LARGE_PAGE: usize = 2 << 20;

pub(super) struct Content {
    buffer: Arc<Buffer>,
    /// What is yet to be taken.
    rest: Range<usize>,
}

impl Content {
    #[cfg(feature = "mmap")]
    pub(super) fn new(stored: Stored, name: &Path) -> Result<Self, Error> {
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
        let buffer = Buffer::Mapped(map.make_read_only().map_err(failed)?);
        Ok(Self { buffer: Arc::new(buffer), rest: 0..size })
    }

    #[cfg(not(feature = "mmap"))]
    pub(super) fn new(stored: Stored, name: &Path) -> Result<Self, Error> {
        let (size, mut words) = (stored.size(), Vec::<u64>::new());
        words
            .try_reserve_exact(size.div_ceil(8))
            .map_err(|error| Error::io(name, &error.into()))?;
        words.resize(size.div_ceil(8), 0);
        stored.read_into(&mut bytemuck::cast_slice_mut(&mut words)[..size])?;
        Ok(Self { buffer: Arc::new(Buffer::Read(words)), rest: 0..size })
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.rest.start == self.rest.end
    }

    /// Where the next array lies.
    pub(super) fn next_range(&mut self) -> Option<Range<usize>> {
        let (length, rest) = self.buffer.bytes().get(self.rest.clone())?.split_first_chunk()?;
        let length =
            usize::try_from(u64::from_le_bytes(*length)).ok().filter(|&n| n <= rest.len())?;
        let range = self.rest.start + 8..self.rest.start + 8 + length;
        self.rest.start = range.end.next_multiple_of(8);
        Some(range)
    }

    pub(super) fn column_at<T: Pod>(&self, range: Range<usize>) -> Option<Column<T>> {
        bytemuck::try_cast_slice::<u8, T>(&self.buffer.bytes()[range.clone()]).ok()?;
        Some(Column::Stored(Arc::clone(&self.buffer), range))
    }

    pub(super) fn column<T: Pod>(&mut self) -> Option<Column<T>> {
        let range = self.next_range()?;
        self.column_at(range)
    }
}
