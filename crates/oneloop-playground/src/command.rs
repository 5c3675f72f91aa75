//! The command line.

use std::path::PathBuf;

use oneloop_harness::{Exit, Result, warn};
use oneloop_route::{Profile, Reader};

use crate::engine::{Engine, RoadMap};
use crate::server;

/// The arguments of `oneloop playground`.
#[derive(Debug, clap::Args)]
pub struct Playground {
    /// A graph file with coordinates, or an index, for the roads tab [default: a sample town]
    graph: Option<PathBuf>,
    /// Coordinates for the graph: a DIMACS .co file, or a table of nodes
    #[arg(long, value_name = "FILE", requires = "graph")]
    nodes: Option<PathBuf>,
    /// The graph's column or attribute that is the cost
    #[arg(long, value_name = "NAME", requires = "graph")]
    weight: Option<String>,
    /// Let every edge of the graph go both ways
    #[arg(long, requires = "graph")]
    undirected: bool,
    /// Who travels on OpenStreetMap data: car (the default), truck, bike, foot or a TOML file
    #[arg(long, value_name = "NAME", requires = "graph")]
    profile: Option<PathBuf>,
    /// The port on this machine; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7151)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Playground {
    /// Serves the page until the process is stopped.
    ///
    /// # Errors
    /// When the graph cannot be shown, or the port is taken.
    pub fn run(&self) -> Result<Exit> {
        let listener = server::bind(self.port)?;
        server::serve(listener, Engine::new(self.road_map()?), !self.no_open)?;
        Ok(Exit::Success)
    }

    fn road_map(&self) -> Result<Option<RoadMap>> {
        let Some(path) = &self.graph else { return Ok(None) };
        let mut reader = Reader::new();
        if let Some(nodes) = &self.nodes {
            reader = reader.with_nodes(nodes);
        }
        if let Some(weight) = &self.weight {
            reader = reader.with_weight(weight);
        }
        if let Some(profile) = &self.profile {
            reader = reader.with_profile(Profile::load(profile)?);
        }
        let (graph, warnings) =
            if self.undirected { reader.undirected() } else { reader }.open(path)?;
        warnings.iter().for_each(warn);
        RoadMap::new(&path.file_name().unwrap_or_default().to_string_lossy(), graph).map(Some)
    }
}
