//! Scraps of road that the source data cuts off, such as a car park's aisles behind a barrier.

use foldhash::HashMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::Topology;
use super::main_piece::MainPiece;
use crate::column::span;
use crate::geometry;

/// With more metres of road than this, a piece that is cut off is a real island.
const LONGEST_SCRAP: f64 = 1000.0;

/// The roads that cannot be both reached from the bulk of the map and left for it, where those that
/// hang together are short.
pub(super) fn find(topology: &Topology) -> Vec<u32> {
    let heads = topology.arc_heads();
    let arcs_from =
        |tail| heads[span(topology.first_arc(), tail)].iter().map(move |&head| [tail, head]);
    let vertices = topology.vertex_count();
    let main = MainPiece::new(vertices, (0..vertices as u32).flat_map(arcs_from));
    let ends = topology.road_ends().collect_vec();
    let (is_reached, is_left): (Vec<_>, Vec<_>) = match &topology.turns {
        None => ends
            .iter()
            .map(|&[tail, head]| {
                (main.is_reached_from[tail as usize], main.leads_to[head as usize])
            })
            .unzip(),
        Some(turns) => {
            let mut is_reached = vec![false; ends.len()];
            for vertex in main.is_reached_from.iter().positions(|&is_reached| is_reached) {
                is_reached[turns.road_of(vertex as u32) as usize] = true;
            }
            (is_reached, main.leads_to)
        }
    };
    // A stop on a two-way road may be reached in one direction, and left in the other.
    let is_cut_off = |&road: &u32| {
        let both =
            || topology.roads_between(topology.head(road), topology.tail(road)).chain([road]);
        !(both().any(|road| is_reached[road as usize]) && both().any(|road| is_left[road as usize]))
    };
    let cut_off = (0..ends.len() as u32).filter(is_cut_off).collect_vec();
    let mut pieces = UnionFind::new(topology.node_count());
    for &road in &cut_off {
        pieces.union(ends[road as usize][0], ends[road as usize][1]);
    }
    let piece_of = |road: u32| pieces.find(ends[road as usize][0]);
    let mut metres = HashMap::<u32, f64>::default();
    for &road in &cut_off {
        let is_two_way =
            topology.roads_between(topology.head(road), topology.tail(road)).next().is_some();
        *metres.entry(piece_of(road)).or_default() +=
            geometry::metres(topology.line(road)) / if is_two_way { 2.0 } else { 1.0 };
    }
    cut_off.into_iter().filter(|&road| metres[&piece_of(road)] <= LONGEST_SCRAP).collect()
}
