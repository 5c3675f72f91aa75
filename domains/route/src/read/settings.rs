//! What the user says about how a graph file is to be read.

#[cfg(feature = "disk")]
use std::path::PathBuf;

#[cfg(feature = "disk")]
use oneloop_files::Input;
use oneloop_files::{Encoding, Error as FileError, Source};
use oneloop_route_formats::{Format, Settings};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::vehicle::Vehicle;
use oneloop_route_osm::Profile;

#[cfg(feature = "disk")]
use crate::graph::index::Loading;

/// How a graph file is to be read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) settings: Settings,
    /// Only [`open_each`](Self::open_each) takes more than one.
    pub(crate) profiles: Vec<Profile>,
    pub(crate) turns: Option<Source>,
    pub(crate) vehicle: Option<Vehicle>,
    #[cfg(feature = "disk")]
    pub(crate) loading: Loading,
}

impl Reader {
    /// A reader that goes by the file's extension and the usual names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the extension.
    pub fn with_format(self, format: Format) -> Self {
        Self { settings: Settings { format: Some(format), ..self.settings }, ..self }
    }

    /// Takes names and coordinates from a DIMACS `.co` file or a table of nodes.
    #[cfg(feature = "disk")]
    pub fn with_nodes(self, path: impl Into<PathBuf>) -> Self {
        Self {
            settings: Settings { nodes: Some(path.into()), nodes_input: None, ..self.settings },
            ..self
        }
    }

    /// As [`with_nodes`](Self::with_nodes), for a file that may be in memory.
    #[cfg(feature = "disk")]
    pub fn with_nodes_input(self, input: Input) -> Self {
        Self {
            settings: Settings {
                nodes: Some(input.path().to_owned()),
                nodes_input: Some(input),
                ..self.settings
            },
            ..self
        }
    }

