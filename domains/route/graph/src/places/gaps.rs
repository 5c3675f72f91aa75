//! Where the lines of a layer nearly meet: the commonest reason why it has no route.

use foldhash::HashMap;

use super::snap::Snapper;
use crate::topology::Topology;

/// A wider gap, in metres, is taken to be meant.
const WIDEST: f64 = 25.0;

/// A union-find forest of the components, joined across the narrowest gaps first. Each has the
/// component that it was joined to, and across what gap.
#[derive(Debug)]
pub(super) struct Gaps(HashMap<u32, (u32, f64)>);

impl Gaps {
    pub(super) fn new(topology: &Topology, snapper: &Snapper) -> Self {
        let mut crossings = crossings(topology, snapper);
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut forest, mut sizes) =
            (Self(HashMap::default()), vec![1_u32; topology.node_count()]);
        for (gap, components) in crossings {
            let mut roots = components.map(|component| forest.root(component));
            roots.sort_by_key(|&root| sizes[root as usize]);
            let [smaller, larger] = roots;
            if smaller != larger {
                sizes[larger as usize] += sizes[smaller as usize];
                forest.0.insert(smaller, (larger, gap));
            }
        }
        forest
    }

    fn root(&self, mut component: u32) -> u32 {
        while let Some(&(parent, _)) = self.0.get(&component) {
            component = parent;
        }
        component
    }

    /// The gap at which two components became one.
    pub(super) fn between(&self, mut ends: [u32; 2]) -> Option<f64> {
        let mut widest = None;
        while ends[0] != ends[1] {
            let links = (0..2).filter_map(|side| Some((side, *self.0.get(&ends[side])?)));
            let (side, (parent, gap)) = links.min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;
            (ends[side], widest) = (parent, Some(gap));
        }
        widest
    }
}

/// The gaps from each dead end to the roads of other components.
fn crossings(topology: &Topology, snapper: &Snapper) -> Vec<(f64, [u32; 2])> {
    let components = topology.components();
    let mut crossings = Vec::new();
    for end in dead_ends(topology) {
        let Some(point) = topology.point(end) else { continue };
        let (own, here) = (components[end as usize], point.position(topology.is_on_globe));
        let component = |road| components[topology.head(road) as usize];
        let near = snapper.within(topology, here, WIDEST, &|road| component(road) != own);
        crossings.extend(near.iter().map(|near| (near.distance, [own, component(near.item)])));
    }
    crossings
}

/// The nodes with just one neighbour.
fn dead_ends(topology: &Topology) -> impl Iterator<Item = u32> {
    let mut neighbours = vec![(None, true); topology.node_count()];
    for [tail, head] in topology.road_ends() {
        for (node, other) in [(tail, head), (head, tail)] {
            let (first, is_only) = &mut neighbours[node as usize];
            *is_only &= *first.get_or_insert(other) == other;
        }
    }
    let is_end = |(first, is_only): (Option<u32>, bool)| first.is_some() && is_only;
    (0..).zip(neighbours).filter(move |&(_, own)| is_end(own)).map(|(node, _)| node)
}
