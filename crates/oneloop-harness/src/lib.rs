//! The terminal's side of every `solve`: the search flags, limits, Ctrl-C, progress, threads over
//! batches, `--compare`, `--trace`, `--check`, text and JSON, and exit codes.
//!
//! A command flattens [`SearchArgs`] into its own arguments, makes a [`Runner`], and gives it a
//! closure that turns one query into an [`Answer`]. That may search by itself, as here, or pass
//! [`Job::options`] to a domain's entrance and its answer to [`Job::report`].
//!
//! ```no_run
//! # struct Double;
//! # impl oneloop::Problem for Double {
//! #     type State = u32; type Action = u32; type Cost = u32;
//! #     fn is_goal(&self, n: &u32) -> bool { *n == 100 }
//! #     fn next_actions(&self, n: &u32) -> impl Iterator<Item = u32> { [1, *n].into_iter() }
//! #     fn apply_action(&self, n: &u32, add: &u32) -> u32 { n + add }
//! # }
//! use clap::Parser;
//! use oneloop_harness::{Runner, SearchArgs, exit_code};
//!
//! #[derive(Parser)]
//! struct Solve {
//!     #[command(flatten)]
//!     search: SearchArgs,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     exit_code(Runner::new(&Solve::parse().search, &[]).and_then(|runner| {
//!         runner.solve_one(|job| {
//!             let outcome = job.search(&Double, 1)?;
//!             let actions = outcome.solution().map(|path| &path.actions);
//!             Ok(job.answer(&outcome).field("actions", &actions))
//!         })
//!     }))
//! }
//! ```

mod answer;
mod args;
mod batch;
mod exit;
#[cfg(feature = "film")]
mod film;
mod inputs;
mod interrupt;
mod job;
pub mod memory;
mod monitor;
pub mod parse;
#[cfg_attr(not(feature = "progress"), path = "no_progress.rs")]
mod progress;
mod report;
mod runner;
mod setup;
mod trace;
mod wait;
pub mod words;
mod work;

pub use answer::Answer;
pub use anyhow::{Error, Result, anyhow, bail};
pub use args::SearchArgs;
pub use exit::{Exit, advice, exit_code, explain, limit_in, print, warn};
#[cfg(feature = "film")]
pub use film::FilmArgs;
pub use inputs::TextArgs;
pub use job::Job;
pub use oneloop_solve::{Choice, Priority, PriorityError};
pub use runner::Runner;
pub use setup::Setup;
pub use trace::Tracer;
pub use wait::wait_for;
pub use work::WorkArgs;
pub use {clap, serde};