    /// Takes costs from this column or attribute, or from an expression over them such as `km + 5 * toll`. `hops`
    /// counts one for each edge, and `time` its seconds. On OpenStreetMap data it is `time` or `distance`.
    pub fn with_weight(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { weight: Some(name.into()), ..self.settings }, ..self }
    }

    /// Names a second cost, as [`with_weight`](Self::with_weight) does the first, for a
    /// [budget](crate::Request::budget) or a [Pareto front](crate::Alternatives::Pareto).
    pub fn with_second_weight(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { second_weight: Some(name.into()), ..self.settings }, ..self }
    }

    /// Keeps the edges for which an expression over their columns holds, such as `toll == 0`.
    pub fn only(self, condition: impl Into<String>) -> Self {
        Self { settings: Settings { only: Some(condition.into()), ..self.settings }, ..self }
    }

    /// Takes the costs of turns from a table of `from`, `via`, `to` and `cost`, or from GMNS's `movement.csv`.
    pub fn with_turns(self, table: Source) -> Self {
        Self { turns: Some(table), ..self }
    }

    /// Adds `cost` wherever a route goes on along an edge with another value in `column`, such as a metro's line.
    pub fn with_transfer(self, column: impl Into<String>, cost: f64) -> Self {
        Self {
            settings: Settings { transfer: Some((column.into(), cost)), ..self.settings },
            ..self
        }
    }

    /// Reads this layer of a GeoPackage.
    pub fn with_layer(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { layer: Some(name.into()), ..self.settings }, ..self }
    }

    /// Names the coordinate system of the file, whatever that says itself.
    pub fn with_graph_crs(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { graph_crs: Some(name.into()), ..self.settings }, ..self }
    }

    /// Names the column of a table that edges start from.
    pub fn with_from_column(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { from_column: Some(name.into()), ..self.settings }, ..self }
    }

    /// Names the column of a table that edges lead to.
    pub fn with_to_column(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { to_column: Some(name.into()), ..self.settings }, ..self }
    }

    /// Reads text in this encoding, rather than in UTF-8.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { settings: Settings { encoding, ..self.settings }, ..self }
    }

    /// Lets every edge go both ways.
    pub fn undirected(self) -> Self {
        Self { settings: Settings { is_directed: Some(false), ..self.settings }, ..self }
    }

    /// Lets an edge go one way only, as it is listed or drawn, unless one of its columns says otherwise.
    pub fn directed(self) -> Self {
        Self { settings: Settings { is_directed: Some(true), ..self.settings }, ..self }
    }

    /// Reads the edges as if they had no such column or attribute.
    pub fn ignoring_column(mut self, name: impl Into<String>) -> Self {
        self.settings.ignored_columns.push(name.into());
        self
    }

    /// Takes every id as it is spelled, even `2` beside `2.0`, `Bern` beside `bern`, or `#N/A`.
    pub fn with_exact_ids(self) -> Self {
        Self { settings: Settings { has_exact_ids: true, ..self.settings }, ..self }
    }

    /// Takes the first row of a table or a matrix for data, whatever it looks like.
    pub fn without_header(self) -> Self {
        Self { settings: Settings { has_no_header: true, ..self.settings }, ..self }
    }

    /// Names the coordinate system of the places that will be asked about, and of a file that names none: a code such as `EPSG:4326`, or `plane`.
    pub fn with_crs(self, name: impl Into<String>) -> Self {
        Self { settings: Settings { crs: Some(name.into()), ..self.settings }, ..self }
    }

    /// Says which number of a matrix stands for no edge, such as 9999.
    pub fn with_no_edge(self, number: f64) -> Self {
        Self { settings: Settings { no_edge: Some(number), ..self.settings }, ..self }
    }

    /// Joins the end of a line to each other line that passes within this many metres of it. On a
    /// plane with no known unit the gap is in the layer's own.
    pub fn with_join_within(self, metres: f64) -> Self {
        Self { settings: Settings { join_within: Some(metres), ..self.settings }, ..self }
    }

    /// Reads OpenStreetMap data for this traveller, rather than for a car.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profiles: vec![profile], ..self }
    }

    /// Holds OpenStreetMap's limits on size and weight against these measures, rather than the profile's.
    pub fn with_vehicle(self, vehicle: Vehicle) -> Self {
        Self { vehicle: Some(vehicle), ..self }
    }

    /// Applies a [`Setting`](oneloop_files::Setting) that an error has offered. A switch has no value.
    ///
    /// # Errors
    /// When there is no such setting, or the value does not fit it.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let number = |text: &str| {
            text.parse().map_err(|_| {
                FileError::new("", format!("`{name}` takes a number, and not `{text}`"))
            })
        };
        let reader = self.clone();
        *self = match (name, value) {
            ("directed", None) => reader.directed(),
            ("undirected", None) => reader.undirected(),
            ("exact_ids", None) => reader.with_exact_ids(),
            ("no_header", None) => reader.without_header(),
            ("weight", Some(name)) => reader.with_weight(name),
            ("from_column", Some(name)) => reader.with_from_column(name),
            ("to_column", Some(name)) => reader.with_to_column(name),
            ("ignore_column", Some(name)) => reader.ignoring_column(name),
            ("second_weight", Some(name)) => reader.with_second_weight(name),
            ("only", Some(condition)) => reader.only(condition),
            ("layer", Some(name)) => reader.with_layer(name),
            ("graph_crs", Some(name)) => reader.with_graph_crs(name),
            ("transfer", Some(text)) => {
                let example = || {
                    FileError::new(
                        "",
                        format!(
                            "`transfer` takes a column and a cost, such as line=5, and not `{text}`"
                        ),
                    )
                };
                let (column, cost) = text.rsplit_once('=').ok_or_else(example)?;
                reader.with_transfer(column.trim(), cost.trim().parse().map_err(|_| example())?)
            }
            ("crs", Some(name)) => reader.with_crs(name),
            ("format", Some(name)) => reader.with_format(name.parse()?),
            ("encoding", Some(name)) => reader.with_encoding(name.parse()?),
            ("no_edge", Some(text)) => reader.with_no_edge(number(text)?),
            ("join_within", Some(text)) => reader.with_join_within(number(text)?),
            _ => {
                return Err(FileError::new(
                    "",
                    format!("a reader has no such setting as `{name}`"),
                )
                .into());
            }
        };
        Ok(())
    }
}
