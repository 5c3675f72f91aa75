//! The file to edit. The sample: sort a stack of pancakes, smallest on top, by flipping the top
//! few at a time.

use oneloop::Problem;

use crate::input::Input;

/// All that stays the same during a search, worked out once.
#[derive(Debug)]
pub struct Task {
    /// The sizes in order. A state holds places in this list, so any sizes fit a byte each.
    pub sizes: Vec<u32>,
}

/// Turns over this many pancakes.
#[derive(Clone, Copy, Debug)]
pub struct Flip(pub usize);

impl Task {
    /// Checks the input, and gives the task with the state that the search begins in.
    ///
    /// # Errors
    /// When the input makes no sense, with a sentence for the user.
    pub fn new(input: Input) -> Result<(Self, <Self as Problem>::State), String> {
        let Input { stack } = input;
        let mut sizes = stack.clone();
        sizes.sort_unstable();
        // Pancakes of one size are interchangeable, so they get one number.
        sizes.dedup();
        let place = |size| u8::try_from(sizes.partition_point(|&smaller| smaller < size));
        let start: Result<_, _> = stack.into_iter().map(place).collect();
        Ok((Self { sizes }, start.map_err(|_| "a stack has at most 256 different sizes")?))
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
