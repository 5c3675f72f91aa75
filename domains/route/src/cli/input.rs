//! The graph that every subcommand opens.

use std::path::{Path, PathBuf};

use oneloop_files::Source;
use oneloop_harness::{Result, Runner, wait_for, warn};

use super::reading::Reading;
use crate::{Graph, Reader};

const MAX_LIST_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, clap::Args)]
pub(super) struct Input {
    #[command(flatten)]
    reading: Reading,
    #[arg(skip)]
    needs_no_costs: bool,
}

impl Input {
    /// For a question that is not about costs: a file need not say which weight is the cost.
    pub(super) fn for_any_weight(self) -> Self {
        Self { needs_no_costs: true, ..self }
    }

    /// Opens the graph and lets `look_up` find places on it, all under the runner's limits.
    pub(super) fn open<T: Send + 'static>(
        &self,
        runner: &Runner,
        look_up: impl FnOnce(&Graph) -> Result<T> + Send + 'static,
    ) -> Result<(Graph, T)> {
        // This fails only if there is a pool already, and then that one serves.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(runner.threads()).build_global();
        let input = self.clone();
        let read = move || -> Result<_> {
            let reader = Reader { needs_no_costs: input.needs_no_costs, ..input.reading.reader()? };
            let (graph, warnings) = reader.open(&input.reading.graph)?;
            let found = look_up(&graph);
            Ok((graph, warnings, found))
        };
        let (graph, warnings, found) =
            runner.prepare("reading", |signal| wait_for(signal, read))???;
        warnings.iter().for_each(warn);
        Ok((graph, found?))
    }

    /// Every file that is read.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.reading.files()
    }

    /// Reads a list of places or of queries, in the encoding of the other files.
    pub(super) fn list(&self, path: &Path) -> Result<Source> {
        Ok(Source::read_as(path, MAX_LIST_BYTES, self.reading.text.encoding)?)
    }
}
