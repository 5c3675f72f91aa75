//! A layer of lines, joined wherever they share a point: what GeoJSON, a Shapefile and a table of
//! well-known text have in common.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use oneloop_files::{Error, Source};
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::costs::{named_weight, numeric_columns};
use super::directions::{Convention, Directions, Lanes};
use super::record::{Headings, Record};
use super::unheeded::Unheeded;
use super::{crs, gaps};
use crate::geometry::{self, Point};
use crate::network::Road;
use crate::streets::Snapping;

type Key = [u64; 2];

pub(super) struct Layer<'s> {
    source: &'s Source,
    lines: Vec<Vec<Point>>,
    /// For each feature, how many of the lines are its own.
    parts: Vec<usize>,
    /// The names that points give.
    names: Vec<(Point, String)>,
    is_on_globe: bool,
    pub(super) passed_over: usize,
}

/// What the features' properties say.
struct Properties {
    lanes: Vec<Lanes>,
    /// Whether lines cost their length rather than a property.
    cost_is_length: bool,
    is_osmnx: bool,
}

impl<'s> Layer<'s> {
    pub(super) fn new(source: &'s Source) -> Self {
        let (lines, parts, names) = Default::default();
        Self { source, lines, parts, names, is_on_globe: false, passed_over: 0 }
    }

    pub(super) fn add_feature(&mut self, mut lines: Vec<Vec<Point>>) {
        lines.iter_mut().for_each(Vec::dedup);
        lines.retain(|line| line.len() > 1);
        self.parts.push(lines.len());
        self.lines.append(&mut lines);
    }

    pub(super) fn add_name(&mut self, point: Point, name: &str) {
        self.names.push((point, name.to_owned()));
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.lines.iter().flatten().copied()
    }

    /// Makes the roads. There is a record for each feature that was added.
    pub(super) fn build<R: Record, I: Iterator<Item = Result<R, Error>>>(
        self,
        builder: &mut Builder<'_>,
        headings: &Headings,
        records: impl Fn() -> I,
    ) -> Result<(), Error> {
        builder.network.weights = numeric_columns(headings, &[], records());
        let (cost, cost_is_length) = self.cost_column(builder, headings)?;
        let mut directions = Directions::new(headings, Convention::Layer, cost);
        directions.survey(self.source, headings, records());
        let weight = if cost_is_length { "distance" } else { directions.weight() };
        let heeded = directions.heeded(headings);
        let mut unheeded = Unheeded::new(builder.options, headings, &heeded, weight);
        weight.clone_into(&mut builder.network.weight);
        let mut lanes = Vec::new();
        for record in records() {
            let record = record?;
            unheeded.note(&record);
            lanes.push(directions.lanes(&record)?);
        }
        let properties = Properties { lanes, cost_is_length, is_osmnx: directions.is_osmnx };
        if !builder.options.is_undirected {
            directions.warnings().for_each(|warning| builder.warn(warning));
        }
        unheeded.warnings.iter().for_each(|warning| builder.warn(warning));
        self.join(builder, properties)
    }

    /// The column of the cost, and whether lines cost their length instead.
    fn cost_column(
        &self,
        builder: &mut Builder<'_>,
        headings: &Headings,
    ) -> Result<(Option<usize>, bool), Error> {
        let weights = &mut builder.network.weights;
        weights.extend(headings.find(&["distance"]).is_none().then(|| "distance".to_owned()));
        let column = match builder.options.weight.as_deref().map(str::to_lowercase) {
            None => headings.find(&["weight", "cost"]),
            Some(name) if name == "distance" || name == "length" => headings.find(&[&name]),
            Some(name) => return Ok((named_weight(self.source, headings, &name, weights)?, false)),
        };
        Ok((column, column.is_none()))
    }

    /// Decides whether the points are degrees, and brings longitudes into their range.
    fn settle_coordinates(&mut self, builder: &mut Builder<'_>) {
        let is_in_range = self.points().all(Point::is_on_globe);
        // Maps of the Pacific count on past 180. Squared paper would begin near its origin.
        let is_pacific = self.points().all(|point| point.x.abs() >= 90.0);
        self.is_on_globe = builder.is_on_globe.unwrap_or(is_in_range || is_pacific)
            && self.points().all(|point| crs::wrapped(point).is_on_globe());
        if self.is_on_globe && !is_in_range {
            let names = self.names.iter_mut().map(|(point, _)| point);
            for point in self.lines.iter_mut().flatten().chain(names) {
                *point = crs::wrapped(*point);
            }
        }
        match (builder.is_on_globe, self.is_on_globe) {
            (None, true) if !is_in_range => {
                builder.warn(self.source.error("its x values past 180 are taken for longitudes"));
            }
            (Some(true), false) => builder.warn(self.source.error(
                "it claims to be in degrees, but its points are out of range; they are taken to lie on a plane",
            )),
            _ => {}
        }
        (builder.is_on_globe, builder.network.snapping) = (Some(self.is_on_globe), Snapping::Road);
    }

