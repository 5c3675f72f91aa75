//! OpenStreetMap. The file is read twice, first for its ways and then for the nodes that those use,
//! so nothing else is ever held.

mod element;
mod history;
mod json;
mod nodes;
mod overpass;
#[cfg(feature = "pbf")]
mod pbf;
mod profile;
mod roads;
mod turns;
mod ways;
mod xml;

use std::io::BufRead;

use element::{Element, Pass};
use itertools::Itertools;
use nodes::Nodes;
use oneloop_files::{Error, Source, did_you_mean};
pub use profile::Profile;
use ways::Ways;

use super::{Format, Reader};
use crate::Network;
use crate::network::Snapping;

const WEIGHTS: [&str; 2] = ["time", "distance"];

/// Reads the file once, and tells of each element that the pass is for.
type Scan<'a> = &'a dyn Fn(Pass, &mut dyn FnMut(Element<'_>)) -> Result<(), Error>;

/// Reads XML or PBF.
pub(super) fn read<R: BufRead>(
    options: &Reader,
    file: &str,
    format: Format,
    open: impl Fn() -> Result<R, Error>,
) -> Result<Network, Error> {
    build(options, file, &|pass, visit| match format {
        #[cfg(feature = "pbf")]
        Format::OsmPbf => pbf::scan(file, open()?, pass, visit),
        #[cfg(not(feature = "pbf"))]
        Format::OsmPbf => Err(Error::new(file, "this build lacks the feature `pbf`")),
        _ => xml::scan(file, &mut open()?, pass, visit),
    })
}

/// Tells OpenStreetMap's JSON from other JSON, which has the same extension.
pub(super) fn true_format(source: &Source, format: Format) -> Format {
    if format == Format::Json && json::is_osm_json(source) { Format::OsmJson } else { format }
}

pub(super) fn read_json(options: &Reader, source: &Source) -> Result<Network, Error> {
    let document = json::Document::parse(source)?;
    build(options, source.name(), &|pass, visit| document.scan(source, pass, visit))
}

fn build(options: &Reader, file: &str, scan: Scan<'_>) -> Result<Network, Error> {
    let weight = options.weight.as_deref().unwrap_or(WEIGHTS[0]).to_lowercase();
    if !WEIGHTS.contains(&weight.as_str()) {
        let hint = did_you_mean(&weight, WEIGHTS);
        return Err(Error::new(
            file,
            format!("there is no weight `{weight}` among time, distance{hint}"),
        ));
    }
    let mut profile = options.profile.clone().map_or_else(|| Profile::load("car"), Ok)?;
    let profile_checksum = profile.checksum();
    if options.is_undirected {
        profile.ignore_directions();
    }
    let mut ways = Ways::default();
    scan(Pass::WaysAndRelations, &mut |element| ways.add(&profile, &element))?;
    let outdated = ways.keep_current();
    let mut nodes = Nodes::used_by(&ways);
    scan(Pass::Nodes, &mut |element| nodes.add(&profile, &element))?;

    let mut network = Network {
        is_on_globe: true,
        is_undirected: options.is_undirected,
        weights: WEIGHTS.map(str::to_owned).into(),
        snapping: Snapping::ConnectedRoad,
        profile: Some(profile.name().to_owned()),
        profile_checksum: Some(profile_checksum),
        weight,
        ..Network::default()
    };
    let built = roads::build(&ways, &nodes, &mut network);
    if network.graph.edge_count() == 0 {
        let cause = if built.incomplete_ways > 0 {
            "its roads have no coordinates, as their nodes are not in it; end an Overpass query with `out geom;`".to_owned()
        } else {
            format!("it has no roads for the profile `{}`", profile.name())
        };
        return Err(Error::new(file, cause));
    }
    let broken = ways.broken_relations + turns::apply(&mut ways, &nodes, &built, &mut network);
    let faults = [
        (ways.restrictions_not_applied, "turn restrictions through a way, not applied"),
        (broken, "broken turn restrictions"),
        (built.incomplete_ways, "ways with missing nodes"),
        (outdated + nodes.outdated, "deleted or superseded elements, left out"),
    ];
    let faults = faults.iter().filter(|(count, _)| *count > 0);
    let faults = faults.map(|(count, what)| format!("{what}: {count}")).join("; ");
    network.warnings.extend((!faults.is_empty()).then(|| Error::new(file, faults).to_string()));
    Ok(network)
}
