//! A column that stays in its file. Each page is read and checked when it is first used.
//!
//! Any look-up can thus come upon damage, deep within a search. It unwinds to [`catch_damage`], which makes an error
//! of it, so nothing that follows from a damaged page is ever returned.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use bytemuck::Pod;
use oneloop::Limit;

use crate::error::Error;

/// A page begins at every so many items. It is twice as long, so any shorter run lies within one. The longer pages are
/// for such runs as the bends of a long road.
const STRIDES: [usize; 2] = [1 << 10, 1 << 15];
/// Work that has read more than one page in so many is likely to need them all.
const SCANNING: usize = 8;

/// The content of an index.
pub trait Source: Send + Sync {
    /// Fills `buffer` with the bytes from `start` on, once they have passed their checksums.
    fn read(&self, start: usize, buffer: &mut [u8]) -> Result<(), Error>;

    /// The error for numbers that break a rule.
    fn unsound(&self) -> Error;
}

type Rule<T> = Box<dyn Fn(usize, &[T]) -> bool + Send + Sync>;

pub struct Paged<T> {
    source: Arc<dyn Source>,
    first_byte: usize,
    len: usize,
    /// By stride.
    pages: [Vec<OnceLock<Box<[T]>>>; 2],
    pages_read: AtomicUsize,
    all: OnceLock<Box<[T]>>,
    rules: RwLock<Vec<Rule<T>>>,
}

/// What `work` gives, unless a page that it uses cannot be read or is damaged.
pub fn catch_damage<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        *payload.downcast::<Error>().unwrap_or_else(|other| resume_unwind(other))
    })
}

impl<T: Pod> Paged<T> {
    pub fn new(source: Arc<dyn Source>, first_byte: usize, len: usize) -> Self {
        let pages =
            STRIDES.map(|stride| (0..len.div_ceil(stride)).map(|_| OnceLock::new()).collect());
        let (pages_read, all, rules) = Default::default();
        Self { source, first_byte, len, pages, pages_read, all, rules }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// All the items, once they have been read at one go; until then none.
    #[inline]
    pub(super) fn in_memory(&self) -> &[T] {
        self.all.get().map_or(&[], |all| all)
    }

    #[cold]
    pub(super) fn all(&self) -> &[T] {
        self.all.get_or_init(|| self.read(0..self.len))
    }

    #[cold]
    pub(super) fn get(&self, places: Range<usize>) -> Option<&[T]> {
        if places.start > places.end || places.end > self.len {
            return None;
        }
        if places.is_empty() {
            return Some(&[]);
        }
        let is_scanned = self.pages_read.load(Relaxed) > self.pages[0].len() / SCANNING + SCANNING;
        for (stride, pages) in STRIDES.into_iter().zip(&self.pages).filter(|_| !is_scanned) {
            let first = places.start / stride * stride;
            if places.end <= first + 2 * stride {
                let page = pages[first / stride].get_or_init(|| {
                    self.pages_read.fetch_add(1, Relaxed);
                    self.read(first..self.len.min(first + 2 * stride))
                });
                return Some(&page[places.start - first..places.end - first]);
            }
        }
        Some(&self.all()[places])
    }

    pub(super) fn partition_point(&self, is_before: &dyn Fn(&T) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            let is_before = self.get(middle..middle + 1).is_some_and(|item| is_before(&item[0]));
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        low
    }

    /// Whether what has been read keeps to `rule`. What is read later must too.
    pub(super) fn keeps_to(&self, rule: Rule<T>) -> bool {
        let placed = |(stride, pages)| (0..).step_by(stride).zip(pages);
        let mut runs =
            STRIDES.into_iter().zip(&self.pages).flat_map(placed).chain([(0, &self.all)]);
        let holds = runs.all(|(first, run)| run.get().is_none_or(|run| rule(first, run)));
        self.rules.write().unwrap_or_else(PoisonError::into_inner).push(rule);
        holds
    }

    fn read(&self, places: Range<usize>) -> Box<[T]> {
        let read = || {
            let mut items = bytemuck::try_zeroed_slice_box(places.len())
                .map_err(|()| Error::Stopped(Limit::Memory))?;
            let start = self.first_byte + places.start * size_of::<T>();
            self.source.read(start, bytemuck::cast_slice_mut(&mut items))?;
            let rules = self.rules.read().unwrap_or_else(PoisonError::into_inner);
            let is_sound = rules.iter().all(|rule| rule(places.start, &items));
            if is_sound { Ok(items) } else { Err(self.source.unsound()) }
        };
        read().unwrap_or_else(|error| resume_unwind(Box::new(error)))
    }
}

#[cfg(test)]
mod tests {
    use super::{Arc, AtomicUsize, Error, Paged, Relaxed, Source};

    /// The numbers from zero up. It counts how many are read.
    #[derive(Default)]
    struct Numbers(AtomicUsize);

    impl Source for Numbers {
        fn read(&self, start: usize, buffer: &mut [u8]) -> Result<(), Error> {
            let numbers: &mut [usize] = bytemuck::cast_slice_mut(buffer);
            self.0.fetch_add(numbers.len(), Relaxed);
            numbers.iter_mut().zip(start / size_of::<usize>()..).for_each(|(item, n)| *item = n);
            Ok(())
        }

        fn unsound(&self) -> Error {
            Error::Damaged
        }
    }

    #[test]
    fn a_long_run_reads_a_long_page_and_a_scan_reads_little_twice() {
        let (source, len) = (Arc::new(Numbers::default()), 500_000);
        let paged = Paged::<usize>::new(source.clone(), 0, len);
        for run in [5..9, 1000..2048, 1000..9000, len - 3..len] {
            assert!(paged.get(run.clone()).unwrap().iter().copied().eq(run));
        }
        assert!(source.0.load(Relaxed) < len / 4 && paged.get(len..len + 1).is_none());
        assert!((0..len).all(|place| paged.get(place..place + 1) == Some(&[place])));
        assert!(source.0.load(Relaxed) < len * 3 / 2);
    }
}
