//! Under `ulimit -v`, memory that runs out ends the call, and not the interpreter.
//!
//! Rust cannot unwind from an allocation that fails. So the worker that asked sleeps for good, and the
//! calling thread raises. It may hold a lock on a shared table, and so no later call is safe.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

static IS_REACHED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: oneloop_host::Capped = oneloop_host::Capped(strand_a_worker);

#[cfg(unix)]
extern "C" fn strand_a_worker() {
    while IS_WORKER.get() {
        IS_REACHED.store(true, Relaxed);
        std::thread::sleep(std::time::Duration::MAX);
    }
}

/// Says that another thread waits for this one, and [checks](check) on it.
pub(crate) fn become_a_worker() {
    IS_WORKER.set(true);
}

pub(crate) fn check() -> PyResult<()> {
    if IS_REACHED.load(Relaxed) {
        return Err(PyMemoryError::new_err(
            "oneloop has reached this process's cap on memory, and can do no more work in it",
        ));
    }
    Ok(())
}

/// For the interpreter's own thread, which cannot be left asleep: whether so many bytes are to be had.
pub(crate) fn check_room(bytes: usize) -> PyResult<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    std::hint::black_box(room);
    Ok(())
}
