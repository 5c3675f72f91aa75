//! From a file in any format to a [`Network`].

mod adjacency;
mod builder;
mod costs;
mod counts;
mod crs;
mod dimacs;
mod directions;
mod dot;
mod edge_list;
mod edges;
mod format;
mod gaps;
mod geojson;
mod gml;
mod graphml;
mod json;
mod json_text;
mod layer;
mod levels;
mod matrix;
mod matrix_market;
#[cfg(feature = "disk")]
mod numbered;
mod osm;
mod pajek;
mod placed;
mod record;
mod settings;
#[cfg(feature = "shapefile")]
mod shapefile;
#[cfg(feature = "disk")]
mod signature;
mod table;
mod tntp;
mod toml_graph;
mod wkt;
mod xml;

#[cfg(feature = "disk")]
use std::path::Path;

pub use format::Format;
#[cfg(feature = "disk")]
use oneloop_files::Input;
use oneloop_files::{Error as FileError, Source};
pub use osm::Profile;
pub use settings::Reader;
#[cfg(feature = "cli")]
pub(crate) use shapefile::sidecars;
pub(crate) use {
    builder::{LATITUDE, LONGITUDE},
    costs::{is_cost_heading, is_length, seconds_in},
    crs::Crs,
    table::check_width,
};

use crate::streets::Snapping;
use crate::{Error, Network};
use builder::Builder;

