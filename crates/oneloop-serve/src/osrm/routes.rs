//! A route, its legs, steps and annotations, as OSRM's objects. A graph's cost stands in for a measure that it lacks.

use itertools::Itertools;
use oneloop_route::{Direction, Graph, Maneuver, RoadClass, Route, Segment};
use serde::Serialize;

use super::geometry::{Encoding, Geometry, location, simplified};
use super::tenths;
use crate::query::Query;
use crate::refusal::Refusal;

const ANNOTATIONS: [&str; 5] = ["nodes", "distance", "duration", "weight", "speed"];

#[derive(Clone, Copy)]
enum Overview {
    Simplified,
    Full,
    None,
}

/// What is to be told of each route.
pub(super) struct Style {
    has_steps: bool,
    overview: Overview,
    encoding: Encoding,
    annotations: Vec<&'static str>,
}

#[derive(Serialize)]
struct Amounts {
    distance: f64,
    duration: f64,
    weight: f64,
}

impl Amounts {
    fn new(cost: f64, metres: Option<f64>, seconds: Option<f64>) -> Self {
        Self {
            distance: tenths(metres.unwrap_or(cost)),
            duration: tenths(seconds.unwrap_or(cost)),
            weight: tenths(cost),
        }
    }

    fn of(route: &Route<'_>) -> Self {
        Self::new(route.cost(), route.distance_m(), route.duration_s())
    }
}

#[derive(Serialize)]
pub(super) struct RouteObject<'g> {
    #[serde(flatten)]
    amounts: Amounts,
    weight_name: &'g str,
    #[serde(skip_serializing_if = "Option::is_none")]
    geometry: Option<Geometry>,
    legs: Vec<Leg<'g>>,
}

#[derive(Serialize)]
struct Leg<'g> {
    #[serde(flatten)]
    amounts: Amounts,
    summary: String,
    steps: Vec<Step<'g>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotation: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct Step<'g> {
    #[serde(flatten)]
    amounts: Amounts,
    name: &'g str,
    #[serde(skip_serializing_if = "str::is_empty")]
    r#ref: &'g str,
    mode: &'static str,
    geometry: Geometry,
    maneuver: StepManeuver,
    intersections: Vec<Intersection>,
}

#[derive(Serialize)]
struct StepManeuver {
    r#type: Maneuver,
    #[serde(skip_serializing_if = "Option::is_none")]
    modifier: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<u32>,
    location: [f64; 2],
    bearing_before: u16,
    bearing_after: u16,
}

#[derive(Serialize)]
struct Intersection {
    location: [f64; 2],
    bearings: Vec<u16>,
    entry: Vec<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#in: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<usize>,
}

impl Style {
    pub(super) fn of(query: &mut Query) -> Result<Self, Refusal> {
        let annotations = |list: &str| match list {
            "true" => Some(ANNOTATIONS.to_vec()),
            "false" => Some(Vec::new()),
            _ => list
                .split(',')
                .map(|name| ANNOTATIONS.into_iter().find(|&known| known == name))
                .collect(),
        };
        let expected = "true, false, or some of nodes, distance, duration, weight and speed";
        let encodings = [
            ("polyline", Encoding::Polyline(1e5)),
            ("polyline6", Encoding::Polyline(1e6)),
            ("geojson", Encoding::GeoJson),
        ];
        Ok(Self {
            has_steps: query.flag("steps")?.unwrap_or(false),
            overview: query.choice(
                "overview",
                &[
                    ("simplified", Overview::Simplified),
                    ("full", Overview::Full),
                    ("false", Overview::None),
                ],
            )?,
            encoding: query.choice("geometries", &encodings)?,
            annotations: query.take("annotations", expected, annotations)?.unwrap_or_default(),
        })
    }

    pub(super) fn route<'g>(
        &self,
        graph: &'g Graph,
        route: &Route<'g>,
        legs: &[Route<'g>],
    ) -> RouteObject<'g> {
        let line = match self.overview {
            Overview::Simplified => route.line().map(|line| simplified(&line)),
            Overview::Full => route.line(),
            Overview::None => None,
        };
        RouteObject {
            amounts: Amounts::of(route),
            weight_name: if graph.weight() == "time" { "duration" } else { graph.weight() },
            geometry: line.map(|line| self.encoding.of(&line)),
            legs: legs.iter().map(|leg| self.leg(graph, leg)).collect(),
        }
    }

    fn leg<'g>(&self, graph: &Graph, leg: &Route<'g>) -> Leg<'g> {
        let steps = if self.has_steps { leg.directions() } else { Vec::new() };
        let named = steps.iter().enumerate().filter(|(_, step)| !step.name.is_empty());
        let longest = named
            .sorted_by(|a, b| b.1.cost.total_cmp(&a.1.cost))
            .unique_by(|(_, step)| step.name)
            .take(2);
        Leg {
            amounts: Amounts::of(leg),
            summary: longest.sorted_by_key(|&(at, _)| at).map(|(_, step)| step.name).join(", "),
            steps: steps.into_iter().map(|step| self.step(graph, step)).collect(),
            annotation: (!self.annotations.is_empty()).then(|| self.annotation(&leg.segments())),
        }
    }

    fn step<'g>(&self, graph: &Graph, step: oneloop_route::Step<'g>) -> Step<'g> {
        let intersection = |own: oneloop_route::Intersection| Intersection {
            location: location(own.location),
            bearings: own.bearings,
            entry: own.entry,
            r#in: own.arrival,
            out: own.departure,
        };
        Step {
            amounts: Amounts::new(step.cost, step.distance_m, step.duration_s),
            name: if step.name == step.reference { "" } else { step.name },
            r#ref: step.reference,
            mode: match graph.profile() {
                _ if step.class == RoadClass::Ferry => "ferry",
                Some("bike") => "cycling",
                Some("foot") => "walking",
                _ => "driving",
            },
            geometry: self.encoding.of(&step.line),
            maneuver: StepManeuver {
                r#type: step.maneuver,
                modifier: step.direction,
                exit: step.exit,
                location: location(step.line[0]),
                bearing_before: step.bearings[0],
                bearing_after: step.bearings[1],
            },
            intersections: step.intersections.into_iter().map(intersection).collect(),
        }
    }

    fn annotation(&self, segments: &[Segment<'_>]) -> serde_json::Value {
        let metres = |segment: &Segment<'_>| segment.distance_m.unwrap_or(segment.cost);
        let seconds = |segment: &Segment<'_>| segment.duration_s.unwrap_or(segment.cost);
        let each = |amount: &dyn Fn(&Segment<'_>) -> f64| {
            segments.iter().map(|segment| (amount(segment) * 1e3).round() / 1e3).collect()
        };
        let values = |name| -> serde_json::Value {
            match name {
                "distance" => each(&metres),
                "duration" => each(&seconds),
                "weight" => each(&|segment| segment.cost),
                "speed" => each(&|segment| {
                    if seconds(segment) > 0.0 { metres(segment) / seconds(segment) } else { 0.0 }
                }),
                _ => {
                    let ids = segments
                        .first()
                        .map(|first| &first.ids[0])
                        .into_iter()
                        .chain(segments.iter().map(|segment| &segment.ids[1]));
                    ids.map(|id| id.parse::<i64>().unwrap_or(0)).collect()
                }
            }
        };
        self.annotations.iter().map(|&name| (name, values(name))).collect()
    }
}
