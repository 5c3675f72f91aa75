use std::path::PathBuf;

use oneloop_files::escape;
use oneloop_harness::{Exit, Result, TextArgs, WorkArgs, print, wait_for, words};
use serde_json::json;

use crate::answer::Verdict;
use crate::plan::parse_plan;
use crate::read::files::read_lisp;

/// The arguments of `plan validate`.
#[derive(Debug, clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Validate {
    /// A PDDL domain, or a whole task in TOML
    domain: PathBuf,

    /// The PDDL problem
    problem: Option<PathBuf>,

    /// The plan: one step a line, such as (stack a b)
    plan: PathBuf,

    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    work: WorkArgs,
}

impl Validate {
    pub(super) fn run(&self) -> Result<Exit> {
        let (domain, problem) = (self.domain.clone(), self.problem.clone());
        let (plan, text) = (self.plan.clone(), self.text);
        let check = move || -> Result<_> {
            let task = super::read_task(&domain, problem.as_deref(), text)?;
            Ok(task.verdict(&parse_plan(&read_lisp(&plan, text.encoding)?)?))
        };
        let runner = self.work.runner()?;
        runner.protect([&self.domain, &self.plan].into_iter().chain(&self.problem), [])?;
        let checked = runner.prepare("validating", |signal| wait_for(signal, check))?;
        if let (Err(limit), true) = (&checked, self.json) {
            print(json!({ "status": "limit", "limit": limit }))?;
        }
        let verdict = checked??;
        let (exit, text) = match &verdict {
            Verdict::Valid { steps, cost, note, .. } => {
                let steps = words::counted(*steps, "step");
                let text = format!("Valid: {steps} at cost {cost}. {}", note.unwrap_or_default());
                (Exit::Success, text.trim_end().to_owned())
            }
            Verdict::Invalid { error, .. } => (Exit::No, format!("Invalid: {error}")),
        };
        print(if self.json {
            serde_json::to_string(&verdict)?
        } else {
            escape::terminal(&text).into()
        })?;
        Ok(exit)
    }
}
