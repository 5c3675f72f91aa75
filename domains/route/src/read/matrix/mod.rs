//! Adjacency and distance matrices: a row is where an edge starts, and a column where it leads.

mod cell;
mod layout;

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::{Error, Row, Source, Table};

use super::builder::Builder;
use super::costs::checked;
use super::record::width;
use crate::Road;
use cell::Cell;
use layout::{Evidence, Layout};

const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
const MAX_TITLE_ROWS: usize = 8;
/// A row and a column with such a label are a spreadsheet's sums.
const TOTALS: [&str; 3] = ["total", "grand total", "sum"];
const NO_EDGE: &str = "for no edge, write 0, inf or nothing";

/// For `--format matrix`.
pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    if read_with(Evidence::Fits, source, builder)?.is_some() {
        return Ok(());
    }
    Err(source.error("this is no matrix: it needs as many rows as columns, or labels on both"))
}

/// Reads a table that cannot be a list of edges, and warns of one that could be either. Where the
/// header names the two ends of an edge, only labels on both sides show a matrix.
pub(super) fn read_if_plainly_one(
    source: &Source,
    names_its_ends: bool,
    builder: &mut Builder<'_>,
) -> Result<bool, Error> {
    let needed = if names_its_ends { Evidence::Labelled } else { Evidence::Plain };
    let evidence = read_with(needed, source, builder)?;
    if evidence == Some(Evidence::Likely) && !names_its_ends {
        let warning = "it is read as a list of edges; if it is a matrix, give --format matrix";
        builder.warn(source.error(warning));
    }
    Ok(evidence >= Some(needed))
}

/// How sure it is that this is a matrix. It is read if that is as sure as `needed`.
fn read_with(
    needed: Evidence,
    source: &Source,
    builder: &mut Builder<'_>,
) -> Result<Option<Evidence>, Error> {
    let unbracketed = without_brackets(source);
    let source = unbracketed.as_ref().unwrap_or(source);
    let tables = SEPARATORS.map(|separator| rows(source, separator));
    let layouts = tables.iter().zip(SEPARATORS).flat_map(|(rows, separator)| {
        let pairs = rows.iter().tuple_windows().take(MAX_TITLE_ROWS);
        let titles = pairs.take_while(|(row, next)| may_be_a_title(row, next)).count();
        (0..=titles).filter_map(move |titles| Some((Layout::find(&rows[titles..])?, separator)))
    });
    let Some((layout, separator)) = layouts
        .filter(|(layout, _)| layout.column_ids.len() > 1)
        .min_by_key(|(layout, _)| Reverse((layout.rank(), layout.rows.len())))
    else {
        return Ok(None);
    };
    if layout.evidence >= needed {
        if let Some(row) = layout.short_row().filter(|_| separator == b' ') {
            let count = layout.column_ids.len();
            return Err(row.error(format!(
                "this row should have {count} values; for no edge, write 0 or inf"
            )));
        }
        add_edges(source, &layout, builder)?;
    }
    Ok(Some(layout.evidence))
}

/// Nested lists, as JSON and NumPy write them, with a row to a line.
fn without_brackets(source: &Source) -> Option<Source> {
    let inside = source.text().trim().strip_prefix('[')?.strip_suffix(']')?;
    let rows = inside.trim_start().starts_with('[').then(|| inside.split(']'))?;
    let cells = |row: &str| {
        row.split([',', '[', ' ', '\t', '\n']).filter(|cell| !cell.is_empty()).join(" ")
    };
    Some(Source::new(source.name(), rows.map(cells).join("\n")))
}

/// No rows at all if there are too many for their width, as in a list of edges.
fn rows(source: &Source, separator: u8) -> Vec<Row<'_>> {
    let (mut rows, mut widest) = (Vec::new(), 0);
    for row in Table::with_separator(source, separator).rows() {
        let Ok(row) = row else { return Vec::new() };
        let is_comment =
            row.cell(0).starts_with(['#', '%']) && (separator == b' ' || width(&row) == 1);
        widest = widest.max(row.cells().count());
        rows.extend((!is_comment).then_some(row));
        if rows.len() > 4 * widest + MAX_TITLE_ROWS {
            return Vec::new();
        }
    }
    rows
}

