//! Flat arrays that were either built here or lie in an index.

mod items;
mod lists;
mod paged;

use std::fmt;
use std::ops::{Deref, Index, Range};
use std::sync::Arc;

use bytemuck::Pod;
pub use items::{Items, Place};
pub use lists::{Lists, cuts, group, owner, span, text};
pub use paged::{Paged, Source, catch_damage};

/// The bytes of an index, aligned for any of its arrays.
pub enum Buffer {
    #[cfg(feature = "mmap")]
    Mapped(memmap2::Mmap),
    #[cfg(not(feature = "mmap"))]
    Read(Vec<u64>),
}

impl Buffer {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            #[cfg(feature = "mmap")]
            Self::Mapped(map) => map,
            #[cfg(not(feature = "mmap"))]
            Self::Read(words) => bytemuck::cast_slice(words),
        }
    }
}

/// Indexing a paged column reads a page of it. Using it as a slice reads it all.
#[derive(Clone)]
pub enum Column<T> {
    Built(Vec<T>),
    /// The range is aligned for `T`, and holds a whole number of them.
    Stored(Arc<Buffer>, Range<usize>),
    Paged(Arc<Paged<T>>),
}

impl<T: Pod> Column<T> {
    /// For a loop, which then need not ask each time where they are.
    #[inline(always)]
    pub fn items(&self) -> Items<'_, T> {
        match self {
            Self::Built(items) => items.into(),
            Self::Stored(buffer, range) => {
                bytemuck::cast_slice(&buffer.bytes()[range.clone()]).into()
            }
            Self::Paged(paged) => Items::paged(paged),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Built(items) => items.len(),
            Self::Stored(_, range) => (range.end - range.start) / size_of::<T>(),
            Self::Paged(paged) => paged.len(),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get<P: Place<T>>(&self, place: P) -> Option<&P::Output> {
        self.items().get(place)
    }

    #[inline]
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        self.items().partition_point(is_before)
    }

    /// Whether `rule` holds for every run of items, which it is given with the place of the first. Pages that have
    /// not been read yet are held to it when they are.
    pub fn keeps_to(&self, rule: impl Fn(usize, &[T]) -> bool + Send + Sync + 'static) -> bool {
        match self {
            Self::Paged(paged) => paged.keeps_to(Box::new(rule)),
            _ => self.is_empty() || rule(0, self),
        }
    }

    /// As [`keeps_to`](Self::keeps_to), for a rule about one item.
    pub fn each_is(&self, fits: impl Fn(T) -> bool + Send + Sync + 'static) -> bool {
        self.keeps_to(move |_, run| run.iter().fold(true, |sound, &item| sound & fits(item)))
    }

    /// The items, to be changed. Those of an index are copied first.
    pub fn to_mut(&mut self) -> &mut [T] {
        if !matches!(self, Self::Built(_)) {
            *self = Self::Built(self.to_vec());
        }
        match self {
            Self::Built(items) => items,
            _ => &mut [],
        }
    }
}

pub fn all_below(numbers: &Column<u32>, limit: usize) -> bool {
    numbers.keeps_to(move |_, run| (run.iter().fold(0, |a, &b| a.max(b)) as usize) < limit)
}

impl<T: Pod> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.items().all()
    }
}

impl<T: Pod, P: Place<T>> Index<P> for Column<T> {
    type Output = P::Output;

    #[inline(always)]
    fn index(&self, place: P) -> &P::Output {
        self.items().at(place)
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
