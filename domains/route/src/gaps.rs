//! Where the lines of a layer nearly meet: the commonest reason why it has no route.

use foldhash::HashMap;

use crate::network::Snapping;
use crate::{Graph, Stop};

/// A wider gap, in metres, is taken to be meant.
const WIDEST: f64 = 25.0;

/// A union-find forest of the components, joined across the narrowest gaps first. Each has the
/// component that it was joined to, and across what gap.
#[derive(Debug)]
pub(crate) struct Gaps(HashMap<u32, (u32, f64)>);

impl Gaps {
    fn new(graph: &Graph) -> Self {
        let mut crossings = crossings(graph);
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut forest, mut sizes) = (Self(HashMap::default()), vec![1_u32; graph.node_count()]);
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
    fn between(&self, mut ends: [u32; 2]) -> Option<f64> {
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
fn crossings(graph: &Graph) -> Vec<(f64, [u32; 2])> {
    let (components, snapper) = (graph.components(), graph.snapper());
    let mut crossings = Vec::new();
    for end in dead_ends(graph) {
        let Some(point) = graph.point(end) else { continue };
        let (own, here) = (components[end as usize], point.position(graph.about.is_on_globe));
        let component = |road| components[graph.arc(road).node as usize];
        let near = snapper.within(graph, here, WIDEST, |road| component(road) != own);
        crossings.extend(near.map(|near| (near.distance, [own, component(near.item)])));
    }
    crossings
}

/// The nodes with just one neighbour.
fn dead_ends(graph: &Graph) -> impl Iterator<Item = u32> {
    let mut neighbours = vec![(None, true); graph.node_count()];
    for (tail, _, arc) in graph.roads() {
        for (node, other) in [(tail, arc.node), (arc.node, tail)] {
            let (first, is_only) = &mut neighbours[node as usize];
            *is_only &= *first.get_or_insert(other) == other;
        }
    }
    let is_end = |(first, is_only): (Option<u32>, bool)| first.is_some() && is_only;
    (0..).zip(neighbours).filter(move |&(_, own)| is_end(own)).map(|(node, _)| node)
}

impl Graph {
    /// On a line layer, the least distance within which ends would have to be joined to lines for
    /// the components of two stops to become one.
    pub(crate) fn gap_between(&self, from: &Stop, to: &Stop) -> Option<f64> {
        let components = [from, to].map(|stop| self.component_of(stop));
        if self.about.snapping != Snapping::Road || components[0] == components[1] {
            return None;
        }
        self.derived.gaps.get_or_init(|| Gaps::new(self)).between(components)
    }
}
