//! Each answer as a [`Layer`].

use itertools::Itertools;
use oneloop_route_formats::written::{Cell, Geometry};
use oneloop_route_graph::stop::Stop;

use super::csv_rows::significant;
use super::layer::Layer;
use super::table::{OwnColumns, hundredths};
use crate::graph::Graph;
use crate::own_columns::Columns;
use crate::queries::Queries;
use crate::route::Route;
use crate::search::access::Accessibility;
use crate::search::load::Load;
use crate::search::matrix::Measure;
use crate::search::reach::{Band, Reach};

fn text(own: &str) -> Cell {
    if own.is_empty() { Cell::Empty } else { Cell::Text(own.to_owned()) }
}

/// Only what prints as it was spelled, so that a postcode keeps its zeros.
fn as_count(own: &str) -> Option<Cell> {
    own.parse::<u32>()
        .ok()
        .filter(|count| count.to_string() == own)
        .map(|it| Cell::Count(it.into()))
}

fn as_number(own: &str) -> Option<Cell> {
    let plain = own.strip_suffix(".0").unwrap_or(own);
    let is_true = |number: &f64| number.abs() < 1e9 && number.to_string() == plain;
    own.parse().ok().filter(is_true).map(Cell::Number)
}

fn cost(amount: Option<f64>) -> Cell {
    amount
        .filter(|amount| amount.is_finite())
        .map_or(Cell::Empty, |amount| Cell::Number(significant(amount)))
}

fn measure(amount: Option<f64>) -> Cell {
    cost(amount.map(hundredths))
}

/// A heading, and how each row fills it.
type Column<'a> = (String, Box<dyn Fn(usize) -> Cell + 'a>);

#[derive(Default)]
struct Table<'a>(Vec<Column<'a>>);

impl<'a> Table<'a> {
    fn with(self, heading: &str, cell: impl Fn(usize) -> Cell + 'a) -> Self {
        self.with_if(true, heading, cell)
    }

    fn with_if(
        mut self,
        is_wanted: bool,
        heading: &str,
        cell: impl Fn(usize) -> Cell + 'a,
    ) -> Self {
        if is_wanted {
            self.0.push((heading.to_owned(), Box::new(cell)));
        }
        self
    }

    /// Adds the user's columns. A heading that the table has already gets `prefix`, and with `always` each does.
    fn with_own(
        mut self,
        (prefix, always): (&str, bool),
        rows: usize,
        of: impl Fn(usize) -> Option<&'a Columns> + Copy + 'a,
    ) -> Self {
        for (at, heading) in OwnColumns::headings((0..rows).filter_map(of)).enumerate() {
            let is_taken =
                always || self.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(heading));
            let heading = if is_taken { format!("{prefix}_{heading}") } else { heading.to_owned() };
            let cell =
                move |row| of(row).and_then(|own| own.cells().nth(at)).map_or("", |own| own.1);
            let filled = || (0..rows).map(cell).filter(|cell| !cell.is_empty());
            let kind = [as_count, as_number]
                .into_iter()
                .find(|kind| filled().all(|cell| kind(cell).is_some()));
            self = self.with(&heading, move |row| {
                kind.and_then(|kind| kind(cell(row))).unwrap_or_else(|| text(cell(row)))
            });
        }
        self
    }

    fn into_layer<'l>(
        self,
        graph: &'l Graph,
        rows: usize,
        geometry: impl Fn(usize) -> Option<Geometry> + 'l,
    ) -> Layer<'l> {
        let cells =
            (0..rows).map(|row| self.0.iter().map(|(_, cell)| cell(row)).collect()).collect();
        Layer::new(graph, self.0.into_iter().map(|(heading, _)| heading).collect(), cells, geometry)
    }
}

impl Accessibility<'_> {
    /// A point for each source, with `from`, `nearest`, `cost`, any `count`, the route's time and length, and the user's
    /// own columns.
    pub fn layer(&self) -> Layer<'_> {
        let (graph, rows) = (self.graph, self.sources.len());
        let (stop, target) = (
            |row: usize| self.sources[row].stop.as_ref().ok(),
            |row: usize| self.closest[row].map(|own| &self.targets[own.target]),
        );
        let measured =
            |at: usize| move |row: usize| measure(self.closest[row].map(|own| own.measures[at]));
        let count = |row| {
            self.counts()
                .filter(|_| stop(row).is_some())
                .map_or(Cell::Empty, |counts| Cell::Count(counts[row].into()))
        };
        Table::default()
            .with("from", |row| text(&self.sources[row].label))
            .with("nearest", |row| target(row).map_or(Cell::Empty, |target| text(&target.label)))
            .with("cost", |row| cost(self.closest[row].map(|own| own.cost)))
            .with_if(self.counts().is_some(), "count", count)
            .with_if(graph.has(Measure::Duration), "duration_s", measured(0))
            .with_if(graph.has(Measure::Distance), "distance_m", measured(1))
            .with_if(
                (0..rows).filter_map(stop).any(|stop| stop.snapped_m > 0.0),
                "snapped_m",
                |row| measure(stop(row).map(Stop::snapped_m)),
            )
            .with_own(("from", false), rows, |row| Some(&self.sources[row].columns))
            .with_own(("nearest", true), rows, |row| Some(&target(row)?.columns))
            .into_layer(graph, rows, move |row| graph.point_of(stop(row)?).map(Geometry::Point))
    }
}

