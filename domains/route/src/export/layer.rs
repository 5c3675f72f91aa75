//! A table with a geometry for each row, and the files that it is written as.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use oneloop_files::extension;
use oneloop_route_formats::written::{Cell, Geometry};
use oneloop_route_graph::error::Error;
use serde_json::{Value, json};

use super::{DrawingFormat, csv_rows, geojson, table};
use crate::graph::Graph;

/// A kind of file that a [`Layer`] is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerFormat {
    /// The table alone.
    Csv,
    /// In degrees.
    GeoJson,
    /// In the graph's own system. It needs the feature `geopackage`.
    GeoPackage,
}

impl LayerFormat {
    /// That of a file with this name. One that tells no format is `usual`.
    ///
    /// # Errors
    /// When the name is that of a format which is not written.
    pub fn of(path: &Path, usual: Self) -> Result<Self, Error> {
        let refuse = |cause| Err(oneloop_files::Error::new(path.display(), cause).into());
        match extension(path).as_str() {
            _ if oneloop_files::package_and_layer(path).is_some() => {
                refuse("a GeoPackage is written with one layer, which is called as the file is")
            }
            "csv" => Ok(Self::Csv),
            "geojson" | "json" => Ok(Self::GeoJson),
            "gpkg" if cfg!(feature = "geopackage") => Ok(Self::GeoPackage),
            "gpkg" | "shp" | "xlsx" | "kml" | "gpx" | "parquet" | "fgb" | "svg" => {
                refuse("this format is not written; give a name in .csv, .geojson or .gpkg")
            }
            _ => Ok(usual),
        }
    }

    /// Whether a layer of `graph` can be saved so at `path`, and lose nothing. It gives a warning if only in part.
    ///
    /// # Errors
    /// When the graph has no coordinates, or the file is a GeoPackage with layers of the user's.
    #[cfg_attr(
        not(feature = "geopackage"),
        expect(unused_variables, reason = "only a GeoPackage is looked at")
    )]
    pub fn check(self, graph: &Graph, path: &Path) -> Result<Option<&'static str>, Error> {
        match self {
            Self::Csv => Ok(None),
            Self::GeoJson => DrawingFormat::GeoJson.check(graph),
            Self::GeoPackage if graph.topology.points.is_empty() => Err(Error::no_coordinates(
                "a GeoPackage needs coordinates, and the graph has none",
                false,
            )),
            Self::GeoPackage => {
                #[cfg(feature = "geopackage")]
                oneloop_route_formats::geopackage::check_replaceable(path)?;
                Ok(None)
            }
        }
    }
}

/// An answer as a table, in which each row may have a point, a line or an area.
pub struct Layer<'a> {
    graph: &'a Graph,
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
    /// By the number of a row. A table does not ask for it.
    geometry: Box<dyn Fn(usize) -> Option<Geometry> + 'a>,
}

impl<'a> Layer<'a> {
    /// A heading that is there already gets a number.
    pub(super) fn new(
        graph: &'a Graph,
        headings: Vec<String>,
        rows: Vec<Vec<Cell>>,
        geometry: impl Fn(usize) -> Option<Geometry> + 'a,
    ) -> Self {
        Self { graph, headings: table::distinct(headings), rows, geometry: Box::new(geometry) }
    }

    /// Writes the file atomically, as [`LayerFormat::of`] its name.
    ///
    /// # Errors
    /// As [`LayerFormat::check`], and when the file cannot be written.
    #[cfg(feature = "disk")]
    pub fn save(&self, path: &Path, usual: LayerFormat) -> Result<(), Error> {
        let (format, name) =
            (LayerFormat::of(path, usual)?, path.file_stem().unwrap_or_default().to_string_lossy());
        format.check(self.graph, path)?;
        Ok(oneloop_files::write_atomically(path, |out| self.write(format, &name, out))?)
    }

    /// Writes it. A GeoPackage calls its layer `name`.
    ///
    /// # Errors
    /// When `out` fails.
    #[cfg_attr(
        not(feature = "geopackage"),
        expect(unused_variables, reason = "only a GeoPackage has a name")
    )]
    pub fn write(&self, format: LayerFormat, name: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            LayerFormat::Csv => {
                let rows = &self.rows;
                csv_rows::write(out, &self.headings, rows.len(), &|row, cells| {
                    for cell in &rows[row] {
                        match cell {
                            Cell::Empty => cells.text(""),
                            Cell::Count(count) => cells.text(itoa::Buffer::new().format(*count)),
                            Cell::Number(number) => cells.exactly(*number),
                            Cell::Text(own) => cells.text(own),
                        }
                    }
                })
            }
            LayerFormat::GeoJson => {
                let properties = |row| {
                    format!(
                        "{{{}}}",
                        self.properties(row)
                            .map(|(heading, value)| format!("{}:{value}", json!(heading)))
                            .format(",")
                    )
                };
                geojson::collection(
                    self.graph,
                    (0..self.rows.len()).map(|row| (self.geometry_as_json(row), properties(row))),
                    out,
                )
            }
            #[cfg(feature = "geopackage")]
            LayerFormat::GeoPackage => {
                use oneloop_route_formats::{geopackage, written::Feature};
                let feature = |(row, cells): (usize, &Vec<Cell>)| Feature {
                    cells: cells.clone(),
                    geometry: (self.geometry)(row),
                };
                geopackage::write(
                    name,
                    &self.headings,
                    &self.rows.iter().enumerate().map(feature).collect_vec(),
                    self.graph.coordinates.own(),
                    out,
                )
            }
            #[cfg(not(feature = "geopackage"))]
            LayerFormat::GeoPackage => {
                Err(io::Error::other("this build lacks the feature `geopackage`"))
            }
        }
    }

    /// Its rows as the features of GeoJSON.
    pub fn features(&self) -> impl Iterator<Item = Value> {
        (0..self.rows.len()).map(|row| json!({ "type": "Feature", "geometry": self.geometry_as_json(row), "properties": self.properties(row).collect::<Value>() }))
    }

    fn geometry_as_json(&self, row: usize) -> Value {
        (self.geometry)(row).map_or(Value::Null, |own| geojson::geometry(self.graph, &own))
    }

    fn properties(&self, row: usize) -> impl Iterator<Item = (&str, Value)> {
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Count(count) => json!(count),
            Cell::Number(number) => json!(number),
            Cell::Text(text) => json!(text),
        };
        self.headings.iter().map(String::as_str).zip(self.rows[row].iter().map(value))
    }
}

impl std::fmt::Debug for Layer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a layer of {} rows with {:?}", self.rows.len(), self.headings)
    }
}
