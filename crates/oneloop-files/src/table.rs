//! Rows and columns as spreadsheets save them and people type them.

use std::fmt::Display;

use csv::{ReaderBuilder, StringRecord};

use crate::{Error, Source, did_you_mean, number};

/// In the order in which they are believed when two fit equally well. A space stands for any run
/// of white space.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
/// How many rows are looked at to find the separator and the header.
const SAMPLE_ROWS: usize = 50;

/// A table split by tabs, semicolons, commas, bars or spaces. Empty rows, and a title above the
/// header, are passed over; cells are trimmed; headings match in any letter case.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    source: &'a Source,
    separator: u8,
    header: Option<Row<'a>>,
}

/// A row of a [`Table`] that is not empty.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    source: &'a Source,
    separator: u8,
    line: usize,
    offset: usize,
    cells: StringRecord,
}

/// A heading in lower case, with `_` for the spaces and dashes inside it.
fn normal(heading: &str) -> String {
    heading.trim_start_matches('#').trim().to_lowercase().replace([' ', '-'], "_")
}

impl<'a> Table<'a> {
    /// Finds the separator and the header. The header is the first row with a cell that
    /// `is_heading` accepts, given in lower case with `_` for spaces; there need not be one.
    pub fn new(source: &'a Source, is_heading: impl Fn(&str) -> bool) -> Self {
        let readings = SEPARATORS.into_iter().rev().map(|separator| {
            let sample: Vec<_> =
                rows(source, separator).map_while(Result::ok).take(SAMPLE_ROWS).collect();
            let headings =
                |row: &Row<'_>| row.cells().filter(|cell| is_heading(&normal(cell))).count();
            // A title may hold a heading's word, but fewer of them than the header does.
            let header = sample.iter().rev().max_by_key(|row| headings(row).min(2));
            let header = header.filter(|row| headings(row) > 0);
            let body =
                || sample.iter().filter(|row| header.is_none_or(|header| row.line >= header.line));
            let usual_width = header.or(sample.last()).map_or(0, |row| row.cells.len());
            let is_split = usual_width > 1;
            let agreeing = body().filter(|row| row.cells.len() == usual_width).count();
            let mostly_agree = is_split && agreeing * 2 > body().count();
            let fit = (
                header.map_or(0, |row| headings(row).min(2)),
                mostly_agree,
                is_split && header.is_some(),
            );
            (fit, Self { source, separator, header: header.cloned() })
        });
        let best = readings.max_by_key(|(fit, _)| *fit);
        best.map_or(Self { source, separator: b',', header: None }, |(_, table)| table)
    }

    /// The header, if there is one.
    pub fn header(&self) -> Option<&Row<'a>> {
        self.header.as_ref()
    }

    /// The column with the first of `names` that the header has.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let header = self.header.as_ref()?;
        names.iter().find_map(|name| header.cells().position(|cell| normal(cell) == normal(name)))
    }

    /// As [`column`](Self::column), for a column that must be there exactly once.
    ///
    /// # Errors
    /// When it is missing, with the near name and the columns that there are; or is there twice.
    pub fn require(&self, names: &[&str]) -> Result<usize, Error> {
        let wanted = names.first().copied().unwrap_or_default();
        let Some(header) = &self.header else {
            return Err(self
                .source
                .error(format!("there is no header row with a column `{wanted}`")));
        };
        let Some(column) = self.column(names) else {
            let known = header.cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>();
            let (all, hint) = (known.join(", "), did_you_mean(wanted, &known));
            return Err(header.error(format!("there is no column `{wanted}` among {all}{hint}")));
        };
        let heading = header.cell(column);
        if header.cells().filter(|cell| normal(cell) == normal(heading)).count() > 1 {
            return Err(header.error(format!("there are two columns `{heading}`")));
        }
        Ok(column)
    }

    /// The rows below the header, less any that repeat it.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let header = self.header.clone();
        rows(self.source, self.separator).filter(move |row| match (row, &header) {
            (Ok(row), Some(header)) => row.line > header.line && !row.cells().eq(header.cells()),
            _ => true,
        })
    }
}

fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Result<Row<'_>, Error>> {
    let text = source.text().as_bytes();
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text);
    let row = move |mut cells: StringRecord| {
        let (line, offset) =
            cells.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // The reader's position is before the empty lines that it passed over.
        let empty_lines = text[offset..].iter().take_while(|&&byte| byte == b'\n').count();
        if separator == b' ' {
            cells = cells
                .iter()
                .flat_map(|cell| cell.split('\t'))
                .filter(|cell| !cell.is_empty())
                .collect();
        }
        Row { source, separator, line: line + empty_lines, offset: offset + empty_lines, cells }
    };
    reader
        .into_records()
        .map(move |record| record.map(row).map_err(|error| source.error(error)))
        .filter(|row| !row.as_ref().is_ok_and(|row| row.cells().all(str::is_empty)))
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

    /// A cell as a finite number, with a decimal point or a decimal comma.
    ///
    /// # Errors
    /// When the cell is empty, is no number, or could mean two numbers, as `1,234` could.
    pub fn number(&self, column: usize) -> Result<f64, Error> {
        let cell = self.cell(column);
        let parsed = match cell.split_once(',') {
            _ if cell.is_empty() => {
                return Err(
                    self.error(format!("column {} should hold a number, but is empty", column + 1))
                );
            }
            None => number(cell),
            Some((whole, rest)) => {
                // Spreadsheets use semicolons exactly where the comma is the decimal mark.
                let digits = whole.trim_start_matches(['-', '−', '+']);
                let may_group = rest.len() == 3 && (1..=3).contains(&digits.len()) && digits != "0";
                if may_group && self.separator != b';' {
                    let cause = format!(
                        "`{cell}` could mean {whole}{rest} or {whole}.{rest}; write one of those"
                    );
                    return Err(self.error(cause));
                }
                number(&format!("{whole}.{rest}"))
            }
        };
        parsed.ok_or_else(|| self.error(format!("`{cell}` is not a plain number")))
    }

    /// A fault in this row.
    pub fn error(&self, cause: impl Display) -> Error {
        let text = self.source.text().get(self.offset..).and_then(|rest| rest.lines().next());
        self.source.error(cause).at_line(self.line, text.unwrap_or_default())
    }
}

/// The reader leaves the quotes on a cell that is typed with a space after the separator.
fn tidy(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}
