//! The `oneloop` command. Each domain is one line in `Cargo.toml`.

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

/// Makes each domain's `cli::Command` a subcommand.
macro_rules! domains {
    ($($name:literal => $package:ident,)*) => {
        #[derive(Subcommand)]
        #[expect(non_camel_case_types, reason = "each variant is named after its crate")]
        enum Domain {
            $(#[command(subcommand, name = $name)] $package(Box<$package::cli::Command>),)*
        }

        impl Domain {
            fn run(self) -> Result<Exit> {
                match self {
                    $(Self::$package(command) => command.run(),)*
                }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/domains.rs"));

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
        Command::Playground(playground) => playground.run(),
        Command::Completions { shell } => completions(shell),
    })
}
