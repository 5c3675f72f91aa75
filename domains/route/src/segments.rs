//! A route from each of its points to the next.

use std::borrow::Cow;

use oneloop_route_graph::geometry;
use oneloop_route_graph::topology::Stretch;

use crate::route::Route;

/// The part of a route between two points of a road. Its measures leave out the turn onto it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment<'g> {
    /// The ids of the nodes that it lies between; empty for a bend that has none.
    pub ids: [Cow<'g, str>; 2],
    /// What it costs.
    pub cost: f64,
    /// Its length in metres, where the graph has lengths.
    pub distance_m: Option<f64>,
    /// Its time in seconds, where the graph has times.
    pub duration_s: Option<f64>,
}

impl<'g> Route<'g> {
    /// One for each line between two points of its [`line`](Self::line).
    pub fn segments(&self) -> Vec<Segment<'g>> {
        let (topology, metric, mut segments) =
            (&*self.graph.topology, &self.graph.metric, Vec::new());
        for &Stretch { road, from, to, .. } in &self.stretches {
            let line = topology.line(road);
            let id = |point: usize| match point {
                0 => topology.ids.text(topology.tail(road)).into(),
                _ if point + 1 == line.len() => topology.ids.text(topology.head(road)).into(),
                _ => topology
                    .bend_ids(road)
                    .get(point - 1)
                    .map(i64::to_string)
                    .unwrap_or_default()
                    .into(),
            };
            for (at, &[start, end]) in
                geometry::shares(&line, topology.is_on_globe).array_windows().enumerate()
            {
                let part = Stretch::part(road, start.max(from), end.min(to));
                if part.share() > 0.0 {
                    let (distance_m, duration_s) =
                        (metric.metres(&[part]), metric.seconds(&[part]));
                    segments.push(Segment {
                        ids: [id(at), id(at + 1)],
                        cost: metric.cost(part),
                        distance_m,
                        duration_s,
                    });
                }
            }
        }
        segments
    }
}
