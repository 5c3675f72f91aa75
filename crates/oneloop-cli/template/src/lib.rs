//! A search domain for oneloop. The problem is in `problem.rs`.

#[cfg(feature = "cli")]
pub mod cli;
mod input;
mod problem;

pub use input::*;
pub use problem::*;

use oneloop::Problem;
use oneloop_files::{Error, Source};

/// The input that is solved when none is given.
#[must_use]
pub fn sample() -> Source {
    Source::new("sample.toml", include_str!("../sample.toml"))
}

/// Reads a task and its start from TOML.
///
/// # Errors
/// When the text is not a task, with its file and line.
pub fn read(source: &Source) -> Result<(Task, <Task as Problem>::State), Error> {
    Task::new(source.toml()?).map_err(|cause| source.error(cause))
}
