//! The DIMACS shortest-path formats: `a from to cost` in `.gr`, and `v id x y` in `.co`.

use itertools::Itertools;
use oneloop_files::{Error, Source};
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::network::Road;

use super::builder::Builder;
use super::costs::{cost_in, plain_number};
use super::crs::Crs;
use super::placed::Placed;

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

fn is_announcement(line: &str) -> bool {
    line.trim_start().starts_with(['p', 'P'])
}

/// The counts of nodes and arcs that the `p` line gives.
fn announced(source: &Source) -> Option<(usize, usize)> {
    let line = source.text().lines().find(|line| is_announcement(line))?;
    line.split_ascii_whitespace().filter_map(|word| word.parse().ok()).collect_tuple()
}

pub(super) fn read_arcs(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let (has_costs, counts) = (builder.has_costs(source)?, announced(source));
    builder.number_nodes(source, counts.map_or(0, |(nodes, _)| nodes));
    let mut arcs = 0;
    for record in records(source, "a", "FROM TO COST") {
        let (line, [from, to, cost]) = record?;
        let cost = cost_in(cost).map_err(|cause| source.error_at(line, cause))?;
        let (from, to) = (builder.node(from), builder.node(to));
        builder.join(from, to, Road::new(if has_costs { cost } else { 1.0 }), true);
        arcs += 1;
    }
    let nodes = builder.network.graph.node_count();
    if let Some((line, _)) = source.lines().filter(|(_, text)| is_announcement(text)).nth(1) {
        return Err(source.error_at(line, "this is a second `p` line; give one graph in a file"));
    }
    // Some files count from 0.
    let counted = nodes - usize::from(builder.find("0").is_some());
    match counts {
        Some((said_nodes, _)) if counted > said_nodes => {
            return Err(source.error(format!(
                "the `p` line says {said_nodes} nodes, but there are {counted}; an arc names a node past them"
            )));
        }
        None => builder.warn(source.error("there is no line `p sp NODES ARCS`")),
        Some((_, said_arcs)) if arcs < said_arcs => {
            return Err(source.error(format!(
                "the `p` line says {said_arcs} arcs, but there are {arcs}; the file is cut short"
            )));
        }
        Some((said_nodes, said_arcs)) if counts != Some((nodes, arcs)) => {
            builder.warn(source.error(format!(
                "the `p` line says {said_nodes} nodes and {said_arcs} arcs, but there are {nodes} and {arcs}"
            )));
        }
        Some(_) => {}
    }
    Ok(())
}

#[cfg_attr(not(feature = "disk"), expect(dead_code, reason = "nodes come in a second file"))]
pub(super) fn read_points(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut placed = Placed::default();
    for record in records(source, "v", "ID X Y") {
        let (line, [id, x, y]) = record?;
        let [x, y] =
            [x, y].map(|text| plain_number(text).map_err(|cause| source.error_at(line, cause)));
        let node = builder.node(id);
        let (place, point) = (&mut builder.network.graph[node], Point { x: x?, y: y? });
        placed.set(node, place, point, |cause| source.error_at(line, cause))?;
    }
    // Road graphs give millionths of a degree. Smaller numbers are on a plane.
    let in_degrees = |point: Point| Point { x: point.x / 1e6, y: point.y / 1e6 };
    let points = || builder.network.graph.node_weights().filter_map(|place| place.point);
    if builder.crs.is_none_or(|crs| crs == Crs::Degrees)
        && points().all(|p| in_degrees(p).is_on_globe())
        && points().all(|p| p.x.hypot(p.y) > 1e6)
    {
        builder.crs = Some(Crs::Degrees);
        for place in builder.network.graph.node_weights_mut() {
            place.point = place.point.map(in_degrees);
        }
    }
    Ok(())
}
