//! The `oneloop` command as a program.

#[cfg(unix)]
mod memory_cap;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    memory_cap::share_one_heap();
    oneloop_cli::run(std::env::args_os().collect())
}