/// Words, or the count of the nodes; but not one of a list of edges, such as `a,b,2`.
fn may_be_a_title(row: &Row<'_>, next: &Row<'_>) -> bool {
    let is_word = |at: usize| Cell::of(row, at) == Cell::Text;
    let has_mostly_words = (0..width(row)).filter(|&at| is_word(at)).count() * 2 > width(row);
    let is_edge = width(row) == width(next) && !(2..width(row)).all(is_word);
    let is_count = width(row) == 1 || width(row) == 2 && row.cell(0) == row.cell(1);
    has_mostly_words && !is_edge || is_count
}

/// What the cells on one side of the diagonal hold.
#[derive(Clone, Copy, Default)]
struct Side {
    filled: usize,
    edges: usize,
}

fn add_edges(
    source: &Source,
    layout: &Layout<'_, '_>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let has_costs = builder.has_costs(source)?;
    if let Some(id) = layout.row_ids.iter().duplicates().next() {
        return Err(source.error(format!("there are two rows `{id}`")));
    }
    let is_total = |id: &String| TOTALS.contains(&id.to_lowercase().as_str());
    let [heads, tails] = [&layout.column_ids, &layout.row_ids]
        .map(|ids| ids.iter().map(|id| (!is_total(id)).then(|| builder.node(id))).collect_vec());
    let (mut edges, mut below, mut above) = (Vec::new(), Side::default(), Side::default());
    let (mut has_zero, mut has_infinity, mut stand_in) = (false, false, None);
    for (at, column, cell) in layout.cells() {
        let (Some(tail), Some(head)) = (tails[at], heads[column]) else { continue };
        if tail == head || cell == Cell::Blank {
            continue;
        }
        // A cell at its own row's place is the edge of a triangle that has no diagonal.
        for (side, is_on_it) in [(&mut below, column < at), (&mut above, column > at)] {
            side.filled += usize::from(is_on_it);
            side.edges += usize::from(is_on_it && !cell.is_no_edge());
        }
        let row = &layout.rows[at];
        let place = || layout.place(at, column).unwrap_or_default();
        match cell {
            Cell::Infinite => has_infinity = true,
            Cell::Number(0.0) => has_zero = true,
            Cell::Number(number @ 0.0..=crate::MAX_COST) => {
                stand_in = stand_in.or(may_mean_infinity(number).then_some((row, number)));
                edges.push((tail, head, number));
            }
            _ => {
                let cause =
                    checked(row.number(place())?, row.cell(place())).err().unwrap_or_default();
                return Err(row.error(format!("{cause}; {NO_EDGE}")));
            }
        }
    }
    let is_triangle = is_in_one_order(layout) && (below.filled == 0 || above.filled == 0);
    for &(tail, head, cost) in &edges {
        builder.join(tail, head, Road::new(if has_costs { cost } else { 1.0 }), !is_triangle);
    }
    let nodes = heads.iter().chain(&tails).flatten().unique().count();
    let is_directed = !builder.options.is_undirected && !edges.is_empty();
    let direction = if is_triangle {
        let has_gaps =
            edges.len() < nodes * nodes.saturating_sub(1) / 2 && !has_zero && !has_infinity;
        has_gaps.then_some("one side of its diagonal is empty, so its edges go both ways; for one way, put 0 there")
    } else {
        (is_in_one_order(layout) && (below.edges == 0 || above.edges == 0))
            .then_some("its edges all lie on one side of the diagonal, and go one way; for both, give --undirected")
    };
    let zeros = (has_zero && has_infinity).then_some("0 is read as no edge, just as inf is");
    let empty = edges.is_empty().then_some("it is read as a matrix, and has no edges");
    let warnings = [layout.doubt, direction.filter(|_| is_directed), zeros, empty];
    for warning in warnings.into_iter().flatten() {
        builder.warn(source.error(warning));
    }
    if let Some((row, number)) = stand_in {
        builder.warn(row.error(format!("{number} is read as a cost; {NO_EDGE}")));
    }
    Ok(())
}

/// Whether the rows and the columns share nodes, and list them in the same order.
fn is_in_one_order(layout: &Layout<'_, '_>) -> bool {
    let columns: HashMap<&String, usize> = layout.column_ids.iter().zip(0..).collect();
    let shared = layout.row_ids.iter().filter_map(|id| columns.get(id)).collect_vec();
    shared.is_sorted() && shared.len() + 1 >= layout.row_ids.len().max(columns.len())
}

/// All nines, or as large as programs make their own infinity.
fn may_mean_infinity(number: f64) -> bool {
    number >= 1e9
        || [999.0, 9_999.0, 99_999.0, 999_999.0, 9_999_999.0, 99_999_999.0, 999_999_999.0]
            .contains(&number)
}
