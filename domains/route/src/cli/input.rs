//! The graph that every subcommand opens.

use std::path::{Path, PathBuf};

use oneloop_files::Source;
use oneloop_harness::{Result, Runner, WorkArgs, wait_for, warn};

use super::reading::Reading;
use crate::changes::Changes;
use crate::graph::Graph;

const MAX_LIST_BYTES: u64 = 256 << 20;

/// The arguments that name a graph, say how it is read, and change its costs.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    #[command(flatten)]
    reading: Reading,
    /// Closures, speeds and costs: a table of from, to and cost or speed, or of way and speed, or OSRM's speed file
    #[arg(long, value_name = "FILE", help_heading = "Graph")]
    changes: Vec<PathBuf>,
    /// Close the roads that touch the polygons of this GeoJSON file
    #[arg(long, value_name = "FILE", help_heading = "Graph")]
    avoid: Vec<PathBuf>,
    /// The most that a point may be moved to reach a road [default: 1000]
    #[arg(long, value_name = "METRES", value_parser = super::reach::cost, help_heading = "Graph")]
    snap_within: Option<f64>,
    #[arg(skip)]
    needs_no_costs: bool,
}

/// The arguments of every question that is not one search.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Common {
    /// Print the answer as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) input: Input,
    #[command(flatten)]
    pub(super) work: WorkArgs,
}

impl Input {
    /// For a question that is not about costs: a file need not say which weight is the cost.
    pub(super) fn for_any_weight(self) -> Self {
        Self { needs_no_costs: true, ..self }
    }

    /// Opens the graph and lets `look_up` find places on it, all under the runner's limits.
    ///
    /// # Errors
    /// On bad input, or at a limit.
    pub fn open<T: Send + 'static>(
        &self,
        runner: &Runner,
        look_up: impl FnOnce(&Graph) -> Result<T> + Send + 'static,
    ) -> Result<(Graph, T)> {
        // This fails only if there is a pool already, and then that one serves.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(runner.threads()).build_global();
        let input = self.clone();
        let read = move || -> Result<_> {
            let mut reader = input.reading.reader()?;
            reader.settings.needs_no_costs = input.needs_no_costs;
            let changes = input.changes()?;
            let (mut graph, mut warnings) = reader.open(&input.reading.graph)?;
            if let Some(metres) = input.snap_within {
                graph.set_snap_within(metres);
            }
            warnings.extend(graph.apply(&changes)?);
            let found = look_up(&graph);
            Ok((graph, warnings, found))
        };
        let (graph, warnings, found) =
            runner.prepare("reading", |signal| wait_for(signal, read))???;
        warnings.iter().for_each(warn);
        Ok((graph, found?))
    }

    /// Every file that is read.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.reading.files().chain(&self.changes).chain(&self.avoid)
    }

    fn changes(&self) -> Result<Changes> {
        let mut changes = Changes::new();
        for path in &self.changes {
            changes.read_table(&self.list(path)?)?;
        }
        for path in &self.avoid {
            changes.read_areas(&self.list(path)?)?;
        }
        Ok(changes)
    }

    /// Reads a list of places or of queries, in the encoding of the other files.
    pub(super) fn list(&self, path: &Path) -> Result<Source> {
        Ok(Source::read_as(path, MAX_LIST_BYTES, self.reading.text.encoding)?)
    }
}
