//! A layer of lines, joined wherever they share a point: what GeoJSON, a Shapefile and a table of
//! well-known text have in common.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use oneloop_files::{Error, Setting, Source};
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::network::Road;
use oneloop_route_graph::streets::Snapping;
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::costs::{named_weight, numeric_columns, without_a_twin};
use super::crs::{self, Crs};
use super::directions::{Convention, Directions, Lanes};
use super::gaps;
use super::levels::{self, LevelColumns, Vertex};
use super::record::{Headings, Record};

type Key = [u64; 2];

pub(super) struct Layer<'s> {
    source: &'s Source,
    lines: Vec<Vec<Point>>,
    /// For each line, the heights of its points, if it has them.
    heights: Vec<Vec<f32>>,
    /// For each feature, how many of the lines are its own.
    parts: Vec<usize>,
    /// The names that points give.
    names: Vec<(Point, String)>,
    crs: Crs,
    pub(super) passed_over: usize,
}

/// What the features' properties say.
struct Properties {
    lanes: Vec<Lanes>,
    /// For each line, its level.
    levels: Vec<i32>,
    /// Whether lines cost their length rather than a property.
    cost_is_length: bool,
    is_osmnx: bool,
}

impl<'s> Layer<'s> {
    pub(super) fn new(source: &'s Source) -> Self {
        let (lines, heights, parts, names) = Default::default();
        Self { source, lines, heights, parts, names, crs: Crs::Plane(None), passed_over: 0 }
    }

