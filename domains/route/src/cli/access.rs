//! `route access`.

use std::path::PathBuf;

use oneloop_files::write_atomically;
use oneloop_harness::{Exit, Result, WorkArgs};

use super::input::{Input, check_layer};
use super::matrix::{open_with_lists, report_bad_rows, warn_of_moves};
use crate::export::{DrawingFormat, LayerFormat};
use crate::search::spread::Flow;

#[derive(Debug, clap::Args)]
pub struct Access {
    /// The places to be reached: one a line, a table with id, name, address or lat and lon, or a layer of points
    #[arg(long, value_name = "FILE")]
    targets: PathBuf,

    /// The places to reach them from, likewise [default: all nodes]
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,

    /// Also count the targets that cost at most this
    #[arg(long, value_name = "COST", value_parser = super::reach::cost)]
    within: Option<f64>,

    /// Let routes lead away from the targets, as from a fire station
    #[arg(long)]
    outbound: bool,

    /// The file to write: CSV, or points in .geojson or .gpkg
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Draw a map with a key into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    work: WorkArgs,
}

impl Access {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, paths) = (self.work.runner()?, [self.sources.as_ref(), Some(&self.targets)]);
        let (graph, lists) =
            open_with_lists(&self.input, &runner, paths, self.svg.iter().chain([&self.output]))?;
        check_layer(&graph, &self.output, LayerFormat::Csv)?;
        self.svg.iter().try_for_each(|_| DrawingFormat::Svg.check(&graph).map(drop))?;
        let flow = if self.outbound { Flow::Outbound } else { Flow::Inbound };
        let question = crate::search::access::Access { within: self.within, flow };
        let found = runner.prepare_under("searching", |limits| {
            question.measure(&graph, &lists[0], &lists[1], limits)
        })??;
        warn_of_moves(&lists);
        found.layer().save(&self.output, LayerFormat::Csv)?;
        if let Some(path) = &self.svg {
            let svg = runner.prepare_under("drawing", |limits| found.svg(limits))??;
            write_atomically(path, |out| out.write_all(svg.as_bytes()))?;
        }
        Ok(report_bad_rows(&lists))
    }
}
