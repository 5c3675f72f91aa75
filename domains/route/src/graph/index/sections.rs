//! Since version 2: the arrays by name. An empty one is left out.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, cast_slice};
use foldhash::HashMap;
use oneloop_route_graph::about::About;
use oneloop_route_graph::column::Column;
use oneloop_route_graph::freeze::Layers;
use oneloop_route_graph::metric::Metric;
use oneloop_route_graph::places::{BoxTree, Directory, Gazetteer, Places, Snapper};
use oneloop_route_graph::streets::Snapping;
use oneloop_route_graph::topology::{Topology, Turns};
use oneloop_route_hierarchy::{Contracted, Order};
use serde::{Deserialize, Serialize};

use super::content::Content;
use crate::graph::{Graph, SNAP_WITHIN};

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(flatten)]
    pub(super) about: About,
    pub(super) is_on_globe: bool,
    pub(super) snapping: Snapping,
    pub(super) costs_are_equal: bool,
    /// A distance that is no longer read, and that within which two points are the same.
    snapping_distances: Option<[f64; 2]>,
    /// Whether the section `scraps` was made. An empty one is left out.
    #[serde(default)]
    has_scraps: bool,
    #[serde(default)]
    sections: Vec<String>,
}

/// A struct's columns under their names, so that writing and reading cannot disagree.
trait Sections {
    fn list<'a>(&'a self, into: &mut Vec<(&'static str, &'a [u8])>);
    fn fill(&mut self, from: &Named) -> Option<()>;
}

macro_rules! sections {
    ($($owner:ty { $($name:literal: $($field:ident).+,)+ })+) => {$(
        impl Sections for $owner {
            fn list<'a>(&'a self, into: &mut Vec<(&'static str, &'a [u8])>) {
                into.extend([$(($name, cast_slice(&self.$($field).+))),+]);
            }

            fn fill(&mut self, from: &Named) -> Option<()> {
                $(self.$($field).+ = from.column($name)?;)+
                Some(())
            }
        }
    )+};
}

sections! {
    Topology {
        "first road": first_road,
        "heads": heads,
        "originals": originals,
        "id starts": ids.starts,
        "ids": ids.items,
        "name starts": names.starts,
        "names": names.items,
        "points": points,
        "bend starts": bends.starts,
        "bends": bends.items,
        "bend ids": bend_ids,
        "way ids": way_ids,
        "kinds": kinds,
        "streets": streets,
        "references": references,
        "street name starts": street_names.starts,
        "street names": street_names.items,
        "preferences": preferences,
        "rows": rows,
        "row id starts": row_ids.starts,
        "row ids": row_ids.items,
        "row line starts": row_lines.starts,
        "row lines": row_lines.items,
    }
    Turns {
        "first turn": first_turn,
        "turns": next,
        "entries": entries,
        "copies": copies,
        "first vertex": at_node.starts,
        "vertices": at_node.items,
    }
    Metric {
        "arcs": arcs,
        "road costs": road_costs,
        "turn seconds": turn_seconds,
        "turn costs": turn_costs,
        "second costs": second_costs,
        "distances": distances,
        "durations": durations,
        "changed parts": parts,
    }
    Contracted {
        "ranks": ranks,
        "first upward arc": first_arc,
        "upward arcs": arcs,
        "arc ids": arc_ids,
        "shortcuts": shortcuts,
        "top costs": top_table.costs,
        "top legs": top_table.last_legs,
        "label spans": labels.spans,
        "label hubs": labels.hubs,
        "whole label costs": labels.whole_costs,
        "label costs": labels.costs,
    }
    Order {
        "dissection order": vertices,
    }
    Gazetteer {
        "place name starts": names.starts,
        "place names": names.items,
        "place points": points,
        "prominences": prominences,
    }
    Directory {
        "node directory": nodes,
        "bend directory": bends,
    }
    BoxTree {
        "snapping items": items,
        "snapping boxes": boxes,
    }
}

/// The arrays that do not follow from others, whether empty or not.
pub(super) fn as_read(graph: &Graph) -> Vec<(&'static str, &[u8])> {
    let mut all = Vec::new();
    graph.topology.list(&mut all);
    graph.topology.turns.iter().for_each(|turns| turns.list(&mut all));
    graph.metric.list(&mut all);
    graph.places.gazetteer.list(&mut all);
    all
}

/// The header and the arrays that it names.
pub(super) fn of(graph: &Graph) -> (Header, Vec<&[u8]>) {
    let (topology, places, mut all) = (&*graph.topology, &*graph.places, as_read(graph));
    let snapper =
        (topology.is_on_globe || topology.is_projected()).then(|| places.snapper(topology));
    graph.contracted.iter().for_each(|contracted| contracted.list(&mut all));
    graph.order.iter().for_each(|order| order.list(&mut all));
    places.directory(topology).list(&mut all);
    if let Some(snapper) = snapper {
        snapper.tree.list(&mut all);
    }
    let has_scraps = topology.snapping == Snapping::ConnectedRoad;
    all.extend(has_scraps.then(|| ("scraps", cast_slice(topology.scraps()))));
    all.retain(|(_, array)| !array.is_empty());
    let header = Header {
        about: graph.about.clone(),
        is_on_globe: topology.is_on_globe,
        snapping: topology.snapping,
        costs_are_equal: graph.metric.costs_are_equal,
        snapping_distances: snapper.map(|snapper| [SNAP_WITHIN, snapper.same]),
        has_scraps,
        sections: all.iter().map(|&(name, _)| name.to_owned()).collect(),
    };
    (header, all.into_iter().map(|(_, array)| array).collect())
}

struct Named {
    content: Content,
    ranges: HashMap<String, Range<usize>>,
}

impl Named {
    fn column<T: Pod>(&self, name: &str) -> Option<Column<T>> {
        let range = self.ranges.get(name).cloned();
        range.map_or_else(|| Some(Column::default()), |range| self.content.column_at(range))
    }

    fn read<S: Sections + Default>(&self) -> Option<S> {
        let mut part = S::default();
        part.fill(self).map(|()| part)
    }
}

pub(super) fn graph(mut content: Content) -> Option<Graph> {
    let Header {
        about,
        is_on_globe,
        snapping,
        costs_are_equal,
        snapping_distances,
        has_scraps,
        sections,
    } = serde_json::from_slice(&content.column()?).ok()?;
    let ranges = sections.into_iter().map(|name| Some((name, content.next_range()?)));
    let named = Named { ranges: ranges.collect::<Option<_>>()?, content };

    let turns = Some(named.read::<Turns>()?).filter(|turns| !turns.first_turn.is_empty());
    let topology = Topology { is_on_globe, snapping, turns, ..named.read()? };
    if has_scraps {
        topology.set_scraps(named.column("scraps")?);
    }
    let metric = Metric { costs_are_equal, counts_turns: about.counts_turns(), ..named.read()? };
    let (mut places, tree) = (Places::new(named.read()?), named.read()?);
    places.directory = OnceLock::from(named.read::<Directory>()?);
    if let Some([_, same]) = snapping_distances {
        places.snapper = OnceLock::from(Snapper::with_tree(tree, same));
    }
    let contracted = Some(named.read::<Contracted>()?).filter(|own| !own.first_arc.is_empty());
    let order = Some(named.read::<Order>()?).filter(|order| !order.vertices.is_empty());
    let graph = Graph::new(Layers { about, topology, metric, places });
    named.content.is_used_up().then(|| Graph {
        contracted: contracted.map(Arc::new),
        order,
        ..graph
    })
}