/// The reader of one format.
type Fill<'f> = &'f dyn Fn(&Source, &mut Builder<'_>) -> Result<(), FileError>;

const ONLY_LINES_JOIN: &str =
    "`join_within` goes with lines only: GeoJSON, a Shapefile or a table of WKT";

impl Reader {
    /// Reads a file, plain or gzipped. For an index, see [`Graph::open_index`](crate::Graph::open_index).
    ///
    /// # Errors
    /// When the file cannot be read, its content is wrong, or an option does not fit its format.
    #[cfg(feature = "disk")]
    pub fn read(&self, path: &Path) -> Result<Network, Error> {
        self.read_input(&Input::new(path)?)
    }

    #[cfg(feature = "disk")]
    pub(crate) fn read_input(&self, input: &Input) -> Result<Network, Error> {
        let format = self.format.map_or_else(|| signature::format_of(input), Ok)?;
        let (name, limit) = (input.name(), format.most_bytes());
        match format {
            Format::OsmPbf | Format::OsmXml => {
                self.check_options(&name, format)?;
                Ok(osm::read(self, &name, format, || input.open(limit))?)
            }
            #[cfg(feature = "shapefile")]
            Format::Shapefile => {
                self.check_options(&name, format)?;
                self.build(&Source::new(name, ""), &|source, builder| {
                    shapefile::read(input, source, builder)
                })
            }
            Format::Dimacs | Format::MatrixMarket | Format::Tntp => {
                let source = Source::from_bytes_lossy(&name, &input.bytes(limit)?)?;
                self.parse(&source, format)
            }
            _ => {
                let source = Source::from_bytes_as(&name, &input.bytes(limit)?, self.encoding)?;
                self.parse(&source, format)
            }
        }
    }

    /// Reads text that is already in memory.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn parse(&self, source: &Source, format: Format) -> Result<Network, Error> {
        let format = osm::true_format(source, format);
        self.check_options(source.name(), format)?;
        let read = match format {
            Format::OsmPbf | Format::OsmXml => {
                return Ok(osm::read(self, source.name(), format, || {
                    Ok(source.text().as_bytes())
                })?);
            }
            Format::OsmJson => return Ok(osm::read_json(self, source)?),
            Format::Table => table::read,
            Format::Edges => table::read_edges,
            Format::Adjacency => adjacency::read,
            Format::Metis => adjacency::read_metis,
            Format::Dimacs => dimacs::read_arcs,
            Format::Toml => toml_graph::read,
            Format::GraphMl => graphml::read,
            Format::Dot => dot::read,
            Format::Json => json::read,
            Format::Matrix => matrix::read,
            Format::MatrixMarket => matrix_market::read,
            Format::Tntp => tntp::read,
            Format::Gml => gml::read,
            Format::Pajek => pajek::read,
            Format::Shapefile => {
                let cause = "a Shapefile is read from its path, with the feature `shapefile`";
                return Err(source.error(cause).into());
            }
        };
        self.build(source, &read)
    }

    fn build(&self, source: &Source, read: Fill<'_>) -> Result<Network, Error> {
        let mut builder = Builder::new(self);
        read(source, &mut builder)?;
        if self.join_within.is_some() && builder.network.snapping == Snapping::Node {
            return Err(source.error(ONLY_LINES_JOIN).into());
        }
        if !self.ignored_columns.is_empty() && !builder.has_columns {
            return Err(source.error("it has no columns to ignore").into());
        }
        if self.no_edge.is_some() && !builder.is_matrix {
            return Err(source.error("`no_edge` goes with a matrix only").into());
        }
        if builder.network.graph.node_count() == 0 {
            return Err(source.error("there are no nodes and no edges in it").into());
        }
        #[cfg(feature = "disk")]
        if let Some(path) = &self.nodes {
            read_nodes(path, &mut builder)?;
        }
        builder.check_lookalikes(source)?;
        Ok(builder.finish())
    }

    /// Refuses an option that would have no effect.
    fn check_options(&self, name: &str, format: Format) -> Result<(), FileError> {
        let is_osm = matches!(format, Format::OsmPbf | Format::OsmXml | Format::OsmJson);
        let has_columns = self.from_column.is_some() || self.to_column.is_some();
        let is_table = matches!(format, Format::Table | Format::Edges);
        let is_for_other_formats = self.nodes.is_some()
            || self.crs.is_some()
            || self.no_edge.is_some()
            || !self.ignored_columns.is_empty();
        let cause = if self.profile.is_some() && !is_osm {
            "a profile goes with OpenStreetMap data only"
        } else if self.vehicle.is_some() && !is_osm {
            "a vehicle goes with OpenStreetMap data only"
        } else if has_columns && !is_table {
            "`from_column` and `to_column` go with tables only"
        } else if self.has_no_header
            && !is_table
            && !matches!(format, Format::Matrix | Format::Json)
        {
            "`no_header` goes with tables only"
        } else if is_osm && is_for_other_formats {
            "OpenStreetMap data has its own nodes and coordinates, and no columns"
        } else if is_osm && self.join_within.is_some() {
            ONLY_LINES_JOIN
        } else if self.join_within.is_some_and(|gap| !(0.0..f64::INFINITY).contains(&gap)) {
            "`join_within` takes a distance of 0 or more"
        } else if self.crs.as_deref().is_some_and(|name| Crs::parse(name).is_none()) {
            "`crs` takes a known system, such as EPSG:4326, or `plane`"
        } else {
            return Ok(());
        };
        Err(FileError::new(name, cause))
    }
}

#[cfg(feature = "disk")]
fn read_nodes(path: &Path, builder: &mut Builder<'_>) -> Result<(), FileError> {
    let input = builder.options.nodes_input.clone().map_or_else(|| Input::new(path), Ok)?;
    let (name, bytes) = (input.name(), input.bytes(Format::Table.most_bytes())?);
    if oneloop_files::extension(path) == "co" {
        dimacs::read_points(&Source::from_bytes_lossy(&name, &bytes)?, builder)?;
    } else {
        let source = Source::from_bytes_as(&name, &bytes, builder.options.encoding)?;
        table::read_nodes(&source, builder)?;
    }
    let places = || builder.network.graph.node_weights();
    let without = places().filter(|place| place.point.is_none()).count();
    if without > 0 && places().any(|place| place.point.is_some()) {
        let path = path.display();
        builder
            .warn(format!("{path}: nodes without coordinates: {without}; A* may have no estimate"));
    } else if places().all(|place| place.point.is_none() && place.name.is_none()) {
        builder.warn(format!("{}: no node gets coordinates or a name from it", path.display()));
    }
    Ok(())
}
