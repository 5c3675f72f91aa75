//! Adjacency and distance matrices: a row is where an edge starts, and a column where it leads.

mod cell;
mod layout;

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::edges::may_mean_infinity;
use oneloop_files::{Error, Row, Setting, Source, Table};
use oneloop_route_graph::network::Road;

use super::builder::Builder;
use super::costs::checked;
use super::edges::{ask_direction, said_of_the_list};
use cell::Cell;
use layout::Layout;

const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
const MAX_TITLE_ROWS: usize = 8;
/// A row and a column with such a label are a spreadsheet's sums.
const TOTALS: [&str; 3] = ["total", "grand total", "sum"];
const NO_EDGE: &str = "for no edge, write 0, -1, inf or nothing";

/// What it takes for a table to be read as a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    /// The user has said that it is one.
    Nothing,
    Signs,
    /// Its header names the two ends of an edge.
    LabelsOnBothSides,
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    if read_if_one(source, Needs::Nothing, builder)? {
        return Ok(());
    }
    Err(source.error("this is no matrix: it needs as many rows as columns, or labels on both"))
}

/// Reads the table if it is a matrix, and says whether it was.
pub(super) fn read_if_one(
    source: &Source,
    needs: Needs,
    builder: &mut Builder<'_>,
) -> Result<bool, Error> {
    let unbracketed = without_brackets(source);
    let source = unbracketed.as_ref().unwrap_or(source);
    let (tables, may_have_header) =
        (SEPARATORS.map(|separator| rows(source, separator)), !builder.options.has_no_header);
    let layouts = tables.iter().zip(SEPARATORS).flat_map(|(rows, separator)| {
        let pairs = rows.iter().tuple_windows().take(MAX_TITLE_ROWS);
        let titles = pairs.take_while(|(row, next)| may_be_a_title(row, next)).count();
        (0..=titles)
            .flat_map(move |titles| Layout::all(&rows[titles..], may_have_header))
            .map(move |layout| (layout, separator))
    });
    let found = match needs {
        Needs::Nothing => { layouts }.find_or_first(|(layout, _)| layout.is_shown),
        Needs::Signs => { layouts }.find(|(layout, _)| layout.is_shown),
        Needs::LabelsOnBothSides => { layouts }.find(|(layout, _)| layout.has_labels_on_both_sides),
    };
    let Some((layout, separator)) = found else { return Ok(false) };
    if layout.could_be_edges && needs != Needs::Nothing {
        let formats = ["matrix", "edges"].map(|format| Setting::to("format", format));
        return Err(source.error("this could be a matrix or a list of edges").cured_by(formats));
    }
    if let Some(question) = layout.question {
        return Err(question);
    }
    if let Some(row) = layout.short_row().filter(|_| separator == b' ') {
        let count = layout.column_ids.len();
        return Err(
            row.error(format!("this row should have {count} values; for no edge, write 0 or inf"))
        );
    }
    add_edges(source, &layout, builder).map(|()| true)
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
            row.cell(0).starts_with(['#', '%']) && (separator == b' ' || row.width() == 1);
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
    let has_mostly_words = (0..row.width()).filter(|&at| is_word(at)).count() * 2 > row.width();
    let is_edge = row.width() == next.width() && !(2..row.width()).all(is_word);
    let is_count = row.width() == 1 || row.width() == 2 && row.cell(0) == row.cell(1);
    has_mostly_words && !is_edge || is_count
}

