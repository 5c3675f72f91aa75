//! From what people call a place to where it is on the graph.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use itertools::Itertools;
use oneloop_files::number;

use crate::stop::At;
use crate::{Error, Graph, Point, Stop};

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

/// Two numbers, perhaps with spaces or brackets.
fn parse_pair(text: &str) -> Option<(f64, f64)> {
    let (first, second) = text.trim_matches(['(', ')']).split_once(',')?;
    number(first.trim()).zip(number(second.trim()))
}

impl Graph {
    /// Finds a place by its id, by its name in any letter case, or as `lat,lon`, in that order.
    /// On a projected line layer a point is `x,y`.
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
            [] => self.locate_point(place),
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

    /// The stop at a place that is no node's id or name.
    fn locate_point(&self, place: &str) -> Result<Stop, Error> {
        match parse_pair(place) {
            Some((x, y)) if self.is_projected() => self.snap(Point { x, y }),
            Some((latitude, longitude)) => self.snap(Point::lat_lon(latitude, longitude)),
            None => Err(Error::Place(format!(
                "there is no place `{place}`{}",
                self.did_you_mean(place)
            ))),
        }
    }
}
