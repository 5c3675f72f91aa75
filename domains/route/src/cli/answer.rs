//! One query under one strategy.

use oneloop::check::Checker;
use oneloop::{Outcome, Statistics, Status};
use oneloop_harness::{Answer, Choice, Job, Result};

use super::describe;
use crate::hierarchy::Query;
use crate::route::{Found, Stretch};
use crate::router::{BothEnds, Buffers};
use crate::{Error, Graph, Method, Route, Stop, Trip};

/// The places of a query in their order, as the user gave them and as they were found.
pub(super) struct Asked {
    pub(super) places: Vec<String>,
    pub(super) stops: Vec<Stop>,
    /// Its line in a file of queries.
    pub(super) line: usize,
}

impl Asked {
    pub(super) fn new(graph: &Graph, places: Vec<String>, line: usize) -> Result<Self, Error> {
        let stops = places.iter().map(|place| graph.locate(place)).collect::<Result<_, _>>()?;
        Ok(Self { places, stops, line })
    }
}

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Worker(Buffers);

/// The method that `choice` stands for, unless it is one that the harness runs.
fn own_method(graph: &Graph, choice: Choice) -> Option<(Method, &'static str)> {
    match choice {
        Choice::Auto | Choice::Own("ch") if graph.is_prepared() => Some((Method::Hierarchy, "ch")),
        Choice::Auto | Choice::Own(_) => Some((Method::Bidirectional, "bidirectional")),
        _ => None,
    }
}

impl Worker {
    /// The answer, and the route if one was found.
    pub(super) fn answer<'g>(
        &mut self,
        graph: &'g Graph,
        Asked { places, stops, .. }: &Asked,
        job: &mut Job<'_>,
    ) -> Result<(Answer, Option<Route<'g>>)> {
        let (outcome, leg) = self.search_legs(graph, stops, job)?;
        let mut answer = job.answer(&outcome).brief(|| places.join(" to "));
        if let Some((_, name)) = own_method(graph, job.choice()) {
            answer = answer.strategy(name);
        }
        let route = |path| Route::new(graph, &stops[0], path);
        if outcome.status() == Status::Unsolvable {
            let why = graph.why_no_route(&stops[leg], &stops[leg + 1])?;
            let (from, to) = (&places[leg], &places[leg + 1]);
            answer = answer.note(format_args!("There is no route from {from} to {to}: {why}."));
        }
        let partial = outcome.partial().cloned().map(route);
        let Some(route) = outcome.into_solution().map(route) else {
            return Ok((answer.field("partial_path", &partial.map(|part| part.ids())), None));
        };
        answer = answer
            .text(|| describe::route(&route))
            .field("path", &route.ids())
            .field("distance_m", &route.distance_m())
            .field("duration_s", &route.duration_s())
            .field("streets", &Some(route.streets()).filter(|streets| !streets.is_empty()));
        Ok((answer, Some(route)))
    }

    /// Searches from each stop to the next. It also gives the number of the last leg tried.
    fn search_legs(
        &mut self,
        graph: &Graph,
        stops: &[Stop],
        job: &mut Job<'_>,
    ) -> Result<(Found, usize)> {
        let (mut stretches, mut cost) = (Vec::new(), 0.0);
        let (mut is_optimal, mut statistics) = (true, Statistics::default());
        for (leg, ends) in stops.windows(2).enumerate() {
            let found = self.search(graph, [&ends[0], &ends[1]], job)?;
            statistics += found.statistics();
            is_optimal &= found.is_optimal();
            if let Some(path) = found.solution().or(found.partial()) {
                stretches.extend(&path.actions);
                cost += path.cost;
            }
            let failure = match found.status() {
                Status::Solved => continue,
                Status::Unsolvable => Outcome::unsolvable(statistics),
                Status::Stopped(limit) => {
                    Outcome::stopped(limit, Some(Stretch::path(stretches, cost)), statistics)
                }
                _ => Outcome::incomplete(statistics),
            };
            return Ok((failure, leg));
        }
        Ok((Outcome::solved(Stretch::path(stretches, cost), is_optimal, statistics), 0))
    }

    fn search(&mut self, graph: &Graph, ends: [&Stop; 2], job: &mut Job<'_>) -> Result<Found> {
        let (limits, trip) = (job.limits(), || Trip::between(graph, ends[0], ends[1]));
        if job.wants_check() {
            let trip = trip();
            job.check(|| Checker::new(&trip, trip.start()).indexed().reversible())?;
        }
        Ok(match (own_method(graph, job.choice()), job.tracer().zip(job.tracer())) {
            (Some((method, _)), None) => self.0.find(graph, method, ends, &limits)?,
            (Some((Method::Hierarchy, _)), Some((forward, backward))) => {
                Query::observed(forward, backward).find(graph, ends, &limits)?
            }
            (Some(_), Some((forward, backward))) => {
                let (trip, mut search) =
                    (trip(), BothEnds::default().with_observers(forward, backward));
                search.start(&trip, [trip.start()])?;
                trip.found(search.run(&trip, &limits)?)
            }
            // The router's radix heap is faster on floats than the harness's frontier.
            (None, None) if job.choice() == Choice::Dijkstra => {
                self.0.find(graph, Method::Dijkstra, ends, &limits)?
            }
            (None, None) if job.choice() == Choice::AStar => {
                self.0.find(graph, Method::AStar, ends, &limits)?
            }
            (None, _) => {
                let trip = trip();
                trip.found(job.setup(&trip, &mut self.0.store).run(trip.start())?)
            }
        })
    }
}
