//! What users keep in their lists beside the places.

use std::fmt;

use oneloop_files::{Row, Table};
use smallvec::SmallVec;

/// The cells of a row that are the user's own, each after its heading. Serde writes an object of strings.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Columns {
    /// Headings and cells in turn, and where each ends.
    text: String,
    ends: SmallVec<[[u32; 2]; 2]>,
}

impl Columns {
    fn new<'a>(cells: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut text = String::new();
        let mut add = |part| {
            text.push_str(part);
            text.len() as u32
        };
        let ends = cells.map(|(heading, cell)| [add(heading), add(cell)]).collect();
        Self { text, ends }
    }

    /// Those of `row` that have a heading, but for the columns that are `used`.
    pub(crate) fn of(table: &Table<'_>, row: &Row<'_>, used: &[usize]) -> Self {
        let headings = table.header().into_iter().flat_map(Row::cells).enumerate();
        let own =
            headings.filter(|(column, heading)| !heading.is_empty() && !used.contains(column));
        Self::new(own.map(|(column, heading)| (heading, row.cell(column))))
    }

    /// Those of a feature, but for the column that is `used`.
    pub(crate) fn of_feature(headings: &[String], cells: &[String], used: Option<usize>) -> Self {
        let all =
            headings.iter().map(String::as_str).zip(cells.iter().map(String::as_str)).enumerate();
        Self::new(all.filter(|&(column, _)| Some(column) != used).map(|(_, own)| own))
    }

    /// Each heading and its cell, in the file's order.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut start = 0;
        let mut next =
            move |end: u32| &self.text[std::mem::replace(&mut start, end as usize)..end as usize];
        self.ends.iter().map(move |&[heading, cell]| (next(heading), next(cell)))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }
}

impl serde::Serialize for Columns {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells())
    }
}

impl fmt::Debug for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}
