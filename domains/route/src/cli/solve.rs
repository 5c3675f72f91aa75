//! The arguments of `route solve`, and the work that its queries share.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use oneloop::Limits;
use oneloop_harness::{Answer, Exit, Job, Result, Runner, SearchArgs, advice, limit_in, warn};
use oneloop_solve::Record;

use super::drawings::Drawings;
use super::input::{Input, check_layer};
use super::warn_if_far;
use crate::answer::Details;
use crate::export::LayerFormat;
use crate::graph::Graph;
use crate::queries::Queries;
use crate::route::Route;
use crate::search::alternatives::Alternatives;
use crate::search::workspace::{STRATEGIES, Workspace};
use crate::solve::Request;

pub(super) const EXAMPLES: &str = "\
A place is a node's id or name, or lat,lon (x,y on a projected layer).
On OpenStreetMap data it may be a town, a street or an address.
The routes' own strategies: bidirectional, ch.

Examples:
  oneloop route solve roads.csv --from Bern --to Thun --weight minutes
  oneloop route solve andorra.osm.pbf --from 42.507,1.521 --to 42.556,1.533 --profile bike --gpx ride.gpx
  oneloop route solve roads.index --queries trips.tsv --json";

/// Takes the flags for studying a search out of the short help, and puts them last in the long one.
fn for_students(flag: clap::Arg) -> clap::Arg {
    let ids =
        ["factor", "beam_width", "priority", "compare", "max_expansions", "trace", "page", "check"];
    if ids.contains(&flag.get_id().as_str()) {
        flag.hide_short_help(true).help_heading("Studying the search")
    } else {
        flag
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_args = for_students)]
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
    /// Leave each --via in any direction, as `trip` does
    #[arg(long, requires = "via")]
    park: bool,

    /// A table with the columns from and to
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "via"])]
    queries: Option<PathBuf>,
    /// Also find up to N other routes that a person would consider
    #[arg(long, value_name = "N", conflicts_with = "via")]
    alternatives: Option<usize>,
    /// Find the N cheapest routes without a loop, however alike
    #[arg(long, value_name = "N", conflicts_with_all = ["via", "alternatives"])]
    k_shortest: Option<NonZeroUsize>,
    /// The most that the route may count in --second-weight
    #[arg(long, value_name = "AMOUNT", value_parser = super::reach::cost, conflicts_with_all = ["via", "alternatives", "k_shortest"])]
    budget: Option<f64>,

    /// Find each route that no other beats in both --weight and --second-weight
    #[arg(long, conflicts_with_all = ["via", "alternatives", "k_shortest"])]
    pareto: bool,

    /// Write a row for each query: CSV, or lines in .geojson or .gpkg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Give each row of --queries its edges, legs and directions in JSON, as a single route has them
    #[arg(long)]
    directions: bool,
    #[command(flatten)]
    drawings: Drawings,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::with_strategies(&self.search, STRATEGIES)?;
        runner.protect(
            self.input.files().chain(&self.queries),
            self.drawings.paths().chain(&self.output),
        )?;
        match &self.queries {
            Some(path) => self.solve_batch(&runner, path),
            None => self.input.for_one_route(|input| self.solve_one(&runner, input)),
        }
    }

    fn solve_one(&self, runner: &Runner, input: &Input) -> Result<Exit> {
        let places: Vec<_> = self.from.iter().chain(&self.via).chain(&self.to).cloned().collect();
        let opened = input.open(runner, move |graph| Ok(Request::locate(graph, places)?));
        let (mut graph, request) = match opened {
            Ok(opened) => opened,
            Err(error) => return runner.solve_one(unanswered(error)?),
        };
        self.check_outputs(&graph)?;
        prepare(runner, &mut graph, &[])?;
        let (mut workspace, mut found) = (Workspace::default(), None);
        let exit = runner.solve_one(|job| {
            let (printed, details) = self.answer(&graph, &request, &mut workspace, job)?;
            found = details.or(found.take());
            Ok(printed)
        })?;
        warn_of_far_places([&request]);
        self.drawings.write(&graph, found.iter().map(|details| (details, &request.places[..])))?;
        let query = Queries::between(
            self.from.as_deref().unwrap_or_default(),
            self.to.as_deref().unwrap_or_default(),
        );
        self.write_layer(&graph, &query, &[found.and_then(|details| details.route)])?;
        Ok(exit)
    }

    fn check_outputs(&self, graph: &Graph) -> Result<()> {
        self.drawings.check(graph)?;
        self.output.iter().try_for_each(|path| check_layer(graph, path, LayerFormat::Csv))
    }

    fn write_layer(
        &self,
        graph: &Graph,
        queries: &Queries,
        routes: &[Option<Route<'_>>],
    ) -> Result<()> {
        Ok(self.output.iter().try_for_each(|path| {
            queries.layer_of_routes(graph, routes).save(path, LayerFormat::Csv)
        })?)
    }

    fn solve_batch(&self, runner: &Runner, path: &Path) -> Result<Exit> {
        // The time limit is for each row, and what they share may take as long as thousands.
        let shared = runner.without_time_limit();
        let queries = Arc::new(Queries::parse(&self.input.list(path)?)?);
        let columns = |row| queries.columns(row);
        let to_locate = Arc::clone(&queries);
        let (mut graph, rows) = match self
            .input
            .open(&shared, move |graph| Ok(to_locate.locate(graph)))
        {
            Ok(opened) => opened,
            Err(error) => {
                let (answer, rows) = (unanswered(error)?, queries.rows().collect::<Vec<_>>());
                return runner
                    .solve_batch_with_columns(&rows, columns, |(): &mut (), _, job| answer(job));
            }
        };
        self.check_outputs(&graph)?;
        prepare(&shared, &mut graph, &rows.iter().flatten().collect::<Vec<_>>())?;
        let numbered = rows
            .iter()
            .enumerate()
            .map(|(row, request)| request.as_ref().map(|request| (row, request)));
        let routes = Mutex::new(BTreeMap::new());
        let exit = runner.solve_batch_with_columns(
            &numbered.collect::<Vec<_>>(),
            columns,
            |workspace, &(row, request), job| {
                let (printed, details) = self.answer(&graph, request, workspace, job)?;
                if let Some(details) =
                    details.filter(|_| self.drawings.are_wanted() || self.output.is_some())
                {
                    routes
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .insert(row, (details, request));
                }
                Ok(printed)
            },
        )?;
        warn_of_far_places(rows.iter().flatten());
        let mut routes = routes.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.drawings.write(
            &graph,
            routes.values().map(|(details, request)| (details, &request.places[..])),
        )?;
        let by_row = (0..rows.len())
            .take_while(|_| self.output.is_some())
            .map(|row| routes.remove(&row)?.0.route);
        self.write_layer(&graph, &queries, &by_row.collect::<Vec<_>>())?;
        Ok(exit)
    }

    /// What is printed of the library's answer, and its details if a route was found.
    fn answer<'g>(
        &self,
        graph: &'g Graph,
        request: &Request,
        workspace: &mut Workspace,
        job: &mut Job<'_>,
    ) -> Result<(Answer, Option<Details<'g>>)> {
        let cheapest = self.k_shortest.map(|count| Alternatives::Cheapest(count.get()));
        let alternatives = self
            .alternatives
            .map(Alternatives::Distinct)
            .or(cheapest)
            .or(self.pareto.then_some(Alternatives::Pareto))
            .unwrap_or_default();
        let request = Request {
            options: job.options(),
            alternatives,
            parks: self.park,
            budget: self.budget,
            ..request.clone()
        };
        let crate::answer::Answer { mut record, mut details, .. } =
            request.solve(graph, workspace, &job.limits(), job)?;
        if let (Some(note), Some(remedy)) = (&record.note, &details.remedy) {
            record.note = Some(format!("{note} For that, {}.", advice(remedy)));
        }
        details.writes_directions = self.directions || self.queries.is_none();
        let own_cells =
            || request.columns.cells().map(|(heading, cell)| format!(", {heading} {cell}"));
        let printed = job
            .report_with(record, &details)
            .text(|| details.describe(&request.places))
            .brief(|| request.places.join(" to ") + &own_cells().collect::<String>());
        Ok((printed, details.route.is_some().then_some(details)))
    }
}

fn warn_of_far_places<'r>(requests: impl IntoIterator<Item = &'r Request>) {
    let places = requests.into_iter().flat_map(|request| request.places.iter().zip(&request.stops));
    warn_if_far(places.map(|(place, stop)| (&place[..], stop.snapped_m())));
}

/// What each query is told if `error` is a limit that stopped the reading.
fn unanswered(error: oneloop_harness::Error) -> Result<impl Fn(&mut Job<'_>) -> Result<Answer>> {
    let limit = limit_in(&error).ok_or(error)?;
    Ok(move |job: &mut Job<'_>| {
        let record = Record::stopped(limit, job.choice()).noting("The graph was still being read.");
        Ok(job.report_with(record, &()))
    })
}

fn prepare(runner: &Runner, graph: &mut Graph, batch: &[&Request]) -> Result<()> {
    let build = |limits: &Limits<'_>| graph.prepare_for(batch, &runner.options(), limits);
    if runner.prepare_under("preparing", build)??.is_some() {
        warn("a limit stopped the preparation; searching from both ends");
    }
    Ok(())
}
