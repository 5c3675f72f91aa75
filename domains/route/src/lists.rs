//! Files that list places: the ends of a matrix, and the stops of a tour.

use std::borrow::Cow;

use oneloop_files::{Error, Row, Source, Table};
use oneloop_route_formats::{
    LATITUDE, LONGITUDE, PlainFeature, PlainLayer, System, check_width, with_digits,
};
use oneloop_route_graph::parallel;
use oneloop_route_graph::stop::Stop;

use crate::graph::Graph;
use crate::own_columns::Columns;

const PLACE: [&str; 12] = [
    "place", "id", "node_id", "node", "name", "places", "source", "sources", "target", "targets",
    "from", "to",
];

/// What a feature is called, or a row that has an address.
const LABEL: [&str; 6] = ["name", "place", "id", "label", "customer", "fid"];
const ADDRESS: [&str; 3] = ["address", "street_address", "addr"];

/// About so many roads are measured to snap one point.
const ROADS_A_SNAP: usize = 8;

/// The most that a list may hold.
#[cfg(feature = "disk")]
pub(crate) const MAX_LIST_BYTES: u64 = 256 << 20;

pub(crate) fn is_coordinate(heading: &str) -> bool {
    [&LATITUDE[..], &LONGITUDE, &["x", "y"]]
        .concat()
        .iter()
        .any(|name| name.eq_ignore_ascii_case(heading))
}

/// A file of places that are yet to be found on a graph: lines of text, a table, or a layer of points.
#[derive(Clone, Debug)]
pub struct PlaceList(pub(crate) Listing);

#[derive(Clone, Debug)]
pub(crate) enum Listing {
    Text(Source),
    Layer(PlainLayer),
}

impl PlaceList {
    /// Of a text in memory, which may be GeoJSON.
    ///
    /// # Errors
    /// When it begins as GeoJSON does, and is none.
    pub fn parse(source: Source) -> Result<Self, Error> {
        Ok(Self(if PlainLayer::is_geojson(&source) {
            Listing::Layer(PlainLayer::of_geojson(&source)?)
        } else {
            Listing::Text(source)
        }))
    }

    /// Of a text, a Shapefile or a GeoPackage. `city.gpkg#clinics` names a layer.
    ///
    /// # Errors
    /// When the file cannot be read.
    #[cfg(feature = "disk")]
    pub fn read(path: &std::path::Path, encoding: oneloop_files::Encoding) -> Result<Self, Error> {
        Self::read_for(oneloop_route_formats::Wanted::Places, path, encoding)
    }

    #[cfg(feature = "disk")]
    pub(crate) fn read_for(
        wanted: oneloop_route_formats::Wanted,
        path: &std::path::Path,
        encoding: oneloop_files::Encoding,
    ) -> Result<Self, Error> {
        match PlainLayer::read(path, wanted, encoding)? {
            Some(layer) => Ok(Self(Listing::Layer(layer))),
            None => Self::parse(Source::read_as(path, MAX_LIST_BYTES, encoding)?),
        }
    }

    /// Finds each place. A bad row is no error of the whole.
    ///
    /// # Errors
    /// When a column is missing, or there are no rows.
    pub fn locate(&self, graph: &Graph) -> Result<Vec<ListedPlace>, Error> {
        match &self.0 {
            Listing::Text(source) => places_in_text(source, graph),
            Listing::Layer(layer) => places_in_layer(layer, graph),
        }
    }
}

fn places_in_layer(layer: &PlainLayer, graph: &Graph) -> Result<Vec<ListedPlace>, Error> {
    if layer.features.iter().all(|feature| feature.points.is_empty()) {
        return Err(Error::new(&layer.file, "there are no points in it"));
    }
    // As in a table, an id comes before a name.
    let (label, system) =
        (layer.column(&[&PLACE[..5], &LABEL].concat()), graph.coordinates.of_layer(layer));
    graph.topology.tabulate_tails_for(ROADS_A_SNAP * layer.features.len());
    Ok(parallel::map(layer.features.len(), |number| {
        let PlainFeature { line, cells, points, .. } = &layer.features[number];
        let own_label = label.map(|column| cells[column].clone()).filter(|label| !label.is_empty());
        let stop = match points[..] {
            [point] => graph
                .snap_from(point, system)
                .map_err(|error| error.at_line(&layer.file, *line, "")),
            _ => Err(Error::new(&layer.file, "this feature is not one point").at_line(*line, "")),
        };
        ListedPlace {
            label: own_label.unwrap_or_else(|| (number + 1).to_string()),
            columns: Columns::of_feature(&layer.headings, cells, label),
            stop,
        }
    }))
}

/// Where a row has a place.
#[derive(Clone, Copy)]
pub(crate) enum Cells {
    One(usize),
    Point(usize, usize),
}

