//! Lists of neighbours, a node to a line: `1 2,5 8,2` with costs, `a: b c` without, and METIS's.

use foldhash::HashSet;
use oneloop_files::{Error, Source, number, whole_number};
use oneloop_route_graph::network::Road;

use super::builder::Builder;
use super::costs::cost_in;
use super::edges::{Columns, add_sheet};
use super::record::{FROM, Sheet, TO};

/// Only this many lines are sampled to tell the format.
const SAMPLE_LINES: usize = 1000;

fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = source.lines().map(|(line, text)| (line, text.trim()));
    lines.filter(|(_, text)| !text.is_empty() && !text.starts_with(['#', '%']))
}

/// A line's node, whether a colon follows it, and the words of its neighbours.
fn split(text: &str) -> (&str, bool, impl Iterator<Item = &str> + Clone) {
    let marked = text.split_once(": ").or_else(|| text.strip_suffix(':').zip(Some("")));
    let marked = marked
        .or_else(|| text.split_once(":\t"))
        .filter(|(node, _)| !node.contains([',', ';', '\t']));
    let (node, rest) =
        marked.or_else(|| text.split_once(char::is_whitespace)).unwrap_or((text, ""));
    let words = rest.split_whitespace().map(|word| word.trim_end_matches([',', ';']));
    (node.trim(), marked.is_some(), words.filter(|word| !word.is_empty()))
}

/// `b,5`, `b:5`, `b(5)` or `(b,5)`.
fn with_cost(word: &str) -> Option<(&str, &str)> {
    let (node, cost) = word.trim_matches(['(', ')']).split_once([',', ':', '('])?;
    number(cost).map(|_| (node, cost))
}

/// Whether every node has a colon after it; or every neighbour has a cost, and a node has several.
pub(super) fn is_adjacency_list(source: &Source) -> bool {
    let sample = || lines(source).take(SAMPLE_LINES).map(|(_, text)| split(text));
    let has_costs = sample().all(|(node, _, mut words)| {
        !node.contains(',') && words.all(|word| with_cost(word).is_some())
    });
    sample().next().is_some() && sample().all(|(_, is_marked, _)| is_marked)
        || has_costs && sample().any(|(.., words)| words.count() > 1)
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut edges = Sheet::new(source);
    let has_costs =
        lines(source).flat_map(|(_, text)| split(text).2).all(|word| with_cost(word).is_some());
    for (line, text) in lines(source) {
        let (node, _, words) = split(text);
        builder.node(node);
        for word in words {
            if !has_costs && word.contains([',', ':', '(']) {
                let cause = format!(
                    "`{word}` is unclear; part neighbours by spaces, and give a cost to all, as in `b,5`, or to none"
                );
                return Err(source.error_at(line, cause));
            }
            edges.set(FROM, node);
            edges.set(TO, with_cost(word).map_or(word, |(neighbour, _)| neighbour));
            if let Some((_, cost)) = with_cost(word) {
                edges.set_named("cost", cost)?;
            }
            edges.end_record(line);
        }
    }
    add_sheet(builder, &edges, Columns::OF_A_LIST)
}

/// The graph of a METIS file: how many nodes there are, and each direction of each edge with its cost.
pub(super) struct Metis {
    nodes: usize,
    arcs: Vec<([usize; 2], f64)>,
}

impl Metis {
    /// The first line is `NODES EDGES [FORMAT [WEIGHTS]]`. Line `i` after it, even an empty one, lists
    /// the neighbours of node `i`, so every edge stands twice.
    pub(super) fn parse(source: &Source) -> Result<Self, Error> {
        let lines = source.lines().filter(|(_, text)| !text.trim_start().starts_with('%'));
        let mut lines = lines.skip_while(|(_, text)| text.trim().is_empty());
        let (line, first) = lines.next().unwrap_or((1, ""));
        let counts: Option<Vec<u32>> = first.split_whitespace().map(whole_number).collect();
        let (nodes, edges, format, weights) = match counts.unwrap_or_default()[..] {
            [nodes, edges] => (nodes, edges, 0, 0),
            [nodes, edges, format @ (0 | 1 | 10 | 11 | 100 | 101 | 110 | 111), ref rest @ ..]
                if rest.len() < 2 =>
            {
                (nodes, edges, format, rest.first().copied().unwrap_or(1))
            }
            _ => {
                return Err(source
                    .error_at(line, "this line should be `NODES EDGES`, and perhaps a format"));
            }
        };
        let (nodes, has_costs) = (nodes as usize, format % 10 == 1);
        let of_the_node = (format / 100) as usize + (format / 10 % 10) as usize * weights as usize;
        let mut arcs = Vec::new();
        for (node, (line, text)) in (1..).zip(lines) {
            let mut words = text.split_whitespace().skip(of_the_node);
            while let Some(word) = words.next() {
                let other = whole_number(word).filter(|&other| {
                    (1..=nodes).contains(&other) && other != node && node <= nodes
                });
                let fault = || {
                    format!(
                        "this line should list other nodes from 1 to {nodes}, as neighbours of node {node}"
                    )
                };
                let cost =
                    if has_costs { cost_in(words.next().unwrap_or_default()) } else { Ok(1.0) };
                let arc = other.ok_or_else(fault).and_then(|other| Ok(([node, other], cost?)));
                arcs.push(arc.map_err(|cause| source.error(cause).at_line(line, text))?);
            }
        }
        if arcs.len() != 2 * edges as usize {
            let listed = arcs.len();
            return Err(source.error(format!(
                "it says {edges} edges, each listed twice, but lists {listed} neighbours"
            )));
        }
        let listed: HashSet<_> = arcs.iter().map(|&(ends, _)| ends).collect();
        match arcs.iter().find(|([a, b], _)| !listed.contains(&[*b, *a])) {
            Some(([a, b], _)) => {
                Err(source.error(format!("node {a} lists {b}, but {b} does not list {a}")))
            }
            None => Ok(Self { nodes, arcs }),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arcs.is_empty()
    }

    pub(super) fn add(self, source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
        let has_costs = builder.has_costs(source)?;
        builder.number_nodes(source, self.nodes);
        for (ends, cost) in self.arcs {
            let [from, to] = ends.map(|id| builder.node(&id.to_string()));
            builder.join(from, to, Road::new(if has_costs { cost } else { 1.0 }), true);
        }
        builder.network.is_undirected = true;
        builder.decide("read as", "METIS's lists of neighbours");
        Ok(())
    }
}

pub(super) fn read_metis(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    Metis::parse(source)?.add(source, builder)
}
