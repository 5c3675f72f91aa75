//! The command. The harness brings the strategies, limits, Ctrl-C and reports.

use std::path::PathBuf;

use oneloop::PathOf;
use oneloop::store::Hashed;
use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs};

use crate::{Task, read, sample};

const MAX_INPUT_BYTES: u64 = 64 << 20;

/// Solve {{name}} tasks
#[derive(Debug, clap::Parser)]
#[non_exhaustive]
pub enum Command {
    /// Find a way from the start to a goal
    Solve {
        /// A TOML file, or TOML itself such as `stack = [3, 1, 2]` [default: the sample]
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
        let runner = Runner::with_strategies(search, &[Choice::ANYTIME])?;
        runner.protect(input, [])?;
        let source = match input {
            Some(text) if text.to_string_lossy().contains('=') && !text.exists() => {
                Source::new("the argument", text.to_string_lossy())
            }
            Some(path) => Source::read(path, MAX_INPUT_BYTES)?,
            None => sample(),
        };
        let (task, start) = runner.read(move || Ok(read(&source)?))?;
        runner.solve_one(|job| {
            let tracer = job.tracer_naming(|state| task.draw(state), |action| task.name(action));
            let store = &mut Hashed::default();
            let outcome = job.setup(&task, store).observer(tracer).run_anytime(start.clone())?;
            let answer = job.answer(&outcome);
            let Some(path) = outcome.solution() else { return Ok(answer) };
            let names: Vec<_> = path.actions.iter().map(|action| task.name(action)).collect();
            Ok(answer.field("actions", &names).text(|| story(&task, path, &names)))
        })
    }
}

/// Each action beside the state that it leads to.
fn story(task: &Task, path: &PathOf<Task>, names: &[String]) -> String {
    let labels = [&["start".to_owned()], names].concat();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let next_line = format!("\n{:width$}  ", "");
    let step = |(label, state)| {
        let picture = task.draw(state).trim_end().replace('\n', &next_line);
        let gap = if picture.contains('\n') { "\n" } else { "" };
        format!("{label:width$}  {picture}{gap}")
    };
    labels.iter().zip(&path.states).map(step).collect::<Vec<_>>().join("\n")
}
