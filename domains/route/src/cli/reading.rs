//! The flags that say how a graph file is read.

use std::path::PathBuf;
use std::sync::OnceLock;

use oneloop_harness::{Result, TextArgs};
use oneloop_route_formats::Format;
use oneloop_route_graph::vehicle::Vehicle;
use oneloop_route_osm::Profile;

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
    /// The column or attribute that is the cost, or hops; on OpenStreetMap, time or distance
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,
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
    /// The coordinate system of a file that names none, such as EPSG:4326, or plane
    #[arg(long, value_name = "SYSTEM")]
    crs: Option<String>,
    /// Who travels on OpenStreetMap data: car (the default), truck, bike, foot or a TOML file
    #[arg(long, value_name = "NAME")]
    profile: Option<PathBuf>,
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
        [&self.graph].into_iter().chain(sidecars).chain(&self.nodes).chain(&self.profile)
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
            encoding: self.text.encoding,
            join_within: self.join_within,
            ..Default::default()
        };
        let profile = self.profile.as_ref().map(Profile::load).transpose()?;
        Ok(Reader { settings, profile, vehicle: self.vehicle })
    }
}
