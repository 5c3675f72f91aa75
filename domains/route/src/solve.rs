//! The entrance: a request in, an answer out.

use oneloop::{Limits, Outcome, Statistics, Status};
use oneloop_solve::{Driver, Options, Watcher};

use crate::stop::At;
use crate::stretch::Stretch;
use crate::{Answer, CH, Details, Error, Graph, Route, Stop, Workspace, no_route};

/// A query for a route, under any strategy.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_files::Source;
/// use oneloop_route::{Format, Reader, Request, Workspace};
///
/// let roads = Source::new("", "from,to,km\nBern,Thun,28\nThun,Spiez,11\n");
/// let graph = Reader::new().parse(&roads, Format::Table)?.freeze()?;
/// let request = Request::locate(&graph, ["Bern", "Spiez"])?;
/// let answer = request.solve(&graph, &mut Workspace::default(), &Limits::none(), &mut ())?;
/// assert!(answer.record.optimal);
/// assert!(serde_json::to_string(&answer)?.contains(r#""path":["Bern","Thun","Spiez"]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The start, the stops to call at in their order, and the goal.
    pub stops: Vec<Stop>,
    /// What the user called each stop, for notes. It may be empty.
    pub places: Vec<String>,
    /// How to search.
    pub options: Options,
}

impl Request {
    /// A request for the cheapest route through `stops`, by the best strategy.
    pub fn new(stops: impl Into<Vec<Stop>>) -> Self {
        Self { stops: stops.into(), places: Vec::new(), options: Options::default() }
    }

    /// As [`new`](Self::new), for places as people give them.
    ///
    /// # Errors
    /// As [`Graph::locate`].
    pub fn locate(
        graph: &Graph,
        places: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, Error> {
        let places: Vec<String> = places.into_iter().map(Into::into).collect();
        let stops: Result<Vec<_>, _> = places.iter().map(|place| graph.locate(place)).collect();
        Ok(Self { places, ..Self::new(stops?) })
    }

    /// Answers it on `graph`. Without a hierarchy, [`CH`] searches from both ends.
    ///
    /// Under every strategy but [`CH`] and IDA\*, a visit's id is the index of its node. The two ids
    /// past the last node stand for a start and a goal that are no single node.
    ///
    /// # Errors
    /// When there are fewer than two stops, one is from another graph, or the strategy cannot run.
    pub fn solve<'g>(
        &self,
        graph: &'g Graph,
        workspace: &mut Workspace,
        limits: &Limits<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer<'g>, Error> {
        let [start, _, ..] = &self.stops[..] else {
            return Err(Error::Place("a route needs a start and a goal".to_owned()));
        };
        let mut driver = Driver::new(&self.options, limits, watcher);
        if driver.choice() == CH {
            driver.choose(graph.best_strategy());
        }
        graph.build_tables(driver.choice());
        driver.begin();

        let (mut stretches, mut cost, mut legs) = (Vec::new(), 0.0, Vec::new());
        let (mut status, mut is_optimal, mut statistics) =
            (Status::Solved, true, Statistics::default());
        for [from, to] in self.stops.array_windows() {
            driver.set_limits(limits.after(statistics.expanded));
            let found = workspace.search(graph, [from, to], &mut driver)?;
            (status, is_optimal) = (found.status(), is_optimal && found.is_optimal());
            statistics += found.statistics();
            let first = stretches.len();
            if let Some(path) = found.solution().or(found.partial()) {
                stretches.extend(&path.actions);
                cost += path.cost;
            }
            if status != Status::Solved {
                break;
            }
            legs.push((from.clone(), first..stretches.len()));
        }

        let path = Stretch::path(stretches, cost);
        let outcome = match status {
            Status::Solved => Outcome::solved(path, is_optimal, statistics),
            Status::Stopped(limit) => Outcome::stopped(limit, Some(path), statistics),
            Status::Unsolvable => Outcome::unsolvable(statistics),
            _ => Outcome::incomplete(statistics),
        };
        let mut record = driver.record(&outcome);
        if status == Status::Unsolvable {
            record.note = Some(self.explain(graph, legs.len())?);
        }
        let partial = outcome.partial().map(|path| Route::new(graph, start, path.clone()));
        let route = outcome.into_solution().map(|path| Route::new(graph, start, path));
        Ok(Answer::new(record, Details { route, partial, legs }))
    }

    /// Why the leg with this number has no route.
    fn explain(&self, graph: &Graph, leg: usize) -> Result<String, Error> {
        let name = |stop: usize| match (self.places.get(stop), &self.stops[stop].0) {
            (Some(place), _) => place.clone(),
            (None, &At::Node(node)) => graph.label(node).to_owned(),
            (None, _) => format!("stop {}", stop + 1),
        };
        let stops = [&self.stops[leg], &self.stops[leg + 1]];
        no_route::explain(graph, stops, [&name(leg), &name(leg + 1)])
    }
}
