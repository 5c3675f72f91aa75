//! Asking a graph for routes.

use std::fmt;

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{AStar, Bidirectional, Dijkstra, Limits, OutcomeOf, Search, Status, Strategy};

use crate::hierarchy::Query;
use crate::route::Found;
use crate::trip::{ArcId, Trip};
use crate::whole::WholeSearches;
use crate::{Error, Graph, Route, Stop};

pub(crate) type Store = Dense<ArcId, f64>;
pub(crate) type Waiting = Radix<f64>;
pub(crate) type BothEnds = Bidirectional<Store, Waiting>;

/// How a route is searched for. Each finds one of least cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The hierarchy if the graph is prepared, and otherwise from both ends.
    #[default]
    Auto,
    /// Cheapest first.
    Dijkstra,
    /// A\*, with the straight distance times the least cost per distance of any road.
    AStar,
    /// Dijkstra from both ends.
    Bidirectional,
    /// From both ends, upwards in the contraction hierarchy.
    Hierarchy,
}

/// Why one stop cannot be reached from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// No road joins them, in whichever direction.
    SeparateComponents,
    /// Roads join them, but not in directions that may be taken.
    OneWay,
    /// Roads join them, but one-way streets, barriers or forbidden turns are in the way.
    Restricted,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeparateComponents => "they lie in separate components, which no road joins",
            Self::OneWay => "roads join them, but one-way streets point the wrong way",
            Self::Restricted => {
                "roads join them, but one-way streets, barriers or turn restrictions are in the way"
            }
        })
    }
}

impl Graph {
    /// The reason, for two stops between which no route was found.
    ///
    /// # Errors
    /// When a stop is from another graph.
    pub fn why_no_route(&self, from: &Stop, to: &Stop) -> Result<NoRoute, Error> {
        self.check_stop(from).and(self.check_stop(to))?;
        let component = |stop| self.components()[self.departures(stop)[0].node as usize];
        Ok(match self.originals[..] {
            _ if component(from) != component(to) => NoRoute::SeparateComponents,
            [] => NoRoute::OneWay,
            _ => NoRoute::Restricted,
        })
    }
}

/// One thread's buffers for queries on a graph. Keep it: only its first query allocates them.
#[derive(Debug)]
pub struct Router<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) limits: Limits<'g>,
    method: Method,
    pub(crate) buffers: Buffers,
}

#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) store: Store,
    both_ends: BothEnds,
    whole: WholeSearches,
    hierarchy: Query,
}

impl<'g> Router<'g> {
    /// A router that uses [`Method::Auto`], with no limits.
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, limits: Limits::none(), method: Method::Auto, buffers: Buffers::default() }
    }

    /// Searches for routes by this method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Ends each search at these limits, with [`Error::Stopped`].
    #[must_use]
    pub fn with_limits(self, limits: Limits<'g>) -> Self {
        Self { limits, ..self }
    }

    /// A route of least cost, or `None` if there is no route: see [`Graph::why_no_route`].
    ///
    /// # Errors
    /// When a limit is reached, or the method needs a hierarchy that the graph lacks.
    pub fn route(&mut self, from: &Stop, to: &Stop) -> Result<Option<Route<'g>>, Error> {
        let found = self.buffers.find(self.graph, self.method, [from, to], &self.limits)?;
        if let Status::Stopped(limit) = found.status() {
            return Err(Error::Stopped(limit));
        }
        Ok(found.into_solution().map(|path| Route::new(self.graph, from, path)))
    }

    /// A route of least cost from `from` that calls at each of `stops` in order.
    ///
    /// # Errors
    /// As [`route`](Self::route).
    pub fn route_through(
        &mut self,
        from: &Stop,
        stops: &[Stop],
    ) -> Result<Option<Route<'g>>, Error> {
        let mut whole = self.route(from, stops.first().unwrap_or(from))?;
        for leg in stops.windows(2) {
            let Some((route, next)) = whole.as_mut().zip(self.route(&leg[0], &leg[1])?) else {
                return Ok(None);
            };
            route.append(next);
        }
        Ok(whole)
    }
}

impl Method {
    /// What [`Auto`](Self::Auto) stands for on this graph.
    pub(crate) fn on(self, graph: &Graph) -> Self {
        match self {
            Self::Auto if graph.is_prepared() => Self::Hierarchy,
            Self::Auto => Self::Bidirectional,
            other => other,
        }
    }
}

impl Buffers {
    pub(crate) fn find(
        &mut self,
        graph: &Graph,
        method: Method,
        [from, to]: [&Stop; 2],
        limits: &Limits<'_>,
    ) -> Result<Found, Error> {
        graph.check_stop(from).and(graph.check_stop(to))?;
        let method = method.on(graph);
        if method == Method::Hierarchy {
            return self.hierarchy.find(graph, [from, to], limits);
        }
        let trip = Trip::between(graph, from, to);
        Ok(trip.found(match method {
            Method::Dijkstra if trip.suits_ring() => {
                let search = self.whole.forward.get_or_insert_default();
                search.start(&trip, [trip.start()])?;
                search.run(&trip, limits)?
            }
            Method::Bidirectional if trip.suits_ring() => {
                let search = self.whole.both_ends.get_or_insert_default();
                search.start(&trip, [trip.start()])?;
                search.run(&trip, limits)?
            }
            Method::Dijkstra => self.forward(Dijkstra, &trip, limits)?,
            Method::AStar => self.forward(AStar, &trip, limits)?,
            _ => {
                self.both_ends.start(&trip, [trip.start()])?;
                self.both_ends.run(&trip, limits)?
            }
        }))
    }

    fn forward<'g, S: Strategy<Trip<'g>, Priority = f64>>(
        &mut self,
        strategy: S,
        trip: &Trip<'g>,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<Trip<'g>>, Error> {
        let store = std::mem::take(&mut self.store);
        let mut search = Search::from_parts(strategy, store, Waiting::default());
        let outcome = search.start(trip, [trip.start()]).and_then(|()| search.run(trip, limits));
        self.store = search.into_store();
        Ok(outcome?)
    }
}
