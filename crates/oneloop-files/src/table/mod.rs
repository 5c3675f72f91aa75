//! Rows and columns as spreadsheets save them and people type them.

mod marks;
mod pairs;
mod row;
mod split;

pub use row::Row;

use std::sync::Arc;

use split::Layout;

use crate::{Error, Source, did_you_mean, heading_key};

/// In the order in which they are believed when two fit equally well. A space stands for any run
/// of white space.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
/// How many rows are looked at to find the separator and the header.
const SAMPLE_ROWS: usize = 50;

/// A table split by tabs, semicolons, commas, bars or spaces. Empty rows, and a title above the
/// header, are passed over; cells are trimmed; headings match as [`heading_key`] says.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    source: &'a Source,
    layout: Arc<Layout>,
    header: Option<Row<'a>>,
}

/// A heading in lower case, with `_` for the spaces and dashes inside it.
fn normal(heading: &str) -> String {
    heading.trim_start_matches('#').trim().to_lowercase().replace([' ', '-'], "_")
}

fn is_called(heading: &str, name: &str) -> bool {
    heading_key(heading) == heading_key(name)
}

impl<'a> Table<'a> {
    /// Finds the separator and the header. The header is the first row with two cells that
    /// `is_heading` accepts, or else with one; there need not be any. It is given the cells in
    /// lower case with `_` for spaces.
    pub fn new(source: &'a Source, is_heading: impl Fn(&str) -> bool) -> Self {
        let readings = SEPARATORS.map(|separator| Self::split_by(source, separator, &is_heading));
        let [first, others @ ..] = readings;
        others.into_iter().fold(first, |best, next| if next.0 > best.0 { next } else { best }).1
    }

    /// A table that has no header and is split by `separator`, however long each row is. A space
    /// stands for any run of white space.
    pub fn with_separator(source: &'a Source, separator: u8) -> Self {
        Self { source, layout: Arc::new(Layout::new(separator)), header: None }
    }

    /// The table if this were its separator, and how well that fits: the greater, the better.
    fn split_by(
        source: &'a Source,
        separator: u8,
        is_heading: &dyn Fn(&str) -> bool,
    ) -> ((usize, bool, bool, bool), Self) {
        let headings =
            |row: &Row<'_>| row.cells().filter(|cell| is_heading(&normal(cell))).take(2).count();
        let sample = |layout: &Arc<Layout>| {
            let rows = split::rows(source, layout.clone()).map_while(Result::ok);
            let mut rows: Vec<_> = rows.take(SAMPLE_ROWS).collect();
            // A comment is a header only if it begins with a heading and is as wide as the rows.
            let body_width = rows.iter().rfind(|row| !row.is_comment()).map(Row::width);
            rows.retain(|row| {
                let names = row.clone().into_header();
                let begins_well = separator != b' ' || is_heading(&normal(names.cell(0)));
                !row.is_comment()
                    || begins_well
                        && body_width.is_none_or(|width| width > 1 && width <= names.width())
            });
            // A title may hold a heading's word, but fewer of them than the header does.
            let best = (0..rows.len()).rev().max_by_key(|&at| headings(&rows[at]));
            let header = best.filter(|&at| headings(&rows[at]) > 0);
            let header = header.and_then(|at| rows.drain(..=at).next_back());
            rows.retain(|row| !row.is_comment());
            (header.map(Row::into_header), rows)
        };
        let mut layout = Arc::new(Layout::new(separator));
        let (mut header, mut body) = sample(&layout);
        if let Some(mixed) = layout.with_spaces_for_tabs(header.as_ref(), &body) {
            layout = Arc::new(mixed);
            (header, body) = sample(&layout);
        }
        let usual_width = header.as_ref().or(body.last()).map_or(0, Row::len);
        let is_split = usual_width > 1;
        let agreeing = header.iter().chain(&body).filter(|row| row.len() == usual_width).count();
        let mostly_agree = is_split && agreeing * 2 > header.iter().chain(&body).count();
        // Where names hold commas and spaces part them, only spaces leave a cell for the number.
        let has_a_number = |row: &Row<'_>| (2..row.len()).any(|column| row.has_number(column));
        let is_a_pair =
            |row: &Row<'_>| separator != b' ' && row.len() == 2 && !row.text().contains("\" ");
        let ends_well =
            mostly_agree && body.last().is_some_and(|row| has_a_number(row) || is_a_pair(row));
        let fit = (
            header.as_ref().map_or(0, headings),
            mostly_agree,
            is_split && header.is_some(),
            ends_well,
        );
        (fit, Self { source, layout, header })
    }

    /// The header, if there is one.
    pub fn header(&self) -> Option<&Row<'a>> {
        self.header.as_ref()
    }

    /// The column with the first of `names` that the header has.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let header = self.header.as_ref()?;
        names.iter().find_map(|name| header.cells().position(|cell| is_called(cell, name)))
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
        if header.cells().filter(|cell| is_called(cell, heading)).count() > 1 {
            return Err(header.error(format!("there are two columns `{heading}`")));
        }
        Ok(column)
    }

    /// The rows below the header, less any that repeat it. A row with a quote that is not closed is
    /// an error.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let header = self.header.clone();
        let rows =
            split::rows(self.source, self.layout.clone()).map(|row| row?.with_closed_quotes());
        rows.filter(move |row| match (row, &header) {
            (Ok(row), Some(header)) => {
                row.line() > header.line() && !row.cells().eq(header.cells())
            }
            _ => true,
        })
    }
}
