//! Files that list places: the queries of a batch, and the ends of a matrix.

use oneloop_files::headings::{FROM, TO};
use oneloop_files::{Error, Row, Source, Table};

use crate::read::{LATITUDE, LONGITUDE, check_width};
use crate::{Graph, Request, Stop, parallel};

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
    Point(usize, usize),
}

impl Cells {
    fn read(self, row: &Row<'_>) -> Result<String, Error> {
        match self {
            Self::One(column) => Ok(row.cell(column).to_owned()),
            Self::Point(first, second) => {
                Ok(format!("{},{}", row.number(first)?, row.number(second)?))
            }
        }
    }
}

/// A table of queries, whose places are yet to be found on a graph.
#[derive(Clone, Debug)]
pub struct Queries {
    file: String,
    rows: Vec<Result<Pair, Error>>,
}

#[derive(Clone, Debug)]
struct Pair {
    places: [String; 2],
    line: usize,
}

impl Queries {
    /// Reads a table with `from` and `to`, or with `from_lat`, `from_lon`, `to_lat` and `to_lon`.
    /// With no header, those are its first two columns.
    ///
    /// # Errors
    /// When a column is missing or there are no rows. A bad row is no error of the whole.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        Ok(Self { file: source.name().to_owned(), rows: read_pairs(source)? })
    }

    /// For each row, its two places or what is wrong with it.
    pub fn rows(&self) -> impl Iterator<Item = Result<&[String; 2], &Error>> {
        self.rows.iter().map(|row| row.as_ref().map(|pair| &pair.places))
    }

    /// For each row, its request or what is wrong with it.
    pub fn locate(&self, graph: &Graph) -> Vec<Result<Request, Error>> {
        parallel::map(self.rows.len(), |row| {
            let Pair { places, line } = self.rows[row].as_ref().map_err(Clone::clone)?;
            let request = Request::locate(graph, places);
            request.map_err(|error| Error::new(&self.file, error).at_line(*line, ""))
        })
    }
}

fn read_pairs(source: &Source) -> Result<Vec<Result<Pair, Error>>, Error> {
    let headings = [FROM, TO, &FROM_POINT, &TO_POINT].concat();
    let table = Table::new(source, |cell| headings.contains(&cell));
    let cells = |names: &[&str], point: [&str; 2], default| match (
        table.header(),
        point.map(|name| table.column(&[name])),
    ) {
        (None, _) => Ok(Cells::One(default)),
        (_, [Some(lat), Some(lon)]) => Ok(Cells::Point(lat, lon)),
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
///
/// # Errors
/// When a place cannot be [located](Graph::locate), or there are none.
pub fn read_places(source: &Source, graph: &Graph) -> Result<Vec<(String, Stop)>, Error> {
    let axes: [&[&str]; 2] =
        if graph.topology.is_projected() { [&["x"], &["y"]] } else { [&LATITUDE, &LONGITUDE] };
    let headings = [&PLACE[..], axes[0], axes[1]].concat();
    // A place of the graph is one, even if it is called as a column could be.
    let table = Table::new(source, |cell| headings.contains(&cell) && graph.locate(cell).is_err());
    let locate = |line, label: &str, place: &str| match graph.locate(place) {
        Ok(stop) => Ok((label.to_owned(), stop)),
        Err(error) => Err(source.error_at(line, error)),
    };
    let list: Vec<_> = if let Some(header) = table.header() {
        let point = table.column(axes[0]).zip(table.column(axes[1]));
        let takes_points = graph.topology.is_on_globe || graph.topology.is_projected();
        let label = table.column(&PLACE);
        let cells = match point.filter(|_| takes_points || label.is_none()) {
            Some((first, second)) => Cells::Point(first, second),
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
