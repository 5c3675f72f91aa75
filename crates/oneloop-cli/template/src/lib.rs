//! A search domain for oneloop. The problem is in `problem.rs`, and how it looks in `domain.rs`.

mod domain;
mod input;
mod problem;
{{python_module}}
pub use input::*;
pub use problem::*;
