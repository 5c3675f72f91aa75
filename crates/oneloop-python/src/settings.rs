//! The keyword options that every call shares.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use oneloop::Limits;
use oneloop_files::did_you_mean;
use oneloop_harness::clap::ValueEnum;
use oneloop_harness::memory;
use oneloop_solve::{Choice, Options};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::bad_input;

const OF_WORK: [&str; 3] = ["time_limit", "threads", "progress"];
const OF_SEARCHES: [&str; 7] =
    ["strategy", "factor", "width", "priority", "check", "max_expansions", "memory_limit"];

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| memory::default_limit() as usize);

pub(crate) struct Settings<'py> {
    pub(crate) py: Python<'py>,
    pub(crate) options: Options,
    pub(crate) limits: Limits<'static>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) progress: Option<Bound<'py, PyAny>>,
}

impl<'py> Settings<'py> {
    /// For work that has no strategy.
    pub(crate) fn of_work(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        Self::read(given, &[], &[])
    }

    /// For a search, by a common strategy or one of the domain's `own`.
    pub(crate) fn of_search(given: &Bound<'py, PyDict>, own: &[Choice]) -> PyResult<Self> {
        Self::read(given, &OF_SEARCHES, own)
    }

    fn read(given: &Bound<'py, PyDict>, further: &[&str], own: &[Choice]) -> PyResult<Self> {
        let mut settings = Self {
            py: given.py(),
            options: Options::default(),
            limits: Limits::none().memory(*DEFAULT_MEMORY),
            time_limit: None,
            progress: None,
        };
        settings.options.threads = *CORES;
        for (name, value) in given {
            let (name, mut known) = (name.extract::<&str>()?, OF_WORK.iter().chain(further));
            if !known.clone().any(|known| *known == name) {
                let hint = did_you_mean(name, &mut known);
                return Err(PyTypeError::new_err(format!(
                    "there is no option `{name}` here{hint}"
                )));
            }
            if !value.is_none() {
                settings.set(name, value, own)?;
            }
        }
        Ok(settings)
    }

    fn set(&mut self, name: &str, value: Bound<'py, PyAny>, own: &[Choice]) -> PyResult<()> {
        let wrong = |wanted: &str| bad_input(format!("`{name}` takes {wanted}, and not {value:?}"));
        let at_least = |least: f64| {
            let number = value.extract::<f64>().ok().filter(|number| *number >= least);
            number.ok_or_else(|| wrong(&format!("a number of at least {least}")))
        };
        let text = || value.extract::<&str>().map_err(|_| wrong("a string"));
        match name {
            "time_limit" => self.time_limit = Duration::try_from_secs_f64(at_least(0.0)?).ok(),
            "threads" => self.options.threads = (at_least(1.0)? as usize).min(4 * *CORES),
            "max_expansions" => self.limits = self.limits.expansions(at_least(0.0)? as u64),
            "memory_limit" => self.limits = self.limits.memory(at_least(0.0)? as usize),
            "check" => self.options.check = value.is_truthy()?,
            "strategy" => {
                self.choose(
                    name,
                    Choice::named(&text()?.replace('_', "-"), own).map_err(bad_input)?,
                )?;
            }
            "factor" => self.choose(name, Choice::WeightedAStar(at_least(1.0)?))?,
            "width" => self.choose(name, Choice::Beam(at_least(1.0)? as usize))?,
            "priority" => {
                self.options.priority = Some(text()?.parse().map_err(bad_input)?);
                self.choose(name, Choice::Priority)?;
            }
            _ => self.progress = Some(value),
        }
        Ok(())
    }

    /// A factor, a width and a priority each imply a strategy.
    fn choose(&mut self, option: &str, choice: Choice) -> PyResult<()> {
        let before = self.options.choice;
        if before != Choice::Auto && choice != Choice::Auto && before.name() != choice.name() {
            return Err(bad_input(format!("the options ask for both {before} and {choice}")));
        }
        if before == Choice::Auto || option != "strategy" {
            self.options.choice = choice;
        }
        Ok(())
    }
}

/// The value that the command's flag knows by this name.
pub(crate) fn named<T: ValueEnum>(what: &str, name: &str) -> PyResult<T> {
    T::from_str(&name.replace('_', "-"), true).map_err(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        let known: Vec<_> = known.map(|value| value.get_name().to_owned()).collect();
        bad_input(format!("`{what}` is one of {}, and not `{name}`", known.join(", ")))
    })
}
