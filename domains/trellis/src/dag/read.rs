//! A DAG from a table of edges.

use oneloop_files::headings::{FROM, Governs, TO, governs};
use oneloop_files::{Error, Row, Source, Table};

use super::Dag;

const MAX_LINES: usize = 10_000_000;
const COST: [&str; 7] = ["cost", "weight", "length", "duration", "time", "days", "value"];

impl Dag {
    /// Reads a table with the columns `from`, `to` and `cost`, or the like; `weight` names another
    /// column of costs. Without a header, those are its three columns.
    ///
    /// # Errors
    /// When the text is no such table, or its edges form a cycle.
    pub fn parse(source: &Source, weight: Option<&str>) -> Result<Self, Error> {
        source.check_lines(MAX_LINES)?;
        let is_heading = |cell: &str| FROM.iter().chain(TO).chain(&COST).any(|name| *name == cell);
        let (table, doubt) = match weight {
            Some(_) => (Table::new(source, is_heading), None),
            None => Table::of_edges(source, is_heading),
        };
        let columns = if weight.is_some() || table.header().is_some() {
            let cost = table.require(weight.as_ref().map_or(&COST[..], std::slice::from_ref))?;
            [table.require(FROM)?, table.require(TO)?, cost]
        } else {
            [0, 1, 2]
        };
        let width = table.header().map_or(3, |header| header.cells().count());
        let edge = |row: Result<Row<'_>, Error>| {
            let row = row?;
            let [from, to, _] = columns.map(|column| row.cell(column).to_owned());
            if from.is_empty() || to.is_empty() || row.cells().skip(width).any(|c| !c.is_empty()) {
                return Err(row.error(format!("an edge has {width} cells, with from, to and cost")));
            }
            Ok((from, to, row.number(columns[2])?))
        };
        // `#12,#13,4` is an edge, and `#todo, later` is not.
        let is_remark = |row: &Row<'_>| {
            row.is_comment() || row.cell(0).starts_with('#') && row.number(columns[2]).is_err()
        };
        let rows = table.rows().filter(|row| !row.as_ref().is_ok_and(is_remark));
        let edges = rows.map(edge).collect::<Result<Vec<_>, _>>()?;
        if edges.is_empty() {
            return Err(source.error("there are no edges"));
        }
        let dag = Self::from_edges(edges).map_err(|error| source.error(error))?;
        let mut doubts = unheeded(&table, columns, weight.is_some());
        doubts.extend(doubt.as_ref().map(ToString::to_string));
        Ok(Self { doubts, ..dag })
    }
}

/// A warning for each column beside the three `used` that looks as if it matters.
fn unheeded(table: &Table<'_>, used: [usize; 3], is_weight_named: bool) -> Vec<String> {
    let Some(header) = table.header() else { return Vec::new() };
    let warning = |(_, name): (usize, &str)| {
        let is_a_cost = COST.iter().chain(&["lag"]).any(|cost| cost.eq_ignore_ascii_case(name));
        let what = governs(name).or(is_a_cost.then_some(Governs::Cost))?;
        (what != Governs::Cost || !is_weight_named)
            .then(|| what.warning(name, header.cell(used[2])))
    };
    header.cells().enumerate().filter(|(at, _)| !used.contains(at)).filter_map(warning).collect()
}
