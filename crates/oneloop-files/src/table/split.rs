//! From text to rows of cells.

use std::sync::{Arc, OnceLock};

use csv::{ReaderBuilder, StringRecord};

use super::Row;
use super::marks::Marks;
use crate::{Error, Source};

/// What the rows of one table share.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) separator: u8,
    /// Where spaces may stand for tabs: whether each column holds numbers.
    mixed: Option<Vec<bool>>,
    /// For each column. They are looked for only once a number needs them.
    pub(super) marks: OnceLock<Vec<Marks>>,
    /// Whether a bare `#` or `%` stands in the second column.
    pub(super) has_signs_for_nodes: OnceLock<bool>,
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

impl Layout {
    pub(super) fn new(separator: u8) -> Self {
        Self {
            separator,
            mixed: None,
            marks: OnceLock::new(),
            has_signs_for_nodes: OnceLock::new(),
        }
    }

    /// The layout in which a short row's spaces separate too, if this one splits at tabs and no
    /// cell of a full row has a space in it.
    pub(super) fn with_spaces_for_tabs(
        &self,
        header: Option<&Row<'_>>,
        body: &[Row<'_>],
    ) -> Option<Self> {
        let width = header.into_iter().chain(body).map(Row::len).max()?;
        let mut full =
            body.iter().filter(|row| row.len() == width && !row.cell(0).starts_with(['#', '%']));
        let model = full.clone().next_back()?.cells().map(is_number).collect();
        let has_spaces = full.any(|row| row.cells().any(|cell| cell.contains(' ')));
        let may_be_mixed = self.separator == b'\t' && width > 1 && !has_spaces;
        may_be_mixed.then(|| Self { mixed: Some(model), ..Self::new(self.separator) })
    }

    fn split_further(&self, cells: StringRecord) -> StringRecord {
        match &self.mixed {
            None if self.separator == b' ' => cells
                .iter()
                .flat_map(|cell| cell.split('\t'))
                .filter(|cell| !cell.is_empty())
                .collect(),
            Some(model) if cells.len() < model.len() => {
                let words = cells.iter().flat_map(str::split_whitespace);
                let is_like_the_others = words.clone().map(is_number).eq(model.iter().copied());
                if is_like_the_others { words.collect() } else { cells }
            }
            _ => cells,
        }
    }
}

/// Every row that is not empty.
pub(super) fn rows(
    source: &Source,
    layout: Arc<Layout>,
) -> impl Iterator<Item = Result<Row<'_>, Error>> {
    let text = source.text().as_bytes();
    let mut builder = ReaderBuilder::new();
    builder.delimiter(layout.separator).has_headers(false).flexible(true);
    let mut records = builder.from_reader(text).into_records();
    let rows = std::iter::from_fn(move || {
        let cells = match records.next()? {
            Ok(cells) => cells,
            Err(error) => return Some(Err(source.error(error))),
        };
        let (line, start) =
            cells.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // The reader's position is before the empty lines that it passed over.
        let empty_lines = text[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let span = start + empty_lines..records.reader().position().byte() as usize;
        let cells = layout.split_further(cells);
        Some(Ok(Row { source, layout: layout.clone(), line: line + empty_lines, span, cells }))
    });
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells().all(str::is_empty)))
}
