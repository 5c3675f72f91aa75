//! Road graphs.

pub(crate) mod analysis;
mod batch;
mod build;
mod changes;
pub(crate) mod columns;
mod found;
mod places;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use build::{Built, Edges, Reading};
pub(crate) use found::{Found, Reached};
use found::{OwnedAnswer, OwnedReach};
use oneloop::{Limit, Limits};
use oneloop_route::{Alternatives, CH, Flow, Measure, Reach, Request, STRATEGIES, Tour, Workspace};
use oneloop_solve::Choice;
use places::{Index, listed, locate, locate_all};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};

use crate::answer::timed;
use crate::arrays::floats;
use crate::error::{Result, bad_input, raised, shielded};
use crate::pool::{Pool, locked};
use crate::settings::Settings;
use crate::work::Job;

/// Dijkstra's search looks at this many roads within about a tenth of a second.
const FEW_ROADS: usize = 2_000_000;

type Roads = Arc<oneloop_route::Graph>;
type Options<'a, 'py> = &'a Bound<'py, PyDict>;
/// A target's position, and the cost, the time and the length of the route to it.
type Neighbour = (usize, f64, Option<f64>, Option<f64>);
/// The nodes of a tree, their costs, and the nodes before them.
type Tree = (Vec<usize>, Vec<f64>, Vec<Option<usize>>);

/// What is asked of a route beside its places: `alternatives`, `k_shortest`, `pareto`, `budget` and `park`.
#[derive(FromPyObject)]
struct Wanted(usize, usize, bool, Option<f64>, bool);

impl Wanted {
    fn set(self, request: &mut Request) -> PyResult<()> {
        let Self(alternatives, k_shortest, pareto, budget, parks) = self;
        (request.budget, request.parks) = (budget, parks);
        request.alternatives = match (alternatives, k_shortest, pareto) {
            (0, 0, false) => Alternatives::None,
            (count, 0, false) => Alternatives::Distinct(count),
            (0, count, false) => Alternatives::Cheapest(count),
            (0, 0, true) => Alternatives::Pareto,
            _ => {
                return Err(bad_input(
                    "`alternatives`, `k_shortest` and `pareto` do not go together",
                ));
            }
        };
        Ok(())
    }
}

#[pyclass(frozen, module = "oneloop._native")]
pub(crate) struct Graph {
    /// Preparing swaps in a new graph, so that calls under way and their results keep the old.
    roads: Arc<Mutex<Roads>>,
    pool: Arc<Pool<Workspace>>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// Prepares a copy, which takes the graph's place unless a limit stopped the work.
fn prepared(
    kept: &Mutex<Roads>,
    prepare: impl FnOnce(&mut oneloop_route::Graph) -> Result<Option<Limit>, oneloop_route::Error>,
) -> Result<Roads> {
    let old = Arc::clone(&locked(kept));
    let mut graph = oneloop_route::Graph::clone(&old);
    if let Some(limit) = prepare(&mut graph)? {
        return Err(limit.into());
    }
    let graph = Arc::new(graph);
    if graph.is_prepared() {
        *locked(kept) = Arc::clone(&graph);
    }
    Ok(graph)
}

impl Graph {
    fn roads(&self) -> Roads {
        Arc::clone(&locked(&self.roads))
    }

    fn prepare_under(&self, settings: &Settings, for_changes: bool, labels: bool) -> PyResult<()> {
        let kept = Arc::clone(&self.roads);
        settings.run_on_threads("preparing", move |limits: &Limits<'_>| {
            let build = if for_changes {
                oneloop_route::Graph::prepare_index
            } else {
                oneloop_route::Graph::prepare
            };
            prepared(&kept, |graph| {
                limits
                    .with_signal(|signal| {
                        build(graph, signal)?;
                        if labels { graph.prepare_labels(signal) } else { Ok(()) }
                    })
                    .map(|()| None)
            })
            .map(drop)
        })
    }

    fn build(label: &str, options: Options, build: impl Job<Built>) -> PyResult<Self> {
        Settings::of_work(options)?.run_on_threads(label, move |limits: &Limits<'_>| {
            let (graph, warnings) = build(limits)?;
            Ok(Self {
                roads: Arc::new(Mutex::new(Arc::new(graph))),
                pool: Arc::default(),
                warnings,
            })
        })
    }
}

