//! The `oneloop` command as a program.

fn main() -> std::process::ExitCode {
    oneloop_cli::run(std::env::args_os().collect())
}
