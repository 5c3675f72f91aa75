//! Work that cannot look at a signal, as a parser cannot.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use oneloop::{Limit, Signal};

const POLL: Duration = Duration::from_millis(5);
/// What the main thread has on most systems, for parsers that recurse.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own, and waits for it or for `signal`.
///
/// # Errors
/// When the signal is raised first. The work then runs on, so the command should end soon.
///
/// # Panics
/// If `work` does, with the same payload.
pub fn wait_for<T: Send + 'static>(
    signal: &Signal,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Limit> {
    let result = wait_for_any(signal, Box::new(|| Box::new(work())))?;
    Ok(*result.downcast().expect("the result is that of the work"))
}

type AnyResult = Box<dyn Any + Send>;

/// It is not generic, so it is compiled once.
fn wait_for_any(
    signal: &Signal,
    work: Box<dyn FnOnce() -> AnyResult + Send>,
) -> Result<AnyResult, Limit> {
    let check = || signal.raised().map_or(Ok(()), Err);
    check()?;
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    worker
        .spawn(move || sender.send(catch_unwind(AssertUnwindSafe(work))).is_ok())
        .map_err(|_| Limit::Memory)?;
    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => check()?,
            result => {
                let ended = result.expect("the worker tells how the work has ended");
                return Ok(ended.unwrap_or_else(|payload| resume_unwind(payload)));
            }
        }
    }
}
