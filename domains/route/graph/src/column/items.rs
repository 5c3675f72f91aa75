//! A borrowed column.

use std::ops::{Index, Range};
use std::slice::SliceIndex;

use bytemuck::Pod;

use super::{Column, Paged};

/// As fast as a slice if the items are in memory: pages are looked at only where a slice would be out of bounds.
#[derive(Clone, Copy)]
pub struct Items<'a, T> {
    in_memory: &'a [T],
    paged: Option<&'a Paged<T>>,
}

/// The place of one item, or those of several.
pub trait Place<T>: SliceIndex<[T]> + Clone {
    fn in_pages(self, paged: &Paged<T>) -> Option<&Self::Output>;
}

impl<T: Pod> Place<T> for usize {
    fn in_pages(self, paged: &Paged<T>) -> Option<&T> {
        paged.get(self..self.checked_add(1)?)?.first()
    }
}

impl<T: Pod> Place<T> for Range<usize> {
    fn in_pages(self, paged: &Paged<T>) -> Option<&[T]> {
        paged.get(self)
    }
}

impl<'a, T: Pod> Items<'a, T> {
    #[inline(always)]
    pub(super) fn paged(paged: &'a Paged<T>) -> Self {
        Self { in_memory: paged.in_memory(), paged: Some(paged) }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.paged.map_or(self.in_memory.len(), Paged::len)
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get<P: Place<T>>(self, place: P) -> Option<&'a P::Output> {
        self.in_memory.get(place.clone()).or_else(|| place.in_pages(self.paged?))
    }

    /// As indexing, for as long as the column is borrowed.
    #[inline(always)]
    pub fn at<P: Place<T>>(self, place: P) -> &'a P::Output {
        self.get(place).expect("the place is within the column")
    }

    /// As that of a slice.
    #[inline]
    pub fn partition_point(self, is_before: impl Fn(&T) -> bool) -> usize {
        match self.paged {
            Some(paged) => paged.partition_point(&is_before),
            None => self.in_memory.partition_point(is_before),
        }
    }

    /// Reads all of a paged column.
    #[inline]
    pub fn all(self) -> &'a [T] {
        self.paged.map_or(self.in_memory, Paged::all)
    }

    /// Of a paged column, all or none.
    #[inline(always)]
    pub fn in_memory(self) -> &'a [T] {
        self.in_memory
    }
}

impl<T: Pod, P: Place<T>> Index<P> for Items<'_, T> {
    type Output = P::Output;

    #[inline(always)]
    fn index(&self, place: P) -> &P::Output {
        self.at(place)
    }
}

impl<T> Default for Items<'_, T> {
    fn default() -> Self {
        Self { in_memory: &[], paged: None }
    }
}

impl<'a, T> From<&'a [T]> for Items<'a, T> {
    #[inline(always)]
    fn from(in_memory: &'a [T]) -> Self {
        Self { in_memory, paged: None }
    }
}

impl<'a, T> From<&'a Vec<T>> for Items<'a, T> {
    #[inline(always)]
    fn from(items: &'a Vec<T>) -> Self {
        items[..].into()
    }
}

impl<'a, T: Pod> From<&'a Column<T>> for Items<'a, T> {
    #[inline(always)]
    fn from(column: &'a Column<T>) -> Self {
        column.items()
    }
}
