//! What a task's TOML holds. `problem.rs` turns it into whatever the search needs.

use serde::Deserialize;

/// A task as the user writes it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The sizes of the pancakes, from the top down.
    pub stack: Vec<u32>,
}
