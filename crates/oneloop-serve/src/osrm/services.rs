//! `route`, `trip` and `nearest`.

use itertools::Itertools;
use oneloop::{Limits, Status};
use oneloop_route::{Alternatives, Answer, Graph, Request, Route, Stop, Tour, Workspace};
use serde::Serialize;

use super::routes::{RouteObject, Style};
use super::table::check_cells;
use super::waypoints::{Snapping, Waypoint, snapped_m};
use crate::query::{Query, parsed};
use crate::refusal::{Refusal, Reply, to_json};

const MOST_ALTERNATIVES: usize = 5;
const MOST_NEAREST: usize = 100;

#[derive(Serialize)]
struct Found<'g> {
    code: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    routes: Vec<RouteObject<'g>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trips: Vec<RouteObject<'g>>,
    /// Whether a trip's order is proved best.
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Waypoint<'g>>>,
    /// For every coordinate, also one that has no waypoint.
    snapped_m: Vec<f64>,
}

impl<'g> Found<'g> {
    fn at<'s>(
        waypoints: Option<Vec<Waypoint<'g>>>,
        stops: impl IntoIterator<Item = &'s Stop>,
    ) -> Self {
        let (routes, trips) = Default::default();
        let snapped_m = stops.into_iter().map(snapped_m).collect();
        Self { code: "Ok", routes, trips, optimal: None, waypoints, snapped_m }
    }
}

/// The route of an answer, or else a refusal under `code`.
fn route_of<'a, 'g>(answer: &'a Answer<'g>, code: &'static str) -> Result<&'a Route<'g>, Refusal> {
    if let Status::Stopped(_) = answer.record.status {
        return Err(Refusal::too_slow());
    }
    answer
        .details
        .route
        .as_ref()
        .ok_or_else(|| Refusal::new(code, answer.record.note.clone().unwrap_or_default()))
}

pub(crate) fn route(
    graph: &Graph,
    query: &mut Query,
    workspace: &mut Workspace,
    limits: &Limits<'_>,
) -> Reply {
    let (snapping, style, ends) =
        (Snapping::of(query)?, Style::of(graph, query)?, query.indexes("waypoints")?);
    let count = |text: &str| parsed(text).or(parsed::<bool>(text).map(usize::from));
    let others = query.take("alternatives", "true, false or a number", count)?.unwrap_or(0);
    let keeps_heading = query.choice(
        "continue_straight",
        &[("default", None), ("true", Some(true)), ("false", Some(false))],
    )?;
    query.finish()?;
    query.needs_points(2..=usize::MAX, "two coordinates or more")?;
    if others > MOST_ALTERNATIVES {
        return Err(Refusal::new(
            "TooBig",
            format!("there can be {MOST_ALTERNATIVES} alternatives at most"),
        ));
    }
    if !ends.is_sorted_by(|a, b| a < b)
        || (ends[0], ends[ends.len() - 1]) != (0, query.points.len() - 1)
    {
        return Err(Refusal::new(
            "InvalidValue",
            "`waypoints` should rise from the first coordinate to the last",
        ));
    }
    let mut request = Request::new(snapping.stops(graph, &query.points, limits)?);
    request.keeps_heading = keeps_heading;
    // As with OSRM, a route through further stops has no alternatives.
    if others > 0 && request.stops.len() == 2 {
        request.alternatives = Alternatives::Distinct(others);
    }
    let answer = request.solve(graph, workspace, limits, &mut ())?;
    let (details, best) = (&answer.details, route_of(&answer, "NoRoute")?);
    let legs =
        ends.array_windows().filter_map(|&[from, to]| details.between(from, to)).collect_vec();
    let others = details
        .alternatives
        .iter()
        .map(|other| style.route(graph, other, std::slice::from_ref(other), limits));
    let routes =
        [style.route(graph, best, &legs, limits)].into_iter().chain(others).try_collect()?;
    let waypoints = snapping.waypoints(graph, ends.iter().map(|&end| &details.stops[end]));
    to_json(&Found { routes, ..Found::at(waypoints, &details.stops) })
}

pub(crate) fn trip(
    graph: &Graph,
    query: &mut Query,
    workspace: &mut Workspace,
    most_cells: usize,
    limits: &Limits<'_>,
) -> Reply {
    let (snapping, style, mut tour) =
        (Snapping::of(query)?, Style::of(graph, query)?, Tour::new([]));
    tour.returns = query.flag("roundtrip")?.unwrap_or(true);
    tour.keeps_first = query.choice("source", &[("any", false), ("first", true)])?;
    tour.keeps_last = query.choice("destination", &[("any", false), ("last", true)])?;
    query.finish()?;
    query.needs_points(2..=usize::MAX, "two coordinates or more")?;
    check_cells([query.points.len(); 2], most_cells)?;
    tour.stops = snapping.stops(graph, &query.points, limits)?;
    let answer = tour.solve(graph, workspace, limits)?;
    let (details, route) = (&answer.details, route_of(&answer, "NoTrips")?);
    let places =
        (0..details.order.len()).sorted_by_key(|&place| details.order[place]).collect_vec();
    let stops = places.iter().map(|&place| &details.stops[place]);
    // With OSRM a round trip that may start anywhere starts at its destination, so as to end there.
    let shift = usize::from(tour.returns && tour.keeps_last && !tour.keeps_first);
    let (mut waypoints, mut legs) = (snapping.waypoints(graph, stops.clone()), details.legs());
    legs.rotate_right(shift);
    for (waypoint, place) in waypoints.iter_mut().flatten().zip(&places) {
        waypoint.trips_index = Some(0);
        waypoint.index_in_trip = Some((place + shift) % places.len());
    }
    let trips = vec![style.route(graph, route, &legs, limits)?];
    to_json(&Found { trips, optimal: Some(answer.record.optimal), ..Found::at(waypoints, stops) })
}

pub(crate) fn nearest(graph: &Graph, query: &mut Query) -> Reply {
    let snapping = Snapping::of(query)?;
    let count = query
        .take("number", "1 or more", |text| parsed(text).filter(|&count: &usize| count > 0))?
        .unwrap_or(1);
    query.finish()?;
    query.needs_points(1..=1, "one coordinate")?;
    if count > MOST_NEAREST {
        return Err(Refusal::new("TooBig", format!("`number` can be {MOST_NEAREST} at most")));
    }
    let stops = snapping.nearest(graph, (0, query.points[0]), count)?;
    to_json(&Found::at(snapping.waypoints(graph, &stops), &stops[..1]))
}
