//! `route matrix` and `route nearest`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::Itertools;
use oneloop_harness::{Exit, Result, Runner, explain, warn};

use super::input::Common;
use super::warn_if_far;
use crate::graph::Graph;
use crate::lists::{ListedPlace, list_places};
use crate::search::matrix::Measure;

#[derive(Debug, clap::Args)]
struct Lists {
    /// Where routes begin: one place a line, or a table with a column id, name or place, or lat and lon
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Where they end, likewise
    #[arg(long, value_name = "FILE")]
    targets: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Lists {
    /// The graph and the two lists.
    fn open(&self, runner: &Runner) -> Result<(Graph, [Vec<ListedPlace>; 2])> {
        // One list may be both, even on standard input.
        let other = Some(&self.targets).filter(|&targets| *targets != self.sources);
        runner.protect(self.common.input.files().chain([&self.sources]).chain(other), [])?;
        let (rows, columns) = (
            self.common.input.list(&self.sources)?,
            other.map(|path| self.common.input.list(path)).transpose()?,
        );
        self.common.input.open(runner, move |graph| {
            Ok([list_places(&rows, graph)?, list_places(columns.as_ref().unwrap_or(&rows), graph)?])
        })
    }
}

pub(super) fn warn_of_moves(lists: &[Vec<ListedPlace>]) {
    let places = lists.iter().flatten();
    warn_if_far(
        places.filter_map(|place| Some((&place.label[..], place.stop.as_ref().ok()?.snapped_m()))),
    );
}

/// Warns of the bad rows, and gives the exit that follows.
pub(super) fn warn_of_bad_rows(lists: &[Vec<ListedPlace>]) -> Exit {
    let errors = lists
        .iter()
        .flatten()
        .filter_map(|place| Some(explain(&place.stop.clone().err()?.into())))
        .unique();
    if errors.map(warn).count() == 0 { Exit::Success } else { Exit::BadInput }
}

fn write_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Debug, clap::Args)]
pub struct Matrix {
    /// What to tell of each cheapest route: cost, duration or distance. The CSV then has a row for each
    /// pair, with the lists' own columns
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    measures: Vec<Measure>,
    #[command(flatten)]
    lists: Lists,
}

impl Matrix {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.lists.common.work.runner()?;
        let (mut graph, lists) = self.lists.open(&runner)?;
        runner.prepare_under("preparing", |limits| graph.prepare_for_rows(&lists[0], limits))??;
        let matrix = runner.prepare_under("filling the matrix", |limits| {
            crate::search::matrix::Matrix::measuring(
                &graph,
                &lists[0],
                &lists[1],
                &self.measures,
                limits,
            )
        })??;
        warn_of_moves(&lists);
        let (exit, mut out) = (warn_of_bad_rows(&lists), io::BufWriter::new(io::stdout().lock()));
        match &self.measures[..] {
            _ if self.lists.common.json => write_line(&mut out, &matrix)?,
            [] => matrix.write_csv(&mut out)?,
            measures => matrix.write_pairs_csv(measures, &mut out)?,
        }
        out.flush()?;
        Ok(exit)
    }
}

#[derive(Debug, clap::Args)]
pub struct Nearest {
    /// How many targets to list for each source
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroUsize,
    #[command(flatten)]
    lists: Lists,
}

impl Nearest {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = self.lists.common.work.runner()?;
        let (mut graph, lists) = self.lists.open(&runner)?;
        runner.prepare_under("preparing", |limits| {
            graph.prepare_for_nearest(&lists[0], self.count.get(), limits)
        })??;
        let all = runner.prepare_under("searching", |limits| {
            graph.nearest(&lists[0], &lists[1], self.count.get(), limits)
        })??;
        warn_of_moves(&lists);
        let (exit, mut out) = (warn_of_bad_rows(&lists), io::BufWriter::new(io::stdout().lock()));
        if self.lists.common.json {
            all.iter().try_for_each(|source| write_line(&mut out, source))?;
        } else {
            crate::search::matrix::Nearest::write_csv(&all, &mut out)?;
        }
        out.flush()?;
        Ok(exit)
    }
}
