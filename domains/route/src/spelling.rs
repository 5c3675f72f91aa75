//! The place that an unknown one may be a misspelling of, found without looking at them all.

use std::cmp::Ordering;

use itertools::Itertools;
use oneloop_files::did_you_mean;

use crate::Graph;

/// A graph of no more places than this has all its ids and names compared.
const FEW_PLACES: u32 = 500;
/// In a larger one, this many on either side of the word are, in each of two orders.
const NEIGHBOURS: usize = 40;

/// Ids and names, sorted by how they begin and by how they end. A slip spoils only one end of a
/// word, so in one of the orders the right word is near. Each is twice its node, plus one for a name.
#[derive(Debug)]
pub(crate) struct Spellings([Vec<u32>; 2]);

type Order = fn(&[u8], &[u8]) -> Ordering;

const ORDERS: [Order; 2] =
    [|a, b| letters(a).cmp(letters(b)), |a, b| letters(a).rev().cmp(letters(b).rev())];

fn letters(word: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    word.iter().map(u8::to_ascii_lowercase)
}

fn spelling(graph: &Graph, word: u32) -> &[u8] {
    [&graph.ids, &graph.names][word as usize % 2].get(word / 2)
}

impl Spellings {
    fn new(graph: &Graph) -> Self {
        let is_number = |word| spelling(graph, word).iter().all(u8::is_ascii_digit);
        let words = (0..2 * graph.place_count()).filter(|&word| !is_number(word)).collect_vec();
        Self(ORDERS.map(|order| {
            let mut words = words.clone();
            words.sort_by(|&a, &b| order(spelling(graph, a), spelling(graph, b)));
            words.dedup_by_key(|word| spelling(graph, *word));
            words
        }))
    }

    fn around(&self, graph: &Graph, place: &[u8]) -> Vec<u32> {
        let mut near = Vec::new();
        for (words, order) in self.0.iter().zip(ORDERS) {
            let at = words.partition_point(|&word| order(spelling(graph, word), place).is_lt());
            near.extend(words[at.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS));
        }
        near.sort_unstable();
        near
    }
}

impl Graph {
    /// The end of a message about an unknown `place`; empty if no id or name is near it.
    pub(crate) fn did_you_mean(&self, place: &str) -> String {
        let words = match self.place_count() {
            // One number is no misspelling of another.
            _ if place.parse::<f64>().is_ok() => Vec::new(),
            count @ ..=FEW_PLACES => (0..2 * count).collect(),
            _ => self
                .derived
                .spellings
                .get_or_init(|| Spellings::new(self))
                .around(self, place.as_bytes()),
        };
        did_you_mean(
            place,
            words.iter().filter_map(|&word| str::from_utf8(spelling(self, word)).ok()),
        )
    }
}
