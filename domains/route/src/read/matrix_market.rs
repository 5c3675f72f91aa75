//! Matrix Market: the entry in row `i` and column `j` is an edge from node `i` to node `j`.

use itertools::Itertools;
use oneloop_files::{Error, Source, whole_number};

use super::builder::Builder;
use super::costs::{checked, plain_number};
use crate::Road;

/// What the first line says.
struct Banner {
    /// Whether every cell is listed, column by column, without its place.
    is_dense: bool,
    has_values: bool,
    is_symmetric: bool,
}

fn banner(source: &Source) -> Result<Banner, Error> {
    let (line, text) = source.lines().find(|(_, text)| !text.trim().is_empty()).unwrap_or((1, ""));
    let text = text.trim_start_matches(['%', ' ']).to_lowercase();
    match text.split_whitespace().collect_vec()[..] {
        [
            "matrixmarket",
            "matrix",
            layout @ ("coordinate" | "array"),
            field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
            symmetry @ ("general" | "symmetric"),
        ] => Ok(Banner {
            is_dense: layout == "array",
            has_values: field != "pattern" || layout == "array",
            is_symmetric: symmetry == "symmetric",
        }),
        [.., "complex", _] | [.., "skew-symmetric" | "hermitian"] => {
            Err(source.error_at(line, "the values of such a matrix cannot be costs"))
        }
        _ => {
            let example = "%%MatrixMarket matrix coordinate real general";
            Err(source.error_at(line, format!("the first line should be like `{example}`")))
        }
    }
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let Banner { is_dense, has_values, is_symmetric } = banner(source)?;
    let has_costs = builder.has_costs(source)?;
    let lines = source.lines().map(|(line, text)| (line, text.trim()));
    let mut lines = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('%'));
    let (size, expected) = counts(source, lines.next(), is_dense, is_symmetric)?;
    builder.number_nodes(source, size);
    let first_row = |column| if is_symmetric { column } else { 1 };
    let mut cells =
        (1..=size).flat_map(|column| (first_row(column)..=size).map(move |row| [row, column]));
    let (mut found, mut first_zero) = (0_u64, None);
    for (line, text) in lines {
        let fault = |cause| source.error(cause).at_line(line, text);
        let mut words = text.split_whitespace();
        let mut index = || whole_number(words.next()?).filter(|index| (1..=size).contains(index));
        let ends = if is_dense { cells.next() } else { index().zip(index()).map(Into::into) };
        let value = if has_values { words.next() } else { Some("1") };
        let (Some(ends), Some(value), None) = (ends, value, words.next()) else {
            return Err(fault(match (is_dense, has_values) {
                (true, _) => format!("there should be {expected} values, one to a line"),
                (_, true) => {
                    format!("an entry should be a row and a column from 1 to {size}, and a value")
                }
                _ => format!("an entry of a pattern should be a row and a column from 1 to {size}"),
            }));
        };
        found += 1;
        let is_infinite = value.parse() == Ok(f64::INFINITY);
        let number = if is_infinite { 0.0 } else { plain_number(value).map_err(fault)? };
        if is_infinite || ends[0] == ends[1] || is_dense && number == 0.0 {
            continue;
        }
        let hint = |cause| fault(format!("{cause}; to count edges, give --weight hops"));
        let cost = if has_costs { checked(number, value).map_err(hint)? } else { 1.0 };
        first_zero = first_zero.or((number == 0.0).then_some(line));
        let [from, to] = ends.map(|index| builder.node(&index.to_string()));
        builder.join(from, to, Road::new(cost), !is_symmetric);
    }
    if found != expected {
        return Err(source.error(format!("it should have {expected} entries, but has {found}")));
    }
    let nodes = builder.network.graph.node_count();
    if nodes != size {
        builder.warn(source.error(format!("it says {size} nodes, but there are {nodes}")));
    }
    if let Some(line) = first_zero {
        builder.warn(source.error_at(line, "an entry that is listed is an edge, even if it is 0"));
    }
    Ok(())
}

/// How many nodes and how many entries there are, by the line of sizes.
fn counts(
    source: &Source,
    sizes: Option<(usize, &str)>,
    is_dense: bool,
    is_symmetric: bool,
) -> Result<(usize, u64), Error> {
    let (line, text) = sizes.ok_or_else(|| source.error("there is no line of sizes"))?;
    let numbers: Option<Vec<u32>> = text.split_whitespace().map(whole_number).collect();
    let cells = |size: u64| if is_symmetric { size * (size + 1) / 2 } else { size * size };
    match (&numbers.unwrap_or_default()[..], is_dense) {
        (&[rows, columns, ..], _) if rows != columns => {
            Err(source
                .error_at(line, format!("a graph's matrix is square, not {rows} by {columns}")))
        }
        (&[size, _], true) => Ok((size as usize, cells(size.into()))),
        (&[size, _, entries], false) => Ok((size as usize, entries.into())),
        (_, true) => Err(source.error_at(line, "this line should be `ROWS COLUMNS`")),
        (_, false) => Err(source.error_at(line, "this line should be `ROWS COLUMNS ENTRIES`")),
    }
}
