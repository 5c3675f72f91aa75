//! The machine, for every front end: the clock, the watch on memory, threads and the cache.
//!
//! The libraries have none of these. A limit reaches them as a [`Signal`](oneloop::Signal) that is raised here.

mod cache;
#[cfg(unix)]
mod cap;
#[cfg(feature = "embedded")]
mod keywords;
pub mod memory;
#[cfg(feature = "embedded")]
mod text;
mod wait;
mod watch;

pub use cache::{CacheFolder, cache_folder};
#[cfg(unix)]
pub use cap::Capped;
#[cfg(feature = "embedded")]
pub use keywords::{KeywordError, Keywords};
#[cfg(feature = "embedded")]
pub use text::solve_text;
pub use wait::{STACK_BYTES, wait_for};
pub use watch::{Deadline, MemoryWatch, Watch};

/// The threads to use: as many as are `wanted`, or else one for each core.
pub fn threads(wanted: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    wanted.unwrap_or_else(cores).min(memory::most_threads()).max(1)
}
