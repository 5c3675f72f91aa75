//! Tables of edges, of lines and of nodes.

use oneloop_files::headings::{FROM, TO};
use oneloop_files::{Error, Row, Source, Table};

use super::builder::{Builder, LATITUDE, LONGITUDE, X, Y, is_on_squared_paper};
use super::costs::is_cost_heading;
use super::directions::Convention;
use super::edges::{self, Columns};
use super::layer::Layer;
use super::record::{Headings, Record, width};
use super::wkt::{self, Shape};
use super::{edge_list, matrix};

const ID: [&str; 6] = ["node_id", "id", "osmid", "node", "nodeid", "name"];
/// The usual names of a column of well-known text.
const SHAPES: [&str; 9] = [
    "wkt",
    "geometry",
    "geom",
    "the_geom",
    "wkt_geom",
    "geom_wkt",
    "geometry_wkt",
    "st_astext",
    "shape",
];
/// How many rows are looked through for a line.
const SAMPLE_ROWS: usize = 1000;

/// Refuses a row with cells past the header's: an unquoted separator has split one of them.
pub(crate) fn check_width(row: Row<'_>, columns: usize) -> Result<Row<'_>, Error> {
    if row.cells().skip(columns).all(str::is_empty) {
        return Ok(row);
    }
    let cells = width(&row);
    Err(row.error(format!(
        "this row has {cells} cells, but the table has {columns} columns; quote a cell that holds the separator"
    )))
}

/// A table whose columns are named by its header, or else numbered from one.
struct Listing<'a> {
    table: Table<'a>,
    headings: Headings,
    /// A warning about the row that is taken for the header.
    doubt: Option<Error>,
}

impl<'a> Listing<'a> {
    fn new(source: &'a Source, is_heading: &dyn Fn(&str) -> bool) -> Self {
        let (table, doubt) = Table::of_edges(source, is_heading);
        Self { doubt, ..Self::of(table) }
    }

    fn of(table: Table<'a>) -> Self {
        if let Some(header) = table.header() {
            let names = header.cells().map(|name| name.trim_start_matches(['#', ' ']));
            return Self { headings: Headings::new(names), table, doubt: None };
        }
        let mut listing = Self { table, headings: Headings::default(), doubt: None };
        let columns = listing.all_rows().flatten().next().map_or(0, |row| width(&row));
        listing.headings = Headings::new((1..=columns).map(|number| number.to_string()));
        listing
    }

    fn all_rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let may_have_titles = self.table.header().is_none() && self.headings.names.len() != 1;
        let rows = self.table.rows().filter(|row| !row.as_ref().is_ok_and(Row::is_comment));
        rows.skip_while(move |row| {
            may_have_titles && row.as_ref().is_ok_and(|title| width(title) == 1)
        })
    }

    fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let columns = self.headings.names.len();
        self.all_rows().map(move |row| check_width(row?, columns))
    }

    /// A first row without numbers, where no header was found, and whether the next begins with one.
    fn unknown_header(&self) -> Option<(Row<'a>, bool)> {
        let has_numbers = |row: &Row<'_>| (0..width(row)).any(|at| row.number(at).is_ok());
        let mut rows = self.all_rows().map_while(Result::ok);
        let first = rows.next().filter(|row| self.table.header().is_none() && !has_numbers(row))?;
        Some((first, rows.next().is_some_and(|next| next.number(0).is_ok())))
    }

    /// The first row, if it could be `nodes edges`, as in programming contests.
    fn counts(&self) -> Option<Row<'a>> {
        let mut rows = self.all_rows().map_while(Result::ok);
        let first = rows.next().filter(|row| self.table.header().is_none() && width(row) == 2)?;
        let [nodes, edges] = [0, 1].map(|at| first.cell(at).parse::<usize>().ok());
        let is_a_node = |row: &Row<'_>, at| row.cell(at).parse().is_ok_and(|id| Some(id) <= nodes);
        let count = rows.try_fold(0, |count, row| {
            (is_a_node(&row, 0) && is_a_node(&row, 1)).then_some(count + 1)
        })?;
        (edges == Some(count) && count > 0).then_some(first)
    }

    /// The table and its column, if that holds lines as well-known text.
    fn of_lines(source: &'a Source) -> Option<(Self, usize)> {
        let first = source.lines().map(|(_, text)| text).find(|text| !text.trim().is_empty())?;
        if matches!(wkt::shape(first.trim().trim_matches('"')), Some(Shape::Lines(_))) {
            // One shape to a line, whose commas separate no cells.
            let table = Table::with_separator(source, b'\t');
            return Some((Self { table, headings: Headings::new([SHAPES[0]]), doubt: None }, 0));
        }
        let listing = Self::new(source, &|cell| SHAPES.contains(&cell));
        let mut rows = listing.all_rows().map_while(Result::ok).take(SAMPLE_ROWS);
        let column = rows.find_map(|row| row.cells().position(wkt::is_line))?;
        Some((listing, column))
    }

    fn read_lines(
        &self,
        source: &Source,
        column: usize,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        if self.table.header().is_none() && self.headings.names.len() > 1 {
            return Err(source.error("a table of lines needs a header that calls their column WKT"));
        }
        let (mut layer, name) = (Layer::new(source), self.headings.find(&["name"]));
        let (mut is_line, mut srid) = (Vec::new(), None);
        for row in self.rows() {
            let row = row?;
            let text = if row.has(column) { row.cell(column) } else { "" };
            let fault = "this is not a sound LINESTRING or MULTILINESTRING, such as \"LINESTRING (8 47, 8.1 47)\"";
            let shape = wkt::shape(text).ok_or_else(|| row.error(fault))?;
            srid = srid.or_else(|| wkt::split_srid(text).0.map(str::to_owned));
            is_line.push(matches!(shape, Shape::Lines(_)));
            match (shape, name) {
                (Shape::Lines(lines), _) => layer.add_feature(lines),
                (Shape::Point(point), Some(name)) => layer.add_name(point, row.cell(name)),
                _ => layer.passed_over += 1,
            }
        }
        match srid {
            Some(srid) => builder.set_crs(source, &srid),
            None if layer.points().all(is_on_squared_paper) => builder.is_on_globe = Some(false),
            None => {}
        }
        let records =
            || self.rows().zip(&is_line).filter(|(_, is_line)| **is_line).map(|(row, _)| row);
        layer.build(builder, &self.headings, records)
    }

    /// The column that the user names, or else one with a usual name, or else the `default`.
    fn column(&self, named: Option<&str>, usual: &[&str], default: usize) -> Result<usize, Error> {
        match (named, self.table.header()) {
            (Some(name), None) => {
                self.headings.find(&[name]).map_or_else(|| self.table.require(&[name]), Ok)
            }
            (Some(name), _) => self.table.require(&[name]),
            (None, None) => Ok(default),
            (None, _) => self.table.require(usual),
        }
    }
}