#[pymethods]
impl Graph {
    #[staticmethod]
    fn read(path: PathBuf, reading: Reading, options: Options) -> PyResult<Self> {
        Self::build("reading", options, move |_: &Limits<'_>| reading.open(&path))
    }

    #[staticmethod]
    fn from_lines(geojson: String, reading: Reading, options: Options) -> PyResult<Self> {
        Self::build("joining lines", options, move |_: &Limits<'_>| reading.parse_lines(geojson))
    }

    #[staticmethod]
    fn from_edges(edges: Edges, options: Options) -> PyResult<Self> {
        Self::build("building", options, move |_: &Limits<'_>| edges.freeze())
    }

    fn with_changes(&self, wanted: changes::Wanted, options: Options) -> PyResult<Self> {
        let roads = self.roads();
        Self::build("changing", options, move |_: &Limits<'_>| {
            let mut graph = oneloop_route::Graph::clone(&roads);
            let warnings = wanted.make(&mut graph)?;
            Ok((graph, warnings))
        })
    }

    #[getter]
    fn snap_within(&self) -> f64 {
        self.roads().snap_within()
    }

    #[setter]
    fn set_snap_within(&self, metres: f64) {
        Arc::make_mut(&mut locked(&self.roads)).set_snap_within(metres);
    }

    fn __len__(&self) -> usize {
        self.roads().ids().len()
    }

    #[getter]
    fn is_prepared(&self) -> bool {
        self.roads().is_prepared()
    }

    #[getter]
    fn weight(&self) -> String {
        self.roads().weight().to_owned()
    }

    #[getter]
    fn crs(&self) -> Option<String> {
        self.roads().crs()
    }

    #[getter]
    fn crs_of_places(&self) -> Option<String> {
        self.roads().crs_of_places()
    }

    fn checksum(&self) -> u32 {
        self.roads().checksum()
    }

    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.roads().ids())
    }

    fn id(&self, node: usize) -> Option<String> {
        self.roads().id(node).map(str::to_owned)
    }

