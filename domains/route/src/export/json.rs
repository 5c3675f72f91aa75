//! Answers for serde, and the long one written straight into a buffer.

use std::borrow::Cow;

use oneloop_files::Remedy;
use oneloop_solve::Amount;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::route::Passed;
use crate::streets::Snapping;
use crate::{Columns, Details, Reach, Route, Step, Stop, Street};

/// Most ids are shorter, and copying a fixed number of bytes needs no call.
const USUAL_ID_BYTES: usize = 16;

/// The fields that follow `path`.
#[derive(serde::Serialize)]
struct Measures<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_s: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    streets: Vec<Street<'a>>,
    snapped_m: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    legs: Vec<Part<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alternatives: Vec<Part<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    order: &'a [usize],
    #[serde(skip_serializing_if = "Columns::is_empty")]
    columns: &'a Columns,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<&'a Remedy>,
}

impl<'a> Measures<'a> {
    fn of(details: &'a Details<'_>) -> Self {
        let Details { route, stops, alternatives, order, columns, writes_directions, .. } = details;
        let legs = if *writes_directions { details.legs() } else { Vec::new() };
        let alternative = |route: &'a Route<'_>| Part {
            path: route.ids(),
            streets: route.streets(),
            ..Part::of(route, *writes_directions)
        };
        Self {
            distance_m: route.as_ref().and_then(Route::distance_m),
            duration_s: route.as_ref().and_then(Route::duration_s),
            streets: route.as_ref().map(Route::streets).unwrap_or_default(),
            snapped_m: stops.iter().map(Stop::snapped_m).collect(),
            legs: legs.iter().map(|leg| Part::of(leg, true)).collect(),
            alternatives: alternatives.iter().map(alternative).collect(),
            order,
            columns,
            remedy: details.remedy.as_ref(),
        }
    }
}

/// A leg, or an alternative.
#[derive(serde::Serialize)]
struct Part<'g> {
    cost: Amount,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path: Vec<Cow<'g, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_s: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    streets: Vec<Street<'g>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    directions: Vec<Step<'g>>,
}

impl<'g> Part<'g> {
    fn of(route: &Route<'g>, has_directions: bool) -> Self {
        // Straight edges between nodes are no streets to turn into.
        let has_directions = has_directions && route.graph.topology.snapping != Snapping::Node;
        Self {
            cost: Amount::of(route.cost()),
            path: Vec::new(),
            distance_m: route.distance_m(),
            duration_s: route.duration_s(),
            streets: Vec::new(),
            directions: if has_directions { route.directions() } else { Vec::new() },
        }
    }
}

/// Without its line and its intersections. Its `location` is x and y: the longitude first.
impl Serialize for Step<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("instruction", &self.to_string())?;
        map.serialize_entry("maneuver", &self.maneuver)?;
        self.direction
            .iter()
            .try_for_each(|direction| map.serialize_entry("direction", direction))?;
        self.exit.iter().try_for_each(|exit| map.serialize_entry("exit", exit))?;
        map.serialize_entry("name", self.name)?;
        if !self.reference.is_empty() {
            map.serialize_entry("ref", self.reference)?;
        }
        map.serialize_entry("location", &self.line.first().map(|point| [point.x, point.y]))?;
        for (name, amount) in [
            ("cost", Some(self.cost)),
            ("distance_m", self.distance_m),
            ("duration_s", self.duration_s),
        ] {
            amount.iter().try_for_each(|amount| map.serialize_entry(name, amount))?;
        }
        map.end()
    }
}

impl Serialize for Details<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields<'g, P> {
            #[serde(skip_serializing_if = "Option::is_none")]
            path: Option<P>,
            #[serde(skip_serializing_if = "Option::is_none")]
            partial_path: Option<P>,
            #[serde(flatten)]
            measures: Measures<'g>,
        }
        let [path, partial_path] =
            [&self.route, &self.partial].map(|route| route.as_ref().map(Route::ids));
        Fields { path, partial_path, measures: Measures::of(self) }.serialize(serializer)
    }
}

impl Details<'_> {
    /// Appends the JSON object that serde would write, several times faster.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        let Some(route) = &self.route else { return append(self, out) };
        out.reserve((route.stretches.len() + 4) * USUAL_ID_BYTES);
        out.extend(br#"{"path":["#);
        write_ids(route, out);
        out.pop_if(|last| *last == b',');
        out.push(b']');
        // The measures are an object of their own, whose opening brace gives way to a comma.
        let brace = out.len();
        append(&Measures::of(self), out);
        out[brace] = b',';
    }
}

fn append(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    // Neither the buffer nor any of these values can fail.
    let _ = serde_json::to_writer(out, value);
}

/// Each id in quotes, with a comma after it.
fn write_ids(route: &Route<'_>, out: &mut Vec<u8>) {
    let ids = &route.graph.topology.ids;
    let (starts, text) = (&*ids.starts, &*ids.items);
    let are_plain = !text.is_empty() && route.graph.topology.has_plain_ids();
    route.for_each_passed(
        #[inline(always)]
        |passed| match passed {
            Passed::Node(node) if are_plain => {
                let (start, end) =
                    (starts[node as usize] as usize, starts[node as usize + 1] as usize);
                out.push(b'"');
                match text[start..].first_chunk::<USUAL_ID_BYTES>() {
                    Some(chunk) if end - start <= USUAL_ID_BYTES => {
                        let length = out.len() + end - start;
                        out.extend_from_slice(chunk);
                        out.truncate(length);
                    }
                    _ => out.extend_from_slice(&text[start..end]),
                }
                out.extend_from_slice(b"\",");
            }
            Passed::Node(node) => {
                append(ids.text(node), out);
                out.push(b',');
            }
            Passed::Bend(id) => {
                out.push(b'"');
                append(&id, out);
                out.extend_from_slice(b"\",");
            }
        },
    );
}

impl Reach<'_> {
    /// For serde: an object of `from`, which is what the start is called, `within`, `snapped_m`, and `places`
    /// with the `id` and `cost` of each. With no bound `within` is `null`, and each but the start has a `predecessor`.
    pub fn labelled<'s>(&'s self, from: &'s str) -> impl Serialize + use<'s> {
        #[derive(serde::Serialize)]
        struct Place<'a> {
            cost: f64,
            id: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            predecessor: Option<&'a str>,
        }
        #[derive(serde::Serialize)]
        struct Labelled<'a> {
            from: &'a str,
            places: Vec<Place<'a>>,
            snapped_m: [f64; 1],
            within: f64,
        }
        let places = self.places().zip(self.predecessors());
        let places = places
            .map(|((id, cost), before)| Place {
                cost,
                id,
                predecessor: before.filter(|_| self.within.is_infinite()),
            })
            .collect();
        Labelled { from, places, snapped_m: [self.snapped_m], within: self.within }
    }
}
