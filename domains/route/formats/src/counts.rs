//! The counts of nodes and edges above a list, as contests and textbooks write them.

use foldhash::HashSet;
use itertools::Itertools;
use oneloop_files::{Error, Source};

use super::builder::Builder;

/// A declared count of nodes is believed up to this many for each edge, and this many more.
const NODES_FOR_AN_EDGE: usize = 2;
const LONE_NODES: usize = 100_000;

pub(super) struct Counted {
    /// The file with empty lines in place of the counts.
    pub(super) edges: Source,
    nodes: usize,
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '|']).filter(|cell| !cell.is_empty())
}

/// The counts are `NODES EDGES` on one line or on two, and must fit the rows below them.
pub(super) fn find(source: &Source) -> Result<Option<Counted>, Error> {
    let mut rows = source
        .lines()
        .filter(|(_, text)| cells(text).next().is_some_and(|cell| !cell.starts_with(['#', '%'])));
    let numbers =
        |text| cells(text).map(|cell| cell.parse::<usize>().ok()).collect::<Option<Vec<_>>>();
    let Some((first_line, first)) = rows.next() else { return Ok(None) };
    let (last_line, [nodes, edges]) = match numbers(first).unwrap_or_default()[..] {
        [nodes, edges] => (first_line, [nodes, edges]),
        [nodes]
            if let Some((line, second)) = rows.next()
                && let Some(&[edges]) = numbers(second).as_deref() =>
        {
            (line, [nodes, edges])
        }
        _ => return Ok(None),
    };
    let could_be_an_edge = first_line == last_line
        && rows.clone().next().is_none_or(|(_, text)| cells(text).count() == 2);
    let found = rows.clone().count();
    if found != edges {
        let cause = format!("this says {nodes} nodes and {edges} edges, but {found} rows follow");
        return if could_be_an_edge { Ok(None) } else { Err(source.error_at(first_line, cause)) };
    }
    let ids = || rows.clone().flat_map(|(_, text)| cells(text).take(2));
    if could_be_an_edge && (edges == 0 || ids().collect::<HashSet<_>>().len() > nodes) {
        return Ok(None);
    }
    let kept = source
        .lines()
        .map(|(line, text)| if (first_line..=last_line).contains(&line) { "" } else { text });
    Ok(Some(Counted { edges: Source::new(source.name(), { kept }.join("\n")), nodes }))
}

impl Counted {
    /// Adds the nodes that no edge names, counting from 0 if an id is 0, and else from 1.
    pub(super) fn add_lone_nodes(&self, builder: &mut Builder<'_>) {
        builder.decide("first line", "counts the nodes and the edges (the counts fit)");
        let graph = &builder.network.graph;
        let ids: Option<Vec<usize>> =
            graph.node_weights().map(|place| place.id.parse().ok()).collect();
        let Some((least, most)) = ids.into_iter().flatten().minmax().into_option() else { return };
        let ids = match (least, most) {
            _ if self.nodes > LONE_NODES + NODES_FOR_AN_EDGE * graph.edge_count()
                || most > self.nodes =>
            {
                return;
            }
            (0, _) => 0..self.nodes,
            _ => 1..self.nodes + 1,
        };
        ids.for_each(|id| _ = builder.node(&id.to_string()));
    }
}
