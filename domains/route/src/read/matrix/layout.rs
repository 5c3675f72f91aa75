//! Which cells of a matrix are labels, and to which two nodes each of the others belongs.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::Row;

use super::cell::Cell;
use crate::read::record::width;

/// A table with this many columns and as many rows is not a list of edges by chance.
const WIDER_THAN_EDGES: usize = 6;

/// How sure it is that a table is a matrix.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It can be read as one.
    Fits,
    /// It looks like one, but could well be a list of edges.
    Likely,
    /// No list of edges has its shape and its values.
    Plain,
    /// Its rows and its columns have the same labels.
    Labelled,
}

pub(super) struct Layout<'t, 's> {
    pub(super) rows: &'t [Row<'s>],
    pub(super) row_ids: Vec<String>,
    pub(super) column_ids: Vec<String>,
    /// Where a row's values begin: after its label, if it has one.
    first_value: usize,
    /// Whether rows leave out their first cells, as in an upper triangle split by spaces.
    is_flush_right: bool,
    pub(super) evidence: Evidence,
    pub(super) doubt: Option<&'static str>,
}

/// Rows that each have one value more than the last, or one less.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Staircase {
    Widening,
    Narrowing,
}

fn staircase(rows: &[Row<'_>]) -> Option<Staircase> {
    let steps = || rows.iter().map(width).tuple_windows();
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

fn labels(rows: &[Row<'_>]) -> Vec<String> {
    rows.iter().map(|row| row.cell(0).to_owned()).collect()
}

fn are_numbers(labels: &[String]) -> bool {
    labels.iter().all(|label| oneloop_files::number(label).is_some())
}

fn are_labels(labels: &[String]) -> bool {
    labels.len() > 1 && labels.iter().all_unique() && !labels.iter().any(String::is_empty)
}

impl<'t, 's> Layout<'t, 's> {
    /// The likeliest way to see `rows` as a matrix.
    pub(super) fn find(rows: &'t [Row<'s>]) -> Option<Self> {
        let ways = [
            Self::labelled(rows),
            Self::bare(rows),
            Self::with_header(rows),
            Self::with_stub(rows),
        ];
        let mut best = ways.into_iter().flatten().rev().max_by_key(Self::rank)?;
        if best.first_value == 0 && may_begin_with_labels(rows) {
            best.doubt = Some(
                "its first row and column are read as costs; if they are labels, put a word in the corner",
            );
        }
        Some(best)
    }

    /// Greater is likelier.
    pub(super) fn rank(&self) -> (Evidence, bool) {
        (self.evidence, self.has_only_values())
    }

    fn new(rows: &'t [Row<'s>], first_value: usize, ids: [Vec<String>; 2]) -> Option<Self> {
        let [row_ids, column_ids] = ids;
        let is_flush_right = staircase(rows) == Some(Staircase::Narrowing);
        let fits = rows.iter().all(|row| width(row) <= first_value + column_ids.len());
        let evidence = Evidence::Fits;
        (fits && !rows.is_empty()).then_some(Self {
            rows,
            row_ids,
            column_ids,
            first_value,
            is_flush_right,
            evidence,
            doubt: None,
        })
    }

    /// The place in the row at `at` of this column's cell, unless the row leaves it out.
    pub(super) fn place(&self, at: usize, column: usize) -> Option<usize> {
        let values = || width(&self.rows[at]).saturating_sub(self.first_value);
        let left_out = if self.is_flush_right { self.column_ids.len() - values() } else { 0 };
        Some(self.first_value + column.checked_sub(left_out)?)
    }

    pub(super) fn cell(&self, at: usize, column: usize) -> Cell {
        self.place(at, column).map_or(Cell::Blank, |place| Cell::of(&self.rows[at], place))
    }

    /// A row that has neither a cell for each column nor its place in a staircase.
    pub(super) fn short_row(&self) -> Option<&Row<'s>> {
        let is_short = |row: &&Row<'_>| width(row) < self.first_value + self.column_ids.len();
        self.rows.iter().find(is_short).filter(|_| staircase(self.rows).is_none())
    }

    /// Every cell that the rows have, with its row and its column.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.rows.iter().enumerate().flat_map(move |(at, row)| {
            let values = width(row).saturating_sub(self.first_value);
            let left_out = if self.is_flush_right { self.column_ids.len() - values } else { 0 };
            (0..values)
                .map(move |value| (at, left_out + value, Cell::of(row, self.first_value + value)))
        })
    }

    /// Whether most cells hold what a matrix holds. The others are faults, and are named later.
    fn has_only_values(&self) -> bool {
        let off_diagonal =
            self.cells().filter(|&(at, column, _)| self.row_ids[at] != self.column_ids[column]);
        let balance = off_diagonal.map(|(.., cell)| if cell == Cell::Text { -5 } else { 1 });
        balance.sum::<i64>() >= 0
    }

    fn diagonal(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows.len().min(self.column_ids.len())).map(|at| self.cell(at, at))
    }

    fn has_empty_diagonal(&self) -> bool {
        self.diagonal().all(Cell::is_no_edge)
    }

    fn is_symmetric(&self) -> bool {
        self.cells()
            .all(|(at, column, cell)| column < self.rows.len() && self.cell(column, at) == cell)
    }

    fn judged(self, evidence: Evidence) -> Self {
        Self { evidence: if self.has_only_values() { evidence } else { Evidence::Fits }, ..self }
    }

    /// Labels above the columns and before the rows. The corner may hold anything, or be left out.
    fn labelled(all: &'t [Row<'s>]) -> Option<Self> {
        let (header, rows) = all.split_first()?;
        let mut column_ids = header.cells().take(width(header)).map(str::to_owned).collect_vec();
        // A note below the matrix has no values, and is none of its nodes.
        let is_note = |row: &&Row<'_>| width(row) == 1 && !header.cells().contains(&row.cell(0));
        let rows = &rows[..rows.len() - rows.iter().rev().take_while(is_note).count()];
        let (row_ids, widest) = (labels(rows), rows.iter().map(width).max()?);
        // Rows that leave out cells, or end in empty ones, hide that the header is one cell short.
        let may_hide_a_cell = staircase(rows).is_some()
            || rows.iter().any(|row| row.cells().count() > header.cells().count());
        let has_corner = widest <= column_ids.len()
            && !(may_hide_a_cell && row_ids.first() == column_ids.first());
        if has_corner || header.cell(0).is_empty() {
            column_ids.remove(0);
        }
        let has_words = (0..width(header)).any(|at| Cell::of(header, at) == Cell::Text);
        if !are_labels(&column_ids) || row_ids.iter().any(String::is_empty) {
            return None;
        }
        let mut layout = Self::new(rows, 1, [row_ids, column_ids])?;
        if !has_words && has_corner {
            // A symmetric matrix repeats its first row in its first column, as labels would.
            let ids = &layout.column_ids;
            let ascend =
                are_numbers(ids) && ids.iter().map(|id| oneloop_files::number(id)).is_sorted();
            let has_blank_diagonal = layout.diagonal().all(|cell| cell == Cell::Blank);
            match (header.cell(0), has_blank_diagonal) {
                ("", false) => {}
                ("", true) if ascend => {
                    layout.doubt = Some(
                        "its first row and column are read as labels; if they are costs, put 0 in the corner",
                    );
                }
                _ => return None,
            }
        }
        let may_be_an_edge = layout.may_be_an_edge(header);
        let mut layout = layout.judged_by_labels();
        if may_be_an_edge {
            layout.evidence = Evidence::Fits;
        }
        Some(layout)
    }

    /// Whether the header could be the first of a list of edges, whose later rows begin where
    /// earlier ones end: `a,b,2` above `b,c,5` has the label `b` on both sides.
    fn may_be_an_edge(&self, header: &Row<'_>) -> bool {
        let is_cost = |at: usize| {
            matches!(Cell::of(header, at), Cell::Number(_) | Cell::Faulty)
                && !self.row_ids.iter().any(|id| id == header.cell(at))
        };
        let has_costs = !are_numbers(&self.column_ids) && (2..width(header)).any(is_cost);
        let is_clear = self.rows.len() == self.column_ids.len() && self.has_empty_diagonal();
        let is_narrow = self.column_ids.len() < 3 && !is_clear;
        !header.cell(0).is_empty() && (has_costs || is_narrow)
    }

    fn judged_by_labels(mut self) -> Self {
        let columns: HashMap<&String, usize> = self.column_ids.iter().zip(0..).collect();
        let shared =
            self.row_ids.iter().enumerate().filter_map(|(at, id)| Some((at, *columns.get(id)?)));
        let (shared, size) = (shared.collect_vec(), self.column_ids.len());
        let are_in_step = self.rows.len() == size && shared.iter().all(|(at, column)| at == column);
        if !self.row_ids.iter().all_unique() {
            let is_matrix = shared.len() == self.rows.len() && !are_numbers(&self.row_ids);
            return self.judged(if is_matrix { Evidence::Likely } else { Evidence::Fits });
        }
        if are_in_step && shared.len() < size && self.has_empty_diagonal() {
            self.column_ids.clone_from(&self.row_ids);
            self.doubt = Some(
                "its columns have other labels than its rows, and are taken to be the same nodes in order",
            );
            return self.judged(if size > 2 { Evidence::Plain } else { Evidence::Likely });
        }
        // A triangle without its diagonal has no row for one node, and no column for another.
        let is_alike = shared.len() + 1 >= size.max(self.rows.len());
        let is_all_shared = shared.len() == size.min(self.rows.len());
        let is_sure = if are_numbers(&self.column_ids) {
            is_all_shared && size == self.rows.len() || is_alike && size > 3
        } else {
            shared.len() > 1 || is_alike && !shared.is_empty()
        };
        self.judged(if is_sure { Evidence::Labelled } else { Evidence::Fits })
    }

    /// Values alone. The nodes are numbered from 0.
    fn bare(rows: &'t [Row<'s>]) -> Option<Self> {
        let (size, stairs) = (rows.len(), staircase(rows));
        let widest = rows.iter().map(width).max()?;
        let is_padded_square = rows.iter().all(|row| row.cells().count() == size);
        let begins_blank =
            |(at, row): (usize, &Row<'_>)| row.cells().take(at + 1).all(str::is_empty);
        if widest == size + 1 && rows.iter().enumerate().all(begins_blank) {
            let ids = [numbers(0..size), numbers(0..widest)];
            return Some(Self::new(rows, 0, ids)?.judged(Evidence::Plain));
        }
        if widest != size && !is_padded_square {
            return None;
        }
        let mut layout = Self::new(rows, 0, [numbers(0..size), numbers(0..size)])?;
        let has_empty_diagonal = layout.has_empty_diagonal();
        // Such a triangle leaves out its diagonal.
        match stairs.filter(|_| !has_empty_diagonal && widest == size) {
            Some(Staircase::Widening) => layout.row_ids = numbers(1..size + 1),
            Some(Staircase::Narrowing) => layout.column_ids = numbers(1..size + 1),
            None => {}
        }
        let is_binary = || layout.cells().all(|(.., cell)| matches!(cell, Cell::Number(0.0 | 1.0)));
        let has_signs = has_empty_diagonal || layout.is_symmetric() || is_binary();
        let evidence = match size {
            3 if stairs.is_some() && has_empty_diagonal => Evidence::Plain,
            3 if has_signs || stairs.is_some() => Evidence::Likely,
            ..=3 => Evidence::Fits,
            _ if has_signs || stairs.is_some() || size >= WIDER_THAN_EDGES => Evidence::Plain,
            _ => Evidence::Likely,
        };
        Some(layout.judged(evidence))
    }

    /// Labels above the columns only.
    fn with_header(all: &'t [Row<'s>]) -> Option<Self> {
        let (header, rows) = all.split_first()?;
        let ids = header.cells().take(width(header)).map(str::to_owned).collect_vec();
        Self::with_one_list(rows, 0, ids)
    }

    /// Labels before the rows only.
    fn with_stub(rows: &'t [Row<'s>]) -> Option<Self> {
        Self::with_one_list(rows, 1, labels(rows))
    }

    fn with_one_list(rows: &'t [Row<'s>], first_value: usize, ids: Vec<String>) -> Option<Self> {
        let (size, are_numbers) = (ids.len(), are_numbers(&ids));
        let is_wide_enough = rows.iter().any(|row| row.cells().count() + 1 >= first_value + size);
        if !are_labels(&ids) || rows.len() != size || !is_wide_enough {
            return None;
        }
        let layout = Self::new(rows, first_value, [ids.clone(), ids])?;
        let has_signs = layout.has_empty_diagonal() || layout.is_symmetric();
        let evidence = match (size, are_numbers) {
            (_, true) if !has_signs => return None,
            (WIDER_THAN_EDGES.., false) => Evidence::Plain,
            (3.., false) | (4.., true) if has_signs => Evidence::Plain,
            (3.., _) if has_signs => Evidence::Likely,
            _ => Evidence::Fits,
        };
        Some(layout.judged(evidence))
    }
}

/// Whether the first row and the first column are alike after the corner, and either count 1, 2, 3
/// and so on, or all differ after an empty corner.
fn may_begin_with_labels(rows: &[Row<'_>]) -> bool {
    let Some((header, rows)) = rows.split_first() else { return false };
    let stub = labels(rows);
    let are_alike = stub.iter().eq(header.cells().skip(1).take(stub.len()));
    let is_index = stub.len() > 2 && stub == numbers(1..stub.len() + 1);
    are_alike && (is_index || header.cell(0).is_empty() && are_labels(&stub))
}
