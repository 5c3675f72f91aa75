//! The keyword options that every call shares.

use std::time::Duration;

use oneloop::Limits;
use oneloop_harness::clap::ValueEnum;
use oneloop_host::{KeywordError, Keywords};
use oneloop_solve::{Choice, Options};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::bad_input;
use crate::memory_cap;

pub(crate) struct Settings<'py> {
    pub(crate) py: Python<'py>,
    pub(crate) options: Options,
    pub(crate) limits: Limits<'static>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: u64,
    pub(crate) progress: Option<Bound<'py, PyAny>>,
}

impl<'py> Settings<'py> {
    /// For work that has no strategy.
    pub(crate) fn of_work(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        Self::read(given, &[], &[])
    }

    /// For a search, by a common strategy or one of the domain's `own`.
    pub(crate) fn of_search(given: &Bound<'py, PyDict>, own: &[Choice]) -> PyResult<Self> {
        Self::read(given, &Keywords::OF_SEARCHES, own)
    }

    fn read(given: &Bound<'py, PyDict>, further: &[&str], own: &[Choice]) -> PyResult<Self> {
        memory_cap::check()?;
        let (mut keywords, mut progress) = (Keywords::default(), None);
        let known = || Keywords::OF_WORK.iter().chain(further).chain(&["progress"]).copied();
        for (name, value) in given {
            let set = match name.extract::<&str>()? {
                name if !known().any(|known| known == name) => {
                    Err(KeywordError::unknown(name, known()))
                }
                _ if value.is_none() => Ok(()),
                "progress" => {
                    progress = Some(value);
                    Ok(())
                }
                "check" => keywords.set("check", &value.is_truthy()?.to_string(), own),
                name => keywords.set(name, &value.to_string(), own),
            };
            set.map_err(|error| match error {
                KeywordError::Unknown(message) => PyTypeError::new_err(message),
                KeywordError::Value(cause) => bad_input(cause),
            })?;
        }
        let limits = keywords.limits();
        let Keywords { options, time_limit, memory_limit, .. } = keywords;
        Ok(Self { py: given.py(), options, limits, time_limit, memory_limit, progress })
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
