//! From records to a network: the mapping that all formats of nodes and edges share.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::{Error, Source, lookalikes};
use petgraph::graph::NodeIndex;

use super::Reader;
use super::costs::{self, Roads};
use super::directions::Directions;
use super::placed::Placed;
use super::record::{self, Headings, Record, Sheet};
use crate::{Network, Place, Point, Road};

pub(crate) const LATITUDE: [&str; 2] = ["lat", "latitude"];
pub(crate) const LONGITUDE: [&str; 4] = ["lon", "lng", "long", "longitude"];
pub(super) const X: [&str; 3] = ["x", "x_coord", "easting"];
pub(super) const Y: [&str; 3] = ["y", "y_coord", "northing"];

/// The columns that say what an edge joins.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) directed: Option<usize>,
    /// Whether other columns may give the directions, where `directed` is missing.
    pub(super) may_say_directions: bool,
}

pub(super) struct Builder<'r> {
    pub(super) options: &'r Reader,
    pub(super) network: Network,
    /// Whether the file says that its points are on the globe, or that they are not.
    pub(super) is_on_globe: Option<bool>,
    /// The first nodes are called 1, 2, 3 and so on up to this, and are not in `ids`.
    numbered: usize,
    ids: HashMap<Box<str>, NodeIndex>,
}

impl<'r> Builder<'r> {
    pub(super) fn new(options: &'r Reader) -> Self {
        let (network, ids) = Default::default();
        Self { options, network, is_on_globe: None, numbered: 0, ids }
    }

    pub(super) fn warn(&mut self, warning: impl std::fmt::Display) {
        self.network.warnings.push(warning.to_string());
    }

    /// Begins an empty network with the nodes 1 to `count`.
    pub(super) fn number_nodes(&mut self, count: usize) {
        self.numbered = count;
        for number in 1..=count {
            self.network.graph.add_node(Place::new(number.to_string()));
        }
    }

    fn find(&self, id: &str) -> Option<NodeIndex> {
        let number = id.parse().ok().filter(|_| !id.starts_with(['0', '+']));
        let number = number.filter(|number| (1..=self.numbered).contains(number));
        number.map(|number| NodeIndex::new(number - 1)).or_else(|| self.ids.get(id).copied())
    }

    /// The node with this id, which is added if it is new.
    pub(super) fn node(&mut self, id: &str) -> NodeIndex {
        self.find(id).unwrap_or_else(|| {
            let node = self.network.graph.add_node(Place::new(id));
            self.ids.insert(id.into(), node);
            node
        })
    }

    pub(super) fn join(&mut self, from: NodeIndex, to: NodeIndex, road: Road, is_directed: bool) {
        let back = (!is_directed || self.options.is_undirected).then(|| road.reversed());
        self.network.graph.add_edge(from, to, road);
        if let Some(back) = back {
            self.network.graph.add_edge(to, from, back);
        }
    }

    /// Takes note of a coordinate system, such as `epsg:4326`.
    pub(super) fn set_crs(&mut self, crs: &str) {
        let crs = crs.to_lowercase();
        let in_degrees = ["4326", "4269", "4258", "crs84", "longlat"];
        self.is_on_globe = Some(in_degrees.iter().any(|name| crs.contains(name)));
    }

    pub(super) fn add_sheets(&mut self, nodes: &Sheet<'_>, edges: &Sheet<'_>) -> Result<(), Error> {
        self.add_nodes(&nodes.headings, record::FROM, nodes.records())?;
        let ends = Ends {
            from: record::FROM,
            to: record::TO,
            directed: Some(record::DIRECTED),
            may_say_directions: false,
        };
        self.add_edges(edges.source(), &edges.headings, ends, None, || edges.records())
    }

    /// For a format in which a list of nodes, if there is one, should be complete.
    pub(super) fn warn_of_undeclared(&mut self, nodes: &Sheet<'_>) {
        let declared =
            nodes.records().flatten().filter_map(|node| self.find(node.text(record::FROM)));
        let Some(last) = declared.max() else { return };
        if let others @ [first, ..] = &self.network.graph.raw_nodes()[last.index() + 1..] {
            let (count, id) = (others.len(), &first.weight.id);
            self.warn(nodes.source().error(format!(
                "nodes that edges name, but that are not in the list of nodes: {count}, such as `{id}`"
            )));
        }
    }

    pub(super) fn add_nodes<R: Record>(
        &mut self,
        headings: &Headings,
        id: usize,
        records: impl Iterator<Item = Result<R, Error>>,
    ) -> Result<(), Error> {
        let degrees = headings.find(&LONGITUDE).zip(headings.find(&LATITUDE));
        let axes = degrees.or(headings.find(&X).zip(headings.find(&Y)));
        let position = headings.find(&["pos"]).filter(|_| axes.is_none());
        if degrees.is_some() || position.is_some() {
            self.is_on_globe = Some(degrees.is_some());
        }
        let names = ["name", "label", "xlabel"].map(|name| headings.find(&[name]));
        let mut placed = Placed::default();
        for record in records {
            let record = record?;
            let node = self.end(&record, id)?;
            let place = &mut self.network.graph[node];
            if let Some(column) = names.into_iter().flatten().find(|&column| record.has(column)) {
                place.name = Some(record.text(column).trim().to_owned());
            }
            if let Some((x, y)) = axes.filter(|&(x, y)| record.has(x) || record.has(y)) {
                let point = Point { x: record.number(x)?, y: record.number(y)? };
                if degrees.is_some() && !point.is_on_globe() {
                    let Point { x, y } = point;
                    return Err(record.error(format!("{y},{x} is no latitude and longitude")));
                }
                placed.set(node, place, point, |cause| record.error(cause));
            }
            let pair = position.and_then(|column| point_in(record.text(column), ','));
            if let Some(point) = pair {
                placed.set(node, place, point, |cause| record.error(cause));
            }
        }
        placed.finish(self);
        Ok(())
    }

