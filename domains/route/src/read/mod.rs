//! From a file in any format to a [`Network`].

mod builder;
mod costs;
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
mod matrix;
mod matrix_market;
#[cfg(feature = "disk")]
mod numbered;
mod one_way;
mod osm;
mod pajek;
mod placed;
mod record;
#[cfg(feature = "shapefile")]
mod shapefile;
#[cfg(feature = "disk")]
mod signature;
mod table;
mod tntp;
mod toml_graph;
mod unheeded;
mod wkt;
mod xml;

#[cfg(feature = "disk")]
use std::path::Path;
use std::path::PathBuf;

pub use format::Format;
#[cfg(feature = "disk")]
use oneloop_files::Input;
use oneloop_files::{Encoding, Error as FileError, Source};
pub use osm::Profile;
pub(crate) use {
    builder::{LATITUDE, LONGITUDE},
    costs::seconds_in,
    table::check_width,
};

use crate::streets::Snapping;
use crate::{Error, Network, Vehicle};
use builder::Builder;

/// The reader of one format.
type Fill<'f> = &'f dyn Fn(&Source, &mut Builder<'_>) -> Result<(), FileError>;

const ONLY_LINES_JOIN: &str =
    "--join-within goes with lines only: GeoJSON, a Shapefile or a table of WKT";

/// How a graph file is to be read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) format: Option<Format>,
    pub(crate) nodes: Option<PathBuf>,
    /// What `nodes` names, if it is not to be opened by its path.
    #[cfg(feature = "disk")]
    pub(crate) nodes_input: Option<Input>,
    pub(crate) weight: Option<String>,
    pub(crate) from_column: Option<String>,
    pub(crate) to_column: Option<String>,
    pub(crate) is_undirected: bool,
    pub(crate) profile: Option<Profile>,
    pub(crate) vehicle: Option<Vehicle>,
    pub(crate) encoding: Encoding,
    /// The gap in metres across which lines are joined.
    pub(crate) join_within: Option<f64>,
    /// Whether to count hops, rather than fail, where it is unclear which weight is the cost.
    pub(crate) needs_no_costs: bool,
}

impl Reader {
    /// A reader that goes by the file's extension and the usual names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the extension.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Takes names and coordinates from a DIMACS `.co` file or a table of nodes.
    #[cfg(feature = "disk")]
    pub fn with_nodes(self, path: impl Into<PathBuf>) -> Self {
        Self { nodes: Some(path.into()), nodes_input: None, ..self }
    }

    /// As [`with_nodes`](Self::with_nodes), for a file that may be in memory.
    #[cfg(feature = "disk")]
    pub fn with_nodes_input(self, input: Input) -> Self {
        Self { nodes: Some(input.path().to_owned()), nodes_input: Some(input), ..self }
    }

    /// Takes costs from this column or attribute; `hops` counts one for each edge. On OpenStreetMap
    /// data it is `time` or `distance`.
    pub fn with_weight(self, name: impl Into<String>) -> Self {
        Self { weight: Some(name.into()), ..self }
    }

    /// Names the column of a table that edges start from.
    pub fn with_from_column(self, name: impl Into<String>) -> Self {
        Self { from_column: Some(name.into()), ..self }
    }

    /// Names the column of a table that edges lead to.
    pub fn with_to_column(self, name: impl Into<String>) -> Self {
        Self { to_column: Some(name.into()), ..self }
    }

    /// Reads text in this encoding, rather than in UTF-8.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Lets every edge go both ways.
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Joins the end of a line to each other line that passes within this many metres of it. On a
    /// projected layer the gap is in the layer's own unit.
    pub fn with_join_within(self, metres: f64) -> Self {
        Self { join_within: Some(metres), ..self }
    }

    /// Reads OpenStreetMap data for this traveller, rather than for a car.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// Holds OpenStreetMap's limits on size and weight against these measures, rather than the profile's.
    pub fn with_vehicle(self, vehicle: Vehicle) -> Self {
        Self { vehicle: Some(vehicle), ..self }
    }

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
            Format::Table => table::read_edges,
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
        if builder.network.graph.node_count() == 0 {
            return Err(source.error("there are no nodes and no edges in it").into());
        }
        #[cfg(feature = "disk")]
        if let Some(path) = &self.nodes {
            read_nodes(path, &mut builder)?;
        }
        builder.warn_of_lookalikes(source);
        Ok(builder.finish())
    }

    /// Refuses an option that would have no effect.
    fn check_options(&self, name: &str, format: Format) -> Result<(), FileError> {
        let is_osm = matches!(format, Format::OsmPbf | Format::OsmXml | Format::OsmJson);
        let has_columns = self.from_column.is_some() || self.to_column.is_some();
        let cause = if self.profile.is_some() && !is_osm {
            "--profile goes with OpenStreetMap data only"
        } else if self.vehicle.is_some() && !is_osm {
            "--vehicle goes with OpenStreetMap data only"
        } else if has_columns && format != Format::Table {
            "--from-column and --to-column go with tables only"
        } else if is_osm && self.nodes.is_some() {
            "OpenStreetMap data has its own nodes, so --nodes does not go with it"
        } else if is_osm && self.join_within.is_some() {
            ONLY_LINES_JOIN
        } else if self.join_within.is_some_and(|gap| !(0.0..f64::INFINITY).contains(&gap)) {
            "--join-within takes a distance of 0 or more"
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
