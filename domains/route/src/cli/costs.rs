//! `route costs`.

use std::path::PathBuf;

use itertools::Itertools;
use oneloop_files::write_atomically;
use oneloop_harness::{Exit, Result, WorkArgs, explain, report};

use super::input::{Input, check_layer};
use super::warn_if_far;
use crate::export::LayerFormat;
use crate::queries::Queries;

#[derive(Debug, clap::Args)]
pub struct Costs {
    /// A table with from and to, or from_lat, from_lon, to_lat and to_lon
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// The file to write: CSV, or straight lines in .geojson or .gpkg
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

impl Costs {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.work.runner()?;
        runner.protect(self.input.files().chain([&self.queries]), [&self.output])?;
        let table = self.input.list(&self.queries)?;
        let (mut graph, (queries, located)) = self.input.open(&runner, move |graph| {
            let queries = Queries::parse(&table)?;
            let located = queries.stops(graph);
            Ok((queries, located))
        })?;
        check_layer(&graph, &self.output, LayerFormat::Csv)?;
        let ends = queries
            .rows()
            .zip(&located)
            .filter_map(|(places, stops)| places.ok().zip(stops.as_ref().ok()));
        warn_if_far(
            ends.flat_map(|(places, stops)| {
                [0, 1].map(|end| (places[end], stops[end].snapped_m()))
            }),
        );

        let is_good = located.iter().map(std::result::Result::is_ok).collect_vec();
        let (pairs, errors): (Vec<_>, Vec<_>) = located.into_iter().partition_result();
        runner.prepare_under("preparing", |limits| graph.prepare_for_pairs(&pairs, limits))??;
        let mut found =
            runner.prepare_under("searching", |limits| graph.costs(&pairs, limits))??.into_iter();
        let costs = is_good
            .iter()
            .map(|is_good| is_good.then(|| found.next()).flatten().unwrap_or(f64::NAN))
            .collect_vec();
        match LayerFormat::of(&self.output, LayerFormat::Csv)? {
            LayerFormat::Csv => {
                write_atomically(&self.output, |out| queries.write_costs_csv(&costs, out))?;
            }
            format => queries.layer_of_costs(&graph, &costs).save(&self.output, format)?,
        }
        let bad_rows = errors.into_iter().map(|error| report(explain(&error.into()))).count();
        Ok(if bad_rows == 0 { Exit::Success } else { Exit::BadInput })
    }
}
