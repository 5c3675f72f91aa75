//! Files that list places: the ends of a matrix, and the stops of a tour.

use oneloop_files::{Error, Row, Source, Table};
use oneloop_route_formats::{LATITUDE, LONGITUDE, check_width};
use oneloop_route_graph::parallel;
use oneloop_route_graph::stop::Stop;

use crate::graph::Graph;
use crate::own_columns::Columns;

const PLACE: [&str; 12] = [
    "place", "id", "node_id", "node", "name", "places", "source", "sources", "target", "targets",
    "from", "to",
];

/// Where a row has a place.
#[derive(Clone, Copy)]
pub(crate) enum Cells {
    One(usize),
    Point(usize, usize),
}

impl Cells {
    pub(crate) fn read(self, row: &Row<'_>) -> Result<String, Error> {
        match self {
            Self::One(column) => Ok(row.cell(column).to_owned()),
            Self::Point(first, second) => {
                Ok(format!("{},{}", row.number(first)?, row.number(second)?))
            }
        }
    }

    pub(crate) fn columns(self) -> [usize; 2] {
        match self {
            Self::One(column) => [column; 2],
            Self::Point(first, second) => [first, second],
        }
    }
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
        parallel::map_owned(table.rows().collect(), read)
    } else {
        let lines = source.lines().map(|(line, text)| (line, whole_line(text)));
        let lines = lines.filter(|(_, place)| !place.is_empty()).collect();
        parallel::map_owned(lines, |(line, place)| alone(line, place))
    };
    if list.is_empty() { Err(source.error("there are no places in it")) } else { Ok(list) }
}

/// A line as one cell, less the quotes and the empty cells that a spreadsheet adds.
fn whole_line(text: &str) -> String {
    let text = text.trim_matches([',', ';', '\t', ' ']);
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| text.to_owned(), |inner| inner.replace("\"\"", "\""))
}
