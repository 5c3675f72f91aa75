//! Values that are known by their number, so that code can hold them without knowing their type.
//! `dyn Any` would not do, since a state may borrow.

use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;
use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash, Hasher};

pub(super) struct Shelf<T> {
    values: RefCell<Vec<Rc<T>>>,
    vacant: RefCell<Vec<usize>>,
}

/// A value on a [`Shelf`]. Its slot is free again when the last copy of this is dropped.
#[derive(Clone)]
pub(super) struct Handle<'a>(Rc<Slot<'a>>);

/// The handle of a value that can be compared and hashed.
#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) handle: Handle<'a>,
    shelf: &'a dyn Compares,
}

struct Slot<'a> {
    index: usize,
    shelf: &'a dyn Prints,
    vacant: &'a RefCell<Vec<usize>>,
}

trait Prints {
    fn print(&self, handle: &Handle<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

trait Compares {
    fn are_equal(&self, a: &Handle<'_>, b: &Handle<'_>) -> bool;
    fn hash(&self, handle: &Handle<'_>) -> u64;
}

impl<T> Shelf<T> {
    pub(super) fn new() -> Self {
        Self { values: RefCell::default(), vacant: RefCell::default() }
    }

    #[inline(never)]
    pub(super) fn put(&self, value: T) -> Handle<'_>
    where
        T: Debug,
    {
        let (value, mut values) = (Rc::new(value), self.values.borrow_mut());
        let index = self.vacant.borrow_mut().pop().unwrap_or(values.len());
        match values.get_mut(index) {
            Some(old) => *old = value,
            None => values.push(value),
        }
        Handle(Rc::new(Slot { index, shelf: self, vacant: &self.vacant }))
    }

    pub(super) fn put_key(&self, value: T) -> Key<'_>
    where
        T: Debug + Eq + Hash,
    {
        Key { handle: self.put(value), shelf: self }
    }

    #[inline(never)]
    pub(super) fn get(&self, handle: &Handle<'_>) -> Rc<T> {
        Rc::clone(&self.values.borrow()[handle.0.index])
    }
}

impl<T: Debug> Prints for Shelf<T> {
    fn print(&self, handle: &Handle<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get(handle).fmt(f)
    }
}

impl<T: Eq + Hash> Compares for Shelf<T> {
    fn are_equal(&self, a: &Handle<'_>, b: &Handle<'_>) -> bool {
        let values = self.values.borrow();
        *values[a.0.index] == *values[b.0.index]
    }

    fn hash(&self, handle: &Handle<'_>) -> u64 {
        foldhash::quality::FixedState::default().hash_one(self.get(handle))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.vacant.borrow_mut().push(self.index);
    }
}

impl Debug for Handle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.shelf.print(self, f)
    }
}

impl Debug for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.handle.fmt(f)
    }
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.shelf.are_equal(&self.handle, &other.handle)
    }
}

impl Eq for Key<'_> {}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.shelf.hash(&self.handle));
    }
}
