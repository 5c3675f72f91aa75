//! The flags that say how a graph file is read.

use std::path::PathBuf;

use oneloop_harness::{Result, TextArgs};

use crate::{Format, Profile, Reader, Vehicle};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Graph")]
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
    /// Who travels on OpenStreetMap data: car (the default), truck, bike, foot or a TOML file
    #[arg(long, value_name = "NAME")]
    profile: Option<PathBuf>,
    /// Its measures in metres and tonnes, such as height=4,weight=12; also width and length
    #[arg(long, value_name = "MEASURES")]
    vehicle: Option<Vehicle>,
    /// The format, as one of its extensions or `matrix`, where the file's name does not tell
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// Join the end of a line to other lines that pass within this distance
    #[arg(long, value_name = "METRES")]
    join_within: Option<f64>,
    #[command(flatten)]
    pub(super) text: TextArgs,
}

impl Reading {
    /// Every file that is read.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.graph].into_iter().chain(&self.nodes).chain(&self.profile)
    }

    pub(super) fn reader(&self) -> Result<Reader> {
        Ok(Reader {
            format: self.format,
            nodes: self.nodes.clone(),
            weight: self.weight.clone(),
            from_column: self.from_column.clone(),
            to_column: self.to_column.clone(),
            is_undirected: self.undirected,
            profile: self.profile.as_ref().map(Profile::load).transpose()?,
            vehicle: self.vehicle,
            encoding: self.text.encoding,
            join_within: self.join_within,
            ..Reader::default()
        })
    }
}
