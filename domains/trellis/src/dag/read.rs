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
        let table = Table::new(source, is_heading);
        // A row with a number third is an edge, even one from `start` to `end`.
        let is_header = |row: &Row<'_>| row.number(2).is_err();
        let (table, columns) = if weight.is_some() || table.header().is_some_and(is_header) {
            let cost = table.require(weight.as_ref().map_or(&COST[..], std::slice::from_ref))?;
            let columns = [table.require(FROM)?, table.require(TO)?, cost];
            (table, columns)
        } else {
            (Table::new(source, |_| false), [0, 1, 2])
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
        // `#12,#13,4` is an edge, and `# a note` is not.
        let is_remark = |row: &Result<Row<'_>, Error>| {
            row.as_ref()
                .is_ok_and(|row| row.cell(0).starts_with('#') && row.number(columns[2]).is_err())
        };
        let edges =
            table.rows().filter(|row| !is_remark(row)).map(edge).collect::<Result<Vec<_>, _>>()?;
        if edges.is_empty() {
            return Err(source.error("there are no edges"));
        }
        let dag = Self::from_edges(edges).map_err(|error| source.error(error))?;
        Ok(Self { doubts: unheeded(&table, columns, weight.is_some()), ..dag })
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
