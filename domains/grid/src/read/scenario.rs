//! The `.scen` format of the Moving AI benchmarks.

use oneloop_files::{Error, Source};

use crate::{Map, Point};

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

/// The queries for `map`, each good or bad by itself. A row is `bucket map width height x y x y
/// length`, or just `x y x y`.
///
/// # Errors
/// When there are no rows.
pub fn read_scenario(source: &Source, map: &Map) -> Result<Vec<Result<Query, Error>>, Error> {
    let is_version =
        |text: &str| text.trim_start_matches([' ', '"']).to_lowercase().starts_with("version");
    let version = source.lines().take(20).find(|(_, text)| is_version(text));
    let rows = source
        .lines()
        .skip(version.map_or(0, |(line, _)| line))
        .map(|(line, text)| (line, text, fields(text)));
    let is_heading =
        |fields: &[&str]| fields.iter().filter(|field| field.parse::<f64>().is_ok()).count() < 2;
    let queries: Vec<_> = rows
        .filter(|(_, _, fields)| !fields.is_empty())
        .skip_while(|(_, _, fields)| is_heading(fields))
        .map(|(line, text, fields)| match ends(&fields, map) {
            Ok((from, to)) => Ok(Query { from, to, line }),
            Err(cause) => Err(source.error(cause).at_line(line, text)),
        })
        .collect();
    if queries.is_empty() {
        Err(source.error("there are no queries in this file"))
    } else {
        Ok(queries)
    }
}

fn fields(text: &str) -> Vec<&str> {
    let separator =
        ['\t', ';', ','].into_iter().find(|&separator| text.matches(separator).count() >= 3);
    let fields =
        text.split(|c: char| separator.map_or(c.is_whitespace(), |separator| c == separator));
    fields.map(|field| field.trim().trim_matches('"')).filter(|field| !field.is_empty()).collect()
}

fn ends(fields: &[&str], map: &Map) -> Result<(Point, Point), String> {
    let number =
        |field: &str| field.parse().map_err(|_| format!("`{field}` is not a column or a row"));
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
    let [x, y, u, v] = ends.map(number);
    Ok((Point::new(x?, y?), Point::new(u?, v?)))
}
