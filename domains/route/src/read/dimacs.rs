//! The DIMACS shortest-path formats: `a from to cost` in `.gr`, and `v id x y` in `.co`.

use itertools::Itertools;
use oneloop_files::{Error, Source};

use super::builder::Builder;
use super::costs::{checked, named_weight};
use super::placed::Placed;
use super::record::Headings;
use crate::{Point, Road};

/// A `p` line is believed up to this many nodes, or else up to one for every four bytes of the file.
const ALWAYS_BELIEVED: usize = 100_000;

/// The three values of each line that begins with `letter`, with the line's number.
fn records<'s>(
    source: &'s Source,
    letter: &'s str,
    shape: &'s str,
) -> impl Iterator<Item = Result<(usize, [&'s str; 3]), Error>> {
    source.lines().filter_map(move |(line, text)| {
        let mut words = text.split_ascii_whitespace();
        let first =
            words.next().filter(|word| !word.starts_with(['c', 'C', 'p', 'P', '#', '%']))?;
        let values = words.collect_array().filter(|_| first.eq_ignore_ascii_case(letter));
        let wrong = || source.error_at(line, format!("this line should be `{letter} {shape}`"));
        Some(values.map(|values| (line, values)).ok_or_else(wrong))
    })
}

fn number(text: &str) -> Result<f64, String> {
    let number = oneloop_files::number(text);
    number.ok_or_else(|| format!("`{text}` is not a plain number"))
}

/// The counts of nodes and arcs that the `p` line gives.
fn announced(source: &Source) -> Option<(usize, usize)> {
    let line = source.text().lines().map(str::trim).find(|line| line.starts_with(['p', 'P']))?;
    line.split_ascii_whitespace().filter_map(|word| word.parse().ok()).collect_tuple()
}

pub(super) fn read_arcs(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let weights = vec!["cost".to_owned()];
    let name = builder.options.weight.as_deref().unwrap_or("cost");
    let has_costs =
        named_weight(source, &Headings::new(["cost", "weight"]), name, &weights)?.is_some();
    (builder.network.weight, builder.network.weights) = (name.to_lowercase(), weights);

    let counts = announced(source);
    let is_plausible = |nodes: &usize| *nodes <= ALWAYS_BELIEVED.max(source.text().len() / 4);
    builder.number_nodes(counts.map(|(nodes, _)| nodes).filter(is_plausible).unwrap_or(0));
    let mut arcs = 0;
    for record in records(source, "a", "FROM TO COST") {
        let (line, [from, to, cost]) = record?;
        let cost = number(cost).and_then(|number| checked(number, cost));
        let cost = cost.map_err(|cause| source.error_at(line, cause))?;
        let (from, to) = (builder.node(from), builder.node(to));
        builder.join(from, to, Road::new(if has_costs { cost } else { 1.0 }), true);
        arcs += 1;
    }
    let nodes = builder.network.graph.node_count();
    match counts {
        None => builder.warn(source.error("there is no line `p sp NODES ARCS`")),
        Some((said_nodes, said_arcs)) if counts != Some((nodes, arcs)) => {
            builder.warn(source.error(format!(
                "the `p` line says {said_nodes} nodes and {said_arcs} arcs, but there are {nodes} and {arcs}"
            )));
        }
        Some(_) => {}
    }
    Ok(())
}

pub(super) fn read_points(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut placed = Placed::default();
    for record in records(source, "v", "ID X Y") {
        let (line, [id, x, y]) = record?;
        let [x, y] = [x, y].map(|text| number(text).map_err(|cause| source.error_at(line, cause)));
        let node = builder.node(id);
        let (place, point) = (&mut builder.network.graph[node], Point { x: x?, y: y? });
        placed.set(node, place, point, |cause| source.error_at(line, cause));
    }
    placed.finish(builder);
    // Road graphs give millionths of a degree. Smaller numbers are on a plane, or plain degrees.
    let in_degrees = |point: Point| Point { x: point.x / 1e6, y: point.y / 1e6 };
    let points = || builder.network.graph.node_weights().filter_map(|place| place.point);
    if points().all(|p| in_degrees(p).is_on_globe()) && points().all(|p| p.x.hypot(p.y) > 1e6) {
        builder.is_on_globe = Some(true);
        for place in builder.network.graph.node_weights_mut() {
            place.point = place.point.map(in_degrees);
        }
    }
    Ok(())
}
