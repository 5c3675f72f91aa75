//! A table of changes.

use itertools::Itertools;
use oneloop_files::edges::{Ends, WaysColumn, is_end};
use oneloop_files::{Error, Row, Source, Table, heading_key, number};

use super::list::{Change, Entry, File, Target};

const WAY: [&str; 5] = ["way", "way_id", "osm_way_id", "osm_id", "osmid"];
const SPEED: [&str; 5] = ["speed", "speed_kmh", "speed_kph", "kmh", "km/h"];
const COST: [&str; 2] = ["cost", "weight"];

/// Columns that would narrow or alter a change, beside those that direct, close or cost an edge.
const NOT_OBEYED: [&str; 8] =
    ["via", "vianode", "factor", "multiplier", "delay", "penalty", "reversecost", "maxspeed"];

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
        let ends = match Ends::among(header.cells()) {
            None if way.is_some() && !header.cells().any(is_end) => None,
            None => Some([table.require(&["from"])?, table.require(&["to"])?]),
            Some(ends) => Some([ends.from, ends.to]),
        };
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

    /// The header's columns that a user would expect to matter, but that are not read.
    fn not_obeyed<'t>(&self, table: &'t Table<'_>) -> Vec<(usize, &'t str)> {
        let matters = |name: &str| {
            WaysColumn::named(name).is_some()
                || oneloop_route_formats::is_cost_heading(name)
                || [&NOT_OBEYED[..], &SPEED]
                    .concat()
                    .iter()
                    .any(|known| heading_key(known) == heading_key(name))
        };
        let all = table.header().into_iter().flat_map(Row::cells).enumerate();
        all.filter(|&(column, name)| {
            ![self.speed, self.cost].contains(&Some(column)) && matters(name)
        })
        .collect()
    }
}

/// The file and its changes.
pub(super) fn read(source: &Source, file: usize) -> Result<(File, Vec<Entry>), Error> {
    let (is_feed, rows) = match read_speed_file(source) {
        Some(rows) => (true, rows?),
        None => read_rows(source)?,
    };
    if rows.is_empty() {
        return Err(source.error("it has no rows, so it would change nothing"));
    }
    let entry = |(line, target, change)| Entry { target, change, read_from: Some((file, line)) };
    Ok((File { name: source.name().to_owned(), is_feed }, rows.into_iter().map(entry).collect()))
}

/// A line's number and its change.
type Line = (usize, Target, Change);

/// OSRM's speed file, if it begins as one does. It is no CSV: a row may end in any text, with any quotes.
fn read_speed_file(source: &Source) -> Option<Result<Vec<Line>, Error>> {
    let lines = source.lines().map(|(line, text)| (line, text.trim()));
    let lines = lines
        .filter(|(_, text)| !text.trim_matches(',').is_empty() && !text.starts_with(['#', '%']));
    let cells = |text| {
        let cells = str::split(text, ',').map(str::trim).next_array::<3>();
        cells.filter(|cells| cells[..2].iter().all(|id| id.parse::<i64>().is_ok()))
    };
    cells(lines.clone().next()?.1)?;
    let read = |(line, text)| {
        let fault = |cause: String| source.error(cause).at_line(line, text);
        let [from, to, speed] = cells(text).ok_or_else(|| {
            fault("this row should be two ids of nodes and a speed in km/h".to_owned())
        })?;
        let change = number(speed)
            .map(Change::Speed)
            .or(speed.eq_ignore_ascii_case("closed").then_some(Change::Closed));
        let change = change.ok_or_else(|| fault(format!("`{speed}` is no speed")))?;
        change
            .fault()
            .map_or(Ok((line, Target::Between([from, to].map(str::to_owned)), change)), |cause| {
                Err(fault(cause))
            })
    };
    Some(lines.map(read).collect())
}

/// Whether the table has no header, and its rows.
fn read_rows(source: &Source) -> Result<(bool, Vec<Line>), Error> {
    let headings = [&WAY[..], &SPEED, &COST].concat();
    let is_heading = |cell: &str| {
        is_end(cell) || headings.iter().any(|name| heading_key(name) == heading_key(cell))
    };
    let table = Table::of_pairs(source, is_heading)?;
    let columns = Columns::of(&table)?;
    let not_obeyed = columns.not_obeyed(&table);
    let read = |row: Result<Row<'_>, Error>| {
        let row = oneloop_route_formats::check_width(row?, columns.width)?;
        if let Some((_, name)) =
            not_obeyed.iter().find(|&&(column, _)| !row.cell(column).is_empty())
        {
            return Err(row.error(format!(
                "the column `{name}` would not be obeyed; a change is a cost, a speed or `closed`, for one direction of a road"
            )));
        }
        Ok((row.line(), columns.target(&row)?, columns.change(&row)?))
    };
    let rows = table.rows().filter(|row| !row.as_ref().is_ok_and(Row::is_comment));
    Ok((table.header().is_none(), rows.map(read).collect::<Result<_, _>>()?))
}
