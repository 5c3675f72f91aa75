//! The graph that every subcommand opens.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use oneloop_files::{Encoding, Source};
use oneloop_harness::{Result, Runner, WorkArgs, bail, wait_for, warn};
use oneloop_route_graph::column::catch_damage;
use oneloop_route_graph::streets::Exclusion;

use super::reading::Reading;
use crate::changes::Changes;
use crate::export::LayerFormat;
use crate::graph::Graph;
use crate::graph::index::Loading;
use crate::lists::{MAX_LIST_BYTES, PlaceList};

/// A smaller index is read whole in a moment, which finds damage anywhere in it.
const LARGE_INDEX_BYTES: usize = 128 << 20;

/// The arguments that name a graph, say how it is read, and change its costs.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Input {
    #[command(flatten)]
    reading: Reading,
    /// Closures, speeds and costs: a table of from, to and cost or speed, or of way and speed, or OSRM's speed file
    #[arg(long, value_name = "FILE", help_heading = "Graph")]
    changes: Vec<PathBuf>,
    /// Close a place; or all in a file: a layer of polygons or points, or a list of places
    #[arg(long, value_name = "PLACE|FILE", allow_hyphen_values = true, help_heading = "Graph")]
    avoid: Vec<PathBuf>,

    /// Leave out some of toll, motorway and ferry, on OpenStreetMap data
    #[arg(long, value_name = "KINDS", help_heading = "Graph")]
    exclude: Vec<Exclusion>,
    /// The most that a point may be moved to reach a road [default: 1000]
    #[arg(long, value_name = "METRES", value_parser = super::reach::cost, help_heading = "Graph")]
    pub(super) snap_within: Option<f64>,
    #[arg(skip)]
    needs_no_costs: bool,
    #[arg(skip)]
    loading: Loading,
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

    /// Runs `work` on an input that reads of a large index only the pages that are used.
    pub(super) fn for_one_route<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let paged = Self { loading: Loading::PagedFrom(LARGE_INDEX_BYTES), ..self.clone() };
        catch_damage(|| work(&paged))?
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
        if self.reading.profile.len() > 1 {
            bail!("give one --profile; only `route serve` takes several");
        }
        let (mut graphs, found) = self.open_each(runner, look_up)?;
        Ok((graphs.swap_remove(0), found))
    }

    /// As [`open`](Self::open), with a graph for each profile. `look_up` gets the first.
    ///
    /// # Errors
    /// On bad input, or at a limit.
    pub fn open_each<T: Send + 'static>(
        &self,
        runner: &Runner,
        look_up: impl FnOnce(&Graph) -> Result<T> + Send + 'static,
    ) -> Result<(Vec<Graph>, T)> {
        // This fails only if there is a pool already, and then that one serves.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(runner.threads()).build_global();
        let input = self.clone();
        let read = move || -> Result<_> {
            let mut reader = input.reading.reader()?;
            reader.settings.needs_no_costs = input.needs_no_costs;
            reader.loading = input.loading;
            let changes = input.changes()?;
            let (mut graphs, warnings): (Vec<_>, Vec<_>) =
                reader.open_each(&input.reading.graph, &reader.profiles)?.into_iter().unzip();
            for graph in &mut graphs {
                input.snap_within.into_iter().for_each(|metres| graph.set_snap_within(metres));
                graph.exclude(
                    input.exclude.iter().fold(Exclusion::default(), |all, &more| all.or(more)),
                )?;
            }
            let warnings = [warnings.concat(), changes.apply_to_all(&mut graphs)?].concat();
            let found = look_up(&graphs[0]);
            Ok((graphs, warnings, found))
        };
        let (graphs, warnings, found) =
            runner.prepare("reading", |signal| wait_for(signal, read))???;
        warnings.iter().unique().for_each(warn);
        Ok((graphs, found?))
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
            // A name with an extension is meant as a file, even if there is none.
            let has_extension =
                oneloop_files::extension(path).starts_with(|c: char| c.is_ascii_alphabetic());
            if has_extension || path.exists() || oneloop_files::is_standard_stream(path) {
                changes.read_obstacles(path, self.encoding())?;
            } else {
                changes.avoid_place(path.to_string_lossy());
            }
        }
        Ok(changes)
    }

    /// That of every text file.
    pub(super) fn encoding(&self) -> Encoding {
        self.reading.text.encoding
    }

    pub(super) fn list(&self, path: &Path) -> Result<Source> {
        Ok(Source::read_as(path, MAX_LIST_BYTES, self.encoding())?)
    }

    pub(super) fn places(&self, path: &Path) -> Result<PlaceList> {
        Ok(PlaceList::read(path, self.encoding())?)
    }
}

/// Refuses before the work a layer that could not be saved after it.
pub(super) fn check_layer(graph: &Graph, path: &Path, usual: LayerFormat) -> Result<()> {
    LayerFormat::of(path, usual)?.check(graph, path)?.into_iter().for_each(warn);
    Ok(())
}
