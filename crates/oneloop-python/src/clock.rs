//! What the calling thread does during work: it watches time and memory, hears Ctrl-C and shows progress.

use std::time::{Duration, Instant};

use oneloop::{Limit, Signal};
use oneloop_host::Watch;
use pyo3::prelude::*;

use crate::memory_cap;
use crate::settings::Settings;

/// Work that ends sooner shows no progress.
const QUIET_START: Duration = Duration::from_millis(500);
const REPORT_EVERY: Duration = Duration::from_millis(200);

pub(crate) struct Clock<'a, 'py> {
    settings: &'a Settings<'py>,
    label: &'a str,
    began: Instant,
    next_report: Duration,
    watch: Watch,
    display: Option<Bound<'py, PyAny>>,
}

impl<'a, 'py> Clock<'a, 'py> {
    pub(crate) fn start(settings: &'a Settings<'py>, label: &'a str) -> Self {
        Self {
            settings,
            label,
            began: Instant::now(),
            next_report: QUIET_START,
            watch: Watch::start(settings.time_limit, settings.memory_limit),
            display: None,
        }
    }

    /// Raises `signal` at a limit. After an exception, as from Ctrl-C, it cancels the work.
    pub(crate) fn tick(&mut self, signal: &Signal) -> PyResult<()> {
        let elapsed = self.began.elapsed();
        self.watch.tick(signal);
        let heard = memory_cap::check().and_then(|()| self.settings.py.check_signals());
        let heard = heard.and_then(|()| self.report(elapsed, signal));
        heard.inspect_err(|_| signal.raise(Limit::Cancelled))
    }

    fn report(&mut self, elapsed: Duration, signal: &Signal) -> PyResult<()> {
        if elapsed < self.next_report {
            return Ok(());
        }
        self.next_report = elapsed + REPORT_EVERY;
        let display = if let Some(display) = &self.display {
            display
        } else {
            let class = self.settings.py.import("oneloop._progress")?.getattr("Display")?;
            self.display.insert(class.call1((&self.settings.progress,))?)
        };
        let ((done, total), seconds) = (signal.progress(), elapsed.as_secs_f64());
        let figures = (self.label, seconds, done, total, signal.best(), signal.lower_bound());
        display.call_method1("update", figures).map(drop)
    }
}

impl Drop for Clock<'_, '_> {
    fn drop(&mut self) {
        if let Some(display) = &self.display {
            // A line that cannot be cleared must not cost the answer.
            let _ = display.call_method0("close");
        }
    }
}
