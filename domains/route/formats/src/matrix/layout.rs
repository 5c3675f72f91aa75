//! Which cells of a matrix are labels, and to which two nodes each of the others belongs.

use foldhash::HashSet;
use itertools::Itertools;
use oneloop_files::{Error, Row, Setting, number};

use super::cell::Cell;

#[expect(clippy::struct_excessive_bools, reason = "each holds or not by itself")]
pub(super) struct Layout<'t, 's> {
    pub(super) rows: &'t [Row<'s>],
    pub(super) row_ids: Vec<String>,
    pub(super) column_ids: Vec<String>,
    /// Where a row's values begin: after its label, if it has one.
    first_value: usize,
    /// Whether rows leave out their first cells, as in an upper triangle split by spaces.
    is_flush_right: bool,
    /// Whether the table shows that it is a matrix laid out so.
    pub(super) is_shown: bool,
    /// Whether its rows could be edges just as well.
    pub(super) could_be_edges: bool,
    pub(super) has_labels_on_both_sides: bool,
    /// What has to be asked before it is read so.
    pub(super) question: Option<Error>,
}

/// Rows that each have one value more than the last, or one less.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Staircase {
    Widening,
    Narrowing,
}

fn staircase(rows: &[Row<'_>]) -> Option<Staircase> {
    let steps = || rows.iter().map(Row::width).tuple_windows();
    let is_padded = rows.iter().map(|row| row.cells().count()).all_equal();
    if rows.len() < 2 {
        None
    } else if steps().all(|(above, below)| above + 1 == below) {
        Some(Staircase::Widening)
    } else {
        (!is_padded && steps().all(|(above, below)| above == below + 1))
            .then_some(Staircase::Narrowing)
    }
}

fn numbers(range: std::ops::Range<usize>) -> Vec<String> {
    range.map(|number| number.to_string()).collect()
}

fn first_row(header: &Row<'_>) -> Vec<String> {
    header.cells().take(header.width()).map(str::to_owned).collect()
}

fn first_column(rows: &[Row<'_>]) -> Vec<String> {
    rows.iter().map(|row| row.cell(0).to_owned()).collect()
}

/// Whether they could be the values of a matrix.
fn are_numbers(labels: &[String]) -> bool {
    let is_a_numeral =
        |label: &str| !label.contains(char::is_alphabetic) || number(label).is_some();
    labels.iter().all(|label| is_a_numeral(label) || Cell::of_word(label) != Cell::Text)
}

fn count_up(labels: &[String]) -> bool {
    [0, 1].into_iter().any(|first| labels == numbers(first..first + labels.len()))
}

fn are_labels(labels: &[String]) -> bool {
    labels.len() > 1 && labels.iter().all_unique() && !labels.iter().any(String::is_empty)
}

impl<'t, 's> Layout<'t, 's> {
    /// The ways in which `rows` fit a matrix, in the order in which they are believed.
    pub(super) fn all(rows: &'t [Row<'s>], may_have_header: bool) -> impl Iterator<Item = Self> {
        let headed = rows.split_first().filter(|_| may_have_header);
        let labelled = headed.and_then(|(header, rows)| Self::labelled(header, rows));
        let with_header =
            headed.and_then(|(header, rows)| Self::with_one_list(rows, 0, first_row(header)));
        let with_stub = Self::with_one_list(rows, 1, first_column(rows));
        [labelled, Self::bare(rows), with_header, with_stub].into_iter().flatten()
    }

    fn new(rows: &'t [Row<'s>], first_value: usize, ids: [Vec<String>; 2]) -> Option<Self> {
        let [row_ids, column_ids] = ids;
        let fits = rows.iter().all(|row| row.width() <= first_value + column_ids.len());
        (fits && !rows.is_empty() && column_ids.len() > 1).then(|| Self {
            rows,
            row_ids,
            column_ids,
            first_value,
            is_flush_right: staircase(rows) == Some(Staircase::Narrowing),
            is_shown: false,
            could_be_edges: false,
            has_labels_on_both_sides: false,
            question: None,
        })
    }

    /// How many cells the row at `at` leaves out before its first.
    fn left_out(&self, at: usize) -> usize {
        let values = || self.rows[at].width().saturating_sub(self.first_value);
        if self.is_flush_right { self.column_ids.len() - values() } else { 0 }
    }

    /// The place in the row at `at` of this column's cell, unless the row leaves it out.
    pub(super) fn place(&self, at: usize, column: usize) -> Option<usize> {
        Some(self.first_value + column.checked_sub(self.left_out(at))?)
    }

    fn cell(&self, at: usize, column: usize) -> Cell {
        self.place(at, column).map_or(Cell::Blank, |place| Cell::of(&self.rows[at], place))
    }

    /// A row that has neither a cell for each column nor its place in a staircase.
    pub(super) fn short_row(&self) -> Option<&Row<'s>> {
        let is_short = |row: &&Row<'_>| row.width() < self.first_value + self.column_ids.len();
        self.rows.iter().find(is_short).filter(|_| staircase(self.rows).is_none())
    }

    /// Every cell that the rows have, with its row and its column.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.rows.iter().enumerate().flat_map(move |(at, row)| {
            let left_out = self.left_out(at);
            (self.first_value..row.width())
                .zip(left_out..)
                .map(move |(place, column)| (at, column, Cell::of(row, place)))
        })
    }

    /// Whether the first row has values off its diagonal, and no word. Later faults are named.
    fn begins_with_values(&self) -> bool {
        let first_rows = self.cells().take_while(|&(at, ..)| at < 2);
        first_rows.filter(|(at, column, _)| at != column).all(|(.., cell)| cell != Cell::Text)
    }

    fn has_one_diagonal_value(&self) -> bool {
        self.rows.len() == self.column_ids.len()
            && (0..self.rows.len()).map(|at| self.cell(at, at)).all_equal()
    }

    /// A square shows that it is a matrix by one value along its diagonal, by symmetry, or by
    /// holding only 0 and 1.
    fn has_the_signs(&self) -> bool {
        let is_mirrored =
            |(at, column, cell)| column < self.rows.len() && self.cell(column, at) == cell;
        self.begins_with_values()
            && (self.has_one_diagonal_value()
                || self.cells().all(is_mirrored)
                || self.cells().all(|(.., cell)| matches!(cell, Cell::Number(0.0 | 1.0))))
    }

    /// Labels above the columns and before the rows. The corner may hold anything, or be left out.
    fn labelled(header: &Row<'s>, rows: &'t [Row<'s>]) -> Option<Self> {
        let mut column_ids = first_row(header);
        // A note below the matrix has no values, and is none of its nodes.
        let is_note = |row: &&Row<'_>| row.width() == 1 && !header.cells().contains(&row.cell(0));
        let rows = &rows[..rows.len() - rows.iter().rev().take_while(is_note).count()];
        let (row_ids, widest) = (first_column(rows), rows.iter().map(Row::width).max()?);
        // Rows that leave out cells, or end in empty ones, hide that the header is one cell short.
        let may_hide_a_cell = staircase(rows).is_some()
            || rows.iter().any(|row| row.cells().count() > header.cells().count());
        let has_corner = header.cell(0).is_empty()
            || widest <= column_ids.len()
                && !(may_hide_a_cell && row_ids.first() == column_ids.first());
        let corner = if has_corner { column_ids.remove(0) } else { String::new() };
        // R calls columns V1 or X1 where it calls rows 1.
        if column_ids
            .iter()
            .map(|id| id.strip_prefix(['V', 'X']))
            .eq(row_ids.iter().map(|id| Some(&**id)))
        {
            column_ids.clone_from(&row_ids);
        }
        if !are_labels(&column_ids) || row_ids.iter().any(String::is_empty) {
            return None;
        }
        let mut layout = Self::new(rows, 1, [row_ids, column_ids])?;
        let (columns, size) = (&layout.column_ids, layout.column_ids.len());
        let [in_rows, in_columns] =
            [&layout.row_ids, columns].map(|ids| ids.iter().collect::<HashSet<_>>());
        let (is_numbered, is_square) = (are_numbers(columns), rows.len() == size);
        // A triangle without its diagonal has no row for one node, and no column for another.
        let is_shifted = is_square
            && (corner.is_empty() || !is_numbered && size > 2)
            && (columns[1..] == layout.row_ids[..size - 1]
                || layout.row_ids[1..] == columns[..size - 1]);
        let are_the_same = in_rows == in_columns && (is_square || !is_numbered);
        if is_numbered && has_corner && Cell::of(header, 0) != Cell::Text {
            // A symmetric matrix repeats its first row in its first column, as labels would.
            let is_like_the_diagonal = Cell::of(header, 0) == layout.cell(0, 0);
            let may_be_labels = match &*corner {
                "" => are_the_same || !is_like_the_diagonal,
                _ => are_the_same && count_up(columns) && size > 2,
            };
            if !may_be_labels {
                return None;
            }
            layout.question = (is_like_the_diagonal && !(corner.is_empty() && count_up(columns) && size > 3)).then(|| {
                header
                    .error("the first row and column could be labels or costs; if they are labels, put a word in the corner")
                    .cured_by([Setting::on("no_header").meaning("if they are costs")])
            });
        }
        layout.is_shown =
            is_shifted || are_the_same && (!is_numbered || size > 2 || corner.is_empty());
        // Lists of neighbours may form a staircase too, but of words.
        layout.is_shown &= staircase(rows).is_none() || layout.begins_with_values();
        layout.has_labels_on_both_sides = layout.is_shown;
        if !layout.is_shown
            && size > 2
            && layout.has_one_diagonal_value()
            && layout.begins_with_values()
        {
            let (row, column) = layout
                .row_ids
                .iter()
                .zip(&layout.column_ids)
                .find(|(row, column)| row != column)?;
            let cause = format!(
                "the matrix has the column `{column}` where it has the row `{row}`; give both the same labels"
            );
            (layout.question, layout.is_shown) = (Some(header.error(cause)), true);
        }
        Some(layout)
    }

    /// Values alone. The nodes are numbered from 0.
    fn bare(rows: &'t [Row<'s>]) -> Option<Self> {
        let (size, stairs) = (rows.len(), staircase(rows));
        let widest = rows.iter().map(Row::width).max()?;
        let begins_blank =
            |(at, row): (usize, &Row<'_>)| row.cells().take(at + 1).all(str::is_empty);
        if widest == size + 1 && rows.iter().enumerate().all(begins_blank) {
            let layout = Self::new(rows, 0, [numbers(0..size), numbers(0..widest)])?;
            return Some(Self { is_shown: layout.begins_with_values(), ..layout });
        }
        if widest != size && !rows.iter().all(|row| row.cells().count() == size) {
            return None;
        }
        let mut layout = Self::new(rows, 0, [numbers(0..size), numbers(0..size)])?;
        layout.is_shown = layout.has_the_signs();
        layout.could_be_edges = size <= 3 && stairs.is_none();
        // A triangle whose edge is not all 0 leaves out its diagonal.
        let has_no_diagonal =
            (0..size).any(|at| matches!(layout.cell(at, at), Cell::Number(cost) if cost != 0.0));
        match stairs.filter(|_| has_no_diagonal && widest == size) {
            Some(Staircase::Widening) => layout.row_ids = numbers(1..size + 1),
            Some(Staircase::Narrowing) => layout.column_ids = numbers(1..size + 1),
            None => {}
        }
        layout.begins_with_values().then_some(layout)
    }

    /// Labels above the columns only, or before the rows only. Numbers are labels if they count up.
    fn with_one_list(rows: &'t [Row<'s>], first_value: usize, ids: Vec<String>) -> Option<Self> {
        let (size, is_numbered) = (ids.len(), are_numbers(&ids));
        let is_wide_enough = rows.iter().any(|row| row.cells().count() + 1 >= first_value + size);
        if !are_labels(&ids)
            || rows.len() != size
            || !is_wide_enough
            || is_numbered && !count_up(&ids)
        {
            return None;
        }
        let layout = Self::new(rows, first_value, [ids.clone(), ids])?;
        let (is_shown, could_be_edges) =
            (size > 2 && layout.has_the_signs(), is_numbered && first_value + size <= 3);
        (layout.begins_with_values() && (is_shown || !is_numbered)).then_some(Self {
            is_shown,
            could_be_edges,
            ..layout
        })
    }
}
