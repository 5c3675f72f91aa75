//! The arguments of `route solve`, and the work that its queries share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use oneloop::Statistics;
use oneloop_harness::{Answer, Choice, Exit, Job, Result, Runner, SearchArgs, limit_in};
use rayon::prelude::*;

use super::answer::{Asked, Worker};
use super::draw::{Drawings, Trail};
use super::input::Input;
use super::places::{Pair, read_queries};
use super::prepare;
use crate::Graph;
use crate::route::Found;

pub(super) const EXAMPLES: &str = "\
A place is a node's id, a node's name, or lat,lon.
The routes' own strategies: bidirectional, ch.

Examples:
  oneloop route solve roads.csv --from Bern --to Thun --weight minutes
  oneloop route solve andorra.osm.pbf --from 42.507,1.521 --to 42.556,1.533 --profile bike --gpx ride.gpx
  oneloop route solve roads.index --queries trips.tsv --json";

const OWN_STRATEGIES: [&str; 2] = ["bidirectional", "ch"];

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// The start
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    to: Option<String>,
    /// A place to call at on the way; give several in their order
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,
    /// A table with the columns from and to
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "via"])]
    queries: Option<PathBuf>,
    #[command(flatten)]
    drawings: Drawings,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &OWN_STRATEGIES)?;
        runner.protect(self.input.files().chain(&self.queries), self.drawings.paths())?;
        match &self.queries {
            Some(path) => self.solve_batch(&runner, path),
            None => self.solve_one(&runner),
        }
    }

    fn solve_one(&self, runner: &Runner) -> Result<Exit> {
        let places = self.from.iter().chain(&self.via).chain(&self.to).cloned().collect();
        let choices = runner.choices().to_vec();
        let opened = self.input.open(runner, move |graph| {
            build_tables(graph, &choices);
            Ok(Asked::new(graph, places, 0)?)
        });
        let (mut graph, asked) = match opened {
            Ok(opened) => opened,
            Err(error) => return runner.solve_one(unanswered(error)?),
        };
        self.drawings.check(&graph)?;
        prepare_for(runner, &mut graph, &[])?;
        let (mut worker, mut trail) = (Worker::default(), None);
        let exit = runner.solve_one(|job| {
            let (answer, route) = worker.answer(&graph, &asked, job)?;
            trail = route.map(|route| Trail { route, places: &asked.places }).or(trail.take());
            Ok(answer)
        })?;
        self.drawings.write(&graph, trail.as_slice())?;
        Ok(exit)
    }

    fn solve_batch(&self, runner: &Runner, path: &Path) -> Result<Exit> {
        // The time limit is for each row, and reading a graph may take as long as thousands.
        let shared = runner.without_time_limit();
        let (pairs, choices) = (read_queries(path)?, runner.choices().to_vec());
        let (to_locate, file) = (pairs.clone(), path.display().to_string());
        let opened = self.input.open(&shared, move |graph| {
            build_tables(graph, &choices);
            let locate = |pair| {
                let Pair { places, line } = pair?;
                let located = |error| oneloop_files::Error::new(&file, error).at_line(line, "");
                Asked::new(graph, places.into(), line).map_err(located)
            };
            Ok(to_locate.into_par_iter().map(locate).collect::<Vec<_>>())
        });
        let (mut graph, rows) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                let answer = unanswered(error)?;
                return runner.solve_batch(&pairs, |(): &mut (), _, job| answer(job));
            }
        };
        self.drawings.check(&graph)?;
        prepare_for(runner, &mut graph, &rows.iter().flatten().collect::<Vec<_>>())?;
        let routes = Mutex::new(BTreeMap::new());
        let exit = runner.solve_batch(&rows, |worker: &mut Worker, asked, job| {
            let (answer, route) = worker.answer(&graph, asked, job)?;
            if let Some(route) = route.filter(|_| self.drawings.paths().next().is_some()) {
                routes.lock().unwrap_or_else(PoisonError::into_inner).insert(asked.line, route);
            }
            Ok(answer)
        })?;
        let mut routes = routes.into_inner().unwrap_or_else(PoisonError::into_inner);
        let trails = rows.iter().flatten().filter_map(|Asked { places, line, .. }| {
            Some(Trail { route: routes.remove(line)?, places })
        });
        self.drawings.write(&graph, &trails.collect::<Vec<_>>())?;
        Ok(exit)
    }
}

/// What each query is told if `error` is a limit that stopped the reading.
fn unanswered(error: oneloop_harness::Error) -> Result<impl Fn(&mut Job<'_>) -> Result<Answer>> {
    let outcome = Found::stopped(limit_in(&error).ok_or(error)?, None, Statistics::default());
    Ok(move |job: &mut Job<'_>| Ok(job.answer(&outcome).note("The graph was still being read.")))
}

/// Builds what the first query would otherwise build in its own time.
fn build_tables(graph: &Graph, choices: &[Choice]) {
    for choice in choices {
        match choice {
            Choice::Bfs | Choice::Dfs | Choice::Dijkstra | Choice::Own("ch") => {}
            Choice::Auto if graph.is_prepared() => {}
            Choice::Auto | Choice::Own(_) => _ = graph.incoming(),
            _ => _ = graph.estimates(),
        }
    }
}

/// Builds a hierarchy if one is asked for, or will pay for itself on `batch`.
fn prepare_for(runner: &Runner, graph: &mut Graph, batch: &[&Asked]) -> Result<()> {
    match runner.choices() {
        [Choice::Own("ch")] => match prepare::prepare(runner, graph, None) {
            Err(error) if limit_in(&error).is_some() => {
                oneloop_harness::warn("a limit stopped the preparation; searching from both ends");
                Ok(())
            }
            other => other,
        },
        [Choice::Auto] => {
            let pairs: Vec<_> = batch.iter().map(|row| [&row.stops[0], &row.stops[1]]).collect();
            prepare::prepare_if_it_pays(runner, graph, &pairs)
        }
        _ => Ok(()),
    }
}
