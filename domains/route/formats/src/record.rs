//! Nodes and edges as rows of named values, whichever format they came in.

use std::fmt::Display;
use std::ops::Range;

use foldhash::HashMap;
use oneloop_files::{Error, Row, Source, heading_key};

const MAX_ATTRIBUTES: usize = 1000;

/// A node or an edge.
pub(super) trait Record {
    /// Empty where there is no value.
    fn text(&self, column: usize) -> &str;
    fn number(&self, column: usize) -> Result<f64, Error>;
    fn error(&self, cause: impl Display) -> Error;
    fn line(&self) -> usize;

    /// Whether the column holds something other than a spelling of nothing.
    fn has(&self, column: usize) -> bool {
        let text = self.text(column).trim();
        !["", "nan", "null", "none", "na"].iter().any(|word| word.eq_ignore_ascii_case(text))
    }

    /// The text, trimmed; empty for any spelling of nothing.
    fn value(&self, column: usize) -> &str {
        if self.has(column) { self.text(column).trim() } else { "" }
    }
}

impl Record for Row<'_> {
    fn text(&self, column: usize) -> &str {
        self.cell(column)
    }

    fn number(&self, column: usize) -> Result<f64, Error> {
        Row::number(self, column)
    }

    fn error(&self, cause: impl Display) -> Error {
        Row::error(self, cause)
    }

    fn line(&self) -> usize {
        Row::line(self)
    }
}

/// The names of the columns. They match by their [`heading_key`].
#[derive(Default)]
pub(super) struct Headings {
    pub(super) names: Vec<String>,
    columns: HashMap<String, usize>,
}

impl Headings {
    pub(super) fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let filled = names.iter().enumerate().rev().filter(|(_, name)| !name.is_empty());
        Self { columns: filled.map(|(column, name)| (heading_key(name), column)).collect(), names }
    }

    /// The column of the first of `names` that there is.
    pub(super) fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.columns.get(&heading_key(name)).copied())
    }
}

/// The records of a format in which each has attributes of its own.
pub(super) struct Sheet<'s> {
    source: &'s Source,
    pub(super) headings: Headings,
    /// The columns by their exact names: `weight` and `Weight` are two.
    spelled: HashMap<String, usize>,
    /// What a column holds for a record that says nothing.
    pub(super) defaults: HashMap<usize, String>,
    text: String,
    cells: Vec<(usize, Range<usize>)>,
    /// Each record's line and cells.
    records: Vec<(usize, Range<usize>)>,
    /// Where the cells of the next record begin.
    next: usize,
}

/// The columns of a [`Sheet`] that have no heading. A node's id is its `FROM`.
pub(super) const FROM: usize = 0;
pub(super) const TO: usize = 1;
pub(super) const DIRECTED: usize = 2;

impl<'s> Sheet<'s> {
    pub(super) fn new(source: &'s Source) -> Self {
        let (spelled, defaults, text, cells, records) = Default::default();
        Self {
            source,
            headings: Headings::new([""; 3]),
            spelled,
            defaults,
            text,
            cells,
            records,
            next: 0,
        }
    }

    pub(super) fn source(&self) -> &'s Source {
        self.source
    }

    /// The column for an attribute, which is added if it is new.
    pub(super) fn column(&mut self, name: &str) -> Result<usize, Error> {
        let Headings { names, columns } = &mut self.headings;
        if let Some(&column) = self.spelled.get(name) {
            return Ok(column);
        }
        let column = names.len();
        columns.entry(heading_key(name)).or_insert(column);
        names.push(name.to_owned());
        self.spelled.insert(name.to_owned(), column);
        if column > DIRECTED + MAX_ATTRIBUTES {
            return Err(self.source.error(format!("it has more than {MAX_ATTRIBUTES} attributes")));
        }
        Ok(column)
    }

    /// Gives the next record a value. Of two for one column, the later counts.
    pub(super) fn set(&mut self, column: usize, value: &str) {
        self.cells.push((column, self.text.len()..self.text.len() + value.len()));
        self.text.push_str(value);
    }

    pub(super) fn set_named(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.column(name).map(|column| self.set(column, value))
    }

    pub(super) fn end_record(&mut self, line: usize) {
        self.records.push((line, self.next..self.cells.len()));
        self.next = self.cells.len();
    }

    /// Gives the values that were set to an earlier record, in place of its own for those columns.
    pub(super) fn amend_record(&mut self, record: usize) {
        let changed: Vec<usize> = self.cells[self.next..].iter().map(|cell| cell.0).collect();
        for cell in self.records[record].1.clone() {
            if !changed.contains(&self.cells[cell].0) {
                self.cells.push(self.cells[cell].clone());
            }
        }
        self.records[record].1 = self.next..self.cells.len();
        self.next = self.cells.len();
    }

    pub(super) fn record_count(&self) -> usize {
        self.records.len()
    }

    /// About how many bytes it takes.
    pub(super) fn size(&self) -> usize {
        self.text.len() + size_of_val(&self.cells[..]) + size_of_val(&self.records[..])
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Result<Entry<'_>, Error>> {
        let records = self.records.iter().cloned();
        records.map(|(line, cells)| Ok(Entry { sheet: self, line, cells: &self.cells[cells] }))
    }
}

pub(super) struct Entry<'a> {
    sheet: &'a Sheet<'a>,
    line: usize,
    cells: &'a [(usize, Range<usize>)],
}

impl Record for Entry<'_> {
    fn text(&self, column: usize) -> &str {
        match self.cells.iter().rfind(|cell| cell.0 == column) {
            Some((_, range)) => &self.sheet.text[range.clone()],
            None => self.sheet.defaults.get(&column).map_or("", String::as_str),
        }
    }

    fn number(&self, column: usize) -> Result<f64, Error> {
        let (text, name) = (self.text(column).trim(), &self.sheet.headings.names[column]);
        let number = oneloop_files::number(text);
        number.ok_or_else(|| self.error(format!("{name} is `{text}`, which is not a plain number")))
    }

    fn error(&self, cause: impl Display) -> Error {
        self.sheet.source.error(cause).at_line(self.line, "")
    }

    fn line(&self) -> usize {
        self.line
    }
}

/// Turns places in a text into line numbers, without counting from the top each time.
pub(super) struct LineEnds(Vec<usize>);

impl LineEnds {
    pub(super) fn new(source: &Source) -> Self {
        Self(source.text().match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
