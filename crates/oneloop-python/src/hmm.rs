//! Hidden Markov models.

use std::path::PathBuf;
use std::sync::Arc;

use oneloop::Limits;
use oneloop_files::Source;
use oneloop_solve::Choice;
use oneloop_trellis::{MAX_FILE_BYTES, NamedHmm, ViterbiRequest};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::answer::{Answer, timed};
use crate::arrays::items;
use crate::error::{Result, guarded, raised};
use crate::settings::Settings;

/// Dense layers take a few milliseconds for so many.
const FEW_STEPS: usize = 1 << 22;

#[pyclass(frozen, module = "oneloop._native")]
pub(crate) struct Hmm(Arc<NamedHmm>);

impl Hmm {
    fn of(py: Python<'_>, source: impl FnOnce() -> Result<Source> + Send) -> PyResult<Self> {
        py.detach(|| guarded(|| Ok(Self(Arc::new(NamedHmm::parse(&source()?)?))))).map_err(raised)
    }
}

#[pymethods]
impl Hmm {
    #[new]
    fn new(py: Python<'_>, toml: String) -> PyResult<Self> {
        Self::of(py, || Ok(Source::new("", toml)))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Self::of(py, || Ok(Source::read(&path, MAX_FILE_BYTES)?))
    }

    fn states(&self) -> Vec<&str> {
        (0..).map_while(|number| self.0.state(number)).collect()
    }

    fn symbols(&self) -> Vec<&str> {
        (0..).map_while(|number| self.0.symbol(number)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// The answer without its states, and their numbers as an array of `uint16`.
    fn viterbi<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<(Answer, Bound<'py, PyByteArray>)> {
        let (py, settings) = (options.py(), Settings::of_search(options, &[Choice::RANK])?);
        let (model, mut request) = (Arc::clone(&self.0), ViterbiRequest::default());
        request.observations = items(observations)?;
        request.options = settings.options.clone();
        let steps = request.observations.len().saturating_mul(model.hmm().state_count().pow(2));
        let is_long = request.options.choice != Choice::Auto || steps > FEW_STEPS;
        let (answer, states) =
            settings.run_if_long(is_long, "decoding", move |limits: &Limits<'_>| {
                let found = timed(|| request.explain(model.hmm(), limits, &mut ()))?;
                let states = found.details.map(|best| best.states).unwrap_or_default();
                let states: Vec<_> =
                    states.iter().map(|&state| (state as u16).to_ne_bytes()).collect();
                Ok((Answer::new(&found.record)?, states))
            })?;
        Ok((answer, PyByteArray::new(py, states.as_flattened())))
    }
}
