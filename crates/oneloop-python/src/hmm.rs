//! Hidden Markov models.

use std::path::PathBuf;
use std::sync::Arc;

use oneloop::Limits;
use oneloop_files::Source;
use oneloop_solve::Choice;
use oneloop_trellis::{MAX_FILE_BYTES, NamedHmm, ViterbiRequest};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, timed};
use crate::error::{Result, guarded, raised};
use crate::settings::Settings;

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

    fn viterbi(&self, observations: Vec<usize>, options: &Bound<'_, PyDict>) -> PyResult<Answer> {
        let settings = Settings::of_search(options, &[Choice::RANK])?;
        let (model, mut request) = (Arc::clone(&self.0), ViterbiRequest::default());
        (request.observations, request.options) = (observations, settings.options.clone());
        settings.run("decoding", move |limits: &Limits<'_>| {
            Answer::new(&timed(|| request.solve(&model, limits, &mut ()))?)
        })
    }
}
