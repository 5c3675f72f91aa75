//! Which format a file has, by its name and by how it begins.

use oneloop_files::{Error, Input, binary_format, extension};

use super::format::{self, Format};

const BEGINNING_BYTES: u64 = 8 << 10;
const BY_OGR: &str = "convert it with `ogr2ogr roads.geojson FILE`";

/// The kinds that are not read, and that only their names tell.
const UNREAD: [(&[&str], &str, &str); 9] = [
    (&["kml", "kmz"], "Google Earth's KML", BY_OGR),
    (&["gpx"], "GPX", "convert it with `ogr2ogr roads.geojson FILE tracks`"),
    (&["gdb"], "a file geodatabase", "convert it with `ogr2ogr roads.geojson FILE LAYER`"),
    (&["tab", "mif", "dxf"], "a MapInfo or CAD layer", BY_OGR),
    (&["geojsonl", "geojsons", "topojson"], "a relative of GeoJSON", BY_OGR),
    (&["dbf", "shx", "prj", "cpg"], "a part of a Shapefile", "give the .shp beside it"),
    (&["gexf", "gephi"], "a graph of Gephi's", "export it from there as GraphML"),
    (&["ods", "numbers", "xlsb", "xlsm"], "a spreadsheet", "save it as .xlsx or CSV"),
    (
        &["npy", "npz", "pickle", "gpickle", "pkl", "mat"],
        "a program's own data",
        "save it from there as CSV",
    ),
];

pub(super) fn format_of(input: &Input) -> Result<Format, Error> {
    let extension = extension(input.path());
    let named = extension.parse().ok();
    if let Some(format) = named.filter(|&format| format != Format::Table || extension == "xlsx") {
        return Ok(format);
    }
    if let Some((_, kind, remedy)) = UNREAD.iter().find(|(names, ..)| names.contains(&&*extension))
    {
        return Err(Error::new(input.name(), format!("this is {kind}; {remedy}")));
    }
    let beginning = input.beginning(BEGINNING_BYTES)?;
    // A pipe has no name to go by, and a table no signature.
    let is_nameless = extension.is_empty() && !input.path().is_file();
    let format = match (by_signature(&beginning), named) {
        (Some(format @ (Format::MatrixMarket | Format::Pajek | Format::Tntp)), _)
        | (Some(format), None) => Some(format),
        _ => named.or(is_nameless.then_some(Format::Table)),
    };
    format.ok_or_else(|| {
        let all = format::names().collect::<Vec<_>>().join(", ");
        let unknown =
            || format!("it is no index, and its name tells no format; give --format: {all}");
        Error::new(input.name(), binary_format(&beginning).unwrap_or_else(unknown))
    })
}

fn by_signature(beginning: &[u8]) -> Option<Format> {
    if beginning.get(6..15) == Some(b"OSMHeader") {
        return Some(Format::OsmPbf);
    }
    let text = String::from_utf8_lossy(beginning).to_lowercase();
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let is_comment =
        |line: &str| ["#", "%", "~", "//", "/*", "c "].iter().any(|mark| line.starts_with(mark));
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && *line != "c" && !is_comment(line));
    let statements = lines.collect::<Vec<_>>().join("\n");
    let begins = |words: &[&str]| words.iter().any(|word| statements.starts_with(word));
    let first_bracket = statements.chars().find(|c| ['[', '{'].contains(c));
    Some(match first_bracket {
        _ if text.trim_start_matches('%').starts_with("matrixmarket") => Format::MatrixMarket,
        _ if begins(&["*vertices", "*network"]) => Format::Pajek,
        _ if begins(&["<number of "]) => Format::Tntp,
        _ if begins(&["<"]) && text.contains("<graphml") => Format::GraphMl,
        _ if begins(&["<"]) && text.contains("<osm") => Format::OsmXml,
        _ if begins(&["p sp "]) => Format::Dimacs,
        _ if begins(&["{"]) => Format::Json,
        Some('{') if begins(&["graph", "digraph", "strict"]) => Format::Dot,
        Some('[') if begins(&["graph", "creator"]) => Format::Gml,
        _ if text.contains("[[roads]]") || text.contains("roads = [") => Format::Toml,
        _ => return None,
    })
}
