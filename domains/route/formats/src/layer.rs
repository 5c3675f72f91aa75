//! A layer of lines, joined wherever they share a point: what GeoJSON, a Shapefile, a GeoPackage and a table of
//! well-known text have in common.

use std::cell::OnceCell;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use oneloop_files::{Error, Setting, Source};
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::network::{Place, Road, RowMark};
use oneloop_route_graph::streets::Snapping;
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::costs::{Facts, Measures, Roads, Weight, numeric_columns, without_a_twin};
use super::crs::{self, Crs};
use super::directions::{Convention, Directions, Lanes};
use super::gaps;
use super::levels::{self, LevelColumns, Vertex};
use super::record::{Headings, Record};
use super::rows::RowRules;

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
    /// For each feature that has lines.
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
        mut self,
        builder: &mut Builder<'_>,
        headings: &Headings,
        records: impl Fn() -> I,
    ) -> Result<(), Error> {
        let (all_headings, headings) = (headings, &builder.without_ignored(self.source, headings)?);
        builder.network.weights = numeric_columns(headings, &[], records());
        if self.lines.is_empty() {
            return Err(self.source.error("there are no lines in it, and so no roads"));
        }
        self.settle_coordinates(builder)?;
        let measures = Measures::new(headings, self.crs.has_metres());
        let weight = self.weight(builder, headings, &measures)?;
        let cost_is_length = weight.is_none();
        let mut roads = Roads::new(
            headings,
            measures,
            weight.unwrap_or_else(|| Weight::of_column(headings, None)),
        );
        let rules = RowRules::new(builder, self.source, headings, &mut roads)?;
        if cost_is_length {
            "distance".clone_into(&mut builder.network.weight);
        }
        let mut directions =
            Directions::new(builder.options, headings, Convention::Layer, roads, &rules, records());
        let (level_columns, is_directed) =
            (LevelColumns::new(headings), builder.options.is_directed == Some(true));
        let (mut lanes, mut levels) = (Vec::with_capacity(self.parts.len()), Vec::new());
        let (mut is_kept, mut rest) = (Vec::new(), &self.lines[..]);
        for (record, parts) in records().zip(&mut self.parts) {
            let (record, own) = (record?, rest.split_off(..*parts).unwrap_or_default());
            let metres =
                self.crs.has_metres().then(|| own.iter().map(|line| self.crs.length(line)).sum());
            let facts = Facts { row: rules.note(builder, &record)?, metres };
            let admitted = match own {
                [] => [false; 2],
                _ => directions.admitted(&rules, builder, &record, facts)?,
            };
            let is_open = admitted.contains(&true);
            // A line that the condition leaves out is no gap to be closed.
            let is_road = is_open || !own.is_empty() && builder.options.join_within.is_some();
            is_kept.extend(std::iter::repeat_n(is_road, *parts));
            if !is_road {
                *parts = 0;
                continue;
            }
            levels.extend(std::iter::repeat_n(level_columns.level(&record), *parts));
            if !is_open {
                lanes.push(Lanes::Apart(None, None));
                continue;
            }
            lanes.push(match directions.lanes(&record, facts, admitted, !is_directed)? {
                Lanes::Unsaid(road) if is_directed => Lanes::Apart(Some(road), None),
                Lanes::Unsaid(road) => Lanes::TwoWay(road),
                lanes => lanes,
            });
        }
        self.keep_lines(&is_kept);
        let usual = if is_directed { "as it is drawn" } else { "both ways" };
        let deciding = directions
            .deciding()
            .into_iter()
            .map(|at| format!(", unless `{}` says otherwise", headings.names[at]));
        builder.decide("direction", format!("a line goes {usual}{}", deciding.collect::<String>()));
        let shapes = headings.find(&super::table::SHAPES);
        builder.note_unused(
            all_headings,
            &[&directions.used()[..], &level_columns.used(), &rules.columns(), shapes.as_slice()]
                .concat(),
        );
        self.join(
            builder,
            Properties { lanes, levels, cost_is_length, is_osmnx: directions.is_osmnx },
        )
    }

    fn keep_lines(&mut self, is_kept: &[bool]) {
        let (mut of_lines, mut of_heights) = (is_kept.iter(), is_kept.iter());
        self.lines.retain(|_| of_lines.next() == Some(&true));
        self.heights.retain(|_| of_heights.next() == Some(&true));
        self.parts.retain(|&parts| parts > 0);
    }

    /// `None` if lines cost their length.
    fn weight(
        &self,
        builder: &mut Builder<'_>,
        headings: &Headings,
        measures: &Measures,
    ) -> Result<Option<Weight>, Error> {
        let weights = &mut builder.network.weights;
        weights.extend(headings.find(&["distance"]).is_none().then(|| "distance".to_owned()));
        let column = match &builder.options.weight {
            None => headings
                .find(&["weight", "cost"])
                .map(|at| without_a_twin(self.source, headings, at))
                .transpose()?,
            Some(name) if ["distance", "length"].contains(&&*name.to_lowercase()) => {
                headings.find(&[name])
            }
            Some(name) => {
                return Weight::named(self.source, headings, name, weights, measures).map(Some);
            }
        };
        Ok(column.map(|column| Weight::of_column(headings, Some(column))))
    }

    /// Settles the system of the points, and brings longitudes into their range.
    fn settle_coordinates(&mut self, builder: &mut Builder<'_>) -> Result<(), Error> {
        let could_be_degrees = self.points().all(|point| crs::wrapped(point).is_on_globe());
        let is_whole = |point: Point| point.x.fract() == 0.0 && point.y.fract() == 0.0;
        if builder.crs == Some(Crs::Degrees) && !could_be_degrees {
            builder.disbelieve_degrees();
        }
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

    /// Adds a short two-way line across each gap. It costs its length, or else nothing, and belongs to
    /// the row of the line whose end it leaves.
    fn close_gaps(&mut self, metres: f64, properties: &mut Properties) {
        let within = metres / self.crs.metres_per_unit(self.lines[0][0]).unwrap_or(1.0);
        let is_on_globe = self.is_on_globe();
        let row = |lanes: &Lanes| match lanes {
            Lanes::TwoWay(road) | Lanes::Unsaid(road) => road.row,
            Lanes::Apart(there, back) => {
                there.as_ref().or(back.as_deref()).map_or_else(RowMark::default, |road| road.row)
            }
        };
        let features = properties.lanes.iter().map(row).zip(&self.parts);
        let rows = features.flat_map(|(row, &parts)| std::iter::repeat_n(row, parts)).collect_vec();
        for (line, link) in gaps::links(&mut self.lines, &properties.levels, within, is_on_globe) {
            self.add_feature(vec![link.map(|point| Vertex::new(point, None)).into()]);
            let road = Road { duration_s: Some(0.0), row: rows[line], ..Road::new(0.0) };
            properties.lanes.push(Lanes::TwoWay(road));
        }
    }

    fn join(mut self, builder: &mut Builder<'_>, mut properties: Properties) -> Result<(), Error> {
        if self.lines.is_empty() {
            return Err(self.source.error(super::NO_EDGE_PASSES));
        }
        if self.passed_over > 0 {
            let count = self.passed_over;
            builder
                .decide("features", format!("{count} are areas, points or empty, and so no roads"));
        }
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
        self.add_roads(builder, &properties);
        Ok(())
    }

    /// For each point of each line in turn, the node that lies there. Nodes are added as they are met.
    fn nodes(&self, builder: &mut Builder<'_>) -> Vec<Option<NodeIndex>> {
        let count = self.lines.iter().map(Vec::len).sum();
        let mut spots =
            HashMap::<Key, u32>::with_capacity_and_hasher(count / 2, RandomState::default());
        let (mut spot_of, mut is_node) = (Vec::with_capacity(count), Vec::new());
        for line in &self.lines {
            for (at, &point) in line.iter().enumerate() {
                let spot = *spots.entry(self.key(point)).or_insert(is_node.len() as u32) as usize;
                match is_node.get_mut(spot) {
                    Some(is_shared) => *is_shared = true,
                    None => is_node.push(at == 0 || at + 1 == line.len()),
                }
                spot_of.push(spot as u32);
            }
        }
        let on_lines = self
            .names
            .iter()
            .filter_map(|(point, name)| Some((*spots.get(&self.key(*point))?, name)));
        let names: HashMap<u32, &String> = on_lines.collect();
        for &spot in names.keys() {
            is_node[spot as usize] = true;
        }
        let mut nodes = vec![None; is_node.len()];
        let node_at = |(point, spot): (Point, u32)| {
            let add = || {
                builder.network.graph.add_node(Place {
                    id: self.id(point),
                    name: names.get(&spot).copied().cloned(),
                    point: Some(point),
                })
            };
            is_node[spot as usize].then(|| *nodes[spot as usize].get_or_insert_with(add))
        };
        self.points().zip(spot_of).map(node_at).collect()
    }

    /// A node is called by its coordinates, as a user would type them.
    fn id(&self, point: Point) -> String {
        let [x, y] = self.key(point).map(f64::from_bits);
        let mut id = String::with_capacity(40);
        for number in if self.is_on_globe() { [y, x] } else { [x, y] } {
            crate::digits::with_digits(number, |digits| id += digits);
            id.push(',');
        }
        id.pop();
        id
    }

    fn add_roads(&self, builder: &mut Builder<'_>, properties: &Properties) {
        let nodes = self.nodes(builder);
        builder.network.graph.reserve_edges(2 * self.lines.len());
        let (mut rest, mut nodes) = (&self.lines[..], &nodes[..]);
        for (lanes, &parts) in properties.lanes.iter().zip(&self.parts) {
            let lines = rest.split_off(..parts).unwrap_or_default();
            let whole = match lanes {
                Lanes::TwoWay(road) | Lanes::Unsaid(road) => [Some(road); 2],
                Lanes::Apart(there, back) => [there.as_ref(), back.as_deref()],
            };
            let total = OnceCell::new();
            for line in lines {
                let on_line = nodes.split_off(..line.len()).unwrap_or_default().iter().enumerate();
                for ((first, from), (last, to)) in
                    on_line.filter_map(|(at, node)| Some((at, (*node)?))).tuple_windows()
                {
                    let piece = &line[first..=last];
                    let length = self.crs.length(piece);
                    let is_all = parts == 1 && piece.len() == line.len();
                    let total = if is_all {
                        length
                    } else {
                        *total.get_or_init(|| lines.iter().map(|line| self.crs.length(line)).sum())
                    };
                    let share = if total > 0.0 { length / total } else { 0.0 };
                    let part_of = |whole: &Road| Road {
                        cost: if properties.cost_is_length { length } else { whole.cost * share },
                        second_cost: whole.second_cost * share,
                        distance_m: self.crs.has_metres().then_some(length),
                        duration_s: whole.duration_s.map(|seconds| seconds * share),
                        ..whole.clone().through(&piece[1..piece.len() - 1])
                    };
                    match (lanes, whole) {
                        (Lanes::TwoWay(road), _) => builder.join(from, to, part_of(road), false),
                        (_, [None, None]) => {
                            let road = Road {
                                cost: f64::INFINITY,
                                ..part_of(&Road { duration_s: Some(0.0), ..Road::new(0.0) })
                            };
                            builder
                                .network
                                .closed
                                .extend([(to, from, road.reversed()), (from, to, road)]);
                            builder.network.rows.are_some_left_out = true;
                        }
                        (_, [there, back]) => {
                            builder.join_each_way(from, to, there.map(part_of), back.map(part_of));
                        }
                    }
                }
            }
        }
    }
}
