//! Values that are known by their number, so that code can hold them without knowing their type.
//! `dyn Any` would not do, since a state may borrow.

use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;
use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash, Hasher};

pub(super) struct Shelf<T> {
    values: RefCell<Vec<Rc<T>>>,
    slots: RefCell<Slots>,
}

#[derive(Default)]
struct Slots {
    /// How many handles each has.
    handles: Vec<u32>,
    vacant: Vec<usize>,
}

/// A value on a [`Shelf`]. Its slot is free again when the last copy of this is dropped.
pub(super) struct Handle<'a> {
    index: usize,
    shelf: &'a dyn Prints,
    slots: &'a RefCell<Slots>,
}

/// The handle of a value that can be compared and hashed.
#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) handle: Handle<'a>,
    shelf: &'a dyn Compares,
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
        Self { values: RefCell::default(), slots: RefCell::default() }
    }

    #[inline(never)]
    pub(super) fn put(&self, value: T) -> Handle<'_>
    where
        T: Debug,
    {
        let (mut values, mut slots) = (self.values.borrow_mut(), self.slots.borrow_mut());
        let index = slots.vacant.pop().unwrap_or(values.len());
        if let Some(old) = values.get_mut(index) {
            match Rc::get_mut(old) {
                Some(unused) => *unused = value,
                None => *old = Rc::new(value),
            }
            slots.handles[index] = 1;
        } else {
            values.push(Rc::new(value));
            slots.handles.push(1);
        }
        Handle { index, shelf: self, slots: &self.slots }
    }

    pub(super) fn put_key(&self, value: T) -> Key<'_>
    where
        T: Debug + Eq + Hash,
    {
        Key { handle: self.put(value), shelf: self }
    }

    #[inline(never)]
    pub(super) fn get(&self, handle: &Handle<'_>) -> Rc<T> {
        Rc::clone(&self.values.borrow()[handle.index])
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
        *values[a.index] == *values[b.index]
    }

    fn hash(&self, handle: &Handle<'_>) -> u64 {
        foldhash::quality::FixedState::default().hash_one(&self.values.borrow()[handle.index])
    }
}

impl Clone for Handle<'_> {
    #[inline]
    fn clone(&self) -> Self {
        self.slots.borrow_mut().handles[self.index] += 1;
        Self { ..*self }
    }
}

impl Drop for Handle<'_> {
    #[inline]
    fn drop(&mut self) {
        let mut slots = self.slots.borrow_mut();
        slots.handles[self.index] -= 1;
        if slots.handles[self.index] == 0 {
            slots.vacant.push(self.index);
        }
    }
}

impl Debug for Handle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shelf.print(self, f)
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
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.shelf.hash(&self.handle));
    }
}
