//! `oneloop playground`: the page "One loop, many searches", and the engine behind it.
//!
//! The page searches nothing by itself. Each thing that it shows is the reply to a call of the
//! engine, which is a pure function from JSON to JSON; the server only carries the two.

mod assets;
mod engine;
mod server;

use std::path::PathBuf;

use oneloop_harness::{Exit, Result, bail, warn};
use oneloop_route::{Graph, Profile, Reader};

use engine::{Engine, Roads};

/// The arguments of `oneloop playground`.
#[derive(Debug, clap::Args)]
pub struct Playground {
    /// A graph file with coordinates for the roads tab [default: a sample town]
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
    /// Who travels on OpenStreetMap data: car (the default), bike, foot or a TOML file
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
        server::serve(listener, Engine::new(self.roads()?), !self.no_open)?;
        Ok(Exit::Success)
    }

    fn roads(&self) -> Result<Roads> {
        let Some(path) = &self.graph else { return Roads::sample() };
        if Graph::is_index(path) {
            bail!(
                "{} is an index; the playground draws the graph that it was made from",
                path.display()
            );
        }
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
        let network = if self.undirected { reader.undirected() } else { reader }.read(path)?;
        network.warnings.iter().for_each(warn);
        Roads::new(&path.file_name().unwrap_or_default().to_string_lossy(), &network)
    }
}
