//! The graph that every subcommand opens.

use std::path::PathBuf;

use oneloop_harness::{Result, Runner, bail, wait_for, warn};

use super::reading::Reading;
use crate::{Graph, Profile, Reader};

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
            let is_index = Graph::is_index(&input.reading.graph);
            let (graph, warnings) = if is_index { input.index()? } else { input.file()? };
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

    fn file(self) -> Result<(Graph, Vec<String>)> {
        let reader = Reader { needs_no_costs: self.needs_no_costs, ..self.reading.reader()? };
        let network = reader.read(&self.reading.graph)?;
        Ok((network.freeze()?, network.warnings))
    }

    fn index(self) -> Result<(Graph, Vec<String>)> {
        let (path, reader) = (&self.reading.graph, self.reading.reader()?);
        let (graph, name, profile) = (Graph::open_index(path)?, path.display(), reader.profile);
        for (flag, asked, kept) in [
            ("weight", reader.weight.as_deref(), Some(graph.weight())),
            ("profile", profile.as_ref().map(Profile::name), graph.about.profile.as_deref()),
        ] {
            let kept = kept.unwrap_or("none");
            if let Some(asked) = asked.filter(|asked| !asked.eq_ignore_ascii_case(kept)) {
                bail!("{name} has the {flag} `{kept}`; prepare another index for `{asked}`");
            }
        }
        if reader.is_undirected && !graph.about.is_undirected {
            bail!("{name} was prepared without --undirected; prepare another index with it");
        }
        if profile.is_some_and(|asked| graph.about.profile_checksum != Some(asked.checksum())) {
            bail!(
                "{name} was prepared with other rules than this profile has; prepare another index"
            );
        }
        let flags = [
            ("nodes", reader.nodes.is_some()),
            ("from-column", reader.from_column.is_some()),
            ("to-column", reader.to_column.is_some()),
            ("format", reader.format.is_some()),
        ];
        let given = flags.into_iter().filter(|(_, is_given)| *is_given);
        let warnings = given.map(|(flag, _)| format!("{name}: --{flag} has no effect on an index"));
        Ok((graph, warnings.collect()))
    }
}
