//! The one file to edit. The sample: sort a stack of pancakes, smallest on top, by flipping
//! the top few at a time.

use oneloop::Problem;
use serde::Deserialize;

/// What the TOML input holds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    stack: Vec<u8>,
}

/// Turns over this many pancakes.
#[derive(Clone, Copy, Debug)]
pub struct Flip(pub usize);

impl Task {
    /// The state that the search begins in.
    ///
    /// # Errors
    /// When the input makes no sense, with a sentence for the user.
    pub fn start(&self) -> Result<<Self as Problem>::State, String> {
        let is_missing = |size: &usize| self.stack.iter().all(|&own| usize::from(own) != *size);
        match (1..=self.stack.len()).find(is_missing) {
            Some(size) => Err(format!("the stack has no pancake of size {size}")),
            None => Ok(self.stack.clone()),
        }
    }
}

impl Problem for Task {
    type State = Vec<u8>;
    type Action = Flip;
    type Cost = u32;

    fn is_goal(&self, stack: &Self::State) -> bool {
        stack.is_sorted()
    }

    fn next_actions(&self, stack: &Self::State) -> impl Iterator<Item = Flip> {
        (2..=stack.len()).map(Flip)
    }

    fn apply_action(&self, stack: &Self::State, flip: &Flip) -> Self::State {
        let mut next = stack.clone();
        next[..flip.0].reverse();
        next
    }

    fn step_cost(&self, _stack: &Self::State, _flip: &Flip) -> u32 {
        1
    }

    /// It must never overshoot. Neighbours whose sizes are not adjacent have to be parted, and a
    /// flip parts only one pair. Without this method the estimate is zero, which is always safe.
    fn heuristic(&self, stack: &Self::State) -> u32 {
        stack.windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]) > 1)).sum()
    }
}
