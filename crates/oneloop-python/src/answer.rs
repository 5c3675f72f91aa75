//! A domain's answer, as the command's JSON.

use std::time::Instant;

use pyo3::prelude::*;
use serde::Serialize;

use crate::error::{Result, raised, shielded};

type Json = Box<dyn Fn() -> serde_json::Result<String> + Send + Sync>;
type Picture = Box<dyn Fn() -> Option<String> + Send + Sync>;

#[pyclass(frozen, module = "oneloop._native")]
pub(crate) struct Answer {
    json: Json,
    #[pyo3(get)]
    pub(crate) warnings: Vec<String>,
    picture: Option<Picture>,
}

impl Answer {
    pub(crate) fn new(answer: &impl Serialize) -> Result<Self> {
        let json = serde_json::to_string(answer)?;
        Ok(Self::written_by(move || Ok(json.clone())))
    }

    /// The JSON is written only when it is asked for.
    pub(crate) fn written_by(
        write: impl Fn() -> serde_json::Result<String> + Send + Sync + 'static,
    ) -> Self {
        Self { json: Box::new(write), warnings: Vec::new(), picture: None }
    }

    /// The picture is drawn only when it is asked for.
    pub(crate) fn drawn_by(
        self,
        draw: impl Fn() -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { picture: Some(Box::new(draw)), ..self }
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn json(&self) -> PyResult<String> {
        (self.json)().map_err(raised)
    }

    fn svg(&self, py: Python<'_>) -> PyResult<Option<String>> {
        py.detach(|| shielded(|| self.picture.as_ref().and_then(|draw| draw())))
    }
}

/// Runs a domain's entrance, and fills in the seconds that it took.
pub(crate) fn timed<D, E>(
    solve: impl FnOnce() -> Result<oneloop_solve::Answer<D>, E>,
) -> Result<oneloop_solve::Answer<D>, E> {
    let began = Instant::now();
    let mut answer = solve()?;
    answer.record.search_seconds = Some(began.elapsed().as_secs_f64());
    Ok(answer)
}
