//! Running work with the interpreter released.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use oneloop::{Limits, Signal};
use oneloop_host::STACK_BYTES;
use pyo3::prelude::*;

use crate::clock::Clock;
use crate::error::{Result, guarded, raised};
use crate::memory_cap;
use crate::settings::Settings;

const TICK: Duration = Duration::from_millis(10);

/// A job owns all that it uses, so that Ctrl-C need not wait for it to end.
pub(crate) trait Job<T>: FnOnce(&Limits<'_>) -> Result<T> + Send + 'static {}

impl<T, F: FnOnce(&Limits<'_>) -> Result<T> + Send + 'static> Job<T> for F {}

impl Settings<'_> {
    /// Runs `job` on a thread of its own, while this one keeps the clock.
    pub(crate) fn run<T: Send + 'static>(&self, label: &str, job: impl Job<T>) -> PyResult<T> {
        let (mut clock, signal) = (Clock::start(self, label), Arc::new(Signal::new()));
        clock.tick(&signal)?;
        let (sender, mut receiver) = mpsc::channel();
        let (limits, heard) = (self.limits, Arc::clone(&signal));
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        memory_cap::while_waiting(|| {
            worker.spawn(move || sender.send(guarded(|| job(&limits.signal(&heard)))).is_ok())?;
            loop {
                let receiver = &mut receiver;
                match self.py.detach(move || receiver.recv_timeout(TICK)) {
                    Err(RecvTimeoutError::Timeout) => clock.tick(&signal)?,
                    result => return result.map_err(raised)?.map_err(raised),
                }
            }
        })
    }

    /// As [`run`](Self::run), on this thread if the job is sure to end before anyone could press Ctrl-C.
    pub(crate) fn run_if_long<T: Send + 'static>(
        &self,
        is_long: bool,
        label: &str,
        job: impl Job<T>,
    ) -> PyResult<T> {
        if is_long || self.time_limit.is_some() || self.options.check {
            return self.run(label, job);
        }
        let limits = self.limits;
        self.py.detach(|| guarded(|| job(&limits))).map_err(raised)
    }

    /// As [`run`](Self::run), in a pool of its own: rayon's global one would hang in a forked process.
    pub(crate) fn run_on_threads<T: Send + 'static>(
        &self,
        label: &str,
        job: impl Job<T>,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.options.threads);
        let pool = pool.stack_size(STACK_BYTES).build().map_err(raised)?;
        self.run(label, move |limits: &Limits<'_>| pool.install(|| job(limits)))
    }
}
