//! Nodes by their ids and names.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::column::{Column, all_below, owner};
use crate::topology::Topology;

#[derive(Debug, Default)]
pub struct Directory {
    /// The hashes of ids and of names in lower case, in order, each with its node.
    pub nodes: Column<[u32; 2]>,
    /// Places in `bend_ids`, in order of the ids.
    pub bends: Column<u32>,
    /// The first id, if they all count up from it. It is looked for only before a large batch.
    pub first_number: OnceLock<Option<u32>>,
}

/// Indexes store it, so it must never change.
fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// The number that is spelled just so, with no sign and no zero before it.
fn number(id: &str) -> Option<u32> {
    id.parse().ok().filter(|_| id == "0" || !id.starts_with(['0', '+']))
}

impl Directory {
    pub(super) fn new(topology: &Topology) -> Self {
        let Topology { ids, names, bend_ids, .. } = topology;
        let by_id = (0..topology.place_count()).map(|node| [hash(ids.text(node)), node]);
        let named = (0..topology.place_count()).filter(|&node| !names.get(node).is_empty());
        let by_name = named.map(|node| [hash(&names.text(node).to_lowercase()), node]);
        let mut nodes = by_id.chain(by_name).collect_vec();
        nodes.sort_unstable_by_key(|&[hash, node]| u64::from(hash) << 32 | u64::from(node));
        nodes.dedup();
        let bends = bend_ids.iter().zip(0..).map(|(&id, at)| (id, at)).sorted_unstable();
        Self {
            nodes: nodes.into(),
            bends: bends.map(|(_, at)| at).collect(),
            first_number: OnceLock::new(),
        }
    }

    pub fn is_sound(&self, topology: &Topology) -> bool {
        let places = topology.place_count();
        self.nodes.each_is(move |[_, node]| node < places)
            && all_below(&self.bends, topology.bend_ids.len())
    }

    /// The nodes that may be called `text`.
    fn candidates(&self, text: &str) -> impl Iterator<Item = u32> {
        let key = hash(text);
        let from = self.nodes.partition_point(|&[other, _]| other < key);
        (from..self.nodes.len())
            .map(|at| self.nodes[at])
            .take_while(move |entry| entry[0] == key)
            .map(|entry| entry[1])
    }

    pub fn by_id(&self, topology: &Topology, id: &str) -> Option<u32> {
        match self.first_number.get() {
            Some(&Some(first)) => {
                number(id)?.checked_sub(first).filter(|&node| node < topology.place_count())
            }
            _ => self.candidates(id).find(|&node| topology.ids.get(node) == id.as_bytes()),
        }
    }

    /// Looks whether the ids count up, as in many files, if that pays for so many look-ups.
    pub fn expect(&self, topology: &Topology, look_ups: usize) {
        let number_of = |node| number(topology.ids.text(node));
        let count_up = |&first: &u32| {
            (0..topology.place_count())
                .all(|node| number_of(node).and_then(|own| own.checked_sub(first)) == Some(node))
        };
        if look_ups > topology.place_count() as usize / 8 {
            self.first_number.get_or_init(|| number_of(0).filter(count_up));
        }
    }

    /// In any letter case.
    pub fn by_name(&self, topology: &Topology, name: &str) -> Vec<u32> {
        let lower = name.to_lowercase();
        self.candidates(&lower)
            .filter(|&node| topology.names.text(node).to_lowercase() == lower)
            .collect()
    }

    /// Each road that bends at the node with this id, and which of its bends that is.
    pub fn bends(&self, topology: &Topology, id: &str) -> Vec<(u32, usize)> {
        let (Ok(id), ids) = (id.parse::<i64>(), topology.bend_ids.items()) else {
            return Vec::new();
        };
        let from = self.bends.partition_point(|&at| ids[at as usize] < id);
        let on_road = |at: u32| {
            let road = owner(&topology.bends.starts, at);
            (road, at as usize - topology.bends.range(road).start)
        };
        let later = (from..self.bends.len()).map(|place| self.bends[place]);
        later.take_while(|&at| ids[at as usize] == id).map(on_road).collect()
    }
}