impl Cells {
    pub(crate) fn read<'r>(self, row: &'r Row<'_>) -> Result<Cow<'r, str>, Error> {
        match self {
            Self::One(column) => Ok(row.cell(column).into()),
            Self::Point(first, second) => {
                let (first, second) = (row.number(first)?, row.number(second)?);
                Ok(with_digits(first, |first| {
                    with_digits(second, |second| [first, second].join(","))
                })
                .into())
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

    /// For a question that would get a wrong answer without one of them.
    pub(crate) fn all_stops(list: &[Self]) -> Result<Vec<Stop>, Error> {
        list.iter().map(|place| place.stop.clone()).collect()
    }

    /// Each node of a graph, under its id.
    pub fn all_nodes(graph: &Graph) -> Vec<Self> {
        graph
            .ids()
            .enumerate()
            .filter_map(|(node, id)| Some(Self::new(id, graph.stop_at(node)?)))
            .collect()
    }
}

/// Reads one place a line, a table of places, or GeoJSON. A bad row is no error of the whole.
///
/// # Errors
/// When a column is missing, or there are no rows.
pub fn list_places(source: &Source, graph: &Graph) -> Result<Vec<ListedPlace>, Error> {
    PlaceList::parse(source.clone())?.locate(graph)
}

/// Which cells of a table give the place, whether those are degrees, and which gives the label.
fn columns_of(table: &Table<'_>, graph: &Graph) -> Result<(Cells, bool, Option<usize>), Error> {
    let system = graph.coordinates.of_places();
    let is_projected =
        system.map_or(graph.topology.is_projected(), |system| !System::is_in_degrees(system));
    let pair = |first: &[&str], second: &[&str]| {
        Some(Cells::Point(table.column(first)?, table.column(second)?))
    };
    let (degrees, label) = (pair(&LATITUDE, &LONGITUDE), table.column(&PLACE));
    let takes_degrees = graph.coordinates.is_on_earth() || graph.topology.is_on_globe;
    let names_nodes = table.column(&["place", "node", "node_id"]).is_some();
    let address = table.column(&ADDRESS).filter(|_| graph.profile().is_some() && !names_nodes);
    Ok(match (pair(&["x"], &["y"]).filter(|_| is_projected), degrees, address) {
        (Some(cells), ..) => (cells, false, label),
        (_, Some(cells), _) if takes_degrees || label.is_none() => (cells, true, label.or(address)),
        _ if let Some(cells) =
            pair(&["y"], &["x"]).filter(|_| system.is_some() && !names_nodes) =>
        {
            (cells, true, label.or(address))
        }
        (_, _, Some(address)) => {
            (Cells::One(address), false, table.column(&LABEL).or(Some(address)))
        }
        _ => (Cells::One(table.require(&PLACE)?), false, label),
    })
}

fn places_in_text(source: &Source, graph: &Graph) -> Result<Vec<ListedPlace>, Error> {
    let headings = [&PLACE[..], &ADDRESS, &LATITUDE, &LONGITUDE, &["x", "y"]].concat();
    // A place of the graph is one, even if it is called as a column could be.
    let table = Table::new(source, |cell| headings.contains(&cell) && graph.locate(cell).is_err());
    let locate = |line, place: &str, is_in_degrees| {
        graph
            .locate_as(place, is_in_degrees)
            .map_err(|error| error.at_line(source.name(), line, place))
    };
    let alone = |line, label: String| ListedPlace {
        stop: locate(line, &label, false),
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
        let ((cells, is_in_degrees, label), width) =
            (columns_of(&table, graph)?, header.cells().count());
        let read = |row: Result<Row<'_>, Error>| match row {
            Err(error) => {
                ListedPlace { label: String::new(), columns: Columns::default(), stop: Err(error) }
            }
            // In a lone column, the comma of `lat,lon` separates nothing.
            Ok(row) if width == 1 => {
                alone(row.line(), whole_line(&row.cells().collect::<Vec<_>>().join(",")))
            }
            Ok(row) => {
                let place = check_width(row.clone(), width)
                    .and_then(|row| Ok(cells.read(&row)?.into_owned()));
                let stop = place.as_ref().map_err(Error::clone);
                let stop = stop.and_then(|place| locate(row.line(), place, is_in_degrees));
                ListedPlace {
                    stop: stop.map(|stop| match (cells, label) {
                        (Cells::Point(..), Some(id)) => graph.among_twins(stop, row.cell(id)),
                        _ => stop,
                    }),
                    label: label.map_or_else(
                        || place.unwrap_or_default(),
                        |column| row.cell(column).to_owned(),
                    ),
                    columns: Columns::of(&table, &row, label.as_slice()),
                }
            }
        };
        let rows: Vec<_> = table.rows().collect();
        if width == 1 || matches!(cells, Cells::Point(..)) {
            graph.topology.tabulate_tails_for(ROADS_A_SNAP * rows.len());
        }
        parallel::map_owned(rows, read)
    } else {
        let lines = source.lines().map(|(line, text)| (line, whole_line(text)));
        let lines: Vec<_> = lines.filter(|(_, place)| !place.is_empty()).collect();
        graph.topology.tabulate_tails_for(
            ROADS_A_SNAP * lines.iter().filter(|(_, place)| place.contains(',')).count(),
        );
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
