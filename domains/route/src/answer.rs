//! What a [`Request`](crate::Request) is answered with.

use std::ops::Range;

use oneloop_files::Remedy;
use oneloop_route_graph::stop::Stop;

use crate::own_columns::Columns;
use crate::route::Route;

/// The answer to a [`Request`](crate::Request).
pub type Answer<'g> = oneloop_solve::Answer<Details<'g>>;

/// What routes add to an answer. Serde writes `path`, `distance_m`, `duration_s` and `streets`, or
/// for a stopped search `partial_path`; and always `snapped_m`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Details<'g> {
    /// The route through all the stops, if one was found.
    pub route: Option<Route<'g>>,
    /// The best start of a route, if the search was stopped.
    pub partial: Option<Route<'g>>,
    /// The stops, in the order of calling.
    pub stops: Vec<Stop>,
    /// Each leg's stretches in the whole.
    pub(crate) legs: Vec<Range<usize>>,
    /// The [other routes](crate::Request::alternatives) that were asked for, the cheapest first.
    pub alternatives: Vec<Route<'g>>,
    /// For a [`Tour`](crate::Tour), the numbers of its stops in the order of calling; otherwise empty.
    pub order: Vec<usize>,
    /// The request's [own](crate::Request::columns).
    pub columns: Columns,
    /// Where there is no route, the setting of the reader that would give one.
    pub remedy: Option<Remedy>,
    /// Whether serde writes `legs`, each with its `directions`.
    pub writes_directions: bool,
}

impl<'g> Details<'g> {
    pub(crate) fn unsolved(stops: Vec<Stop>) -> Self {
        let (legs, alternatives, order, columns) = Default::default();
        Self {
            route: None,
            partial: None,
            remedy: None,
            stops,
            legs,
            alternatives,
            order,
            columns,
            writes_directions: false,
        }
    }

    /// The route from the stop with one number to a later one, if the whole was found.
    pub fn between(&self, from: usize, to: usize) -> Option<Route<'g>> {
        let legs = self.legs.get(from..to)?;
        Some(
            self.route.as_ref()?.part(self.stops.get(from)?, legs.first()?.start..legs.last()?.end),
        )
    }

    /// The route from each stop to the next; none unless the whole was found.
    pub fn legs(&self) -> Vec<Route<'g>> {
        let Some(route) = &self.route else { return Vec::new() };
        self.stops.iter().zip(&self.legs).map(|(from, leg)| route.part(from, leg.clone())).collect()
    }
}
