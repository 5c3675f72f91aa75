//! The domain as a Python module.

#[pyo3::pymodule(name = "{{library}}")]
mod module {
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::types::PyDict;

    /// Solves the task in `text`, and gives the command's JSON as a dictionary. The options are the
    /// command's flags, such as `strategy="greedy"` or `time_limit=2`.
    #[pyfunction]
    #[pyo3(signature = (text, **options))]
    fn solve<'py>(
        py: Python<'py>,
        text: &str,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let given = options.into_iter().flatten().filter(|(_, value)| !value.is_none());
        let given: Vec<_> =
            given.map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let mut interruption = None;
        let is_cancelled = || {
            interruption = Python::attach(|py| py.check_signals()).err();
            interruption.is_some()
        };
        let json =
            py.detach(|| oneloop_host::solve_text::<crate::Task>(text, &given, is_cancelled));
        interruption.map_or(Ok(()), Err)?;
        let json = json.map_err(|error| PyValueError::new_err(error.to_string()))?;
        py.import("json")?.call_method1("loads", (json,))
    }
}
