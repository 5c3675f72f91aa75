//! Plans, from text or from files.

use std::path::PathBuf;

use oneloop::{Limits, Outcome, Statistics};
use oneloop_files::{Encoding, Source};
use oneloop_harness::wait_for;
use oneloop_solve::Record;
use oneloop_strips::{Planner, Request, STRATEGIES, Task, parse_plan};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{Result, guarded, raised};
use crate::settings::{Settings, named};
use crate::work::with_signal;

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(FromPyObject)]
pub(crate) enum Input {
    Text(String),
    File(PathBuf),
}

impl Input {
    fn source(self, name: &str) -> Result<Source> {
        Ok(match self {
            Self::Text(text) => Source::new(name, text),
            Self::File(path) => Source::read_lossy(&path, MAX_FILE_BYTES)?,
        })
    }
}

fn task(domain: Input, problem: Option<Input>) -> Result<Task> {
    Ok(match (domain, problem) {
        (Input::File(path), None) => Task::read(&path, None, Encoding::default())?,
        (Input::Text(text), None) if text.trim_start().starts_with(['(', ';']) => {
            let both = Source::new("<task>", text);
            Task::from_pddl(&both, &both)?
        }
        (Input::Text(text), None) => Task::from_toml(&Source::new("<task>", text))?,
        (domain, Some(problem)) => {
            Task::from_pddl(&domain.source("<domain>")?, &problem.source("<problem>")?)?
        }
    })
}

#[pyfunction]
pub(crate) fn solve_plan(
    domain: Input,
    problem: Option<Input>,
    optimal: bool,
    improve: bool,
    heuristic: Option<&str>,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    let (settings, mut request) = (Settings::of_search(options, STRATEGIES)?, Request::default());
    (request.optimal, request.improve) = (optimal, improve);
    request.heuristic = heuristic.map(|name| named("heuristic", name)).transpose()?;
    request.options = settings.options.clone();
    request.check().map_err(raised)?;
    settings.run("planning", move |limits: &Limits<'_>| {
        let read = move || guarded(|| task(domain, problem));
        let grounded = match with_signal(limits, |signal| wait_for(signal, read)) {
            Ok(task) => {
                let task = task?;
                Planner::new(&task, limits).map(|planner| (planner, task))
            }
            Err(limit) => Err(limit),
        };
        let (planner, task) = match grounded {
            Ok(both) => both,
            Err(limit) => {
                let stopped = Outcome::<(), (), u32>::stopped(limit, None, Statistics::default());
                let record = Record::new(&stopped, request.options.choice);
                return Answer::new(&record.noting("The task was still being read or grounded."));
            }
        };
        let mut answer = Answer::new(&timed(|| request.solve(&planner, limits, &mut ()))?)?;
        answer.warnings.extend(task.warnings().iter().map(ToString::to_string));
        answer.warnings.extend_from_slice(planner.warnings());
        answer.warnings.extend(request.warning(&planner).map(str::to_owned));
        Ok(answer)
    })
}

#[pyfunction]
pub(crate) fn validate_plan(
    domain: Input,
    problem: Option<Input>,
    plan: Input,
    options: &Bound<'_, PyDict>,
) -> PyResult<Answer> {
    Settings::of_work(options)?.run("validating", move |_: &Limits<'_>| {
        Answer::new(&task(domain, problem)?.verdict(&parse_plan(&plan.source("<plan>")?)?))
    })
}