    /// A line that is cut at the antimeridian ends at 180 and goes on from -180.
    fn key(&self, Point { x, y }: Point) -> Key {
        let x = if self.is_on_globe && x <= -180.0 { 180.0 } else { x };
        [x.to_bits(), y.to_bits()]
    }

    fn length(&self, line: &[Point]) -> f64 {
        if self.is_on_globe {
            return geometry::metres(line.iter().copied());
        }
        line.iter().tuple_windows().map(|(a, b)| (a.x - b.x).hypot(a.y - b.y)).sum()
    }

    /// Takes a two-way line for one direction only if another line runs back along it.
    fn pair_up(&self, lanes: &mut [Lanes]) {
        let step = |a: &Point, b: &Point| [self.key(*a), self.key(*b)];
        let first_steps: HashSet<_> =
            self.lines.iter().map(|line| step(&line[0], &line[1])).collect();
        let mut rest = self.lines.iter();
        for (lanes, &parts) in lanes.iter_mut().zip(&self.parts) {
            let last_line = rest.by_ref().take(parts).last().map(Vec::as_slice);
            if let (Lanes::TwoWay(road), Some([.., before, end])) = (&*lanes, last_line)
                && first_steps.contains(&step(end, before))
            {
                *lanes = Lanes::Apart(Some(road.clone()), None);
            }
        }
    }

    /// Adds a short two-way line across each gap. It costs its length, or else nothing.
    fn close_gaps(&mut self, within: f64, lanes: &mut Vec<Lanes>) {
        for link in gaps::links(&mut self.lines, within, self.is_on_globe) {
            self.add_feature(vec![link.into()]);
            lanes.push(Lanes::TwoWay(Road { duration_s: Some(0.0), ..Road::new(0.0) }));
        }
    }

    fn join(mut self, builder: &mut Builder<'_>, mut properties: Properties) -> Result<(), Error> {
        if self.lines.is_empty() {
            return Err(self.source.error("there are no lines in it, and so no roads"));
        }
        if self.passed_over > 0 {
            let count = self.passed_over;
            builder.warn(self.source.error(format!("features that are not lines: {count}")));
        }
        self.settle_coordinates(builder);
        if properties.is_osmnx {
            self.pair_up(&mut properties.lanes);
        }
        if let Some(within) = builder.options.join_within {
            self.close_gaps(within, &mut properties.lanes);
        }
        let names: HashMap<Key, &String> =
            self.names.iter().map(|(point, name)| (self.key(*point), name)).collect();
        let mut uses = HashMap::<Key, usize>::default();
        self.points().for_each(|point| *uses.entry(self.key(point)).or_default() += 1);
        let is_node = |point| uses[&self.key(point)] > 1 || names.contains_key(&self.key(point));

        let mut rest = &self.lines[..];
        for (lanes, &parts) in properties.lanes.iter().zip(&self.parts) {
            let lines = rest.split_off(..parts).unwrap_or_default();
            let total: f64 = lines.iter().map(|line| self.length(line)).sum();
            let whole = match lanes {
                Lanes::TwoWay(road) => [Some(road); 2],
                Lanes::Apart(there, back) => [there.as_ref(), back.as_ref()],
            };
            for piece in lines.iter().flat_map(|line| pieces(line, &is_node)) {
                let length = self.length(piece);
                let share = if total > 0.0 { length / total } else { 0.0 };
                let part_of = |whole: &Road| Road {
                    cost: if properties.cost_is_length { length } else { whole.cost * share },
                    distance_m: self.is_on_globe.then_some(length),
                    duration_s: whole.duration_s.map(|seconds| seconds * share),
                    ..whole.clone().through(&piece[1..piece.len() - 1])
                };
                let [there, back] = whole.map(|road| road.map(part_of));
                let [from, to] = [piece[0], piece[piece.len() - 1]]
                    .map(|point| self.node(builder, point, &names));
                builder.join_each_way(from, to, there, back);
            }
        }
        Ok(())
    }

    fn node(
        &self,
        builder: &mut Builder<'_>,
        point: Point,
        names: &HashMap<Key, &String>,
    ) -> NodeIndex {
        let key = self.key(point);
        let [x, y] = key.map(f64::from_bits);
        let id = if self.is_on_globe { format!("{y},{x}") } else { format!("{x},{y}") };
        let node = builder.node(&id);
        let place = &mut builder.network.graph[node];
        (place.point, place.name) = (Some(point), names.get(&key).copied().cloned());
        node
    }
}

/// The stretches of a line from each of its nodes to the next.
fn pieces<'l>(
    line: &'l [Point],
    is_node: &impl Fn(Point) -> bool,
) -> impl Iterator<Item = &'l [Point]> {
    let cuts = (0..line.len()).filter(|&at| at == 0 || at + 1 == line.len() || is_node(line[at]));
    cuts.tuple_windows().map(|(first, last)| &line[first..=last])
}
