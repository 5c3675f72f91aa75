//! Layers of numbered states.

use alloc::{collections::VecDeque, vec::Vec};
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::layers::Layers;
use crate::{Error, Indexed};

const BITS: usize = usize::BITS as usize;

/// How [`Sweep::numbered`](crate::Sweep::numbered) keeps its layers: as sets of bits.
#[derive(Debug)]
pub struct BitLayers {
    state_count: usize,
    seen: Vec<AtomicUsize>,
    /// What had been seen when the last layer was closed.
    closed: Vec<usize>,
    /// The words of each layer that are not empty, with their places. The newest layer comes first.
    layers: VecDeque<Vec<(usize, usize)>>,
    words_in_layers: usize,
}

impl<P: Indexed> Layers<P> for BitLayers {
    /// Whether an index was out of range.
    type Found = bool;
    const UNITS_A_JOB: usize = 1024;
    const NEEDS_OLD_LAYERS: bool = false;

    fn least_memory(problem: &P) -> usize {
        problem.state_count() / 4
    }

    fn new(problem: &P) -> Result<Self, Error> {
        let state_count = problem.state_count();
        let (words, mut seen, mut closed) = (state_count.div_ceil(BITS), Vec::new(), Vec::new());
        let reserved = seen.try_reserve_exact(words).and(closed.try_reserve_exact(words));
        reserved.map_err(|_| Error::TooManyStates)?;
        seen.resize_with(words, AtomicUsize::default);
        closed.resize(words, 0);
        Ok(Self { state_count, seen, closed, layers: VecDeque::new(), words_in_layers: 0 })
    }

    #[inline(always)]
    fn offer(&self, problem: &P, state: &P::State, is_out_of_range: &mut bool) {
        let index = problem.index_of(state);
        if index >= self.state_count {
            *is_out_of_range = true;
            return;
        }
        let (word, bit) = (&self.seen[index / BITS], 1 << (index % BITS));
        // Most states have been seen, and reading is much cheaper than an atomic write.
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }

    fn merge(&mut self, found: &mut [bool], _: usize) -> Result<(), Error> {
        if found.contains(&true) { Err(Error::IndexOutOfRange) } else { Ok(()) }
    }

    fn close(&mut self) -> u64 {
        let (mut layer, mut count) = (Vec::new(), 0);
        for (place, (seen, closed)) in self.seen.iter_mut().zip(&mut self.closed).enumerate() {
            let new = *seen.get_mut() & !*closed;
            if new != 0 {
                *closed |= new;
                count += u64::from(new.count_ones());
                layer.push((place, new));
            }
        }
        self.words_in_layers += layer.len();
        self.layers.push_front(layer);
        count
    }

    fn keep_last(&mut self, count: usize) {
        self.layers.truncate(count);
        self.words_in_layers = self.layers.iter().map(Vec::len).sum();
    }

    fn units(&self, age: usize) -> usize {
        self.layers[age].len()
    }

    #[inline(always)]
    fn each(&self, problem: &P, age: usize, units: Range<usize>, mut visit: impl FnMut(&P::State)) {
        for &(place, mut word) in &self.layers[age][units] {
            while word != 0 {
                visit(&problem.state_at(place * BITS + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
    }

    fn is_in_last(&self, problem: &P, state: &P::State) -> bool {
        let (index, layer) = (problem.index_of(state), &self.layers[0]);
        let found = layer.binary_search_by_key(&(index / BITS), |&(place, _)| place);
        found.is_ok_and(|found| layer[found].1 >> (index % BITS) & 1 == 1)
    }

    fn memory(&self) -> usize {
        2 * (self.seen.len() + self.words_in_layers) * size_of::<usize>()
    }
}
