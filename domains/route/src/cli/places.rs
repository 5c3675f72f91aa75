//! Files that list places: the queries of a batch, and the ends of a matrix.

use std::path::Path;

use oneloop_files::headings::{FROM, TO};
use oneloop_files::{Error, Row, Source, Table};

use crate::read::{LATITUDE, LONGITUDE, check_width};
use crate::{Graph, Stop};

const MAX_BYTES: u64 = 256 << 20;
const FROM_POINT: [&str; 2] = ["from_lat", "from_lon"];
const TO_POINT: [&str; 2] = ["to_lat", "to_lon"];
const PLACE: [&str; 12] = [
    "place", "id", "node_id", "node", "name", "places", "source", "sources", "target", "targets",
    "from", "to",
];

/// Where a row has a place.
#[derive(Clone, Copy)]
enum Cells {
    One(usize),
    LatLon(usize, usize),
}

impl Cells {
    fn read(self, row: &Row<'_>) -> Result<String, Error> {
        match self {
            Self::One(column) => Ok(row.cell(column).to_owned()),
            Self::LatLon(lat, lon) => Ok(format!("{},{}", row.number(lat)?, row.number(lon)?)),
        }
    }
}

/// A row of `--queries`.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) places: [String; 2],
    pub(super) line: usize,
}

pub(super) fn read_queries(path: &Path) -> Result<Vec<Result<Pair, Error>>, Error> {
    let source = Source::read(path, MAX_BYTES)?;
    let headings = [FROM, TO, &FROM_POINT, &TO_POINT].concat();
    let table = Table::new(&source, |cell| headings.contains(&cell));
    let cells = |names: &[&str], point: [&str; 2], default| match (
        table.header(),
        point.map(|name| table.column(&[name])),
    ) {
        (None, _) => Ok(Cells::One(default)),
        (_, [Some(lat), Some(lon)]) => Ok(Cells::LatLon(lat, lon)),
        _ => table.require(names).map(Cells::One),
    };
    let (from, to) = (cells(FROM, FROM_POINT, 0)?, cells(TO, TO_POINT, 1)?);
    let columns = table.header().map_or(2, |header| header.cells().count());
    let pair = |row| {
        let row = check_width(row?, columns)?;
        Ok(Pair { places: [from.read(&row)?, to.read(&row)?], line: row.line() })
    };
    let rows: Vec<_> = table.rows().map(pair).collect();
    if rows.is_empty() { Err(source.error("there are no queries in it")) } else { Ok(rows) }
}

/// Reads one place a line, or a table of places. Each comes with what the file calls it.
pub(super) fn read_list(path: &Path, graph: &Graph) -> Result<Vec<(String, Stop)>, Error> {
    let source = Source::read(path, MAX_BYTES)?;
    let headings = [&PLACE[..], &LATITUDE, &LONGITUDE].concat();
    // A place of the graph is one, even if it is called as a column could be.
    let table = Table::new(&source, |cell| headings.contains(&cell) && graph.locate(cell).is_err());
    let locate = |line, label: &str, place: &str| match graph.locate(place) {
        Ok(stop) => Ok((label.to_owned(), stop)),
        Err(error) => Err(source.error_at(line, error)),
    };
    let list: Vec<_> = if let Some(header) = table.header() {
        let point = table.column(&LATITUDE).zip(table.column(&LONGITUDE));
        let label = table.column(&PLACE);
        let cells = match point.filter(|_| graph.about.is_on_globe || label.is_none()) {
            Some((lat, lon)) => Cells::LatLon(lat, lon),
            None => Cells::One(table.require(&PLACE)?),
        };
        let columns = header.cells().count();
        let read = |row: Result<Row<'_>, Error>| {
            let row = row?;
            // In a lone column, the comma of `lat,lon` separates nothing.
            if columns == 1 {
                let place = whole_line(row.cells().collect::<Vec<_>>().join(",").as_str());
                return locate(row.line(), &place, &place);
            }
            let place = cells.read(&check_width(row.clone(), columns)?)?;
            locate(row.line(), label.map_or(&place, |column| row.cell(column)), &place)
        };
        table.rows().map(read).collect::<Result<_, _>>()?
    } else {
        let lines = source.lines().map(|(line, text)| (line, whole_line(text)));
        let lines = lines.filter(|(_, place)| !place.is_empty());
        lines.map(|(line, place)| locate(line, &place, &place)).collect::<Result<_, _>>()?
    };
    if list.is_empty() { Err(source.error("there are no places in it")) } else { Ok(list) }
}

/// A line as one cell, less the quotes and the empty cells that a spreadsheet adds.
fn whole_line(text: &str) -> String {
    let text = text.trim_matches([',', ';', '\t', ' ']);
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| text.to_owned(), |inner| inner.replace("\"\"", "\""))
}
