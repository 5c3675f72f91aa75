//! The flags that say how a graph file is read.

use std::path::PathBuf;
use std::sync::OnceLock;

use oneloop_files::Source;
use oneloop_harness::{Result, TextArgs};
use oneloop_route_formats::Format;
use oneloop_route_graph::vehicle::Vehicle;
use oneloop_route_osm::Profile;

use crate::lists::MAX_LIST_BYTES;
use crate::read::Reader;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Graph")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Reading {
    /// A table, a graph file, a layer of lines, OpenStreetMap data or an index; - is standard input
    #[arg(help_heading = None)]
    pub(super) graph: PathBuf,
    /// Coordinates and names: a DIMACS .co file, or a table of nodes
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// The layer of a GeoPackage
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,

    /// The cost: a column, time, distance, hops, or an expression such as "km + 5 * toll"
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,

    /// A second cost, for --budget and --pareto
    #[arg(long, value_name = "NAME")]
    second_weight: Option<String>,

    /// Keep the edges for which this holds, such as "toll == 0" or "'bike' in allowed_uses"
    #[arg(long, value_name = "EXPRESSION")]
    only: Option<String>,

    /// A table of from, via, to and cost or `closed`; or GMNS's movement.csv
    #[arg(long, value_name = "FILE")]
    turns: Option<PathBuf>,

    /// What it costs to go on along an edge with another value in a column, such as line=5
    #[arg(long, value_name = "COLUMN=COST")]
    transfer: Option<String>,
    /// The column that edges start from
    #[arg(long, value_name = "NAME")]
    from_column: Option<String>,
    /// The column that edges lead to
    #[arg(long, value_name = "NAME")]
    to_column: Option<String>,
    /// Let every edge go both ways
    #[arg(long)]
    undirected: bool,
    /// Let an edge go one way only, unless one of its columns says otherwise
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// Read the edges as if they had no such column
    #[arg(long, value_name = "NAME")]
    ignore_column: Vec<String>,
    /// Take every id as it is spelled, even 2 beside 2.0, or Bern beside bern
    #[arg(long)]
    exact_ids: bool,
    /// Take the first row for data, whatever it looks like
    #[arg(long)]
    no_header: bool,
    /// The number that a matrix has for no edge, such as 9999
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    no_edge: Option<f64>,
    /// The coordinate system of your places, and of a graph that names none: such as EPSG:4326, or plane
    #[arg(long, value_name = "SYSTEM")]
    crs: Option<String>,

    /// That of the graph, whatever its file says
    #[arg(long, value_name = "SYSTEM")]
    graph_crs: Option<String>,
    /// Who travels on OpenStreetMap data: car (the default), truck, bike, quiet-bike, foot or a TOML file; serve takes several
    #[arg(long, value_name = "NAME")]
    pub(super) profile: Vec<PathBuf>,
    /// Its measures in metres and tonnes, such as height=4,weight=12; also width and length
    #[arg(long, value_name = "MEASURES")]
    vehicle: Option<Vehicle>,
    /// The format, as one of its extensions or `matrix`, `edges`, `adjacency` or `metis`
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// Join the end of a line to other lines that pass within this distance
    #[arg(long, value_name = "METRES")]
    join_within: Option<f64>,
    #[command(flatten)]
    pub(super) text: TextArgs,
    #[arg(skip)]
    sidecars: OnceLock<Vec<PathBuf>>,
}

impl Reading {
    /// Every file that is read.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let sidecars = self.sidecars.get_or_init(|| oneloop_route_formats::sidecars(&self.graph));
        [&self.graph]
            .into_iter()
            .chain(sidecars)
            .chain(&self.nodes)
            .chain(&self.turns)
            .chain(&self.profile)
    }

    pub(super) fn reader(&self) -> Result<Reader> {
        let settings = oneloop_route_formats::Settings {
            format: self.format,
            nodes: self.nodes.clone(),
            weight: self.weight.clone(),
            from_column: self.from_column.clone(),
            to_column: self.to_column.clone(),
            is_directed: (self.directed || self.undirected).then_some(self.directed),
            ignored_columns: self.ignore_column.clone(),
            has_exact_ids: self.exact_ids,
            has_no_header: self.no_header,
            no_edge: self.no_edge,
            crs: self.crs.clone(),
            graph_crs: self.graph_crs.clone(),
            layer: self.layer.clone(),
            only: self.only.clone(),
            second_weight: self.second_weight.clone(),
            encoding: self.text.encoding,
            join_within: self.join_within,
            ..Default::default()
        };
        let profiles =
            self.profile.iter().map(Profile::load).collect::<std::result::Result<_, _>>()?;
        let turns = self
            .turns
            .as_ref()
            .map(|path| Source::read_as(path, MAX_LIST_BYTES, self.text.encoding))
            .transpose()?;
        let mut reader =
            Reader { settings, profiles, turns, vehicle: self.vehicle, ..Reader::new() };
        self.transfer.iter().try_for_each(|text| reader.set("transfer", Some(text)))?;
        Ok(reader)
    }
}
