//! The command. The harness brings the strategies, limits, Ctrl-C and reports.

use std::path::PathBuf;

use oneloop::PathOf;
use oneloop_files::Source;
use oneloop_harness::{Exit, Result, Runner, SearchArgs};

use crate::{Task, read, sample};

const MAX_INPUT_BYTES: u64 = 64 << 20;

/// Solve {{name}} tasks
#[derive(Debug, clap::Parser)]
#[non_exhaustive]
pub enum Command {
    /// Find a way from the start to a goal
    Solve {
        /// A TOML file [default: the sample]
        input: Option<PathBuf>,
        /// The flags of every `solve`.
        #[command(flatten)]
        search: SearchArgs,
    },
}

impl Command {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        let Self::Solve { input, search } = self;
        let runner = Runner::new(search, &[])?;
        runner.protect(input, [])?;
        let source = match input {
            Some(path) => Source::read(path, MAX_INPUT_BYTES)?,
            None => sample(),
        };
        let (task, start) = runner.read(move || Ok(read(&source)?))?;
        runner.solve_one(|job| {
            let outcome = job.search(&task, start.clone())?;
            let answer = job.answer(&outcome);
            Ok(match outcome.solution() {
                Some(path) => answer.field("actions", &actions(path)).text(|| story(path)),
                None => answer,
            })
        })
    }
}

fn actions(path: &PathOf<Task>) -> Vec<String> {
    path.actions.iter().map(|action| format!("{action:?}")).collect()
}

/// Each action beside the state that it leads to.
fn story(path: &PathOf<Task>) -> String {
    let labels = [vec!["start".to_owned()], actions(path)].concat();
    let width = labels.iter().map(String::len).max().unwrap_or(0);
    let line = |(label, state)| format!("{label:width$}  {state:?}");
    labels.iter().zip(&path.states).map(line).collect::<Vec<_>>().join("\n")
}