    pub(super) fn add_feature(&mut self, mut lines: Vec<Vec<Vertex>>) {
        for line in &mut lines {
            line.dedup_by_key(|vertex| vertex.point);
        }
        lines.retain(|line| line.len() > 1);
        self.parts.push(lines.len());
        for line in lines {
            self.lines.push(line.iter().map(|vertex| vertex.point).collect());
            self.heights.push(line.iter().map_while(|vertex| vertex.height).collect());
        }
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
        let (all_headings, headings) = (headings, &builder.without_ignored(self.source, headings)?);
        builder.network.weights = numeric_columns(headings, &[], records());
        let (cost, cost_is_length) = self.cost_column(builder, headings)?;
        let mut directions =
            Directions::new(builder.options, headings, Convention::Layer, cost, records());
        let weight = if cost_is_length { "distance" } else { directions.weight() };
        weight.clone_into(&mut builder.network.weight);
        let (level_columns, is_directed) =
            (LevelColumns::new(headings), builder.options.is_directed == Some(true));
        let (mut lanes, mut levels) = (Vec::new(), Vec::new());
        for (record, &parts) in records().zip(&self.parts) {
            let record = record?;
            levels.extend(std::iter::repeat_n(level_columns.level(&record), parts));
            lanes.push(match directions.lanes(&record)? {
                Lanes::Unsaid(road) if is_directed => Lanes::Apart(Some(road), None),
                Lanes::Unsaid(road) => Lanes::TwoWay(road),
                lanes => lanes,
            });
        }
        let usual = if is_directed { "as it is drawn" } else { "both ways" };
        let deciding = directions
            .deciding()
            .into_iter()
            .map(|at| format!(", unless `{}` says otherwise", headings.names[at]));
        builder.decide("direction", format!("a line goes {usual}{}", deciding.collect::<String>()));
        let shapes = headings.find(&super::table::SHAPES);
        builder.note_unused(
            all_headings,
            &[&directions.used()[..], &level_columns.used(), shapes.as_slice()].concat(),
        );
        self.join(
            builder,
            Properties { lanes, levels, cost_is_length, is_osmnx: directions.is_osmnx },
        )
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
            None => headings
                .find(&["weight", "cost"])
                .map(|at| without_a_twin(self.source, headings, at))
                .transpose()?,
            Some(name) if name == "distance" || name == "length" => headings.find(&[&name]),
            Some(_) => {
                let name = builder.options.weight.as_deref().unwrap_or_default();
                return Ok((named_weight(self.source, headings, name, weights)?, false));
            }
        };
        Ok((column, column.is_none()))
    }

    /// Settles the system of the points, and brings longitudes into their range.
    fn settle_coordinates(&mut self, builder: &mut Builder<'_>) -> Result<(), Error> {
        let could_be_degrees = self.points().all(|point| crs::wrapped(point).is_on_globe());
        let is_whole = |point: Point| point.x.fract() == 0.0 && point.y.fract() == 0.0;
        self.crs = match builder.crs {
            None if could_be_degrees && !self.points().all(is_whole) => {
                let doubt = "it names no coordinate system, and its points could be degrees";
                return Err(self.source.error(doubt).cured_by(crs::settings()));
            }
            Some(Crs::Degrees) if !could_be_degrees => {
                let setting = Setting::any("crs", "EPSG:N").meaning("with their true system");
                let doubt = "its points are said to be degrees, but are out of their range";
                return Err(self
                    .source
                    .error(doubt)
                    .cured_by([setting, Setting::to("crs", "plane")]));
            }
            crs => crs.unwrap_or(Crs::Plane(None)),
        };
        if self.is_on_globe() {
            let names = self.names.iter_mut().map(|(point, _)| point);
            for point in self.lines.iter_mut().flatten().chain(names) {
                *point = crs::wrapped(*point);
            }
        }
        (builder.crs, builder.network.snapping) = (Some(self.crs), Snapping::Road);
        Ok(())
    }

    fn is_on_globe(&self) -> bool {
        self.crs == Crs::Degrees
    }

    /// A line that is cut at the antimeridian ends at 180 and goes on from -180.
    fn key(&self, Point { x, y }: Point) -> Key {
        let x = if self.is_on_globe() && x <= -180.0 { 180.0 } else { x };
        [x.to_bits(), y.to_bits()]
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
    fn close_gaps(&mut self, metres: f64, properties: &mut Properties) {
        let within = metres / self.crs.metres_per_unit(self.lines[0][0]).unwrap_or(1.0);
        let is_on_globe = self.is_on_globe();
        for link in gaps::links(&mut self.lines, &properties.levels, within, is_on_globe) {
            self.add_feature(vec![link.map(|point| Vertex::new(point, None)).into()]);
            properties.lanes.push(Lanes::TwoWay(Road { duration_s: Some(0.0), ..Road::new(0.0) }));
        }
    }

    fn join(mut self, builder: &mut Builder<'_>, mut properties: Properties) -> Result<(), Error> {
        if self.lines.is_empty() {
            return Err(self.source.error("there are no lines in it, and so no roads"));
        }
        if self.passed_over > 0 {
            let count = self.passed_over;
            builder
                .decide("features", format!("{count} are areas, points or empty, and so no roads"));
        }
        self.settle_coordinates(builder)?;
        let crossings = levels::keep_apart(&mut self.lines, &properties.levels, &self.heights);
        if crossings > 0 {
            builder.decide(
                "levels",
                format!("at {crossings} points lines pass over each other, and are not joined"),
            );
        }
        if properties.is_osmnx {
            self.pair_up(&mut properties.lanes);
        }
        if let Some(within) = builder.options.join_within {
            self.close_gaps(within, &mut properties);
        }
        builder.are_ids_declared = true;
        let names: HashMap<Key, &String> =
            self.names.iter().map(|(point, name)| (self.key(*point), name)).collect();
        let mut uses = HashMap::<Key, usize>::default();
        self.points().for_each(|point| *uses.entry(self.key(point)).or_default() += 1);
        let is_node = |point| uses[&self.key(point)] > 1 || names.contains_key(&self.key(point));

        let mut rest = &self.lines[..];
        for (lanes, &parts) in properties.lanes.iter().zip(&self.parts) {
            let lines = rest.split_off(..parts).unwrap_or_default();
            let total: f64 = lines.iter().map(|line| self.crs.length(line)).sum();
            let whole = match lanes {
                Lanes::TwoWay(road) | Lanes::Unsaid(road) => [Some(road); 2],
                Lanes::Apart(there, back) => [there.as_ref(), back.as_ref()],
            };
            for piece in lines.iter().flat_map(|line| pieces(line, &is_node)) {
                let length = self.crs.length(piece);
                let share = if total > 0.0 { length / total } else { 0.0 };
                let part_of = |whole: &Road| Road {
                    cost: if properties.cost_is_length { length } else { whole.cost * share },
                    distance_m: self.crs.has_metres().then_some(length),
                    duration_s: whole.duration_s.map(|seconds| seconds * share),
                    ..whole.clone().through(&piece[1..piece.len() - 1])
                };
                let [there, back] = whole.map(|road| road.map(part_of));
                let [from, to] = [piece[0], piece[piece.len() - 1]]
                    .map(|point| self.node(builder, point, &names));
                if there.is_none() && back.is_none() {
                    let road = part_of(&Road { duration_s: Some(0.0), ..Road::new(0.0) });
                    let road = Road { cost: f64::INFINITY, ..road };
                    builder.network.closed.extend([(to, from, road.reversed()), (from, to, road)]);
                }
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
        let id = if self.is_on_globe() { format!("{y},{x}") } else { format!("{x},{y}") };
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
