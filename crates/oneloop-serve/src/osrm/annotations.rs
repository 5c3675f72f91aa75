//! What is told of each segment of a leg.

use std::borrow::Cow;

use itertools::Itertools;
use oneloop_route::{Graph, Measure, Point, Route};
use serde_json::Value;

use crate::query::Query;
use crate::refusal::Refusal;

/// Each annotation, with the measures that it needs.
const ALL: [(&str, &[Measure]); 5] = [
    ("nodes", &[]),
    ("distance", &[Measure::Distance]),
    ("duration", &[Measure::Duration]),
    ("weight", &[]),
    ("speed", &[Measure::Distance, Measure::Duration]),
];

/// The names that a request asks for. `true` is all that the graph has.
pub(super) fn wanted(graph: &Graph, query: &mut Query) -> Result<Vec<&'static str>, Refusal> {
    let lacked = |needs: &[Measure]| needs.iter().copied().find(|&measure| !graph.has(measure));
    let named = |word: &str| match word {
        "true" => Some(ALL.into_iter().filter(|own| lacked(own.1).is_none()).collect()),
        "false" => Some(Vec::new()),
        _ => ALL.into_iter().find(|own| own.0 == word).map(|own| vec![own]),
    };
    let expected = "true, false, or some of nodes, distance, duration, weight and speed";
    let all = query.words("annotations", expected, named)?.concat();
    match all.iter().find_map(|own| lacked(own.1)) {
        Some(measure) => Err(Refusal::lacking(measure)),
        None => Ok(all.into_iter().map(|own| own.0).unique().collect()),
    }
}

/// The way from one node to the next.
struct Hop<'g> {
    ids: [Cow<'g, str>; 2],
    cost: f64,
    metres: f64,
    seconds: f64,
    end: Option<Point>,
}

/// A leg as OSRM divides it: at every node, even where two lie at one spot, and not at a coordinate that it only
/// passes through.
pub(super) struct Segments<'g> {
    start: Option<Point>,
    hops: Vec<Hop<'g>>,
}

impl<'g> Segments<'g> {
    pub(super) fn of(leg: &Route<'g>) -> Self {
        let (segments, line) = (leg.segments(), leg.line().unwrap_or_default());
        // A line has no point twice in a row.
        let has_all_points = line.len() == segments.len() + 1;
        let (mut points, mut hops) = (line.into_iter(), Vec::<Hop<'g>>::new());
        let start = points.next();
        let mut here = start;
        for segment in segments {
            let before = here;
            if has_all_points || segment.distance_m != Some(0.0) {
                here = points.next().or(here);
            }
            let mut hop = Hop {
                ids: segment.ids,
                cost: segment.cost,
                metres: segment.distance_m.unwrap_or_default(),
                seconds: segment.duration_s.unwrap_or_default(),
                end: here,
            };
            if let Some(part) = hops.pop_if(|last| last.ids == hop.ids && hop.ids != ["", ""]) {
                hop.cost += part.cost;
                hop.metres += part.metres;
                hop.seconds += part.seconds;
            } else if let Some(last) = hops.last().filter(|last| last.ids[1] != hop.ids[0]) {
                let still = |(from, to)| Hop {
                    ids: [from, to],
                    cost: 0.0,
                    metres: 0.0,
                    seconds: 0.0,
                    end: before,
                };
                let passed = passed_between(leg, &last.ids[1], &hop.ids[0]);
                hops.extend(passed.into_iter().tuple_windows().map(still));
            }
            hops.push(hop);
        }
        // What the line has beyond them lies past a segment whose stated length is zero.
        if let Some((last, end)) = hops.last_mut().zip(points.next_back()) {
            last.end = Some(end);
        }
        Self { start, hops }
    }

    /// A point for each of `nodes`.
    pub(super) fn line(&self) -> Option<Vec<Point>> {
        [self.start].into_iter().chain(self.hops.iter().map(|hop| hop.end)).collect()
    }

    pub(super) fn annotation(&self, names: &[&'static str]) -> Value {
        let each = |amount: fn(&Hop<'_>) -> f64| {
            self.hops.iter().map(|hop| (amount(hop) * 1e3).round() / 1e3).collect()
        };
        let values = |name| -> Value {
            match name {
                "distance" => each(|hop| hop.metres),
                "duration" => each(|hop| hop.seconds),
                "weight" => each(|hop| hop.cost),
                "speed" => {
                    each(|hop| if hop.seconds > 0.0 { hop.metres / hop.seconds } else { 0.0 })
                }
                _ => {
                    let first = self.hops.first().map(|hop| &hop.ids[0]);
                    let later = self.hops.iter().map(|hop| &hop.ids[1]);
                    first.into_iter().chain(later).map(|id| node(id)).collect()
                }
            }
        };
        names.iter().map(|&name| (name, values(name))).collect()
    }
}

/// The ids from one node to another at the same spot, both included.
fn passed_between<'g>(leg: &Route<'g>, from: &str, to: &str) -> Vec<Cow<'g, str>> {
    let ids = leg.ids();
    let runs = ids.split_inclusive(|id| id == to).filter(|run| run[run.len() - 1] == to);
    let runs = runs.filter_map(|run| Some(&run[run.iter().rposition(|id| id == from)?..]));
    runs.min_by_key(|run| run.len()).unwrap_or_default().to_vec()
}

/// A number if the id is written as one, and null for a bend that has none.
fn node(id: &str) -> Value {
    match id.parse::<i64>() {
        Ok(number) if itoa::Buffer::new().format(number) == id => number.into(),
        _ if id.is_empty() => Value::Null,
        _ => id.into(),
    }
}