    fn info(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| shielded(|| serde_json::to_string(&self.roads().summary())))?.map_err(raised)
    }

    /// How far each place lies from its stop.
    fn snapped_m(&self, index: Index, places: &Bound<'_, PyAny>) -> PyResult<Vec<f64>> {
        Ok(locate_all(&self.roads(), index, places)?
            .iter()
            .map(oneloop_route::Stop::snapped_m)
            .collect())
    }

    fn prepare(&self, for_changes: bool, labels: bool, options: Options) -> PyResult<()> {
        self.prepare_under(&Settings::of_work(options)?, for_changes, labels)
    }

    fn save(&self, path: PathBuf, options: Options) -> PyResult<()> {
        let roads = self.roads();
        Settings::of_work(options)?
            .run_on_threads("saving", move |_: &Limits<'_>| Ok(roads.save(&path)?))
    }

    fn route(
        &self,
        index: Index,
        places: &Bound<'_, PyAny>,
        wanted: Option<Wanted>,
        options: Options,
    ) -> PyResult<Found> {
        let (settings, mut roads) = (Settings::of_search(options, STRATEGIES)?, self.roads());
        let mut request = Request::new(locate_all(&roads, index, places)?);
        request.options = settings.options.clone();
        wanted.into_iter().try_for_each(|wanted| wanted.set(&mut request))?;
        let choice = request.options.choice;
        if choice == CH && !roads.is_prepared() {
            self.prepare_under(&settings, false, false)?;
            roads = self.roads();
        }
        let legs = request.stops.len().saturating_sub(1);
        let is_long = match choice {
            _ if request.alternatives != Alternatives::None || request.budget.is_some() => true,
            Choice::Auto | CH if roads.is_prepared() && legs == 1 => false,
            Choice::Auto | Choice::Own(_) | Choice::Dijkstra | Choice::AStar => {
                roads.road_count() * legs > FEW_ROADS
            }
            _ => true,
        };
        let pool = Arc::clone(&self.pool);
        settings.run_if_long(is_long, "searching", move |limits: &Limits<'_>| {
            Ok(Found(OwnedAnswer::try_new(roads, |graph| {
                let solve =
                    |buffers: &mut _| timed(|| request.solve(graph, buffers, limits, &mut ()));
                let mut answer = pool.lend(solve)?;
                answer.details.writes_directions = true;
                Result::<_>::Ok(answer)
            })?))
        })
    }

    fn trip(
        &self,
        index: Index,
        stops: &Bound<'_, PyAny>,
        returns: bool,
        options: Options,
    ) -> PyResult<Found> {
        let (roads, pool) = (self.roads(), Arc::clone(&self.pool));
        let mut tour = Tour::new(locate_all(&roads, index, stops)?);
        tour.returns = returns;
        Settings::of_work(options)?.run_on_threads("ordering stops", move |limits: &Limits<'_>| {
            Ok(Found(OwnedAnswer::try_new(roads, |graph| {
                let mut answer =
                    pool.lend(|buffers| timed(|| tour.solve(graph, buffers, limits)))?;
                answer.details.writes_directions = true;
                Result::<_>::Ok(answer)
            })?))
        })
    }

    fn costs_from<'py>(
        &self,
        index: Index,
        source: &Bound<'py, PyAny>,
        options: Options,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (roads, pool) = (self.roads(), Arc::clone(&self.pool));
        let (from, is_long) = (locate(&roads, index, source)?, roads.road_count() > FEW_ROADS);
        let costs = Settings::of_work(options)?.run_if_long(
            is_long,
            "searching",
            move |limits: &Limits<'_>| {
                let mut costs = pool.lend(|buffers| roads.costs_from(&from, buffers, limits))?;
                costs.truncate(roads.ids().len());
                Ok(costs)
            },
        )?;
        floats(source.py(), &[costs])
    }

    fn tree(&self, roots: Vec<usize>, within: f64, options: Options) -> PyResult<Tree> {
        let (roads, pool) = (self.roads(), Arc::clone(&self.pool));
        let is_long = roads.road_count() > FEW_ROADS;
        Settings::of_work(options)?.run_if_long(is_long, "searching", move |limits: &Limits<'_>| {
            let tree = pool.lend(|buffers| roads.tree(&roots, within, buffers, limits))?;
            Ok(tree.into_iter().map(|at| (at.node, at.cost, at.previous)).collect())
        })
    }

    fn reach(
        &self,
        index: Index,
        sources: &Bound<'_, PyAny>,
        within: f64,
        inbound: bool,
        options: Options,
    ) -> PyResult<Reached> {
        let (roads, flow) = (self.roads(), if inbound { Flow::Inbound } else { Flow::Outbound });
        let origins = locate_all(&roads, index, sources)?;
        Settings::of_work(options)?.run("searching", move |limits: &Limits<'_>| {
            Ok(Reached(OwnedReach::try_new(roads, |graph| {
                Reach::new(graph, &origins, flow, within, limits)
            })?))
        })
    }

    fn matrix<'py>(
        &self,
        index: Index,
        sources: &Bound<'py, PyList>,
        targets: &Bound<'py, PyList>,
        measure: &str,
        options: Options,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (kept, mut roads) = (Arc::clone(&self.roads), self.roads());
        let measure: Measure = measure.parse().map_err(raised)?;
        batch::check(&roads, measure, sources.len().saturating_mul(targets.len()))
            .map_err(raised)?;
        let lists =
            [locate_all(&roads, index, sources)?, locate_all(&roads, index, targets)?].map(listed);
        let rows = Settings::of_work(options)?.run_on_threads(
            "filling the matrix",
            move |limits: &Limits<'_>| {
                if !roads.is_prepared() {
                    roads = prepared(&kept, |graph| graph.prepare_for_rows(&lists[0], limits))?;
                }
                batch::matrix(&roads, &lists, measure, limits)
            },
        )?;
        floats(sources.py(), &rows)
    }

    fn costs<'py>(
        &self,
        index: Index,
        sources: &Bound<'py, PyList>,
        targets: &Bound<'py, PyList>,
        measure: &str,
        options: Options,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (kept, mut roads) = (Arc::clone(&self.roads), self.roads());
        let measure: Measure = measure.parse().map_err(raised)?;
        batch::check(&roads, measure, 0).map_err(raised)?;
        let ends = locate_all(&roads, index, sources)?
            .into_iter()
            .zip(locate_all(&roads, index, targets)?);
        let pairs: Vec<_> = ends.map(|(from, to)| [from, to]).collect();
        let shares =
            Settings::of_work(options)?.run_on_threads("routing", move |limits: &Limits<'_>| {
                if !roads.is_prepared() {
                    roads = prepared(&kept, |graph| graph.prepare_for_pairs(&pairs, limits))?;
                }
                batch::pairs(&roads, &pairs, measure, limits)
            })?;
        floats(sources.py(), &shares)
    }

    fn nearest(
        &self,
        index: Index,
        sources: &Bound<'_, PyList>,
        targets: &Bound<'_, PyList>,
        count: usize,
        options: Options,
    ) -> PyResult<Vec<Vec<Neighbour>>> {
        let (kept, mut roads) = (Arc::clone(&self.roads), self.roads());
        let lists =
            [locate_all(&roads, index, sources)?, locate_all(&roads, index, targets)?].map(listed);
        Settings::of_work(options)?.run_on_threads("searching", move |limits: &Limits<'_>| {
            if !roads.is_prepared() {
                roads =
                    prepared(&kept, |graph| graph.prepare_for_nearest(&lists[0], count, limits))?;
            }
            let neighbour = |near: &oneloop_route::Neighbour| {
                Ok((near.target.parse()?, near.cost, near.duration_s, near.distance_m))
            };
            let all = roads.nearest(&lists[0], &lists[1], count, limits)?;
            all.iter().map(|source| source.nearest.iter().map(neighbour).collect()).collect()
        })
    }
}
