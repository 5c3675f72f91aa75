//! Plans, from text or from files.

use std::path::PathBuf;
use std::sync::Arc;

use oneloop::{Limit, Limits, Signal};
use oneloop_files::{Encoding, Source};
use oneloop_harness::{bail, wait_for};
use oneloop_strips::{
    MAX_FILE_BYTES, Prepared, Request, RequestError, STRATEGIES, Task, parse_plan,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{Error, Result, guarded, raised};
use crate::settings::{Settings, named};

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
        // No keyword names an encoding here, so none is advised.
        (Input::File(path), None) => {
            Task::read(&path, None, Encoding::default()).map_err(|error| error.cured_by([]))?
        }
        (Input::Text(text), None) if text.trim_start().starts_with(['(', ';']) => {
            let both = Source::new("<task>", text);
            Task::from_pddl(&both, &both)?
        }
        (Input::Text(text), None) => Task::from_toml(&Source::new("<task>", text))?,
        (domain, Some(problem)) => {
            Task::from_pddl(&domain.source("<domain>")?, &problem.source("<problem>")?)
                .map_err(|error| error.cured_by([]))?
        }
    })
}

/// A fault of the task gets a `file`, which tells it from one of the keywords.
fn blamed(error: impl Into<Error>) -> Error {
    use RequestError::{MissingCost, NoPlanAsTyped, NoPlanWithoutCost};
    let error = error.into();
    match error.downcast_ref() {
        Some(MissingCost(_) | NoPlanAsTyped(_) | NoPlanWithoutCost(_)) => {
            oneloop_files::Error::new("<task>", error).into()
        }
        _ => error,
    }
}

/// Grounding that is stopped must free all it has built, which nobody should have to wait for.
fn prepare(
    request: Request,
    task: Task,
    limits: Limits<'static>,
    signal: &Signal,
) -> Result<Result<Prepared, Limit>> {
    let own = Arc::new(Signal::new());
    let heard = Arc::clone(&own);
    let work = move || Ok(request.prepare(&task, &limits.signal(&heard)));
    wait_for(signal, || guarded(work)).unwrap_or_else(|limit| {
        own.raise(limit);
        Ok(Err(limit))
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
    let bounds = settings.limits;
    settings.run("planning", move |limits: &Limits<'_>| {
        let read = move || guarded(|| task(domain, problem));
        let task = match limits.with_signal(|signal| wait_for(signal, read)) {
            Ok(task) => task?,
            Err(limit) => return Answer::new(&request.stopped(limit, "read")),
        };
        let mut warnings: Vec<_> = task.warnings().iter().map(ToString::to_string).collect();
        let prepared =
            limits.with_signal(|signal| prepare(request.clone(), task, bounds, signal))?;
        let mut answer = match prepared {
            Ok(Prepared::Grounded(planner)) => {
                warnings.extend(request.warning(&planner).map(str::to_owned));
                let solve = || request.solve(&planner, limits, &mut ());
                Answer::new(&timed(solve).map_err(blamed)?)?
            }
            Ok(Prepared::Answered(answer)) => Answer::new(&answer)?,
            Ok(_) => bail!("the task was prepared in a way that this package does not know"),
            Err(limit) => Answer::new(&request.stopped(limit, "grounded"))?,
        };
        answer.warnings = warnings;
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
