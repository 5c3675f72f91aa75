//! A DAG from a table of edges.

use indexmap::IndexSet;
use oneloop_files::edges::{Ends, Ways, WaysColumn, check_id, is_end, lookalikes};
use oneloop_files::{Error, Row, Setting, Source, Table};

use super::Dag;

const MAX_LINES: usize = 10_000_000;
const COST: [&str; 7] = ["cost", "weight", "length", "duration", "time", "days", "value"];

/// Reads a table with the columns `from`, `to` and `cost`, or the like. Without a header, those are
/// its three columns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DagReader {
    /// The column of costs.
    pub weight: Option<String>,
    /// Columns that do not matter, though their names speak of a direction or a closure.
    pub ignored_columns: Vec<String>,
    /// Whether names such as `Build` and `build` are two nodes.
    pub exact_ids: bool,
}

impl DagReader {
    /// Reads the table.
    ///
    /// # Errors
    /// When the text is no such table, leaves a doubt, or its edges form a cycle.
    pub fn parse(&self, source: &Source) -> Result<Dag, Error> {
        source.check_lines(MAX_LINES)?;
        let table = self.table(source)?;
        let columns =
            table.header().map_or(Ok([0, 1, 2]), |header| self.columns(&table, header))?;
        let rows = || table.rows().filter(|row| !row.as_ref().is_ok_and(Row::is_comment));
        let mut governing = self.governing(&table, columns);
        for (at, column) in &mut governing {
            rows().flatten().for_each(|row| column.show(row.cell(*at)));
        }
        let width = table.header().map_or(3, |header| header.cells().count());
        let mut edges = Vec::new();
        for row in rows() {
            let row = row?;
            let [from, to, _] = columns.map(|column| row.cell(column).to_owned());
            if from.is_empty() || to.is_empty() || row.cells().skip(width).any(|c| !c.is_empty()) {
                return Err(row.error(format!("an edge has {width} cells, with from, to and cost")));
            }
            if let (Err(cause), false) = (check_id(&from).and(check_id(&to)), self.exact_ids) {
                return Err(row.error(cause).cured_by([Setting::on("exact_ids")]));
            }
            if is_open(&row, &governing)? {
                edges.push((from, to, row.number(columns[2])?));
            }
        }
        if edges.is_empty() {
            return Err(source.error("there are no edges"));
        }
        let dag = Dag::from_edges(edges).map_err(|error| source.error(error))?;
        let names: IndexSet<_> = dag.names.iter().map(String::as_str).collect();
        match lookalikes(names.iter().copied(), |name| names.contains(name)) {
            Some(twins) if !self.exact_ids => Err(source
                .error(twins)
                .cured_by([Setting::on("exact_ids").meaning("if they are two")])),
            _ => Ok(dag),
        }
    }

    fn table<'a>(&self, source: &'a Source) -> Result<Table<'a>, Error> {
        let is_heading = |cell: &str| is_end(cell) || COST.contains(&cell);
        let table = Table::new(source, is_heading);
        // `start,end,4` is an edge, as is any row with a number for its cost that does not say `from`.
        let is_an_edge = |row: &Row<'_>| row.number(2).is_ok() && table.column(&["from"]).is_none();
        match &self.weight {
            Some(weight) => table.require(&[weight]).map(|_| table),
            None if table.header().is_some_and(is_an_edge) => Ok(Table::new(source, |_| false)),
            None => Table::of_pairs(source, is_heading),
        }
    }

    /// The columns of the two ends and the cost.
    fn columns(&self, table: &Table<'_>, header: &Row<'_>) -> Result<[usize; 3], Error> {
        let Some(Ends { from, to, .. }) = Ends::among(header.cells()) else {
            return Err(header.error("no two columns are named as `from` and `to` are"));
        };
        if let Some(weight) = &self.weight {
            return Ok([from, to, table.require(&[weight])?]);
        }
        let choose = |columns: &mut dyn Iterator<Item = usize>| -> Vec<_> {
            columns.map(|at| Setting::to("weight", header.cell(at))).collect()
        };
        let mut others = (0..header.cells().count()).filter(|at| ![from, to].contains(at));
        let cost = table.require(&COST).map_err(|error| error.cured_by(choose(&mut others)))?;
        let costs = choose(&mut COST.iter().filter_map(|name| table.column(&[name])));
        if costs.len() > 1 {
            return Err(header.error("more than one column could be the cost").cured_by(costs));
        }
        Ok([from, to, cost])
    }

    /// The columns beside those `used` that direct or close an edge.
    fn governing(&self, table: &Table<'_>, used: [usize; 3]) -> Vec<(usize, WaysColumn)> {
        let is_ignored =
            |at| self.ignored_columns.iter().any(|name| table.column(&[name]) == Some(at));
        let names = table.header().into_iter().flat_map(Row::cells).enumerate();
        let names = names.filter(|&(at, _)| !used.contains(&at) && !is_ignored(at));
        names.filter_map(|(at, name)| Some((at, WaysColumn::named(name)?))).collect()
    }
}

/// An edge of a DAG goes as it is listed, or is closed.
fn is_open(row: &Row<'_>, governing: &[(usize, WaysColumn)]) -> Result<bool, Error> {
    for (at, column) in governing {
        let fault =
            |cause| row.error(cause).cured_by([Setting::to("ignore_column", column.name())]);
        match column.ways(row.cell(*at)).map_err(fault)? {
            None | Some(Ways::FORWARD) => {}
            Some(Ways::CLOSED) => return Ok(false),
            Some(_) => {
                return Err(fault(format!(
                    "by `{}` this edge goes backward too, and a DAG's cannot",
                    column.name()
                )));
            }
        }
    }
    Ok(true)
}
