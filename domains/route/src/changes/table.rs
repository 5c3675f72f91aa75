//! A table of changes.

use oneloop_files::headings::{FROM, Governs, TO, governs, value_governs};
use oneloop_files::{Error, Row, Source, Table};

use super::list::{Change, Entry, File, Target};

const WAY: [&str; 5] = ["way", "way_id", "osm_way_id", "osm_id", "osmid"];
const SPEED: [&str; 5] = ["speed", "speed_kmh", "speed_kph", "kmh", "km/h"];
const COST: [&str; 2] = ["cost", "weight"];

struct Columns {
    ends: Option<[usize; 2]>,
    way: Option<usize>,
    speed: Option<usize>,
    cost: Option<usize>,
    /// How many cells a row may have.
    width: usize,
}

impl Columns {
    /// OSRM's speed file may go on with a rate and a comment.
    const FEED: Self =
        Self { ends: Some([0, 1]), way: None, speed: Some(2), cost: None, width: usize::MAX };

    fn of(table: &Table<'_>) -> Result<Self, Error> {
        let Some(header) = table.header() else { return Ok(Self::FEED) };
        let (way, speed, cost) = (table.column(&WAY), table.column(&SPEED), table.column(&COST));
        let has_ends = way.is_none() || table.column(FROM).or(table.column(TO)).is_some();
        let ends = if has_ends { Some([table.require(FROM)?, table.require(TO)?]) } else { None };
        if speed.or(cost).is_none() {
            return Err(header.error("there is no column `cost` or `speed` (in km/h)"));
        }
        Ok(Self { ends, way, speed, cost, width: header.cells().count() })
    }

    fn target(&self, row: &Row<'_>) -> Result<Target, Error> {
        let ends = self.ends.map(|columns| columns.map(|column| row.cell(column).to_owned()));
        match (ends, self.way.map(|column| row.cell(column))) {
            (Some(ends), _) if ends.iter().all(|end| !end.is_empty()) => Ok(Target::Between(ends)),
            (ends, Some(id)) if ends.iter().flatten().all(String::is_empty) => {
                let number = id.trim_start_matches("way/").trim_start_matches('w').parse();
                number
                    .map(Target::Way)
                    .map_err(|_| row.error(format!("`{id}` is not the id of a way")))
            }
            _ => Err(row.error("a node is missing")),
        }
    }

    fn change(&self, row: &Row<'_>) -> Result<Change, Error> {
        let filled = |column: Option<usize>| column.filter(|&column| !row.cell(column).is_empty());
        let (column, change): (_, fn(f64) -> Change) = match (filled(self.speed), filled(self.cost))
        {
            (Some(column), None) => (column, Change::Speed),
            (None, Some(column)) => (column, Change::Cost),
            (None, None) => return Err(row.error("this row has no cost, no speed and no `closed`")),
            _ => return Err(row.error("this row has both a cost and a speed; give one")),
        };
        if row.cell(column).eq_ignore_ascii_case("closed") {
            return Ok(Change::Closed);
        }
        let change = change(row.number(column)?);
        change.fault().map_or(Ok(change), |fault| Err(row.error(fault)))
    }

    /// The header's other columns, each with its name and what that seems to decide.
    fn unused<'t>(&self, table: &'t Table<'_>) -> Vec<(usize, &'t str, Option<Governs>)> {
        let ends = self.ends.into_iter().flatten();
        let used: Vec<_> = ends.chain(self.way).chain(self.speed).chain(self.cost).collect();
        let all = table.header().into_iter().flat_map(Row::cells).enumerate();
        let others = all.filter(|(column, _)| !used.contains(column));
        others.map(|(column, name)| (column, name, governs(name))).collect()
    }
}

/// A warning, if the name of an unused column or its value in `row` suggests that it matters.
fn unheeded(row: &Row<'_>, column: usize, name: &str, by_name: Option<Governs>) -> Option<Error> {
    let value = Some(row.cell(column)).filter(|value| !value.is_empty())?;
    Some(row.error(match by_name.or_else(|| value_governs(value))? {
        Governs::Cost => format!("`{name}` looks like a cost, but it is not used"),
        Governs::Closure => {
            let warning = Governs::Closure.warning(name, "");
            format!("{warning}; write `closed` as the cost or the speed")
        }
        other => other.warning(name, ""),
    }))
}

/// The file, its changes, and warnings.
pub(super) fn read(source: &Source, file: usize) -> Result<(File, Vec<Entry>, Vec<Error>), Error> {
    let headings = [FROM, TO, &WAY, &SPEED, &COST].concat();
    let (table, doubt) = Table::of_edges(source, |cell| headings.contains(&cell));
    let columns = Columns::of(&table)?;
    let (mut entries, mut warnings) = (Vec::new(), Vec::from_iter(doubt));
    let mut unused = columns.unused(&table);
    for row in table.rows().filter(|row| !row.as_ref().is_ok_and(Row::is_comment)) {
        let row = crate::read::check_width(row?, columns.width)?;
        entries.push(Entry {
            target: columns.target(&row)?,
            change: columns.change(&row)?,
            read_from: Some((file, row.line())),
        });
        unused.retain(|&(column, name, by_name)| {
            let warning = unheeded(&row, column, name, by_name);
            let is_quiet = warning.is_none();
            warnings.extend(warning);
            is_quiet
        });
    }
    if entries.is_empty() {
        warnings.push(source.error("it has no rows, so it changes nothing"));
    }
    let file = File { name: source.name().to_owned(), is_feed: table.header().is_none() };
    Ok((file, entries, warnings))
}
