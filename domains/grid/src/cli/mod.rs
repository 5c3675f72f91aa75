//! `oneloop grid`.

mod drawing;
mod generate;
mod input;
mod prepare;
mod solve;

use oneloop_harness::{Exit, Result};

/// Find paths across grid maps and mazes
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Find a path on a map, or answer a scenario's queries
    #[command(after_help = solve::EXAMPLES)]
    Solve(Box<solve::Solve>),
    /// Store a map with tables that answer in microseconds. The file serves wherever the map does
    #[command(after_help = "Example:\n  oneloop grid prepare arena.map --output arena.tables")]
    Prepare(prepare::Prepare),
    /// Make a maze, rooms or scattered walls from a seed
    #[command(
        after_help = "Example:\n  oneloop grid generate maze --size 41x21 --seed 7 --output maze.txt"
    )]
    Generate(generate::Generate),
}

impl Command {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Prepare(prepare) => prepare.run(),
            Self::Generate(generate) => generate.run(),
        }
    }
}
