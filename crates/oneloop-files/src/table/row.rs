use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use csv::StringRecord;

use super::marks::{self, Marks, Reading};
use super::split::{self, Layout};
use crate::{Error, Source};

/// A row of a [`Table`](super::Table) that is not empty.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub(super) source: &'a Source,
    pub(super) layout: Arc<Layout>,
    pub(super) line: usize,
    /// Its bytes in the source.
    pub(super) span: Range<usize>,
    pub(super) cells: StringRecord,
}

impl Row<'_> {
    /// The line on which the row begins, counted from one.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Every cell, trimmed.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(tidy)
    }

    /// One cell, trimmed; empty if the row is too short to have it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", tidy)
    }

    /// A cell as a finite number, with a decimal point or comma, and perhaps with its thousands set
    /// apart. What `1.200` and `1,200` mean follows from the other numbers in the table.
    ///
    /// # Errors
    /// When the cell is empty, is no number, or could mean two numbers.
    pub fn number(&self, column: usize) -> Result<f64, Error> {
        let cell = self.cell(column);
        match marks::read(cell) {
            Some(Reading::Plain(number)) => Ok(number),
            Some(Reading::Either { mark, fraction, whole }) => {
                match marks::is_decimal(mark, column, self.layout.separator, self.marks()) {
                    Some(true) => Ok(fraction),
                    Some(false) => Ok(whole),
                    None => {
                        let clear =
                            if mark == '.' { format!("{cell}0") } else { cell.replace(',', ".") };
                        Err(self.error(format!(
                            "`{cell}` could mean {whole} or {clear}; write one of those"
                        )))
                    }
                }
            }
            None if cell.is_empty() => {
                Err(self.error(format!("column {} should hold a number, but is empty", column + 1)))
            }
            None => Err(self.error(format!("`{cell}` is not a plain number"))),
        }
    }

    /// A fault in this row.
    pub fn error(&self, cause: impl Display) -> Error {
        self.source.error(cause).at_line(self.line, self.text().lines().next().unwrap_or_default())
    }

    /// Whether it is a comment: `#` or `%` and then a space, or before a cell that stands alone.
    /// So `# a,b,1` is one, and `#12,#13,4` and `#,b,4` are not.
    pub fn is_comment(&self) -> bool {
        let Some(rest) = self.cell(0).strip_prefix(['#', '%']) else { return false };
        let has_a_space = || self.text().trim_start().get(1..2) == Some(" ");
        self.width() == 1
            || rest.starts_with([' ', '#', '%'])
            || rest.is_empty() && (has_a_space() || !self.is_from_a_bare_sign())
    }

    /// Whether the `#` or `%` that fills its first cell is a node: it has a cost, or an edge leads to one.
    fn is_from_a_bare_sign(&self) -> bool {
        let leads_to_a_sign = |row: Row<'_>| matches!(row.cell(1), "#" | "%");
        let look = || split::rows(self.source, self.layout.clone()).flatten().any(leads_to_a_sign);
        self.width() == 3 && self.has_number(2)
            || *self.layout.has_signs_for_nodes.get_or_init(look)
    }

    /// How many cells it has, up to its last that is not empty.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn has_number(&self, column: usize) -> bool {
        marks::read(self.cell(column)).is_some()
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn text(&self) -> &str {
        self.source.text().get(self.span.clone()).unwrap_or_default()
    }

    fn marks(&self) -> &[Marks] {
        self.layout.marks.get_or_init(|| {
            let mut columns = Vec::new();
            for row in split::rows(self.source, self.layout.clone()).flatten() {
                columns.resize(columns.len().max(row.len()), Marks::default());
                columns.iter_mut().zip(row.cells()).for_each(|(marks, cell)| marks.note(cell));
            }
            columns
        })
    }

    /// Among spaces, the `#` that makes a comment of a header is no column.
    pub(super) fn into_header(mut self) -> Self {
        if self.layout.separator == b' ' && matches!(self.cell(0), "#" | "%") {
            self.cells = self.cells.iter().skip(1).collect();
        }
        self
    }

    /// The CSV reader lets a stray quote swallow all up to the next quote or the end of the text.
    pub(super) fn with_closed_quotes(self) -> Result<Self, Error> {
        let text = self.text().trim_end_matches('\n');
        let is_last = self.span.end == self.source.text().len();
        if !(is_last || text.contains('\n')) || !text.contains('"') {
            return Ok(self);
        }
        let separator = char::from(self.layout.separator);
        let is_closed = |cell: &str| {
            let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            let is_bare = !cell.contains(['\n', separator]);
            is_bare || text.contains(&quoted) || text.contains(&format!("\"{}\"", cell.trim_end()))
        };
        let is_a_row = |line: &str| line.split(separator).count() == self.len();
        let holds_rows = self.len() > 1 && text.contains('\n') && text.lines().all(is_a_row);
        if holds_rows || !self.cells.iter().all(is_closed) {
            return Err(
                self.error("a quote opens in this row and is not closed; close it or take it out")
            );
        }
        Ok(self)
    }
}

/// The reader leaves the quotes on a cell that is typed with a space after the separator.
fn tidy(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}
