//! Answers for serde.

use std::borrow::Cow;

use oneloop_files::Remedy;
use oneloop_route_graph::column::{Lists, span, text};
use oneloop_route_graph::stop::Stop;
use oneloop_route_graph::streets::Snapping;
use oneloop_solve::Amount;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::answer::Details;
use crate::directions::Instruction;
use crate::own_columns::Columns;
use crate::route::{Passed, Ride, Route, Street};
use crate::search::matching::{Matched, Split};
use crate::search::reach::Reach;

/// The fields that follow `path`.
#[derive(serde::Serialize)]
struct Measures<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_cost: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_s: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    streets: Vec<Street<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Ride<'a>>,
    /// That of each `location`, unless they are degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<String>,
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

/// Numbers of rows would double what a batch writes, so there they are left out unless directions are asked for.
fn writes_edges(details: &Details<'_>, route: &Route<'_>) -> bool {
    let topology = &route.graph.topology;
    let has_any = !topology.rows.is_empty() || !topology.way_ids.is_empty();
    details.writes_directions && has_any || !topology.row_ids.items.is_empty()
}

impl<'a> Measures<'a> {
    fn of(details: &'a Details<'_>) -> Self {
        let Details { route, stops, alternatives, order, columns, writes_directions, .. } = details;
        let legs = if *writes_directions { details.legs() } else { Vec::new() };
        let edges = |route: &'a Route<'_>| writes_edges(details, route).then(|| route.edges());
        let in_own_system =
            route.as_ref().filter(|route| *writes_directions && !route.graph.is_in_wgs_84());
        let alternative = |route: &'a Route<'_>| Part {
            path: route.ids(),
            edges: edges(route),
            lines: route.rides(),
            streets: route.streets(),
            ..Part::of(route, *writes_directions)
        };
        Self {
            edges: route.as_ref().and_then(edges),
            second_cost: route.as_ref().and_then(Route::second_cost).map(Amount::of),
            lines: route.as_ref().map(Route::rides).unwrap_or_default(),
            crs: in_own_system.and_then(|route| route.graph.crs()),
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
    edges: Option<Vec<Cow<'g, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_cost: Option<Amount>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Ride<'g>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance_m: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_s: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    streets: Vec<Street<'g>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    directions: Vec<Instruction<'g>>,
}

impl<'g> Part<'g> {
    fn of(route: &Route<'g>, has_directions: bool) -> Self {
        // Straight edges between nodes are no streets to turn into.
        let has_directions = has_directions && route.graph.topology.snapping != Snapping::Node;
        Self {
            cost: Amount::of(route.cost()),
            path: Vec::new(),
            edges: None,
            second_cost: route.second_cost().map(Amount::of),
            lines: Vec::new(),
            distance_m: route.distance_m(),
            duration_s: route.duration_s(),
            streets: Vec::new(),
            directions: if has_directions { route.directions() } else { Vec::new() },
        }
    }
}

/// Without its line and its intersections. Its `location` is x and y: the longitude first.
impl Serialize for Instruction<'_> {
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
            [&self.route, &self.partial].map(|route| route.as_ref().map(Ids));
        Fields { path, partial_path, measures: Measures::of(self) }.serialize(serializer)
    }
}

/// The ids of a route's nodes, which are written without being copied first.
struct Ids<'r>(&'r Route<'r>);

impl Serialize for Ids<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Lists { starts, items }, mut passed) = (&self.0.graph.topology.ids, Vec::new());
        let (starts, items) = (starts.items(), items.items());
        passed.reserve(self.0.stretches.len() + 1);
        self.0.for_each_passed(|place| passed.push(place));
        // The ids lie far apart, so all are asked for before the first is read.
        for place in &passed {
            if let &Passed::Node(node) = place {
                oneloop::prefetch(
                    items.in_memory().as_ptr().wrapping_add(span(starts, node).start),
                );
            }
        }
        let mut list = serializer.serialize_seq(Some(passed.len()))?;
        for place in passed {
            match place {
                Passed::Node(node) => list.serialize_element(text(&items[span(starts, node)])),
                Passed::Bend(id) => list.serialize_element(itoa::Buffer::new().format(id)),
            }?;
        }
        list.end()
    }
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
            snapped_m: Vec<f64>,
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
        Labelled {
            from,
            places,
            snapped_m: self.origins.iter().map(Stop::snapped_m).collect(),
            within: self.within,
        }
    }
}

/// An object of `matchings`, each a route with the numbers of its `fixes`; of `splits`, which say `after` and `before`
/// which fix each lies, and its `reason`; and of the fixes that are `unmatched`.
impl Serialize for Matched<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Matching<'a> {
            cost: Option<Amount>,
            #[serde(flatten)]
            details: &'a Details<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            edges: Option<Vec<Cow<'a, str>>>,
            fixes: &'a [usize],
            confidence: f64,
        }
        #[derive(serde::Serialize)]
        struct Between {
            after: usize,
            before: usize,
            reason: Split,
        }
        let matchings = self.parts.iter().map(|part| {
            let route = part.details.route.as_ref();
            Matching {
                cost: route.map(|route| Amount::of(route.cost())),
                details: &part.details,
                edges: route.filter(|route| !writes_edges(&part.details, route)).map(Route::edges),
                fixes: &part.fixes,
                confidence: part.confidence,
            }
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("matchings", &matchings.collect::<Vec<_>>())?;
        map.serialize_entry(
            "splits",
            &self
                .splits()
                .map(|([after, before], reason)| Between { after, before, reason })
                .collect::<Vec<_>>(),
        )?;
        map.serialize_entry("unmatched", &self.unmatched)?;
        map.end()
    }
}
