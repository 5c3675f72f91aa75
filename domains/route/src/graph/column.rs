//! Flat arrays that were either built here or lie in an index that was read whole.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::{fmt, io};

use bytemuck::Pod;

/// Room for an index's content, aligned for any of its arrays.
#[cfg(feature = "mmap")]
pub(crate) struct Buffer(memmap2::MmapMut);
#[cfg(not(feature = "mmap"))]
pub(crate) struct Buffer(Vec<u64>);

impl Buffer {
    /// At least `size` bytes.
    #[cfg(feature = "mmap")]
    pub(super) fn new(size: usize) -> io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(size.next_multiple_of(2 << 20))?;
        // Only a hint: large pages spare most of the page faults.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    #[cfg(not(feature = "mmap"))]
    pub(super) fn new(size: usize) -> io::Result<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(size.div_ceil(8))?;
        words.resize(size.div_ceil(8), 0);
        Ok(Self(words))
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

#[derive(Clone)]
pub(crate) enum Column<T> {
    Built(Vec<T>),
    /// The range is aligned for `T`, and holds a whole number of them.
    Stored(Arc<Buffer>, Range<usize>),
}

impl<T: Pod> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Built(items) => items,
            Self::Stored(buffer, range) => bytemuck::cast_slice(&buffer.bytes()[range.clone()]),
        }
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self::Built(Vec::new())
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(items: Vec<T>) -> Self {
        Self::Built(items)
    }
}

impl<T> FromIterator<T> for Column<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Built(items.into_iter().collect())
    }
}

impl<T: Pod> fmt::Debug for Column<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} items]", self.len())
    }
}

/// Whether `starts` cuts `items` items into `lists` lists.
pub(crate) fn cuts(starts: &[u32], lists: usize, items: usize) -> bool {
    starts.len() == lists + 1
        && (starts[0], starts[lists] as usize) == (0, items)
        && starts.is_sorted()
}

/// Many short lists, end to end. If all are empty it takes no room.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T: Pod> {
    pub(crate) starts: Column<u32>,
    pub(crate) items: Column<T>,
}

impl<T: Pod> Lists<T> {
    /// `None` if there are too many items to number.
    pub(crate) fn new<'a>(lists: impl Iterator<Item = &'a [T]>) -> Option<Self> {
        let (mut starts, mut items) = (vec![0], Vec::new());
        for list in lists {
            items.extend_from_slice(list);
            starts.push(u32::try_from(items.len()).ok()?);
        }
        let starts = if items.is_empty() { Vec::new() } else { starts };
        Some(Self { starts: starts.into(), items: items.into() })
    }

    pub(crate) fn range(&self, index: u32) -> Range<usize> {
        let ends = self.starts.get(index as usize..index as usize + 2);
        ends.map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
    }

    pub(crate) fn get(&self, index: u32) -> &[T] {
        &self.items[self.range(index)]
    }

    pub(crate) fn is_sound(&self, lists: usize) -> bool {
        self.starts.len() + self.items.len() == 0 || cuts(&self.starts, lists, self.items.len())
    }
}

impl Lists<u8> {
    pub(crate) fn text(&self, index: u32) -> &str {
        str::from_utf8(self.get(index)).unwrap_or("\u{fffd}")
    }
}