fn add_edges(
    source: &Source,
    layout: &Layout<'_, '_>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let (has_costs, no_edge) = (builder.has_costs(source)?, builder.options.no_edge);
    if let Some(id) = layout.row_ids.iter().duplicates().next() {
        return Err(source.error(format!("there are two rows `{id}`")));
    }
    let is_total = |id: &String| TOTALS.contains(&id.to_lowercase().as_str());
    let [heads, tails] = [&layout.column_ids, &layout.row_ids]
        .map(|ids| ids.iter().map(|id| (!is_total(id)).then(|| builder.node(id))).collect_vec());
    // How many cells are filled in all, and below and above the diagonal.
    let (mut edges, mut filled, mut sides, mut marks_gaps) = (Vec::new(), 0, [0; 2], false);
    let mut has_nan = false;
    for (at, column, cell) in layout.cells() {
        let (Some(tail), Some(head)) = (tails[at], heads[column]) else { continue };
        if tail == head || cell == Cell::Blank {
            let text = layout.place(at, column).map(|place| layout.rows[at].cell(place));
            has_nan |= tail != head && text.is_some_and(|text| text.eq_ignore_ascii_case("nan"));
            continue;
        }
        filled += 1;
        sides[0] += usize::from(column < at);
        sides[1] += usize::from(column > at);
        match cell {
            Cell::Gap => marks_gaps = true,
            Cell::Number(_) if no_edge.map(Cell::Number) == Some(cell) => marks_gaps = true,
            Cell::Number(cost @ 0.0..=oneloop_route_graph::network::MAX_COST) => {
                edges.push((tail, head, cost, column.cmp(&at)));
            }
            _ => {
                let (row, place) = (&layout.rows[at], layout.place(at, column).unwrap_or_default());
                let cause = checked(row.number(place)?, row.cell(place)).err().unwrap_or_default();
                return Err(row.error(format!("{cause}; {NO_EDGE}")));
            }
        }
    }
    if has_nan && !marks_gaps && edges.iter().any(|edge| edge.2 == 0.0) {
        let choices = [
            Setting::to("no_edge", 0).meaning("if it is no edge"),
            Setting::to("no_edge", -1).meaning("if it is a cost"),
        ];
        no_edge.ok_or_else(|| {
            source.error("beside NaN, 0 could be a cost or no edge").cured_by(choices)
        })?;
        marks_gaps = true;
    }
    edges.retain(|&(_, _, cost, _)| marks_gaps || cost != 0.0);
    let greatest = edges.iter().map(|&(_, _, cost, _)| cost).fold(0.0, f64::max);
    if no_edge.is_none() && !marks_gaps && may_mean_infinity(greatest) {
        return Err(source
            .error(format!("{greatest} could be a cost, or a mark for no edge"))
            .cured_by([
                Setting::to("no_edge", greatest).meaning("if it is no edge"),
                Setting::to("no_edge", 0).meaning("if it is a cost"),
            ]));
    }
    let nodes = heads.iter().chain(&tails).flatten().unique().count();
    let is_one_sided = edges.iter().map(|edge| edge.3).filter(|side| side.is_ne()).all_equal();
    let is_triangle = sides.contains(&0) && 2 * filled == nodes * nodes.saturating_sub(1);
    let (is_directed, why) = match said_of_the_list(builder, source, layout.rows[0].line(), false) {
        Some(said) => said,
        None if edges.is_empty() || !is_one_sided || !is_in_one_order(layout) => {
            (true, "from row to column")
        }
        None if is_triangle => (false, "one side of the diagonal is empty"),
        None => {
            let doubt =
                "its edges all lie on one side of the diagonal, and could go one way or both";
            return Err(ask_direction(source, doubt));
        }
    };
    for (tail, head, cost, _) in edges {
        builder.join(tail, head, Road::new(if has_costs { cost + 0.0 } else { 1.0 }), is_directed);
    }
    builder.decide(
        "read as",
        if marks_gaps {
            "a matrix that marks its gaps, so 0 is a cost"
        } else {
            "a matrix in which 0 is no edge"
        },
    );
    builder.decide(
        "direction",
        format!("{} ({why})", if is_directed { "one way" } else { "both ways" }),
    );
    builder.is_matrix = true;
    Ok(())
}

/// Whether the rows and the columns share nodes, and list them in the same order.
fn is_in_one_order(layout: &Layout<'_, '_>) -> bool {
    let columns: HashMap<&String, usize> = layout.column_ids.iter().zip(0..).collect();
    let shared = layout.row_ids.iter().filter_map(|id| columns.get(id)).collect_vec();
    shared.is_sorted() && shared.len() + 1 >= layout.row_ids.len().max(columns.len())
}
