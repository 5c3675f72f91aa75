//! Tables of edges and of nodes.

use oneloop_files::headings::{FROM, TO};
use oneloop_files::{Error, Row, Source, Table};

use super::builder::{Builder, Ends, LATITUDE, LONGITUDE, X, Y};
use super::costs::is_cost_heading;
use super::record::Headings;

const ID: [&str; 6] = ["node_id", "id", "osmid", "node", "nodeid", "name"];

fn width(row: &Row<'_>) -> usize {
    row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(at, _)| at + 1)
}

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

fn is_comment(row: &Row<'_>) -> bool {
    let rest = row.cell(0).strip_prefix(['#', '%']);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#', '%']) || width(row) == 1)
}

/// A table whose columns are named by its header, or else numbered from one.
struct Listing<'a> {
    table: Table<'a>,
    headings: Headings,
}

impl<'a> Listing<'a> {
    fn new(source: &'a Source, is_heading: impl Fn(&str) -> bool) -> Self {
        let table = Table::new(source, is_heading);
        // A row such as `u,v,3` is an edge between nodes that happen to be called as columns are.
        let is_data =
            |row: &&Row<'_>| width(row) > 2 && (2..width(row)).all(|at| row.number(at).is_ok());
        if let Some(header) = table.header().filter(|row| !is_data(row)) {
            let names = header.cells().map(|name| name.trim_start_matches(['#', ' ']));
            return Self { headings: Headings::new(names), table };
        }
        let mut listing =
            Self { table: Table::new(source, |_| false), headings: Headings::default() };
        let columns = listing.all_rows().flatten().next().map_or(0, |row| width(&row));
        listing.headings = Headings::new((1..=columns).map(|number| number.to_string()));
        listing
    }

    fn all_rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let has_header = self.table.header().is_some();
        let rows = self.table.rows().filter(|row| !row.as_ref().is_ok_and(is_comment));
        rows.skip_while(move |row| !has_header && row.as_ref().is_ok_and(|title| width(title) == 1))
    }

    fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let columns = self.headings.names.len();
        self.all_rows().map(move |row| check_width(row?, columns))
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
    let listing = Listing::new(source, |cell| {
        FROM.contains(&cell)
            || TO.contains(&cell)
            || is_cost_heading(cell)
            || named.find(&[cell]).is_some()
    });
    let header = listing.table.header();
    let end = |named: Option<&str>, usual: &[&str], default, flag| {
        listing.column(named, usual, default).map_err(|error| match (named, header) {
            (None, Some(header)) => header.error(format!("{}; name it with {flag}", error.cause())),
            _ => error,
        })
    };
    let ends = Ends {
        from: end(from, FROM, 0, "--from-column")?,
        to: end(to, TO, 1, "--to-column")?,
        directed: listing.headings.find(&["directed"]),
        may_say_directions: true,
    };
    let columns = listing.headings.names.len();
    let third = (0..columns).find(|&at| header.is_none() && at != ends.from && at != ends.to);
    builder.add_edges(source, &listing.headings, ends, third, || listing.rows())?;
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
    let listing = Listing::new(source, |cell| known.contains(&cell));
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
