//! Numbers as people like to read them.

use std::time::Duration;

pub use oneloop_solve::words::{count, counted, decimal};

/// `15.2µs`, `1.3s`.
pub fn duration(duration: Duration) -> String {
    format!("{duration:.1?}")
}
