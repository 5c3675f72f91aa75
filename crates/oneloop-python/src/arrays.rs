//! Arrays in and out through Python's buffers, so that the wheel is tied to no version of `NumPy`.

use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::memory_cap::check_room;

pub(crate) fn items<T: Element>(array: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    let buffer = PyBuffer::get(array)?;
    check_room(buffer.len_bytes())?;
    buffer.to_vec(array.py())
}

/// The rows end to end, for `numpy.frombuffer`.
pub(crate) fn floats<'py>(py: Python<'py>, rows: &[Vec<f64>]) -> PyResult<Bound<'py, PyByteArray>> {
    const WIDTH: usize = size_of::<f64>();
    PyByteArray::new_with(py, rows.iter().map(Vec::len).sum::<usize>() * WIDTH, |bytes| {
        let mut cells = bytes.as_chunks_mut::<WIDTH>().0.iter_mut();
        for row in rows {
            row.iter().zip(&mut cells).for_each(|(value, cell)| *cell = value.to_ne_bytes());
        }
        Ok(())
    })
}
