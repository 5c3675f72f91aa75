//! `route matrix` and `route nearest`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::Itertools;
use oneloop_harness::{Exit, Result, Runner, explain, report};

use super::input::{Common, Input};
use super::warn_if_far;
use crate::graph::Graph;
use crate::lists::{ListedPlace, PlaceList};
use crate::search::matrix::Measure;

#[derive(Debug, clap::Args)]
struct Lists {
    /// Where routes begin: one place a line, a table with id, name, address or lat and lon, or a layer of points
    /// [default: all nodes]
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,

    /// Where they end, likewise
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl Lists {
    fn open(&self, runner: &Runner) -> Result<(Graph, [Vec<ListedPlace>; 2])> {
        open_with_lists(
            &self.common.input,
            runner,
            [self.sources.as_ref(), self.targets.as_ref()],
            [],
        )
    }
}

/// The graph and two lists of places on it. One that is not given has all nodes.
pub(super) fn open_with_lists<'a>(
    input: &'a Input,
    runner: &'a Runner,
    [sources, targets]: [Option<&'a PathBuf>; 2],
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(Graph, [Vec<ListedPlace>; 2])> {
    // One list may be both, even on standard input.
    let other = targets.filter(|_| targets != sources);
    runner.protect(input.files().chain(sources).chain(other), outputs)?;
    let [rows, columns] =
        [sources, other].map(|path| path.map(|path| input.places(path)).transpose());
    let (rows, columns, are_one) = (rows?, columns?, targets == sources);
    input.open(runner, move |graph| {
        let locate = |list: &Option<PlaceList>| {
            list.as_ref()
                .map_or_else(|| Ok(ListedPlace::all_nodes(graph)), |list| list.locate(graph))
        };
        let rows = locate(&rows)?;
        let columns = if are_one { rows.clone() } else { locate(&columns)? };
        Ok([rows, columns])
    })
}

pub(super) fn warn_of_moves(lists: &[Vec<ListedPlace>]) {
    let places = lists.iter().flatten();
    warn_if_far(
        places.filter_map(|place| Some((&place.label[..], place.stop.as_ref().ok()?.snapped_m()))),
    );
}

/// Prints the errors of the bad rows, and gives the exit that follows.
pub(super) fn report_bad_rows(lists: &[Vec<ListedPlace>]) -> Exit {
    let errors = lists
        .iter()
        .flatten()
        .filter_map(|place| Some(explain(&place.stop.clone().err()?.into())))
        .unique();
    if errors.map(report).count() == 0 { Exit::Success } else { Exit::BadInput }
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
        crate::search::matrix::check_size(lists[0].len(), lists[1].len())?;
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
        let (exit, mut out) = (report_bad_rows(&lists), io::BufWriter::new(io::stdout().lock()));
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
#[command(mut_arg("targets", |targets| targets.required(true)))]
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
        ListedPlace::all_stops(&lists[1])?;
        runner.prepare_under("preparing", |limits| {
            graph.prepare_for_nearest(&lists[0], self.count.get(), limits)
        })??;
        let all = runner.prepare_under("searching", |limits| {
            graph.nearest(&lists[0], &lists[1], self.count.get(), limits)
        })??;
        warn_of_moves(&lists);
        let (exit, mut out) = (report_bad_rows(&lists), io::BufWriter::new(io::stdout().lock()));
        if self.lists.common.json {
            all.iter().try_for_each(|source| write_line(&mut out, source))?;
        } else {
            crate::search::matrix::Nearest::write_csv(&all, &mut out)?;
        }
        out.flush()?;
        Ok(exit)
    }
}
