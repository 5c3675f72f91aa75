//! `route reach`.

use std::path::PathBuf;

use itertools::Itertools;
use oneloop::Limits;
use oneloop_files::{escape::terminal, is_standard_stream, write_atomically};
use oneloop_harness::{Exit, Result, WorkArgs, bail, print, warn, words};

use super::input::Input;
use crate::{DrawingFormat, MAX_COST, far_from_roads};

#[derive(Debug, clap::Args)]
pub struct Reach {
    /// The start: a node's id, a node's name, or lat,lon (x,y on a projected layer)
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,
    /// The most that a route may cost; on OpenStreetMap data, in seconds or metres
    #[arg(long, value_name = "COST", value_parser = cost, allow_hyphen_values = true)]
    within: f64,
    /// Write the roads as far as they are reached, and the nodes, into this file
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

fn cost(text: &str) -> Result<f64, &'static str> {
    let cost = text.parse().ok().filter(|cost| (0.0..=MAX_COST).contains(cost));
    cost.ok_or("give a number of at least 0, such as 600")
}

impl Reach {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, place) = (self.work.runner()?, self.from.clone());
        if self.json && self.geojson.as_deref().is_some_and(is_standard_stream) {
            bail!("--json needs standard output to itself, so no output can be `-`");
        }
        runner.protect(self.input.files(), &self.geojson)?;
        let (graph, from) = self.input.open(&runner, move |graph| Ok(graph.locate(&place)?))?;
        if self.geojson.is_some() {
            DrawingFormat::GeoJson.check(&graph)?.into_iter().for_each(warn);
        }
        let reach = runner.prepare("searching", |signal| {
            graph.reach(&from, self.within, &Limits::none().signal(signal))
        })??;
        far_from_roads([(&self.from[..], reach.snapped_m())]).into_iter().for_each(warn);
        if let Some(path) = &self.geojson {
            write_atomically(path, |out| reach.write_geojson(out))?;
        }
        if self.json {
            print(serde_json::to_string(&reach.labelled(&self.from))?)?;
            return Ok(Exit::Success);
        }
        let lines = reach.places.iter().map(|&(node, cost)| {
            let place =
                format!("{}  {}", graph.topology.ids.text(node), graph.topology.names.text(node));
            format!("{:>12}  {}\n", words::decimal(cost), terminal(place.trim_end()))
        });
        let (count, from) = (words::counted(reach.places.len(), "node"), terminal(&self.from));
        print(format_args!("{}{count} within {} of {from}.", lines.format(""), self.within))?;
        Ok(Exit::Success)
    }
}
