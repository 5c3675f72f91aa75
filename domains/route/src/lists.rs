//! Files that list places: the queries of a batch, the ends of a matrix, and the stops of a tour.

use oneloop_files::edges::{Ends, is_end};
use oneloop_files::{Error, Row, Source, Table};

use crate::read::{LATITUDE, LONGITUDE, check_width};
use crate::{Columns, Graph, Request, Stop, parallel};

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

    fn columns(self) -> [usize; 2] {
        match self {
            Self::One(column) => [column; 2],
            Self::Point(first, second) => [first, second],
        }
    }
}

/// A table of queries, whose places are yet to be found on a graph.
#[derive(Clone, Debug)]
pub struct Queries {
    file: String,
    rows: Vec<Pair>,
}

#[derive(Clone, Debug)]
struct Pair {
    places: Result<[String; 2], Error>,
    line: usize,
    columns: Columns,
}

impl Queries {
    /// Reads a table with `from` and `to`, or with `from_lat`, `from_lon`, `to_lat` and `to_lon`.
    /// With no header, those are its first two columns.
    ///
    /// # Errors
    /// When a column is missing or there are no rows. A bad row is no error of the whole.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let is_heading =
            |cell: &str| is_end(cell) || FROM_POINT.contains(&cell) || TO_POINT.contains(&cell);
        let table = Table::of_pairs(source, is_heading)?;
        let rows = read_pairs(&table)?;
        if rows.is_empty() {
            return Err(source.error("there are no queries in it"));
        }
        Ok(Self { file: source.name().to_owned(), rows })
    }

    /// For each row, its two places or what is wrong with it.
    pub fn rows(&self) -> impl Iterator<Item = Result<&[String; 2], &Error>> {
        self.rows.iter().map(|pair| pair.places.as_ref())
    }

    /// The user's own cells of a row, good or bad, if it has any.
    #[cfg(feature = "cli")]
    pub(crate) fn columns(&self, row: usize) -> Option<&Columns> {
        Some(&self.rows.get(row)?.columns).filter(|columns| !columns.is_empty())
    }

    /// For each row, its request or what is wrong with it.
    pub fn locate(&self, graph: &Graph) -> Vec<Result<Request, Error>> {
        parallel::map(self.rows.len(), |row| {
            let Pair { places, line, columns } = &self.rows[row];
            let request = Request::locate(graph, places.as_ref().map_err(Clone::clone)?)
                .map_err(|error| error.at_line(&self.file, *line, ""))?;
            Ok(Request { columns: columns.clone(), ..request })
        })
    }
}

fn read_pairs(table: &Table<'_>) -> Result<Vec<Pair>, Error> {
    let named = |stand_ins: [&'static str; 2]| {
        // Beside one end that is a point, the other may have a usual name.
        let names = table.header()?.cells().chain(stand_ins);
        Ends::among(names).map(|ends| [ends.from, ends.to])
    };
    let cells = |end: usize, point: [&str; 2]| match (
        table.header(),
        point.map(|name| table.column(&[name])),
    ) {
        (None, _) => Ok(Cells::One(end)),
        (_, [Some(lat), Some(lon)]) => Ok(Cells::Point(lat, lon)),
        _ => match named([""; 2]).or_else(|| named([["", "to"], ["from", ""]][end])) {
            Some(ends) => Ok(Cells::One(ends[end])),
            None => table.require(&[["from", "to"][end]]).map(Cells::One),
        },
    };
    let (from, to) = (cells(0, FROM_POINT)?, cells(1, TO_POINT)?);
    let (width, used) = (
        table.header().map_or(2, |header| header.cells().count()),
        [from.columns(), to.columns()].concat(),
    );
    let pair = |row: Result<Row<'_>, Error>| match row {
        Err(error) => Pair { places: Err(error), line: 0, columns: Columns::default() },
        Ok(row) => Pair {
            line: row.line(),
            columns: Columns::of(table, &row, &used),
            places: check_width(row, width).and_then(|row| Ok([from.read(&row)?, to.read(&row)?])),
        },
    };
    Ok(table.rows().map(pair).collect())
}

