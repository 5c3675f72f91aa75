//! Novelty, as in Lipovetzky and Geffner's best-first width search.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::Heuristic;
use crate::by_id::ById;
use crate::{Cost, Features, Node, StateId};

/// Pairs are looked at only in a state whose features, times the words of a set of them, are so few.
const MOST_PAIR_WORDS: usize = 20_000;

/// Adds to a heuristic how new each state is among those with the same estimates.
///
/// Its [second estimate](Heuristic::second_estimate) is zero for a state with a feature that none of
/// those had, one for a state with such a pair of features, and else two.
/// [`BestFirstWidth`](crate::strategy::BestFirstWidth) goes by that first, and so leaves a plateau
/// without filling it. A state with very many features is judged by single ones alone.
#[derive(Clone, Debug)]
pub struct Novelty<H> {
    inner: H,
    /// The number of each pair of estimates, as ordinals.
    partitions: BTreeMap<(u64, u64), u32>,
    partition_of: ById<u32>,
    seen: Seen,
    /// The state being expanded and its features, and the features of the one being judged.
    parent: Option<StateId>,
    before: Vec<u64>,
    now: Vec<u64>,
    width: u8,
}

#[derive(Clone, Debug, Default)]
struct Seen {
    /// For each partition and feature: zero until it is seen, and then one more than where its row begins.
    rows: Vec<Vec<u32>>,
    /// A row is the features that were seen beside one, as bits.
    pool: Vec<u64>,
    bytes: usize,
}

fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| {
        let rests = core::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

fn read<P: Features>(problem: &P, state: &P::State, bits: &mut Vec<u64>) {
    let count = problem.feature_count();
    bits.clear();
    bits.resize(count.div_ceil(64), 0);
    problem.features(state, |feature| {
        if feature < count {
            bits[feature / 64] |= 1 << (feature % 64);
        }
    });
}

impl Seen {
    /// Notes the `fresh` features of `state`, and gives the size of the least set of them that is
    /// new, less one.
    fn note(&mut self, partition: usize, state: &[u64], fresh: impl Iterator<Item = usize>) -> u8 {
        /// Marks a feature that is seen, but has no row.
        const NO_ROW: u32 = u32::MAX;
        let (rows, words) = (&mut self.rows[partition], state.len());
        let features: u32 = state.iter().map(|word| word.count_ones()).sum();
        let (has_pairs, mut width) = (features as usize * words <= MOST_PAIR_WORDS, 2);
        for feature in fresh {
            if rows[feature] == 0 {
                (rows[feature], width) = (NO_ROW, 0);
            }
            if has_pairs && rows[feature] == NO_ROW && self.pool.len() < NO_ROW as usize - 1 {
                rows[feature] = self.pool.len() as u32 + 1;
                self.pool.resize(self.pool.len() + words, 0);
            }
            if !has_pairs || rows[feature] == NO_ROW {
                continue;
            }
            let row = rows[feature] as usize - 1;
            // A pair is kept in the row of whichever of the two was fresh.
            let is_in_its_row = |other: usize| match rows[other] {
                0 | NO_ROW => false,
                row => self.pool[row as usize - 1 + feature / 64] >> (feature % 64) & 1 != 0,
            };
            let unseen = state.iter().zip(&self.pool[row..]).map(|(word, seen)| word & !seen);
            if width == 2 && !ones(unseen).all(is_in_its_row) {
                width = 1;
            }
            self.pool[row..].iter_mut().zip(state).for_each(|(seen, word)| *seen |= word);
        }
        width
    }
}

impl<H> Novelty<H> {
    /// States are compared with those on which `heuristic` agrees, in both its estimates.
    pub fn new(heuristic: H) -> Self {
        Self {
            inner: heuristic,
            partitions: BTreeMap::new(),
            partition_of: ById::default(),
            seen: Seen::default(),
            parent: None,
            before: Vec::new(),
            now: Vec::new(),
            width: 0,
        }
    }
}

impl<P: Features, H: Heuristic<P>> Heuristic<P> for Novelty<H> {
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        let estimate = self.inner.estimate(problem, node)?;
        let key = (estimate.ordinal(), self.inner.second_estimate().unwrap_or_default().ordinal());
        let partition = *self.partitions.entry(key).or_insert_with(|| {
            self.seen.rows.push(vec![0; problem.feature_count()]);
            self.seen.bytes += problem.feature_count() * size_of::<u32>();
            self.seen.rows.len() as u32 - 1
        });
        // What the parent had is known already, if it is of the same partition.
        let parent = node.parent.map(|parent| parent.id).filter(|&id| Some(id) == self.parent);
        let known = if parent.is_some_and(|id| self.partition_of.get(id) == partition) {
            u64::MAX
        } else {
            0
        };
        self.partition_of.set(node.id, partition);
        read(problem, node.state, &mut self.now);
        self.before.resize(self.now.len(), 0);
        let fresh = self.now.iter().zip(&self.before).map(|(now, before)| now & !(before & known));
        self.width = self.seen.note(partition as usize, &self.now, ones(fresh));
        Some(estimate)
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.inner.is_admissible(problem)
    }

    fn enter(&mut self, problem: &P, node: &Node<'_, P>) -> bool {
        self.parent = Some(node.id);
        read(problem, node.state, &mut self.before);
        self.inner.enter(problem, node)
    }

    fn prefers(&self, action: &P::Action) -> bool {
        self.inner.prefers(action)
    }

    fn second_estimate(&self) -> Option<P::Cost> {
        let one = P::Cost::ONE;
        Some([P::Cost::ZERO, one, one.saturating_add(one)][usize::from(self.width)])
    }

    fn reset(&mut self) {
        self.inner.reset();
        self.partitions.clear();
        self.partition_of.clear();
        (self.seen, self.parent) = (Seen::default(), None);
    }

    fn memory(&self) -> usize {
        let tables = self.seen.bytes + size_of_val(&self.seen.pool[..]);
        self.inner.memory() + self.partition_of.memory() + tables
    }
}
