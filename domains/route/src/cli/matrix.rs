//! `route matrix`.

use std::io::{self, Write};
use std::path::PathBuf;

use oneloop_harness::{Exit, Result, WorkArgs, warn};

use super::input::Input;
use crate::{far_from_roads, read_places};

#[derive(Debug, clap::Args)]
pub struct Matrix {
    /// The rows: one place a line, or a table with a column id, name or place, or lat and lon
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// The columns, likewise
    #[arg(long, value_name = "FILE")]
    targets: PathBuf,
    /// Print one JSON object instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

impl Matrix {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.work.runner()?;
        // One list may be both, even on standard input.
        let other = Some(&self.targets).filter(|&targets| *targets != self.sources);
        runner.protect(self.input.files().chain([&self.sources]).chain(other), [])?;
        let (rows, columns) =
            (self.input.list(&self.sources)?, other.map(|path| self.input.list(path)).transpose()?);
        let (mut graph, (sources, targets)) = self.input.open(&runner, move |graph| {
            Ok((read_places(&rows, graph)?, read_places(columns.as_ref().unwrap_or(&rows), graph)?))
        })?;
        runner.prepare_under("preparing", |limits| {
            graph.prepare_for_matrix(&sources, &targets, limits)
        })??;
        let matrix = runner.prepare_under("filling the matrix", |limits| {
            crate::Matrix::new(&graph, &sources, &targets, limits)
        })??;
        let labels = matrix.sources.iter().chain(&matrix.targets).map(String::as_str);
        far_from_roads(labels.zip(matrix.snapped_m.iter().copied())).into_iter().for_each(warn);
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &matrix).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            matrix.write_csv(&mut out)?;
        }
        out.flush()?;
        Ok(Exit::Success)
    }
}
