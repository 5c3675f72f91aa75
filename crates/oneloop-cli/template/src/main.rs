//! The domain as a program of its own.

fn main() -> std::process::ExitCode {
    oneloop_harness::main::<{{library}}::Task>()
}
