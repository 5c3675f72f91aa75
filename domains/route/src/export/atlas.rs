//! A whole graph, for a front end that draws its own map and a search on it.

use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::streets::RoadClass;
use oneloop_route_graph::topology::Stretch;

use crate::graph::Graph;

/// One direction of a road.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasRoad<'g> {
    /// The indexes of the nodes that it leads from and to.
    pub ends: [usize; 2],
    /// What it costs, without the turn onto it.
    pub cost: f64,
    /// How important it is.
    pub class: RoadClass,
    /// Its name, or else its number such as `A 13`; empty if it has neither.
    pub name: &'g str,
    /// Its points from end to end; none unless both ends have coordinates.
    pub line: Vec<Point>,
}

impl Graph {
    /// Every road, in the order in which [`visited_road`](Self::visited_road) counts them.
    pub fn atlas_roads(&self) -> impl Iterator<Item = AtlasRoad<'_>> {
        let topology = &*self.topology;
        (0..).zip(topology.road_ends()).map(move |(road, ends)| {
            let street = topology.street(road);
            AtlasRoad {
                ends: ends.map(|node| topology.original(node) as usize),
                cost: self.cost_of_road(road),
                class: topology.kind(road).class(),
                name: if street.is_empty() { topology.reference(road) } else { street },
                line: topology.line(road),
            }
        })
    }

    /// The road along which an observer's visit came from its parent, by their ids; `None` where
    /// either is no [node](Self::visited_node).
    pub fn visited_road(&self, parent: usize, id: usize) -> Option<usize> {
        let (from, to) = (self.visited_node(parent)? as u32, self.visited_node(id)? as u32);
        let cheaper = |a: &u32, b: &u32| self.cost_of_road(*a).total_cmp(&self.cost_of_road(*b));
        let road = match &self.topology.turns {
            Some(turns) => turns.road_of(id as u32),
            None => self.topology.roads_between(from, to).min_by(cheaper)?,
        };
        (parent != id).then_some(road as usize)
    }

    /// The id of the node with this index, and its name or else its id again.
    pub fn id_and_label(&self, node: usize) -> Option<[&str; 2]> {
        let topology = &*self.topology;
        let node = (node < self.node_count()).then(|| topology.original(node as u32))?;
        Some([topology.ids.text(node), topology.label(node)])
    }

    /// The towns, streets and addresses that [`locate`](Self::locate) knows, in order of their names.
    pub fn listed_names(&self) -> impl Iterator<Item = &str> {
        let gazetteer = &self.places.gazetteer;
        (0..gazetteer.len()).map(|entry| gazetteer.names.text(entry))
    }

    fn cost_of_road(&self, road: u32) -> f64 {
        self.metric.total(&[Stretch::whole(road)])
    }
}
