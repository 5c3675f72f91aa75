//! The header of a table whose rows begin with two nodes, which may be called as columns are.

use super::{Row, Table, normal};
use crate::{Error, Source};

/// Only this many rows are sampled for columns of numbers.
const SAMPLE_ROWS: usize = 1000;

fn ends<'r>(row: &'r Row<'_>) -> impl Iterator<Item = &'r str> {
    row.cells().take(2).filter(|cell| !cell.is_empty())
}

fn has_a_number(row: &Row<'_>) -> bool {
    (0..row.len()).any(|column| row.has_number(column))
}

impl<'a> Table<'a> {
    /// As [`new`](Self::new), for a table of edges, trips or changes. A row is the header if it says
    /// `from`, has a word above a column of numbers, or has known headings that are no nodes.
    ///
    /// # Errors
    /// When a row could be the header or an edge, or a row above the header looks like an edge.
    pub fn of_pairs(source: &'a Source, is_heading: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let mut table = Self::new(source, &is_heading);
        let Some(header) = table.header.take() else { return Ok(table.under_words()) };
        let headings = header.cells().filter(|cell| is_heading(&normal(cell))).count();
        let is_sure = header
            .cells()
            .any(|cell| normal(cell).starts_with("from") && is_heading(&normal(cell)))
            && (headings > 1 || !has_a_number(&header))
            || table.heads_numbers(&header);
        let is_as_wide = |row: &Row<'_>| row.width() == header.width() && ends(row).count() == 2;
        let above = table.edges().take_while(|row| row.line() < header.line()).filter(is_as_wide);
        let above: Vec<_> = above.collect();
        let edge_above = above.iter().find(|row| table.is_like_an_edge(row, &header));
        let advice = "begin the file with a header such as `from,to`";
        let is_like_an_edge = || has_a_number(&header) || table.shares_a_node(&header, &header);
        match edge_above {
            Some(row) if is_sure => Err(row.error(format!(
                "this looks like an edge, but stands above the header on line {}; {advice}",
                header.line()
            ))),
            None if is_sure || !is_like_an_edge() && above.is_empty() => {
                Ok(Self { header: Some(header), ..table })
            }
            None if headings > 1 => {
                Err(header.error(format!("this could be the header or an edge; {advice}")))
            }
            _ => Ok(Self::new(source, |_| false).under_words()),
        }
    }

    /// The rows that are no comments.
    fn edges(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        self.rows().map_while(Result::ok).filter(|row| !row.is_comment())
    }

    /// Makes the first row the header if it has words above numbers.
    fn under_words(self) -> Self {
        let first = self.edges().find(|row| row.width() > 1);
        Self { header: first.filter(|row| self.heads_numbers(row)), ..self }
    }

    /// Whether `row` has no number, and stands above numbers: past the two ends, or in both of them.
    fn heads_numbers(&self, row: &Row<'_>) -> bool {
        let below = self.edges().filter(|other| other.line() > row.line() && other.width() > 1);
        let below = below.filter(|other| !other.cells().eq(row.cells())).take(SAMPLE_ROWS);
        let below: Vec<_> = below.collect();
        let is_over_numbers = |column| {
            let mut filled = below.iter().filter(|other| !other.cell(column).is_empty()).peekable();
            !row.cell(column).is_empty()
                && filled.peek().is_some()
                && filled.all(|other| other.has_number(column))
        };
        !has_a_number(row) && ((2..row.width()).any(is_over_numbers) || (0..2).all(is_over_numbers))
    }

    fn is_like_an_edge(&self, row: &Row<'_>, header: &Row<'_>) -> bool {
        let next = self.edges().find(|next| next.line() > header.line());
        let has_the_same_numbers = next.is_none_or(|next| {
            (0..row.width()).all(|column| row.has_number(column) == next.has_number(column))
        });
        has_a_number(row) && has_the_same_numbers || self.shares_a_node(row, header)
    }

    /// Whether another row has one of the first two cells of `row` for an end.
    fn shares_a_node(&self, row: &Row<'_>, header: &Row<'_>) -> bool {
        let is_other = |other: &Row<'_>| {
            other.line() != row.line()
                && (row.line() != header.line() || !other.cells().eq(row.cells()))
        };
        self.edges()
            .filter(is_other)
            .any(|other| ends(&other).any(|end| ends(row).any(|own| own == end)))
    }
}