pub(super) fn read_edges(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let options = builder.options;
    let (from, to) = (options.from_column.as_deref(), options.to_column.as_deref());
    let named = [from, to, options.weight.as_deref()].into_iter().flatten();
    let named = Headings::new(named.filter(|name| name.parse::<usize>().is_err()));
    let is_heading = |cell: &str| {
        FROM.contains(&cell)
            || TO.contains(&cell)
            || is_cost_heading(cell)
            || named.find(&[cell]).is_some()
    };
    // Whoever calls an end's column by a name says that there is a header.
    let has_header = [from, to].into_iter().flatten().any(|name| name.parse::<usize>().is_err());
    let listing = if has_header {
        Listing::of(Table::new(source, is_heading))
    } else {
        Listing::new(source, &is_heading)
    };
    let names_its_ends = [FROM, TO].iter().all(|usual| listing.headings.find(usual).is_some());
    if from.is_none() && to.is_none() {
        if !names_its_ends && edge_list::is_edge_list(source) {
            return edge_list::read(source, builder);
        }
        if (!names_its_ends || options.join_within.is_some())
            && let Some((listing, column)) = Listing::of_lines(source)
        {
            return listing.read_lines(source, column, builder);
        }
        if matrix::read_if_plainly_one(source, names_its_ends, builder)? {
            return Ok(());
        }
    }
    if listing.headings.names.is_empty()
        && listing.table.rows().flatten().any(|row| !row.is_comment())
    {
        let cause = "its rows do not split into the same number of cells; write one edge to a row";
        return Err(source.error(cause));
    }
    if let Some(doubt) = &listing.doubt {
        builder.warn(doubt);
    }
    if let Some(row) = listing.counts() {
        builder.warn(
            row.error("this is read as an edge; if it counts the nodes and the edges, delete it"),
        );
    }
    let unknown_header = listing.unknown_header();
    let hint = "if this row is the header, name its columns with --from-column and --to-column, or give --format matrix";
    match (read_rows(source, &listing, builder), unknown_header) {
        (Err(error), Some((row, _))) if error.line() == Some(row.line()) => {
            Err(row.error(format!("{}; {hint}", error.cause())))
        }
        (Ok(()), Some((row, true))) => {
            builder.warn(row.error(format!("this is read as an edge; {hint}")));
            Ok(())
        }
        (outcome, _) => outcome,
    }
}

fn read_rows(
    source: &Source,
    listing: &Listing<'_>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let options = builder.options;
    let (from, to) = (options.from_column.as_deref(), options.to_column.as_deref());
    let header = listing.table.header();
    let end = |named: Option<&str>, usual: &[&str], default, flag| {
        listing.column(named, usual, default).map_err(|error| match (named, header) {
            (None, Some(header)) => header.error(format!(
                "{}; name it with {flag}, or for a matrix give --format matrix",
                error.cause()
            )),
            _ => error,
        })
    };
    let (from, to) = (end(from, FROM, 0, "--from-column")?, end(to, TO, 1, "--to-column")?);
    let count = listing.headings.names.len();
    let third = (0..count).find(|&at| header.is_none() && at != from && at != to);
    let columns = Columns { from, to, convention: Convention::Table, default_cost: third };
    edges::add(builder, source, &listing.headings, columns, || listing.rows())?;
    match header {
        Some(_) if listing.headings.find(&[&builder.network.weight]).is_some() => {
            listing.table.require(&[&builder.network.weight])?;
        }
        None if third.is_some() => builder.network.weight.insert_str(0, "column "),
        _ => {}
    }
    Ok(())
}

pub(super) fn read_nodes(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let known = [&ID[..], &LATITUDE, &LONGITUDE, &X, &Y].concat();
    let listing = Listing::new(source, &|cell| known.contains(&cell));
    if listing.table.header().is_none() {
        return Err(source.error("a table of nodes needs a header, such as id,lat,lon or id,x,y"));
    }
    let id = listing.column(None, &ID, 0)?;
    for (one, other) in
        [(&LATITUDE[..], &LONGITUDE[..]), (&LONGITUDE, &LATITUDE), (&X, &Y), (&Y, &X)]
    {
        if listing.headings.find(one).is_some() {
            listing.table.require(other)?;
        }
    }
    builder.add_nodes(&listing.headings, id, listing.rows())
}
