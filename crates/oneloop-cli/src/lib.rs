//! The `oneloop` command. Each domain is a feature, and a line in `domains!`.

#[cfg(feature = "route")]
mod route;
mod scaffold;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use oneloop_harness::{Exit, Result, exit_code, print};

/// One search loop for sliding puzzles, mazes, road routes and plans
#[derive(Parser)]
#[command(name = "oneloop", version)]
enum Command {
    #[command(flatten)]
    Domain(Domain),
    /// Write a small crate for a search problem of your own
    #[command(
        after_help = "Example:\n  oneloop new-domain towers && cd towers && cargo run -- solve"
    )]
    NewDomain(scaffold::NewDomain),
    #[cfg(feature = "playground")]
    /// Open a page on which to swap strategies and watch them search
    #[command(
        after_help = "Examples:\n  oneloop playground\n  oneloop playground town.osm.pbf --profile bike"
    )]
    Playground(oneloop_playground::Playground),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  oneloop completions bash > ~/.local/share/bash-completion/completions/oneloop"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Makes each domain a subcommand. Its type is a `DomainCommand`, or has subcommands and a `run` of its own.
macro_rules! domains {
    ($($(#[cfg($feature:meta)])? $name:ident: $about:literal => $command:ty,)*) => {
        #[derive(Subcommand)]
        enum Domain {
            $($(#[cfg($feature)])? #[command(subcommand, about = $about)] $name(Box<$command>),)*
        }

        impl Domain {
            fn run(self) -> Result<Exit> {
                match self {
                    $($(#[cfg($feature)])? Self::$name(command) => command.run(),)*
                }
            }
        }
    };
}

domains! {
    #[cfg(feature = "blocks")] Blocks: "Solve sliding-block puzzles: Klotski, Rush Hour and their like" => oneloop_harness::DomainCommand<oneloop_blocks::Blocks>,
    #[cfg(feature = "grid")] Grid: "Find paths across grid maps and mazes" => oneloop_grid::cli::Command,
    #[cfg(feature = "plan")] Plan: "Find and check plans for tasks in PDDL or TOML" => oneloop_strips::cli::Command,
    #[cfg(feature = "puzzle")] Puzzle: "Solve sliding puzzles" => oneloop_puzzle::cli::Command,
    #[cfg(feature = "route")] Route: "Find routes on road graphs and OpenStreetMap data" => route::Command,
    #[cfg(feature = "sokoban")] Sokoban: "Solve Sokoban levels in the fewest pushes" => oneloop_harness::DomainCommand<oneloop_sokoban::Sokoban>,
    #[cfg(feature = "trellis")] Trellis: "Decode sequences, and find paths on graphs without cycles" => oneloop_trellis::cli::Command,
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "oneloop", &mut script);
    print(String::from_utf8_lossy(&script)).map(|()| Exit::Success)
}

/// Runs the command with these arguments, of which the first is the program's name. It takes over the
/// process: it handles Ctrl-C, and exits on bad usage.
pub fn run(arguments: Vec<OsString>) -> ExitCode {
    exit_code(match Command::parse_from(arguments) {
        Command::Domain(domain) => domain.run(),
        Command::NewDomain(new_domain) => new_domain.run(),
        #[cfg(feature = "playground")]
        Command::Playground(playground) => playground.run(),
        Command::Completions { shell } => completions(shell),
    })
}
