//! From graph files, tables and layers of lines to a [`Model`]. Use it through `oneloop-route`.
//!
//! Whatever could change an answer is decided by a setting, by the format or by a stated rule. Any other doubt is
//! an error that names its setting.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "only `oneloop-route` uses it"
)]
#![allow(clippy::doc_markdown, reason = "GeoJSON and GraphML are names")]

mod adjacency;
mod builder;
mod costs;
mod counts;
mod crs;
mod digits;
mod dimacs;
mod directions;
mod dot;
mod edge_list;
mod edges;
mod features;
mod format;
mod formula;
mod gaps;
mod geojson;
#[cfg(feature = "geopackage")]
pub mod geopackage;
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
mod pajek;
mod placed;
mod record;
mod rows;
mod settings;
#[cfg(feature = "shapefile")]
mod shapefile;
mod sidecars;
#[cfg(feature = "disk")]
mod signature;
mod system;
mod table;
mod tntp;
mod toml_graph;
mod track;
mod turn_table;
mod wkt;
pub mod written;
pub mod xml;

#[cfg(feature = "disk")]
use std::path::Path;

pub use digits::with_digits;
pub use format::Format;
#[cfg(feature = "disk")]
use oneloop_files::Input;
use oneloop_files::{Error as FileError, Source};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::network::{MAX_COST, Model};
use oneloop_route_graph::streets::Snapping;
pub use settings::Settings;
pub use sidecars::sidecars;
pub use {
    builder::{LATITUDE, LONGITUDE},
    costs::{is_cost_heading, is_length, seconds_in, shared},
    crs::Crs,
    features::{PlainFeature, PlainLayer, Wanted},
    system::System,
    table::check_width,
    track::{Fix, read_track, track_of_layer},
    turn_table::read_turns,
};

use builder::Builder;

/// The reader of one format.
type Fill<'f> = &'f dyn Fn(&Source, &mut Builder<'_>) -> Result<(), FileError>;

const ONLY_LINES_JOIN: &str =
    "`join_within` goes with lines only: GeoJSON, a Shapefile, a GeoPackage or a table of WKT";
const NO_EDGE_PASSES: &str = "no edge meets the condition `only`";

impl Settings {
    /// The format that is set, or else that which the file's name or its first lines show.
    #[cfg(feature = "disk")]
    pub fn format_of(&self, input: &Input) -> Result<Format, FileError> {
        self.format.map_or_else(|| signature::format_of(input), Ok)
    }

    #[cfg(feature = "disk")]
    pub fn text_of(&self, input: &Input, format: Format) -> Result<Source, FileError> {
        let (name, bytes) = (input.name(), input.bytes(format.most_bytes())?);
        match format {
            Format::Dimacs | Format::MatrixMarket | Format::Tntp => {
                Source::from_bytes_lossy(&name, &bytes)
            }
            _ => Source::from_bytes_as(&name, &bytes, self.encoding),
        }
    }

    #[cfg(feature = "shapefile")]
    pub fn read_shapefile(&self, input: &Input) -> Result<Model, Error> {
        self.check(&input.name(), Format::Shapefile)?;
        self.build(&Source::new(input.name(), ""), &|source, builder| {
            shapefile::features(input, source, self.encoding)?.into_roads(builder)
        })
    }

    #[cfg(feature = "geopackage")]
    pub fn read_geopackage(&self, input: &Input) -> Result<Model, Error> {
        self.check(&input.name(), Format::GeoPackage)?;
        self.build(&Source::new(input.name(), ""), &|source, builder| {
            geopackage::features(input, source, Wanted::Roads, self.layer.as_deref())?
                .into_roads(builder)
        })
    }

    pub fn parse(&self, source: &Source, format: Format) -> Result<Model, Error> {
        self.check(source.name(), format)?;
        let read = match format {
            Format::OsmPbf | Format::OsmXml | Format::OsmJson => {
                return Err(source.error("OpenStreetMap data is read with a profile").into());
            }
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
            Format::GeoPackage => {
                return Err(source
                    .error("a GeoPackage is read from its path, with the feature `geopackage`")
                    .into());
            }
            Format::Shapefile => {
                let cause = "a Shapefile is read from its path, with the feature `shapefile`";
                return Err(source.error(cause).into());
            }
        };
        self.build(source, &read)
    }

    fn build(&self, source: &Source, read: Fill<'_>) -> Result<Model, Error> {
        let mut builder = Builder::new(self);
        read(source, &mut builder)?;
        if self.join_within.is_some() && builder.network.snapping == Snapping::Node {
            return Err(source.error(ONLY_LINES_JOIN).into());
        }
        if !self.ignored_columns.is_empty() && !builder.has_columns {
            return Err(source.error("it has no columns to ignore").into());
        }
        if let Some(name) = self
            .rule_on_columns()
            .or(self.second_weight.as_ref().map(|_| "second_weight"))
            .filter(|_| !builder.has_columns)
        {
            return Err(source.error(format!("`{name}` needs columns, and it has none")).into());
        }
        if self.only.is_some() && builder.network.graph.edge_count() == 0 {
            return Err(source.error(NO_EDGE_PASSES).into());
        }
        if self.no_edge.is_some() && !builder.is_matrix {
            return Err(source.error("`no_edge` goes with a matrix only").into());
        }
        if builder.network.graph.node_count() == 0 {
            return Err(source.error("there are no nodes and no edges in it").into());
        }
        #[cfg(feature = "disk")]
        if let Some(path) = &self.nodes {
            builder.list_ids();
            read_nodes(path, &mut builder)?;
        }
        builder.check_lookalikes(source)?;
        Ok(builder.finish())
    }

    /// The name of a setting that is given, and is about the columns of edges.
    fn rule_on_columns(&self) -> Option<&'static str> {
        self.only.as_ref().map(|_| "only").or(self.transfer.as_ref().map(|_| "transfer"))
    }

    /// Refuses an option that would have no effect.
    pub fn check(&self, name: &str, format: Format) -> Result<(), FileError> {
        let is_osm = matches!(format, Format::OsmPbf | Format::OsmXml | Format::OsmJson);
        let has_columns = self.from_column.is_some() || self.to_column.is_some();
        let is_table = matches!(format, Format::Table | Format::Edges);
        let is_for_other_formats = self.nodes.is_some()
            || self.graph_crs.is_some()
            || self.rule_on_columns().is_some()
            || self.no_edge.is_some()
            || !self.ignored_columns.is_empty();
        let cause = if has_columns && !is_table {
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
        } else if self.layer.is_some() && format != Format::GeoPackage {
            "`layer` goes with a GeoPackage only"
        } else if self.transfer.as_ref().is_some_and(|(_, cost)| !(0.0..=MAX_COST).contains(cost)) {
            "`transfer` takes a cost of 0 or more"
        } else if self.crs.iter().chain(&self.graph_crs).any(|name| Crs::parse(name).is_none()) {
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
            .warn(format!("{path}: nodes without coordinates: {without}; no point snaps to them, and A* may have no estimate"));
    } else if places().all(|place| place.point.is_none() && place.name.is_none()) {
        builder.warn(format!("{}: no node gets coordinates or a name from it", path.display()));
    }
    Ok(())
}
