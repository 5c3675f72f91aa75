//! Buffers that are kept between calls, one for each thread that asks at once.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    pub(crate) fn lend<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut buffers = locked(&self.0).pop().unwrap_or_default();
        let result = work(&mut buffers);
        locked(&self.0).push(buffers);
        result
    }
}

/// Our locks are held only to swap a value, so a panic leaves none half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
