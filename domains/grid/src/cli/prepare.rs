//! `grid prepare`.

use std::path::PathBuf;
use std::time::Instant;

use oneloop_files::escape::terminal;
use oneloop_harness::{Exit, Result, WorkArgs, print, words};

use super::input::Input;
use crate::grid::Grid;

#[derive(Debug, clap::Args)]
pub struct Prepare {
    /// The file to write
    #[arg(long, short, value_name = "TABLES")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

impl Prepare {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, began, input) = (self.work.runner()?, Instant::now(), self.input.clone());
        runner.protect([&self.input.map], [&self.output])?;
        let (file, rules) = runner.read(move || input.read(None))?;
        let mut grid = Grid::new(file.map.clone(), rules);
        if let Some(limit) =
            runner.prepare("preparing", |signal| grid.build_boxes(runner.threads(), signal))??
        {
            return Err(limit.into());
        }
        file.save_prepared(&grid, &self.output)?;
        print(format_args!(
            "Wrote {} in {}.",
            terminal(&self.output.to_string_lossy()),
            words::duration(began.elapsed())
        ))?;
        Ok(Exit::Success)
    }
}
