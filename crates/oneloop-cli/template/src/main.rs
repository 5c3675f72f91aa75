//! The domain as a program of its own.

use clap::Parser;

fn main() -> std::process::ExitCode {
    oneloop_harness::exit_code({{library}}::cli::Command::parse().run())
}
