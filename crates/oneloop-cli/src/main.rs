//! The `oneloop` command as a program.

#[cfg(unix)]
mod memory_cap;

fn main() -> std::process::ExitCode {
    oneloop_cli::run(std::env::args_os().collect())
}
