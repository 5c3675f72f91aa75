//! `route`, `trip` and `nearest`.

use itertools::Itertools;
use oneloop::{Limits, Status};
use oneloop_route::{Alternatives, Answer, Graph, Request, Route, Tour, Workspace};
use serde::Serialize;

use super::routes::{RouteObject, Style};
use super::table::check_cells;
use super::waypoints::{Snapping, Waypoint};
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
}

impl<'g> Found<'g> {
    fn at(waypoints: Option<Vec<Waypoint<'g>>>) -> Self {
        Self { code: "Ok", routes: Vec::new(), trips: Vec::new(), optimal: None, waypoints }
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
        (Snapping::of(query)?, Style::of(query)?, query.indexes("waypoints")?);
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
    let mut request = Request::new(snapping.stops(graph, &query.points)?);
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
        .map(|other| style.route(graph, other, std::slice::from_ref(other)));
    let routes = [style.route(graph, best, &legs)].into_iter().chain(others).collect();
    to_json(&Found {
        routes,
        ..Found::at(snapping.waypoints(graph, ends.iter().map(|&end| &details.stops[end])))
    })
}

pub(crate) fn trip(
    graph: &Graph,
    query: &mut Query,
    workspace: &mut Workspace,
    most_cells: usize,
    limits: &Limits<'_>,
) -> Reply {
    let (snapping, style, mut tour) = (Snapping::of(query)?, Style::of(query)?, Tour::new([]));
    tour.returns = query.flag("roundtrip")?.unwrap_or(true);
    tour.keeps_first = query.choice("source", &[("any", false), ("first", true)])?;
    tour.keeps_last = query.choice("destination", &[("any", false), ("last", true)])?;
    query.finish()?;
    query.needs_points(2..=usize::MAX, "two coordinates or more")?;
    check_cells([query.points.len(); 2], most_cells)?;
    tour.stops = snapping.stops(graph, &query.points)?;
    let answer = tour.solve(graph, workspace, limits)?;
    let (details, route) = (&answer.details, route_of(&answer, "NoTrips")?);
    let places =
        (0..details.order.len()).sorted_by_key(|&place| details.order[place]).collect_vec();
    let mut waypoints =
        snapping.waypoints(graph, places.iter().map(|&place| &details.stops[place]));
    for (waypoint, place) in waypoints.iter_mut().flatten().zip(places) {
        (waypoint.trips_index, waypoint.index_in_trip) = (Some(0), Some(place));
    }
    let trips = vec![style.route(graph, route, &details.legs())];
    to_json(&Found { trips, optimal: Some(answer.record.optimal), ..Found::at(waypoints) })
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
    to_json(&Found::at(
        snapping.waypoints(graph, &snapping.nearest(graph, (0, query.points[0]), count)?),
    ))
}