impl Load<'_> {
    /// A line for each edge, with `edge`, `from`, `to` and `load`. Where edges go both ways, `load_back` is the part of
    /// that from `to` to `from`.
    pub fn layer(&self) -> Layer<'_> {
        let (topology, edges) = (&*self.graph.topology, &self.edges());
        let end = |at: usize| move |row: usize| text(topology.ids.text(edges[row].ends[at] as u32));
        let roads = edges.iter().map(|edge| edge.road).collect_vec();
        Table::default()
            .with("edge", |row| text(&self.id_of(&edges[row])))
            .with("from", end(0))
            .with("to", end(1))
            .with("load", |row| cost(Some(edges[row].load)))
            .with_if(edges.iter().any(|edge| edge.back.is_some()), "load_back", |row| {
                cost(edges[row].back)
            })
            .with_if(!topology.streets.is_empty(), "name", |row| {
                text(topology.street(edges[row].road))
            })
            .into_layer(self.graph, edges.len(), move |row| {
                Some(topology.line(roads[row])).filter(|line| !line.is_empty()).map(Geometry::Line)
            })
    }
}

impl Reach<'_> {
    /// The roads as far as they are reached, and then the nodes with their `id` and `name`; each with its `cost`.
    pub fn layer(&self) -> Layer<'_> {
        let topology = &*self.graph.topology;
        let roads = self.lines().map(|(line, cost)| (Geometry::Line(line), cost, None));
        let nodes = self.places.iter().filter_map(|place| {
            Some((Geometry::Point(topology.point(place.node)?), place.cost, Some(place.node)))
        });
        let (geometries, costs, nodes): (Vec<_>, Vec<_>, Vec<_>) = roads.chain(nodes).multiunzip();
        Table::default()
            .with("id", |row| nodes[row].map_or(Cell::Empty, |node| text(topology.ids.text(node))))
            .with("name", |row| {
                nodes[row].map_or(Cell::Empty, |node| text(topology.names.text(node)))
            })
            .with("cost", |row| cost(Some(costs[row])))
            .into_layer(self.graph, costs.len(), move |row| Some(geometries[row].clone()))
    }

    /// An area for each of its [bands](Self::bands), with `within`. The widest is first, so that a map draws the others
    /// on top of it.
    pub fn layer_of<'a>(&'a self, bands: &'a [Band]) -> Layer<'a> {
        let bands = bands.iter().sorted_by(|a, b| b.within.total_cmp(&a.within)).collect_vec();
        let bounds = bands.iter().map(|band| band.within).collect_vec();
        let table = Table::default().with("within", |row| Cell::Number(bounds[row]));
        table.into_layer(self.graph, bands.len(), move |row| {
            Some(Geometry::Polygons(bands[row].polygons.clone()))
        })
    }
}

impl Queries {
    fn table_of_ends(&self) -> Table<'_> {
        let end =
            |at: usize| move |row| self.places(row).map_or(Cell::Empty, |places| text(places[at]));
        Table::default().with("from", end(0)).with("to", end(1))
    }

    /// A line for each row, given its route: `from`, `to`, `cost`, its time, length and `edges`, and the user's own
    /// columns.
    pub fn layer_of_routes<'a>(
        &self,
        graph: &'a Graph,
        routes: &'a [Option<Route<'a>>],
    ) -> Layer<'a> {
        let (route, rows) =
            (|row: usize| routes[row].as_ref(), routes.len().min(self.rows().count()));
        self.table_of_ends()
            .with("cost", |row| cost(route(row).map(Route::cost)))
            .with_if(graph.second_weight().is_some(), "second_cost", |row| {
                cost(route(row).and_then(Route::second_cost))
            })
            .with_if(graph.has(Measure::Duration), "duration_s", |row| {
                measure(route(row).and_then(Route::duration_s))
            })
            .with_if(graph.has(Measure::Distance), "distance_m", |row| {
                measure(route(row).and_then(Route::distance_m))
            })
            .with("edges", |row| {
                route(row).map_or(Cell::Empty, |route| text(&route.edge_ids().join(";")))
            })
            .with_own(("query", false), rows, |row| self.columns(row))
            .into_layer(graph, rows, move |row| {
                let line = route(row)?.line()?;
                // A line needs two points, even if the route goes nowhere.
                Some(Geometry::Line(if line.len() < 2 { line.repeat(2) } else { line }))
            })
    }

    /// A straight line for each row, given its cost: `from`, `to`, `cost` and the user's own columns.
    pub fn layer_of_costs<'a>(&'a self, graph: &'a Graph, costs: &[f64]) -> Layer<'a> {
        let (rows, point) = (costs.len().min(self.rows().count()), move |row, end| {
            graph.point_of(&self.stop(graph, row, end).ok()?)
        });
        self.table_of_ends()
            .with("cost", |row| cost(Some(costs[row])))
            .with_own(("query", false), rows, |row| self.columns(row))
            .into_layer(graph, rows, move |row| {
                Some(Geometry::Line(vec![point(row, 0)?, point(row, 1)?]))
            })
    }
}
