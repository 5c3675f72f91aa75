//! `route reach`.

use std::path::PathBuf;

use itertools::Itertools;
use oneloop_files::{escape::terminal, write_atomically};
use oneloop_harness::{Exit, Result, print, words};
use oneloop_route_graph::network::MAX_COST;

use super::drawings::check_outputs;
use super::input::{Common, check_layer};
use super::matrix::warn_of_moves;
use crate::export::{DrawingFormat, LayerFormat};
use crate::lists::ListedPlace;
use crate::search::spread::Flow;

#[derive(Debug, clap::Args)]
pub struct Reach {
    /// The start: a node's id, a node's name, or lat,lon (x,y on a projected layer); it may be repeated
    #[arg(
        long,
        value_name = "PLACE",
        allow_hyphen_values = true,
        required_unless_present = "origins"
    )]
    from: Vec<String>,

    /// Many starts: one place a line, a table of places, or a layer of points
    #[arg(long, value_name = "FILE", visible_alias = "sources")]
    origins: Option<PathBuf>,

    /// Let routes lead to those places, rather than from them
    #[arg(long)]
    inbound: bool,
    /// The most that a route may cost, or several such bounds; on OpenStreetMap data, in seconds or metres.
    /// Without it, every node is listed with the node before it
    #[arg(long, value_name = "COST", value_parser = cost, allow_hyphen_values = true, value_delimiter = ',')]
    within: Vec<f64>,
    /// Write the area within each bound as polygons into this file: GeoJSON, or .gpkg
    #[arg(long, value_name = "FILE", requires = "within")]
    polygons: Option<PathBuf>,
    /// Write the roads as far as they are reached, and the nodes, into this file
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    /// Draw the areas and the roads into this file
    #[arg(long, value_name = "FILE", requires = "within")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

pub(super) fn cost(text: &str) -> Result<f64, &'static str> {
    let cost = text.trim().parse().ok().filter(|cost| (0.0..=MAX_COST).contains(cost));
    cost.ok_or("give a number of at least 0, such as 600")
}

impl Reach {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, input, places) =
            (self.common.work.runner()?, &self.common.input, self.from.clone());
        let layers = || self.geojson.iter().chain(&self.polygons);
        check_outputs(self.common.json, layers().chain(&self.svg))?;
        runner.protect(input.files().chain(&self.origins), layers().chain(&self.svg))?;
        let list = self.origins.as_ref().map(|path| input.places(path)).transpose()?;
        let (graph, origins) = input.open(&runner, move |graph| {
            let typed: Vec<_> = places
                .iter()
                .map(|place| graph.locate(place).map(|stop| ListedPlace::new(place, stop)))
                .try_collect()?;
            Ok([typed, list.map_or(Ok(Vec::new()), |list| list.locate(graph))?].concat())
        })?;
        layers().try_for_each(|path| check_layer(&graph, path, LayerFormat::GeoJson))?;
        self.svg.iter().try_for_each(|_| DrawingFormat::Svg.check(&graph).map(drop))?;
        // An area without one of its origins would be another area.
        let stops = ListedPlace::all_stops(&origins)?;
        let within = self.within.iter().copied().reduce(f64::max).unwrap_or(f64::INFINITY);
        let (reach, bands) = runner.prepare_under("searching", |limits| {
            let flow = if self.inbound { Flow::Inbound } else { Flow::Outbound };
            let reach = crate::search::reach::Reach::new(&graph, &stops, flow, within, limits)?;
            let has_areas = self.polygons.is_some() || self.svg.is_some();
            has_areas
                .then(|| reach.bands_under(&self.within, limits))
                .transpose()
                .map(|bands| (reach, bands.unwrap_or_default()))
        })??;
        let from = match &origins[..] {
            [only] => only.label.clone(),
            all => words::counted(all.len(), "place"),
        };
        warn_of_moves(&[origins]);
        self.geojson.iter().try_for_each(|path| reach.layer().save(path, LayerFormat::GeoJson))?;
        self.polygons
            .iter()
            .try_for_each(|path| reach.layer_of(&bands).save(path, LayerFormat::GeoJson))?;
        self.svg
            .iter()
            .try_for_each(|path| write_atomically(path, |out| reach.write_svg(&bands, out)))?;
        print(if self.common.json {
            serde_json::to_string(&reach.labelled(&from))?
        } else {
            self.describe(&reach, &from)
        })?;
        Ok(Exit::Success)
    }

    fn describe(&self, reach: &crate::search::reach::Reach<'_>, from: &str) -> String {
        let (topology, from) = (&reach.graph.topology, terminal(from));
        let (beside, verb) =
            if self.inbound { ("before", "can reach") } else { ("after", "can be reached from") };
        let lines = reach.places.iter().zip(reach.predecessors()).map(|(place, before)| {
            let name =
                format!("{}  {}", topology.ids.text(place.node), topology.names.text(place.node));
            let before =
                before.filter(|_| self.within.is_empty()).map(|id| format!("  {beside} {id}"));
            format!(
                "{:>12}  {}",
                words::decimal(place.cost),
                terminal(&(name.trim_end().to_owned() + &before.unwrap_or_default()))
            )
        });
        let count = |within: f64| {
            let inside =
                reach.places().filter(|&(_, cost)| cost <= within || within >= reach.within);
            words::counted(inside.count(), "node")
        };
        let totals = self
            .within
            .iter()
            .map(|&within| format!("{} within {within} of {from}.", count(within)));
        let all =
            self.within.is_empty().then(|| format!("{} {verb} {from}.", count(f64::INFINITY)));
        lines.chain(totals).chain(all).join("\n")
    }
}
