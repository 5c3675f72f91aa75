//! The `.scen` format of the Moving AI benchmarks, and plain tables of queries.

use oneloop_files::{Error, Row, Source, Table, whole_number};

use crate::map::Map;
use crate::point::Point;

/// A row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The row's line in the file.
    pub line: usize,
}

const MAX_LINES: usize = 1_000_000;
/// The headings of a table's columns: the start's x and y, and the goal's.
const HEADINGS: [[&str; 7]; 4] = [
    ["from_x", "start_x", "source_x", "x1", "sx", "fromx", "startx"],
    ["from_y", "start_y", "source_y", "y1", "sy", "fromy", "starty"],
    ["to_x", "goal_x", "target_x", "x2", "gx", "end_x", "goalx"],
    ["to_y", "goal_y", "target_y", "y2", "gy", "end_y", "goaly"],
];

type Queries = Vec<Result<Query, Error>>;

/// The queries for `map`, each good or bad by itself. A row is `bucket map width height x y x y
/// length` or just `x y x y`, unless a header names the columns `from_x`, `from_y`, `to_x` and `to_y`.
///
/// # Errors
/// When there are no rows, more than a million, or a header that is not understood.
pub fn read_scenario(source: &Source, map: &Map) -> Result<Vec<Result<Query, Error>>, Error> {
    source.check_lines(MAX_LINES)?;
    let table = Table::new(source, |cell| HEADINGS.as_flattened().contains(&cell));
    let queries =
        if table.header().is_some() { by_heading(&table) } else { by_place(source, map) }?;
    if queries.is_empty() {
        Err(source.error("there are no queries in this file"))
    } else {
        Ok(queries)
    }
}

fn by_heading(table: &Table<'_>) -> Result<Queries, Error> {
    let [x, y, u, v] = HEADINGS.map(|names| table.require(&names));
    let columns = [x?, y?, u?, v?];
    let query = |row: Row<'_>| {
        let (from, to) =
            points(columns.map(|column| row.cell(column))).map_err(|e| row.error(e))?;
        Ok(Query { from, to, line: row.line() })
    };
    Ok(table.rows().map(|row| query(row?)).collect())
}

fn by_place(source: &Source, map: &Map) -> Result<Queries, Error> {
    let is_version =
        |text: &str| text.trim_start_matches([' ', '"']).to_lowercase().starts_with("version");
    let version = source.lines().take(20).find(|(_, text)| is_version(text));
    let rows = source.lines().skip(version.map_or(0, |(line, _)| line));
    let mut rows = rows.filter(|(_, text)| !fields(text).is_empty()).peekable();
    let is_words =
        |text| fields(text).iter().filter(|field| field.parse::<f64>().is_ok()).count() < 2;
    let last_words = std::iter::from_fn(|| rows.next_if(|&(_, text)| is_words(text))).last();
    // Four words right above the rows may be a header that puts y first, or a mistyped row.
    if let Some((line, text)) = last_words
        && rows.peek().is_some_and(|(next, _)| *next == line + 1)
        && fields(text).len() == 4
        && !fields(text).concat().eq_ignore_ascii_case("xyxy")
    {
        return Err(source.error_at(line, "name the columns from_x, from_y, to_x and to_y"));
    }
    let query = |(line, text)| match ends(&fields(text), map) {
        Ok((from, to)) => Ok(Query { from, to, line }),
        Err(cause) => Err(source.error(cause).at_line(line, text)),
    };
    Ok(rows.map(query).collect())
}

fn fields(text: &str) -> Vec<&str> {
    let separator =
        ['\t', ';', ','].into_iter().find(|&separator| text.matches(separator).count() >= 3);
    let fields = text.split(|c: char| separator.map_or(c.is_whitespace() || c == ',', |s| c == s));
    fields.map(|field| field.trim().trim_matches('"')).filter(|field| !field.is_empty()).collect()
}

fn number(field: &str) -> Result<u32, String> {
    whole_number(field).ok_or_else(|| format!("`{field}` is not a column or a row"))
}

fn points(fields: [&str; 4]) -> Result<(Point, Point), String> {
    let [x, y, u, v] = fields.map(number);
    Ok((Point::new(x?, y?), Point::new(u?, v?)))
}

fn ends(fields: &[&str], map: &Map) -> Result<(Point, Point), String> {
    // From the end, since a map's name may have spaces in it.
    let ends = match *fields {
        [x, y, u, v] => [x, y, u, v],
        [_, _, .., width, height, x, y, u, v, _] => {
            if (number(width)?, number(height)?) != (map.width(), map.height()) {
                return Err(format!(
                    "this query is for a map of {width}x{height}, not {}x{}",
                    map.width(),
                    map.height()
                ));
            }
            [x, y, u, v]
        }
        _ => return Err(format!("a query has 9 fields, or just x y x y, not {}", fields.len())),
    };
    points(ends)
}
