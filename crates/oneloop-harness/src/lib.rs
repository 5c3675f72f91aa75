//! The terminal's side of every command: flags, Ctrl-C, progress, batches, text and JSON, and exit codes.
//!
//! A [`Domain`](oneloop_solve::Domain) gets its whole command from [`main`], or its subcommands from
//! [`DomainCommand`].
//!
//! A command that needs more flattens [`SearchArgs`] into its own arguments and makes a [`Runner`]. For each
//! query it passes [`Job::options`] to its library's entrance, and the answer to [`Job::report`].

mod answer;
mod args;
mod batch;
mod domain;
mod exit;
mod film;
mod inputs;
mod interrupt;
mod job;
mod monitor;
pub mod parse;
#[cfg_attr(not(feature = "progress"), path = "no_progress.rs")]
mod progress;
mod report;
mod runner;
mod table;
mod work;

pub use answer::Answer;
pub use anyhow::{Error, Result, anyhow, bail};
pub use args::SearchArgs;
pub use clap;
pub use domain::{DomainCommand, main};
pub use exit::{Exit, advice, exit_code, explain, limit_in, print, report, warn};
pub use film::FilmArgs;
pub use inputs::TextArgs;
pub use job::Job;
pub use oneloop_host::wait_for;
pub use oneloop_solve::{Choice, words};
pub use report::{print_count, print_verdict};
pub use runner::Runner;
pub use work::WorkArgs;
