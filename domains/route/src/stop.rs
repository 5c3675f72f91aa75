//! From what people call a place to where it is on the graph.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use itertools::Itertools;
use oneloop_files::{did_you_mean, number};

use crate::route::Stretch;
use crate::{Error, Graph, Point};

/// Where a route begins, calls or ends: at a node, or part of the way along a road.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop(pub(crate) At);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum At {
    Node(u32),
    /// Each direction of the road, with the share of it that lies behind. Never empty.
    Roads(Vec<(u32, f32)>),
}

/// A node by which a route can leave a stop or arrive at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) node: u32,
    pub(crate) cost: f64,
    /// The way between the node and the stop.
    pub(crate) stretch: Option<Stretch>,
}

/// Sorted tables for finding places.
#[derive(Debug)]
pub(crate) struct Directory {
    /// The hashes of ids and of names in lower case, each with its node.
    nodes: Vec<(u32, u32)>,
    /// Places in `bend_ids`, in order of the ids.
    bends: Vec<u32>,
}

fn hash(text: &str) -> u32 {
    FixedState::default().hash_one(text) as u32
}

impl Directory {
    fn new(graph: &Graph) -> Self {
        let ids = (0..graph.place_count()).map(|node| (hash(graph.ids.text(node)), node));
        let with_names = (0..graph.place_count()).filter(|&node| !graph.names.get(node).is_empty());
        let names = with_names.map(|node| (hash(&graph.names.text(node).to_lowercase()), node));
        let bend_ids = &*graph.bend_ids;
        let bends = (0..bend_ids.len() as u32).sorted_unstable_by_key(|&at| bend_ids[at as usize]);
        Self { nodes: ids.chain(names).sorted_unstable().dedup().collect(), bends: bends.collect() }
    }

    /// The nodes that may be called `text`.
    fn candidates(&self, text: &str) -> impl Iterator<Item = u32> {
        let key = hash(text);
        let from = self.nodes.partition_point(|&(other, _)| other < key);
        self.nodes[from..].iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    }
}

/// `lat,lon`, perhaps with spaces or brackets.
fn parse_point(text: &str) -> Option<Point> {
    let (latitude, longitude) = text.trim_matches(['(', ')']).split_once(',')?;
    Some(Point::lat_lon(number(latitude.trim())?, number(longitude.trim())?))
}

impl Graph {
    /// Finds a place by its id, by its name in any letter case, or as `lat,lon`, in that order.
    ///
    /// # Errors
    /// When there is no such place, with the near name; when several have the name; or as
    /// [`snap`](Self::snap) fails.
    pub fn locate(&self, place: &str) -> Result<Stop, Error> {
        let directory = self.derived.directory.get_or_init(|| Directory::new(self));
        let by_id = |id| directory.candidates(id).find(|&node| self.ids.text(node) == id);
        if let Some(node) = by_id(place).or_else(|| by_id(place.trim())) {
            return Ok(Stop(At::Node(node)));
        }
        let place = place.trim();
        if let Some(stop) = self.locate_bend(directory, place) {
            return Ok(stop);
        }
        let lower = place.to_lowercase();
        let is_named = |node: &u32| self.names.text(*node).to_lowercase() == lower;
        match directory.candidates(&lower).filter(is_named).collect_vec()[..] {
            _ if place.is_empty() => Err(Error::Place("a place is empty".to_owned())),
            [node] => Ok(Stop(At::Node(node))),
            [] => parse_point(place).map_or_else(|| Err(self.unknown(place)), |p| self.snap(p)),
            ref nodes => Err(Error::Place(format!(
                "{} places are called `{place}`; give an id, such as {}",
                nodes.len(),
                nodes.iter().take(5).map(|&node| self.ids.text(node)).join(" or ")
            ))),
        }
    }

    /// The stop at the node with this index in the [`Network`](crate::Network).
    pub fn stop_at(&self, node: usize) -> Option<Stop> {
        (node < self.node_count()).then(|| Stop(At::Node(self.original(node as u32))))
    }

    fn locate_bend(&self, directory: &Directory, place: &str) -> Option<Stop> {
        let id: i64 = place.parse().ok()?;
        let from = directory.bends.partition_point(|&at| self.bend_ids[at as usize] < id);
        let found =
            directory.bends[from..].iter().take_while(|&&at| self.bend_ids[at as usize] == id);
        let on_road = |&at: &u32| {
            let road = self.bends.starts.partition_point(|&start| start <= at) as u32 - 1;
            Some((road, self.bend_shares(road).nth(at as usize - self.bends.range(road).start)?))
        };
        let roads = found.filter_map(on_road).collect_vec();
        (!roads.is_empty()).then_some(Stop(At::Roads(roads)))
    }

    fn unknown(&self, place: &str) -> Error {
        // One number is no misspelling of another.
        let nodes = 0..if place.parse::<f64>().is_ok() { 0 } else { self.place_count() };
        let known = nodes.flat_map(|node| [self.ids.text(node), self.names.text(node)]);
        Error::Place(format!("there is no place `{place}`{}", did_you_mean(place, known)))
    }

    pub(crate) fn check_stop(&self, stop: &Stop) -> Result<(), Error> {
        let fits = match &stop.0 {
            At::Node(node) => *node < self.place_count(),
            At::Roads(roads) => roads.iter().all(|&(road, _)| (road as usize) < self.arcs.len()),
        };
        if fits { Ok(()) } else { Err(Error::ForeignStop) }
    }

    pub(crate) fn departures(&self, stop: &Stop) -> Vec<Gate> {
        match &stop.0 {
            At::Node(node) => vec![Gate { node: *node, cost: 0.0, stretch: None }],
            At::Roads(roads) => roads
                .iter()
                .map(|&(road, from)| {
                    self.gate(self.arc(road).node, Stretch { road, from, to: 1.0 })
                })
                .collect(),
        }
    }

    pub(crate) fn arrivals(&self, stop: &Stop) -> Vec<Gate> {
        match &stop.0 {
            At::Node(node) => std::iter::once(*node)
                .chain(self.copies(*node))
                .map(|node| Gate { node, cost: 0.0, stretch: None })
                .collect(),
            At::Roads(roads) => roads
                .iter()
                .map(|&(road, to)| self.gate(self.tail(road), Stretch { road, from: 0.0, to }))
                .collect(),
        }
    }

    fn gate(&self, node: u32, stretch: Stretch) -> Gate {
        Gate { node, cost: stretch.cost(self), stretch: Some(stretch) }
    }

    /// The cheapest way between two stops on one road that passes no node.
    pub(crate) fn direct(&self, from: &Stop, to: &Stop) -> Option<Stretch> {
        let (At::Roads(starts), At::Roads(ends)) = (&from.0, &to.0) else { return None };
        let pairs = starts.iter().cartesian_product(ends);
        pairs
            .filter(|(start, end)| start.0 == end.0 && start.1 <= end.1)
            .map(|(&(road, from), &(_, to))| Stretch { road, from, to })
            .min_by(|a, b| a.cost(self).total_cmp(&b.cost(self)))
    }
}
