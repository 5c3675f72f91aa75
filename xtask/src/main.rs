//! `cargo xtask STEP...` runs those steps of `.ci/run`. With no step, it lists them.

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let steps: Vec<_> = std::env::args().skip(1).collect();
    let mut script = Command::new("bash");
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/run"));
    if steps.is_empty() {
        script.arg("--list")
    } else {
        script.args(steps)
    };
    // Cargo sets these for this program, and build scripts that watch them would run again.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        script.env_remove(name);
    }
    Ok(if script.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
