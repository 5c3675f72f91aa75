//! `oneloop plan`.

mod solve;
mod validate;

use std::path::Path;

use oneloop_harness::{Exit, Result, TextArgs, warn};

use crate::task::Task;

/// Find and check plans for tasks in PDDL or TOML
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Find a plan
    #[command(
        after_help = "The planner's own strategies: lazy-greedy, width, leaps, portfolio, parallel-astar.

Examples:
  oneloop plan solve examples/data/errands.toml
  oneloop plan solve examples/data/ferry-domain.pddl examples/data/ferry-problem.pddl --optimal --plan-file ferry.plan"
    )]
    Solve(Box<solve::Solve>),
    /// Check a plan from any planner
    #[command(after_help = "Example:
  oneloop plan validate examples/data/ferry-domain.pddl examples/data/ferry-problem.pddl ferry.plan")]
    Validate(validate::Validate),
}

impl Command {
    /// Runs the command.
    ///
    /// # Errors
    /// When a file or a flag is bad, or the answer cannot be written.
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Validate(validate) => validate.run(),
        }
    }
}

/// Reads the task, and prints its warnings.
fn read_task(first: &Path, second: Option<&Path>, text: TextArgs) -> Result<Task> {
    let task = Task::read(first, second, text.encoding)?;
    task.warnings().iter().for_each(warn);
    Ok(task)
}
