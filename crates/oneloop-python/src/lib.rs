//! `oneloop._native`: the domains' entrances, for the package in `python/`.
//!
//! Names, defaults and docs are in Python. Here values are converted, and work runs with the interpreter released.

#![cfg(feature = "extension")]
#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands over arguments by value")]

mod answer;
mod arrays;
mod boards;
mod clock;
mod error;
mod graph;
mod grid;
mod hmm;
mod memory_cap;
mod plan;
mod pool;
mod problem;
mod settings;
mod work;

#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answer::Answer,
        boards::{count_puzzle, random_puzzles, solve_blocks, solve_puzzle, verify_puzzle},
        graph::analysis::{Loaded, MatchedTrack, Served, farness_of},
        graph::columns::{check_ids, ends_among, is_direction, may_mean_infinity, ways_of},
        graph::{Found, Graph, Reached},
        grid::Grid,
        hmm::Hmm,
        plan::{solve_plan, validate_plan},
        problem::{check, search},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `oneloop` command, and gives its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let exit = py.detach(|| oneloop_cli::run(arguments));
        (0..=u8::MAX).find(|&code| ExitCode::from(code) == exit).unwrap_or(1)
    }

    #[cfg(unix)]
    #[pymodule_init]
    #[expect(clippy::unnecessary_wraps, reason = "PyO3 wants a result")]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        oneloop_host::Capped::share_one_heap();
        Ok(())
    }
}
