//! `route reach`.

use std::path::PathBuf;

use itertools::Itertools;
use oneloop::Limits;
use oneloop_files::{escape::terminal, write_atomically};
use oneloop_harness::{Exit, Result, print, warn, words};
use oneloop_route_graph::network::MAX_COST;

use super::drawings::check_outputs;
use super::input::Common;
use super::warn_if_far;
use crate::export::DrawingFormat;
use crate::search::reach::Band;

#[derive(Debug, clap::Args)]
pub struct Reach {
    /// The start: a node's id, a node's name, or lat,lon (x,y on a projected layer)
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,
    /// The most that a route may cost, or several such bounds; on OpenStreetMap data, in seconds or metres.
    /// Without it, every node is listed with the node before it
    #[arg(long, value_name = "COST", value_parser = cost, allow_hyphen_values = true, value_delimiter = ',')]
    within: Vec<f64>,
    /// Write the area within each bound as GeoJSON polygons into this file
    #[arg(long, value_name = "FILE", requires = "within")]
    polygons: Option<PathBuf>,
    /// Write the roads as far as they are reached, and the nodes, into this file
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub(super) fn cost(text: &str) -> Result<f64, &'static str> {
    let cost = text.trim().parse().ok().filter(|cost| (0.0..=MAX_COST).contains(cost));
    cost.ok_or("give a number of at least 0, such as 600")
}

impl Reach {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, place) = (self.common.work.runner()?, self.from.clone());
        let outputs = || self.geojson.iter().chain(&self.polygons);
        check_outputs(self.common.json, outputs())?;
        runner.protect(self.common.input.files(), outputs())?;
        let (graph, from) =
            self.common.input.open(&runner, move |graph| Ok(graph.locate(&place)?))?;
        if outputs().next().is_some() {
            DrawingFormat::GeoJson.check(&graph)?.into_iter().for_each(warn);
        }
        let within = self.within.iter().copied().reduce(f64::max).unwrap_or(f64::INFINITY);
        let (reach, bands) = runner.prepare("searching", |signal| {
            let limits = Limits::none().signal(signal);
            let reach = graph.reach(&from, within, &limits)?;
            let bands = self.polygons.as_ref().map(|_| reach.bands_under(&self.within, &limits));
            bands.transpose().map(|bands| (reach, bands))
        })??;
        warn_if_far([(&self.from[..], reach.snapped_m())]);
        if let Some(path) = &self.geojson {
            write_atomically(path, |out| reach.write_geojson(out))?;
        }
        if let Some((path, bands)) = self.polygons.as_ref().zip(bands) {
            write_atomically(path, |out| Band::write_geojson(&bands, out))?;
        }
        if self.common.json {
            print(serde_json::to_string(&reach.labelled(&self.from))?)?;
            return Ok(Exit::Success);
        }
        print(self.describe(&reach))?;
        Ok(Exit::Success)
    }

    fn describe(&self, reach: &crate::search::reach::Reach<'_>) -> String {
        let (topology, from) = (&reach.graph.topology, terminal(&self.from));
        let lines = reach.places.iter().zip(reach.predecessors()).map(|(place, before)| {
            let name =
                format!("{}  {}", topology.ids.text(place.node), topology.names.text(place.node));
            let before =
                before.filter(|_| self.within.is_empty()).map(|id| format!("  after {id}"));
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
        let all = self
            .within
            .is_empty()
            .then(|| format!("{} can be reached from {from}.", count(f64::INFINITY)));
        lines.chain(totals).chain(all).join("\n")
    }
}
