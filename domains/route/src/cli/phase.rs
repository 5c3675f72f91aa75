//! Long work under the user's limits.

use oneloop::Limit;
use oneloop_harness::{Exit, Result, Runner, wait_for, warn};

use crate::Error;

/// Gives rayon the threads that the user allows.
pub(super) fn share_threads(runner: &Runner) {
    // This fails only if there is a pool already, and then that one serves.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(runner.threads()).build_global();
}

/// Runs work that cannot look at a signal, as a parser cannot, on a thread of its own. At a limit
/// the thread is left behind, to end with the process.
pub(super) fn unwatched<T: Send + 'static>(
    runner: &Runner,
    label: &str,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    runner.prepare(label, |signal| wait_for(signal, work))?.map_err(Error::Stopped)?
}

/// The limit that `error` is about, if any.
pub(super) fn limit_in(error: &oneloop_harness::Error) -> Option<Limit> {
    match error.downcast_ref() {
        Some(&Error::Stopped(limit)) => Some(limit),
        _ => None,
    }
}

/// A limit is no fault of the input, and has an exit code of its own.
pub(super) fn exit_at_limit(result: Result<Exit>) -> Result<Exit> {
    match result.as_ref().err().and_then(limit_in) {
        Some(Limit::Time) => warn("stopped at the time limit (--time-limit)"),
        Some(_) => warn("stopped at the memory limit (--memory-limit)"),
        None => return result,
    }
    Ok(Exit::Limit)
}
