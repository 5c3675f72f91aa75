use std::path::PathBuf;

use oneloop_harness::{Exit, Result, WorkArgs, print, wait_for, words};
use serde_json::json;

use crate::{MAX_FILE_BYTES, Source, parse_plan};
use oneloop_files::escape;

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
    work: WorkArgs,
}

impl Validate {
    pub(super) fn run(&self) -> Result<Exit> {
        let (domain, problem, plan) =
            (self.domain.clone(), self.problem.clone(), self.plan.clone());
        let check = move || -> Result<_> {
            let task = super::read_task(&domain, problem.as_deref())?;
            let plan = parse_plan(&Source::read_lossy(&plan, MAX_FILE_BYTES)?)?;
            Ok((task.validate(&plan), plan))
        };
        let runner = self.work.runner()?;
        let checked = runner.prepare("validating", |signal| wait_for(signal, check))?;
        if let (Err(limit), true) = (&checked, self.json) {
            print(json!({ "status": "limit", "limit": limit }))?;
        }
        let (verdict, plan) = checked??;
        let (exit, text, object) = match verdict {
            Ok(cost) => (
                Exit::Success,
                format!("Valid: {} at cost {cost}.", words::counted(plan.len(), "step")),
                json!({ "valid": true, "steps": plan.len(), "cost": cost }),
            ),
            Err(flaw) => (
                Exit::No,
                format!("Invalid: {flaw}"),
                json!({ "valid": false, "step": flaw.step(), "error": flaw.to_string() }),
            ),
        };
        if self.json { print(object) } else { print(escape::terminal(&text)) }.map(|()| exit)
    }
}
