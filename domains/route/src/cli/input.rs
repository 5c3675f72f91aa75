//! The graph that every subcommand opens.

use std::path::PathBuf;

use oneloop_harness::{Result, Runner, bail, wait_for, warn};

use crate::{Format, Graph, Profile, Reader};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Graph")]
pub(super) struct Input {
    /// An edge table, DIMACS, TOML, GraphML, DOT, JSON, GeoJSON or OpenStreetMap file, or an index
    #[arg(help_heading = None)]
    graph: PathBuf,
    /// Coordinates and names: a DIMACS .co file, or a table of nodes
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// The column or attribute that is the cost, or hops; on OpenStreetMap, time or distance
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,
    /// The column that edges start from
    #[arg(long, value_name = "NAME")]
    from_column: Option<String>,
    /// The column that edges lead to
    #[arg(long, value_name = "NAME")]
    to_column: Option<String>,
    /// Let every edge go both ways
    #[arg(long)]
    undirected: bool,
    /// Who travels on OpenStreetMap data: car (the default), bike, foot or a TOML file
    #[arg(long, value_name = "NAME")]
    profile: Option<PathBuf>,
    /// The format, as one of its extensions, where the file's name does not tell
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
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
            let is_index = Graph::is_index(&input.graph);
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
        [&self.graph].into_iter().chain(&self.nodes).chain(&self.profile)
    }

    fn file(self) -> Result<(Graph, Vec<String>)> {
        let reader = Reader {
            format: self.format,
            nodes: self.nodes,
            weight: self.weight,
            from_column: self.from_column,
            to_column: self.to_column,
            is_undirected: self.undirected,
            needs_no_costs: self.needs_no_costs,
            profile: self.profile.map(Profile::load).transpose()?,
        };
        let network = reader.read(&self.graph)?;
        Ok((network.freeze()?, network.warnings))
    }

    fn index(self) -> Result<(Graph, Vec<String>)> {
        let (graph, name) = (Graph::open_index(&self.graph)?, self.graph.display());
        let profile = self.profile.map(Profile::load).transpose()?;
        for (flag, asked, kept) in [
            ("weight", self.weight.as_deref(), Some(graph.weight())),
            ("profile", profile.as_ref().map(Profile::name), graph.about.profile.as_deref()),
        ] {
            let kept = kept.unwrap_or("none");
            if let Some(asked) = asked.filter(|asked| !asked.eq_ignore_ascii_case(kept)) {
                bail!("{name} has the {flag} `{kept}`; prepare another index for `{asked}`");
            }
        }
        if self.undirected && !graph.about.is_undirected {
            bail!("{name} was prepared without --undirected; prepare another index with it");
        }
        if profile.is_some_and(|asked| graph.about.profile_checksum != Some(asked.checksum())) {
            bail!(
                "{name} was prepared with other rules than this profile has; prepare another index"
            );
        }
        let flags = [
            ("nodes", self.nodes.is_some()),
            ("from-column", self.from_column.is_some()),
            ("to-column", self.to_column.is_some()),
            ("format", self.format.is_some()),
        ];
        let given = flags.into_iter().filter(|(_, is_given)| *is_given);
        let warnings = given.map(|(flag, _)| format!("{name}: --{flag} has no effect on an index"));
        Ok((graph, warnings.collect()))
    }
}
