//! The place that an unknown one may be a misspelling of, found without looking at them all.

use std::cmp::Ordering;
use std::sync::OnceLock;

use itertools::Itertools;
use oneloop_files::did_you_mean;

use super::gazetteer::Gazetteer;
use crate::topology::Topology;

/// If there are no more words than this, all are compared.
const FEW_WORDS: u32 = 1000;
/// Otherwise this many on either side of the unknown one are, in each of two orders.
const NEIGHBOURS: usize = 40;

/// Words sorted by how they begin and by how they end. A slip spoils only one end of a word, so in
/// one of the orders the right word is near.
#[derive(Debug)]
pub(super) struct Spellings([Vec<u32>; 2]);

type Order = fn(&[u8], &[u8]) -> Ordering;

const ORDERS: [Order; 2] =
    [|a, b| letters(a).cmp(letters(b)), |a, b| letters(a).rev().cmp(letters(b).rev())];

fn letters(word: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    word.iter().map(u8::to_ascii_lowercase)
}

/// All that places are called, numbered: each node's id and name, and then the gazetteer's names.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) topology: &'a Topology,
    pub(super) gazetteer: &'a Gazetteer,
}

impl<'a> Words<'a> {
    fn count(self) -> u32 {
        (2 * self.topology.place_count()).saturating_add(self.gazetteer.len())
    }

    fn get(self, word: u32) -> &'a [u8] {
        match word.checked_sub(2 * self.topology.place_count()) {
            Some(entry) => self.gazetteer.names.get(entry),
            None => [&self.topology.ids, &self.topology.names][word as usize % 2].get(word / 2),
        }
    }

    fn sorted(self) -> Spellings {
        let is_number = |word| self.get(word).iter().all(u8::is_ascii_digit);
        let words = (0..self.count()).filter(|&word| !is_number(word)).collect_vec();
        Spellings(ORDERS.map(|order| {
            let mut words = words.clone();
            words.sort_by(|&a, &b| order(self.get(a), self.get(b)));
            words.dedup_by_key(|word| self.get(*word));
            words
        }))
    }

    fn around(self, spellings: &Spellings, place: &[u8]) -> Vec<u32> {
        let mut near = Vec::new();
        for (words, order) in spellings.0.iter().zip(ORDERS) {
            let at = words.partition_point(|&word| order(self.get(word), place).is_lt());
            near.extend(words[at.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS));
        }
        near.sort_unstable();
        near
    }

    pub(super) fn did_you_mean(self, spellings: &OnceLock<Spellings>, place: &str) -> String {
        let words = match self.count() {
            // One number is no misspelling of another.
            _ if place.parse::<f64>().is_ok() => Vec::new(),
            count @ ..=FEW_WORDS => (0..count).collect(),
            _ => self.around(spellings.get_or_init(|| self.sorted()), place.as_bytes()),
        };
        did_you_mean(place, words.iter().filter_map(|&word| str::from_utf8(self.get(word)).ok()))
    }
}
