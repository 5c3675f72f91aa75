//! The `oneloop` command: one line for each domain.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use oneloop_harness::{Exit, Result, exit_code, print};

/// One search loop for sliding puzzles, mazes, road routes and plans
#[derive(Parser)]
#[command(name = "oneloop", version)]
enum Command {
    #[command(flatten)]
    Domain(Domain),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  oneloop completions bash > ~/.local/share/bash-completion/completions/oneloop"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Makes each domain's `cli::Command` a subcommand.
macro_rules! domains {
    ($($name:ident => $package:ident,)*) => {
        #[derive(Subcommand)]
        enum Domain {
            $(#[command(subcommand)] $name(Box<$package::cli::Command>),)*
        }

        impl Domain {
            fn run(self) -> Result<Exit> {
                match self {
                    $(Self::$name(command) => command.run(),)*
                }
            }
        }
    };
}

domains! {
    Puzzle => oneloop_puzzle,
    Grid => oneloop_grid,
    Plan => oneloop_strips,
    Route => oneloop_route,
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "oneloop", &mut script);
    print(String::from_utf8_lossy(&script)).map(|()| Exit::Success)
}

fn main() -> ExitCode {
    exit_code(match Command::parse() {
        Command::Domain(domain) => domain.run(),
        Command::Completions { shell } => completions(shell),
    })
}
