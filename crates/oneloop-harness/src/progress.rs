//! The progress bar, on a terminal only.

use std::sync::Once;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use oneloop::Signal;

use crate::words;

pub(crate) struct Bar {
    label: String,
    line: ProgressBar,
    shown: Once,
}

impl Bar {
    /// It is hidden until it is first drawn.
    pub(crate) fn new(label: &str) -> Self {
        Self { label: label.to_owned(), line: ProgressBar::hidden(), shown: Once::new() }
    }

    /// `bounds` holds those of the one search that runs.
    pub(crate) fn draw(&self, (done, total): (usize, usize), bounds: Option<&Signal>) {
        self.shown.call_once(|| self.line.set_draw_target(ProgressDrawTarget::stderr()));
        if self.line.is_hidden() {
            return;
        }
        let mut parts = vec![self.label.clone()];
        if total == 0 && done > 0 {
            parts.push(format!("{} expanded", words::count(done as u64)));
        }
        if let Some(best) = bounds.and_then(Signal::best) {
            parts.push(format!("best so far {best}"));
        }
        if let Some(lower) = bounds.map(Signal::lower_bound).filter(|&lower| lower > 0.0) {
            parts.push(format!("no solution below {lower}"));
        }
        let template = if total > 0 {
            "{msg} {bar:30} {percent}% {elapsed}"
        } else {
            "{spinner} {msg} {elapsed}"
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.line.set_style(style);
        }
        self.line.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
        self.line.set_message(parts.join(", "));
    }

    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.line.suspend(print)
    }

    pub(crate) fn clear(&self) {
        self.line.finish_and_clear();
    }
}
