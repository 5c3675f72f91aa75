//! A DAG from a table of edges.

use indexmap::IndexSet;
use oneloop_files::headings::{FROM, Governs, TO, governs};
use oneloop_files::{Error, Row, Setting, Source, Table, lookalikes};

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
        let weight = self.weight.as_deref();
        source.check_lines(MAX_LINES)?;
        let is_heading = |cell: &str| FROM.iter().chain(TO).chain(&COST).any(|name| *name == cell);
        let (table, doubt) = match weight {
            Some(_) => (Table::new(source, is_heading), None),
            None => Table::of_edges(source, is_heading),
        };
        doubt.map_or(Ok(()), Err)?;
        let columns = if weight.is_some() || table.header().is_some() {
            let cost = table.require(weight.as_ref().map_or(&COST[..], std::slice::from_ref))?;
            [table.require(FROM)?, table.require(TO)?, cost]
        } else {
            [0, 1, 2]
        };
        self.check_unused(&table, columns)?;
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
        let dag = Dag::from_edges(edges).map_err(|error| source.error(error))?;
        let names: IndexSet<_> = dag.names.iter().map(String::as_str).collect();
        match lookalikes(names.iter().copied(), |name| names.contains(name)) {
            Some(twins) if !self.exact_ids => {
                Err(source.error(twins).cured_by([Setting::on("exact_ids").meaning("if they are")]))
            }
            _ => Ok(dag),
        }
    }

    /// Refuses a column beside the three `used` that could change the answer.
    fn check_unused(&self, table: &Table<'_>, used: [usize; 3]) -> Result<(), Error> {
        let Some(header) = table.header() else { return Ok(()) };
        let is_ignored =
            |at| self.ignored_columns.iter().any(|name| table.column(&[name]) == Some(at));
        let unused =
            header.cells().enumerate().filter(|&(at, _)| !used.contains(&at) && !is_ignored(at));
        for (_, name) in unused {
            let is_a_cost = COST.iter().chain(&["lag"]).any(|cost| cost.eq_ignore_ascii_case(name));
            match governs(name).or(is_a_cost.then_some(Governs::Cost)) {
                Some(Governs::Cost) if self.weight.is_none() => {
                    let choices =
                        [header.cell(used[2]), name].map(|name| Setting::to("weight", name));
                    return Err(header.error("two columns could be the cost").cured_by(choices));
                }
                Some(Governs::Cost) | None => {}
                Some(_) => {
                    let cause = format!(
                        "`{name}` may turn or close edges, and a DAG's are all open and one way"
                    );
                    return Err(header.error(cause).cured_by([Setting::to("ignore_column", name)]));
                }
            }
        }
        Ok(())
    }
}
