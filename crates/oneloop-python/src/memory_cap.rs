//! Under `ulimit -v`, memory that runs out ends the call, and not the interpreter.
//!
//! Rust cannot unwind from an allocation that fails. So the worker that asked sleeps for good, and the
//! calling thread raises. It may hold a lock on a shared table, and so no later work is safe.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

static IS_REACHED: AtomicBool = AtomicBool::new(false);
static WAITING_CALLERS: AtomicUsize = AtomicUsize::new(0);

#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: oneloop_host::Capped = oneloop_host::Capped(strand_a_worker);

/// A thread of Python's own may hold the interpreter's lock, and so must not sleep.
#[cfg(unix)]
extern "C" fn strand_a_worker() {
    #[expect(unsafe_code, reason = "PyO3 has no safe way to ask whose thread this is")]
    // SAFETY: it only reads a thread-local, and may be called on any thread.
    let is_ours = unsafe { pyo3::ffi::PyGILState_GetThisThreadState() }.is_null();
    if is_ours && WAITING_CALLERS.load(Relaxed) > 0 {
        IS_REACHED.store(true, Relaxed);
        loop {
            std::thread::sleep(std::time::Duration::MAX);
        }
    }
}

/// Runs `wait`, which has to [check](check) on the workers now and then.
pub(crate) fn while_waiting<T>(wait: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    WAITING_CALLERS.fetch_add(1, Relaxed);
    let result = wait();
    // Other workers of the same job may yet run out too.
    WAITING_CALLERS.fetch_sub(usize::from(!IS_REACHED.load(Relaxed)), Relaxed);
    result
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
