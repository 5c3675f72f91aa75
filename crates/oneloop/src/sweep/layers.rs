//! What a sweep needs of the place where it keeps its layers.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{Error, Problem};

/// The layers of a sweep, and the one being filled. Being unnameable outside, it is sealed.
///
/// A layer is a row of units, which threads share out: states, or words of bits.
pub trait Layers<P: Problem>: Sized + Sync {
    /// What one job has found for the next layer.
    type Found: Default + Send;
    /// The units that are worth a job of their own.
    const UNITS_A_JOB: usize;
    /// Whether a state can only be known again while its layer is kept.
    const NEEDS_OLD_LAYERS: bool;

    fn least_memory(problem: &P) -> usize;
    fn new(problem: &P) -> Result<Self, Error>;

    /// Offers `state` to the next layer.
    fn offer(&self, problem: &P, state: &P::State, found: &mut Self::Found);
    /// Adds what is new in `found` to the next layer, and empties it.
    fn merge(&mut self, found: &mut [Self::Found], threads: usize) -> Result<(), Error>;
    /// Ends the next layer, and counts its states.
    fn close(&mut self) -> u64;
    /// Drops all but this many of the closed layers.
    fn keep_last(&mut self, count: usize);

    /// Here and below, `age` is zero for the layer that was closed last.
    fn units(&self, age: usize) -> usize;
    fn each(&self, problem: &P, age: usize, units: Range<usize>, visit: impl FnMut(&P::State));
    fn is_in_last(&self, problem: &P, state: &P::State) -> bool;
    fn memory(&self) -> usize;
}

/// Cuts `units` into pieces of `size`.
pub(super) fn pieces(units: Range<usize>, size: usize) -> Vec<Range<usize>> {
    units.clone().step_by(size).map(|first| first..units.end.min(first + size)).collect()
}
