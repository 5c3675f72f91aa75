//! Searching and checking a problem that is written in Python. The callbacks need the interpreter, so it is held.

mod callbacks;

use callbacks::{Callbacks, Failure};
use oneloop::check::{Checker, Report};
use oneloop::heuristic::FromProblem;
use oneloop::store::Hashed;
use oneloop_solve::{Driver, DynObserver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::clock::Clock;
use crate::error::{guarded, raised, unsound};
use crate::settings::Settings;

/// Costs are added as floats, which hold every integer below this.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

type Objects<'py> = Vec<Bound<'py, PyAny>>;

/// Keeps the checker's report, which an unsound problem's error lacks.
#[derive(Default)]
struct Checked(Option<Report>);

impl DynObserver for Checked {
    fn listens(&self) -> bool {
        false
    }

    fn checked(&mut self, report: &Report) {
        self.0 = Some(report.clone());
    }
}

fn describe(report: &Report) -> PyResult<String> {
    serde_json::to_string(&(report, report.is_sound(), report.to_string())).map_err(raised)
}

/// The answer, and the states and actions of the solution, or of the best start of one.
#[pyfunction]
pub(crate) fn search<'py>(
    problem: &Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<(Answer, Objects<'py>, Objects<'py>)> {
    let (settings, failure) = (Settings::of_search(options, &[])?, Failure::default());
    let problem = Callbacks::new(problem, &start, &failure, Clock::start(&settings, "searching"))?;
    let (start, mut checked) = (problem.state(start)?, Checked::default());
    problem.tick()?;
    let limits = settings.limits.signal(&failure.signal);
    let answer = guarded(|| {
        timed(|| {
            let mut driver = Driver::new(&settings.options, &limits, &mut checked);
            let outcome = driver.search_shared(
                &problem,
                start,
                &mut Hashed::default(),
                &mut FromProblem,
                driver.observer(),
            )?;
            let path = outcome.solution().or(outcome.partial()).cloned().unwrap_or_default();
            Ok(oneloop_solve::Answer::new(driver.record(&outcome), path))
        })
    });
    failure.check(settings.py)?;
    if let Some(report) = checked.0.filter(|report| !report.is_sound()) {
        return Err(unsound(describe(&report)?));
    }
    let oneloop_solve::Answer { mut record, details: path, .. } = answer.map_err(raised)?;
    if record.optimal && path.cost >= EXACT_INTEGERS {
        record =
            record.noting("Costs this large are rounded, so the solution is not proved optimal.");
        record.optimal = false;
    }
    let states: Objects = path.states.into_iter().map(|state| state.object).collect();
    let actions =
        if problem.has_actions() { path.actions } else { states.iter().skip(1).cloned().collect() };
    Ok((Answer::new(&record).map_err(raised)?, states, actions))
}

#[pyfunction]
pub(crate) fn check<'py>(
    problem: &Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    states: usize,
    options: &Bound<'py, PyDict>,
) -> PyResult<String> {
    let (settings, failure) = (Settings::of_work(options)?, Failure::default());
    let problem = Callbacks::new(problem, &start, &failure, Clock::start(&settings, "checking"))?;
    let checker = Checker::new(&problem, problem.state(start)?).states(states);
    let report = guarded(|| Ok(checker.limits(settings.limits.signal(&failure.signal)).run()));
    failure.check(settings.py)?;
    describe(&report.map_err(raised)?)
}
