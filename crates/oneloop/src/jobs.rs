//! Runs independent jobs on several threads. It is not generic, so it is compiled once.

use alloc::{boxed::Box, vec::Vec};

pub(crate) type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// One, where there are no threads.
pub(crate) fn all_cores() -> usize {
    #[cfg(feature = "std")]
    if let Ok(cores) = std::thread::available_parallelism() {
        return cores.get();
    }
    1
}

#[cfg(feature = "std")]
pub(crate) fn run_all(threads: usize, jobs: Vec<Job<'_>>) {
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let queue = std::sync::Mutex::new(jobs.into_iter());
    let next = || queue.lock().ok()?.next();
    let work = || core::iter::from_fn(next).for_each(|job| job());
    std::thread::scope(|scope| {
        for _ in 0..helpers {
            // A thread that cannot be started leaves its share to the others.
            _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

#[cfg(not(feature = "std"))]
pub(crate) fn run_all(_threads: usize, jobs: Vec<Job<'_>>) {
    for job in jobs {
        job();
    }
}
