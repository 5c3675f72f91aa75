use std::path::PathBuf;

use oneloop_files::write_atomically;
use oneloop_harness::{Exit, Result, parse, print};

use crate::generate::{Layout, generate};
use crate::read::DEFAULT_MUD_COST;

#[derive(Debug, clap::Args)]
pub struct Generate {
    /// What to make
    #[arg(value_enum, default_value_t = Kind::Maze, ignore_case = true)]
    kind: Kind,
    /// Columns by rows
    #[arg(long, value_name = "WxH", default_value = "41x21", value_parser = parse::size)]
    size: (u32, u32),
    /// The same seed gives the same map
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// For scatter: the share of cells that are walls, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(..=100))]
    walls: u8,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    Maze,
    Rooms,
    Scatter,
}

impl Generate {
    pub(super) fn run(&self) -> Result<Exit> {
        let layout = match self.kind {
            Kind::Maze => Layout::Maze,
            Kind::Rooms => Layout::Rooms,
            Kind::Scatter => Layout::Scatter(f64::from(self.walls) / 100.0),
        };
        let file = generate(layout, self.size.0, self.size.1, self.seed)?;
        let text = file.to_letters(DEFAULT_MUD_COST).unwrap_or_default();
        match &self.output {
            Some(path) => write_atomically(path, |out| out.write_all(text.as_bytes()))?,
            None => print(text.trim_end())?,
        }
        Ok(Exit::Success)
    }
}
