//! The roads tab.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail};
use oneloop::{Limits, StateId};
use oneloop_route::{Graph, Network, Point, Route, Workspace};
use serde::{Deserialize, Serialize};

use super::recording::{Recorder, Recording};
use super::strategies::{Chosen, Run, Runs};
use super::town;

const MAX_NODES: usize = 500_000;
/// The longer side of the drawing, which is in whole numbers to keep it short.
const EXTENT: f64 = 100_000.0;

pub(crate) struct Roads {
    graph: Graph,
    projection: Projection,
    drawing: Drawing,
}

#[derive(Debug, Serialize)]
pub(super) struct Drawing {
    title: String,
    weight: String,
    /// By node; no point where the file gives none.
    points: Vec<Option<[i32; 2]>>,
    names: Vec<String>,
    /// Each road once, whichever ways it goes.
    lines: Vec<Vec<[i32; 2]>>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Request {
    from: usize,
    to: usize,
    chosen: Chosen,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Detail {
    recording: Recording,
    route: Vec<[i32; 2]>,
}

/// From the graph's coordinates to the drawing's, where y grows downward.
struct Projection {
    left: f64,
    top: f64,
    per_x: f64,
    per_y: f64,
}

impl Projection {
    fn fitting(network: &Network) -> Option<Self> {
        let range = |axis: fn(Point) -> f64| {
            let values = || network.graph.node_weights().filter_map(|place| place.point).map(axis);
            values().reduce(f64::min).zip(values().reduce(f64::max))
        };
        let ((left, right), (bottom, top)) = (range(|point| point.x)?, range(|point| point.y)?);
        let squeeze =
            if network.is_on_globe { top.midpoint(bottom).to_radians().cos() } else { 1.0 };
        let per_y = EXTENT / ((right - left) * squeeze).max(top - bottom).max(1e-9);
        Some(Self { left, top, per_x: per_y * squeeze, per_y })
    }

    fn of(&self, point: Point) -> [i32; 2] {
        [((point.x - self.left) * self.per_x) as i32, ((self.top - point.y) * self.per_y) as i32]
    }
}

impl Roads {
    pub(crate) fn sample() -> Result<Self> {
        Self::new("A made-up river town, with costs in seconds", &town::network())
    }

    pub(crate) fn new(title: &str, network: &Network) -> Result<Self> {
        let places = &network.graph;
        if places.node_count() > MAX_NODES {
            bail!(
                "the playground shows graphs of up to 500,000 nodes; `oneloop route` takes larger ones"
            );
        }
        let projection = Projection::fitting(network)
            .ok_or_else(|| anyhow!("{title} has no coordinates to draw; give them with --nodes"))?;
        let mut drawn = HashSet::new();
        let lines = places.raw_edges().iter().filter_map(|road| {
            let (from, to) = (places[road.source()].point?, places[road.target()].point?);
            let points = [&[from], road.weight.bends(), &[to]].concat();
            let line: Vec<_> = points.into_iter().map(|point| projection.of(point)).collect();
            let back: Vec<_> = line.iter().rev().copied().collect();
            drawn.insert(back.min(line.clone())).then_some(line)
        });
        let lines = lines.collect();
        let points = places.node_weights().map(|place| Some(projection.of(place.point?))).collect();
        let names =
            places.node_weights().map(|p| p.name.as_ref().unwrap_or(&p.id).clone()).collect();
        let graph = network.freeze()?;
        let (title, weight) = (title.to_owned(), graph.weight().to_owned());
        Ok(Self { graph, projection, drawing: Drawing { title, weight, points, names, lines } })
    }

    pub(super) fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub(super) fn search(&self, Request { from, to, chosen }: &Request) -> Result<Runs<Detail>> {
        let stop = |node| self.graph.stop_at(node).ok_or_else(|| anyhow!("there is no such place"));
        let request = oneloop_route::Request::new([stop(*from)?, stop(*to)?]);
        let limits = Limits::none().expansions(2 * MAX_NODES as u64);
        // The only state that is expanded without being a node stands for the start.
        let place = |id: StateId| self.graph.visited_node(id.index()).unwrap_or(*from);
        chosen.with_the_five(|options, is_chosen| {
            let (mut request, mut recorder) = (request.clone(), Recorder::new(&place, None));
            request.options = options;
            let answer =
                request.solve(&self.graph, &mut Workspace::default(), &limits, &mut recorder)?;
            let line = answer.details.route.as_ref().and_then(Route::line);
            let route = line.into_iter().flatten().map(|point| self.projection.of(point)).collect();
            let detail = is_chosen.then_some(Detail { recording: recorder.recording, route });
            Ok(Run::new(&answer.record, detail.unwrap_or_default()))
        })
    }
}
