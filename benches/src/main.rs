//! Runs every benchmark beside its peer, and prints the table of `docs/performance.md`.

use std::process::Command;
use std::{fs, io};

use oneloop_benches::report_folder;

fn main() -> io::Result<()> {
    if report_folder().exists() {
        fs::remove_dir_all(report_folder())?;
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["bench", "-p", env!("CARGO_PKG_NAME"), "--bench", "*"]).stdout(io::stderr());
    if !cargo.status()?.success() {
        return Err(io::Error::other("a benchmark failed"));
    }
    let mut files: Vec<_> =
        fs::read_dir(report_folder())?.map(|file| Ok(file?.path())).collect::<io::Result<_>>()?;
    files.sort();
    println!("| Work | Peer | Ratio | Time and memory |\n|---|---|--:|---|");
    for file in files {
        fs::read_to_string(file)?.lines().for_each(|row| println!("{row}"));
    }
    Ok(())
}
