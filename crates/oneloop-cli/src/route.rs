//! `oneloop route`: the questions of the routes' own crate, and the service beside them.

use oneloop_harness::{Exit, Result};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Question(Box<oneloop_route::cli::Command>),
    #[cfg(feature = "serve")]
    /// Answer over HTTP, as OSRM does
    #[command(after_help = "Example:\n  oneloop route serve andorra.osm.pbf --port 5000")]
    Serve(Box<oneloop_serve::Serve>),
}

impl Command {
    pub(crate) fn run(&self) -> Result<Exit> {
        match self {
            Self::Question(command) => command.run(),
            #[cfg(feature = "serve")]
            Self::Serve(serve) => serve.run(),
        }
    }
}