    /// `default_cost` is the column to use, where the format has one, unless a weight is named.
    pub(super) fn add_edges<R: Record, I: Iterator<Item = Result<R, Error>>>(
        &mut self,
        source: &Source,
        headings: &Headings,
        ends: Ends,
        default_cost: Option<usize>,
        records: impl Fn() -> I,
    ) -> Result<(), Error> {
        if records().next().is_none() {
            return Ok(());
        }
        let taken = [ends.from, ends.to, ends.directed.unwrap_or(ends.to)];
        self.network.weights = costs::numeric_columns(headings, &taken, records());
        let cost = match &self.options.weight {
            Some(name) => costs::named_weight(source, headings, name, &self.network.weights)?,
            None if default_cost.is_some() => default_cost,
            None => match costs::usual_weight(source, headings, &taken, &mut self.network) {
                Err(_) if self.options.needs_no_costs => None,
                column => column?,
            },
        };
        let mut roads = Roads::new(headings, cost);
        roads.weight().clone_into(&mut self.network.weight);
        let geometry = headings.find(&["geometry", "wkt"]);
        let mut directions = Directions::find(headings, cost)
            .filter(|_| ends.may_say_directions && ends.directed.is_none());
        for record in records() {
            let record = record?;
            let (from, to) = (self.end(&record, ends.from)?, self.end(&record, ends.to)?);
            let line = geometry.and_then(|column| line_in(record.text(column))).unwrap_or_default();
            if let Some(directions) = &mut directions {
                directions.join(self, [from, to], &record, &mut roads, &line)?;
                continue;
            }
            let is_directed = ends.directed.map_or(Ok(None), |column| record.flag(column))?;
            self.join(from, to, roads.road(&record)?.through(&line), is_directed.unwrap_or(true));
        }
        if let Some(directions) = directions {
            directions.finish(self);
        }
        Ok(())
    }

    fn end(&mut self, record: &impl Record, column: usize) -> Result<NodeIndex, Error> {
        match record.text(column) {
            "" => Err(record.error("the id of a node is missing")),
            id => Ok(self.node(id)),
        }
    }

    /// Ids stay as spelled, so a slip of the hand makes a second node and cuts a road.
    pub(super) fn warn_of_lookalikes(&mut self, source: &Source) {
        let ids = self.network.graph.node_weights().map(|place| place.id.as_str());
        if let Some(warning) = lookalikes(ids, |id| self.find(id).is_some()) {
            self.warn(source.error(warning));
        }
    }

    pub(super) fn finish(mut self) -> Network {
        // Unlabelled axes are degrees if they could be, unless they look like squared paper.
        let points = || self.network.graph.node_weights().filter_map(|place| place.point);
        let has_fractions = points().any(|point| point.x.fract() != 0.0 || point.y.fract() != 0.0);
        let is_on_globe =
            self.is_on_globe.unwrap_or(has_fractions) && points().all(Point::is_on_globe);
        (self.network.is_on_globe, self.network.is_undirected) =
            (is_on_globe, self.options.is_undirected);
        if self.network.snapping == crate::network::Snapping::Node {
            self.fit_lines();
        }
        self.network
    }

    /// A line in a file has its ends, and may run either way; a road keeps only its bends. A line
    /// that does not lie by its nodes is in another coordinate system, and is dropped.
    fn fit_lines(&mut self) {
        let graph = &mut self.network.graph;
        for edge in graph.edge_indices() {
            let Some(mut line) = graph[edge].bends.take() else { continue };
            let ends =
                graph.edge_endpoints(edge).and_then(|(a, b)| graph[a].point.zip(graph[b].point));
            let (Some((tail, head)), [first, .., last]) = (ends, &*line.points) else { continue };
            let apart = |a: &Point, b: &Point| (a.x - b.x).hypot(a.y - b.y);
            let along = apart(first, &tail) + apart(last, &head);
            let against = apart(first, &head) + apart(last, &tail);
            if against < along {
                line.points.reverse();
            }
            if along.min(against)
                <= line.points.iter().tuple_windows().map(|(a, b)| apart(a, b)).sum()
            {
                let bends = &line.points[1..line.points.len() - 1];
                graph[edge] = std::mem::take(&mut graph[edge]).through(bends);
            }
        }
    }
}

/// The first two numbers of `text`.
fn point_in(text: &str, separator: char) -> Option<Point> {
    let parts = text.trim_matches(['!', '(', ')', '[', ']', ' ']).split(separator);
    let (x, y) = parts.filter(|part| !part.is_empty()).next_tuple()?;
    let [x, y] = [x, y].map(|text| oneloop_files::number(text.trim()));
    Some(Point { x: x?, y: y? }).filter(|p| p.is_known())
}

/// The points of `LINESTRING (x y, x y)`.
fn line_in(text: &str) -> Option<Vec<Point>> {
    text.split_once('(')?.1.split(',').map(|pair| point_in(pair, ' ')).collect()
}