/// A row of a list of places.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedPlace {
    /// What the list calls it.
    pub label: String,
    /// The row's other cells.
    pub columns: Columns,
    /// Where it is, or what is wrong with the row.
    pub stop: Result<Stop, Error>,
}

impl ListedPlace {
    /// A place with no other cells.
    pub fn new(label: impl Into<String>, stop: Stop) -> Self {
        Self { label: label.into(), columns: Columns::default(), stop: Ok(stop) }
    }
}

/// Reads one place a line, or a table of places. A bad row is no error of the whole.
///
/// # Errors
/// When a column is missing, or there are no rows.
pub fn list_places(source: &Source, graph: &Graph) -> Result<Vec<ListedPlace>, Error> {
    let axes: [&[&str]; 2] =
        if graph.topology.is_projected() { [&["x"], &["y"]] } else { [&LATITUDE, &LONGITUDE] };
    let headings = [&PLACE[..], axes[0], axes[1]].concat();
    // A place of the graph is one, even if it is called as a column could be.
    let table = Table::new(source, |cell| headings.contains(&cell) && graph.locate(cell).is_err());
    let locate = |line, place: &str| {
        graph.locate(place).map_err(|error| error.at_line(source.name(), line, place))
    };
    let alone = |line, label: String| ListedPlace {
        stop: locate(line, &label),
        label,
        columns: Columns::default(),
    };
    // In a lone column, what follows a place is a place too, and no header.
    let follows_a_place = |header: &Row<'_>| {
        let mut above = source.lines().take_while(|&(line, _)| line < header.line());
        header.cells().filter(|cell| !cell.is_empty()).count() == 1
            && above.any(|(_, text)| graph.locate(&whole_line(text)).is_ok())
    };
    let list: Vec<_> = if let Some(header) = table.header().filter(|row| !follows_a_place(row)) {
        let point = table.column(axes[0]).zip(table.column(axes[1]));
        let takes_points = graph.topology.is_on_globe || graph.topology.is_projected();
        let (label, width) = (table.column(&PLACE), header.cells().count());
        let cells = match point.filter(|_| takes_points || label.is_none()) {
            Some((first, second)) => Cells::Point(first, second),
            None => Cells::One(table.require(&PLACE)?),
        };
        let read = |row: Result<Row<'_>, Error>| match row {
            Err(error) => {
                ListedPlace { label: String::new(), columns: Columns::default(), stop: Err(error) }
            }
            // In a lone column, the comma of `lat,lon` separates nothing.
            Ok(row) if width == 1 => {
                alone(row.line(), whole_line(&row.cells().collect::<Vec<_>>().join(",")))
            }
            Ok(row) => {
                let place = check_width(row.clone(), width).and_then(|row| cells.read(&row));
                ListedPlace {
                    label: label.map_or_else(
                        || place.clone().unwrap_or_default(),
                        |column| row.cell(column).to_owned(),
                    ),
                    columns: Columns::of(&table, &row, label.as_slice()),
                    stop: place.and_then(|place| locate(row.line(), &place)),
                }
            }
        };
        table.rows().map(read).collect()
    } else {
        let lines = source.lines().map(|(line, text)| (line, whole_line(text)));
        lines
            .filter(|(_, place)| !place.is_empty())
            .map(|(line, place)| alone(line, place))
            .collect()
    };
    if list.is_empty() { Err(source.error("there are no places in it")) } else { Ok(list) }
}

/// A line as one cell, less the quotes and the empty cells that a spreadsheet adds.
fn whole_line(text: &str) -> String {
    let text = text.trim_matches([',', ';', '\t', ' ']);
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| text.to_owned(), |inner| inner.replace("\"\"", "\""))
}
