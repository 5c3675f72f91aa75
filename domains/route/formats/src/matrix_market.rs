//! Matrix Market: the entry in row `i` and column `j` is an edge from node `i` to node `j`.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::{Error, Setting, Source, whole_number};
use oneloop_route_graph::network::Road;

use super::builder::Builder;
use super::costs::{checked, plain_number};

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
    let (mut found, mut marks_gaps) = (0_u64, false);
    let (mut entries, mut places) = (Vec::<([usize; 2], f64, usize)>::new(), HashMap::default());
    for (line, text) in lines {
        let fault = |cause: String| source.error(cause).at_line(line, text);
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
        let number = match value.parse::<f64>() {
            _ if ends[0] == ends[1] => continue,
            Ok(number) if number.is_nan() => continue,
            Ok(number) if number == f64::INFINITY || is_dense && matches!(number, -1.0) => {
                marks_gaps = true;
                continue;
            }
            _ => plain_number(value).map_err(fault)?,
        };
        // Repeated entries add up, as the programs that write them mean.
        let place = *places.entry(ends).or_insert(entries.len());
        match entries.get_mut(place) {
            Some((_, sum, _)) if has_values => *sum += number,
            Some(_) => {}
            None => entries.push((ends, number, line)),
        }
    }
    entries.retain(|&(_, number, _)| !is_dense || marks_gaps || number != 0.0);
    for (ends, number, line) in entries {
        let hops = || [Setting::to("weight", "hops").meaning("to count edges")];
        let cost = if has_costs { checked(number, number) } else { Ok(1.0) };
        let cost = cost.map_err(|cause| source.error_at(line, cause).cured_by(hops()))?;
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
