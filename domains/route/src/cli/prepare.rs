//! `route prepare`, and preparing in memory where that pays.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use oneloop::{Limit, Limits};
use oneloop_harness::{Exit, Result, Runner, WorkArgs, limit_in, print, words};

use super::input::Input;
use crate::router::Buffers;
use crate::{Graph, Method, Stop};

/// This many queries of a batch are tried without a hierarchy, to see how hard the batch is.
const SAMPLED_QUERIES: usize = 8;
/// Preparing roads takes about as long as this many searches that each generate every arc.
const SWEEPS_TO_PREPARE: usize = 150;

#[derive(Debug, clap::Args)]
pub struct Prepare {
    /// The index to write
    #[arg(long, short, value_name = "INDEX")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

impl Prepare {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, began) = (self.work.runner()?, Instant::now());
        runner.protect(self.input.files(), [&self.output])?;
        let (mut graph, ()) = self.input.open(&runner, |_| Ok(()))?;
        prepare(&runner, &mut graph, None)?;
        graph.save(&self.output)?;
        print(format_args!(
            "Wrote {}: {} and {}, by {}, in {}.",
            oneloop_files::escape::terminal(&self.output.to_string_lossy()),
            words::counted(graph.place_count() as usize, "node"),
            words::counted(graph.shortcut_count().unwrap_or(0), "shortcut"),
            oneloop_files::escape::terminal(graph.weight()),
            words::duration(began.elapsed()),
        ))?;
        Ok(Exit::Success)
    }
}

/// Builds the hierarchy under a progress bar. It stops at the user's limits, or after `patience`.
pub(super) fn prepare(
    runner: &Runner,
    graph: &mut Graph,
    patience: Option<Duration>,
) -> Result<()> {
    Ok(runner.prepare("preparing", |signal| {
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            if let Some(patience) = patience {
                scope.spawn(move || {
                    if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                        signal.raise(Limit::Time);
                    }
                });
            }
            graph.prepare(signal)
        })
    })??)
}

/// Prepares if a sample of `batch` says that the whole would take longer without.
pub(super) fn prepare_if_it_pays(
    runner: &Runner,
    graph: &mut Graph,
    batch: &[[&Stop; 2]],
) -> Result<()> {
    if graph.is_prepared() || batch.len() < SWEEPS_TO_PREPARE || runner.time_limit().is_some() {
        return Ok(());
    }
    let (stride, mut buffers) = (batch.len() / SAMPLED_QUERIES, Buffers::default());
    let (began, mut generated) = (Instant::now(), 0);
    for &ends in batch.iter().step_by(stride) {
        let found = buffers.find(graph, Method::Bidirectional, ends, &Limits::none())?;
        generated += found.statistics().generated as usize;
    }
    let sweeps = generated * stride / graph.arcs.len().max(1);
    prepare_instead_of(runner, graph, sweeps, began.elapsed().mul_f64(stride as f64))
}

/// Prepares if that should be faster than `sweeps` searches of the whole graph, which would take
/// `time` on one thread. A graph that is not like roads may be far slower, so it gets no longer.
pub(super) fn prepare_instead_of(
    runner: &Runner,
    graph: &mut Graph,
    sweeps: usize,
    time: Duration,
) -> Result<()> {
    if sweeps < SWEEPS_TO_PREPARE {
        return Ok(());
    }
    match prepare(runner, graph, Some(time.max(Duration::from_secs(1)))) {
        Err(error) if limit_in(&error).is_some() => Ok(()),
        other => other,
    }
}
