//! The readers' rules for a table of edges, for data frames and attributes.

use std::collections::HashSet;

use oneloop_files::edges::{Ends, WaysColumn, check_id, lookalikes};
use oneloop_files::{Error, Setting};
use pyo3::prelude::*;

use crate::error::raised;

/// The columns of an edge's two ends, and whether their names give it a direction.
#[pyfunction]
pub(crate) fn ends_among(headings: Vec<String>) -> Option<(usize, usize, bool)> {
    Ends::among(headings.iter().map(String::as_str))
        .map(|ends| (ends.from, ends.to, ends.are_directed))
}

/// Whether a column of this name directs edges, rather than closes them. `None` if it does neither.
#[pyfunction]
pub(crate) fn is_direction(name: &str) -> Option<bool> {
    WaysColumn::named(name).map(|column| column.is_direction())
}

#[pyfunction]
pub(crate) fn may_mean_infinity(number: f64) -> bool {
    oneloop_files::edges::may_mean_infinity(number)
}

/// Whether each of a column's values lets an edge go forward and backward, if it says.
#[pyfunction]
pub(crate) fn ways_of(name: &str, values: Vec<String>) -> PyResult<Vec<Option<(bool, bool)>>> {
    let Some(mut column) = WaysColumn::named(name) else { return Ok(vec![None; values.len()]) };
    for value in &values {
        column.show(value);
    }
    let ask = |cause| raised(Error::new("", cause).cured_by([Setting::to("ignore_column", name)]));
    let ways = values.iter().map(|value| column.ways(value).map_err(ask));
    ways.map(|ways| Ok(ways?.map(|ways| (ways.forward, ways.backward)))).collect()
}

/// Refuses ids that stand for a missing value, or that look alike.
#[pyfunction]
pub(crate) fn check_ids(ids: Vec<String>) -> PyResult<()> {
    let (mut known, mut fault) = (HashSet::new(), None);
    for id in &ids {
        let twice = || format!("`{id}` is both a number and a text, which would be two nodes");
        fault = fault.or_else(|| check_id(id).err().or((!known.insert(id.as_str())).then(twice)));
    }
    match fault.or_else(|| lookalikes(ids.iter().map(String::as_str), |id| known.contains(id))) {
        Some(cause) => Err(raised(Error::new("", cause).cured_by([Setting::on("exact_ids")]))),
        None => Ok(()),
    }
}
