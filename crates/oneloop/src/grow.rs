//! Growing a vector in an inner loop.

use alloc::vec::Vec;

/// Room for a tiny search, which would otherwise spend much of its time growing.
pub(crate) const FIRST_CAPACITY: usize = 96;

/// As [`Vec::push`]. That lends the vector to a function out of line, after which the compiler must
/// assume that any write may change the vector's owner. This hands it over by value instead.
/// The item is not handed over: it would be put together in memory, and reading it back whole stalls.
#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) {
    #[cold]
    #[inline(never)]
    fn grown<T>(mut items: Vec<T>) -> Vec<T> {
        items.reserve(FIRST_CAPACITY);
        items
    }
    if items.len() >= items.capacity() {
        *items = grown(core::mem::take(items));
    }
    // This tells the compiler that `push` need not grow.
    assert!(items.len() < items.capacity());
    items.push(item);
}
