//! The scaffold's problem, with the traits that make each state cheaper.

use oneloop::{InPlace, Indexed, Lookup, Node, Problem, Reversible, Successors};

/// Sorting `N` pancakes, of sizes 0 to `N - 1`.
#[derive(Clone, Debug)]
pub struct Pancakes<const N: usize>;

fn gap(above: u8, below: u8) -> u32 {
    u32::from(above.abs_diff(below) > 1)
}

impl<const N: usize> Problem for Pancakes<N> {
    type State = [u8; N];
    type Action = u8;
    type Cost = u32;

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        stack.is_sorted()
    }

    fn next_actions(&self, _: &[u8; N]) -> impl Iterator<Item = u8> {
        2..N as u8 + 1
    }

    fn apply_action(&self, stack: &[u8; N], flip: &u8) -> [u8; N] {
        let mut next = *stack;
        next[..usize::from(*flip)].reverse();
        next
    }

    fn heuristic(&self, stack: &[u8; N]) -> u32 {
        stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum()
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for flip in self.next_actions(node.state).filter(|flip| Some(flip) != node.last_action()) {
            out.emit(flip, &self.apply_action(node.state, &flip), 1);
        }
    }

    fn heuristic_after(&self, stack: &[u8; N], flip: &u8, estimate: u32) -> Option<u32> {
        let (top, last) = (stack[0], stack[usize::from(*flip) - 1]);
        let below = stack.get(usize::from(*flip));
        Some(below.map_or(estimate, |&below| estimate + gap(top, below) - gap(last, below)))
    }
}

impl<const N: usize> InPlace for Pancakes<N> {
    fn apply(&self, stack: &mut [u8; N], flip: &u8) {
        stack[..usize::from(*flip)].reverse();
    }

    fn undo(&self, stack: &mut [u8; N], flip: &u8) {
        self.apply(stack, flip);
    }

    fn actions_after(&self, stack: &[u8; N], last: Option<&u8>) -> impl Iterator<Item = u8> {
        self.next_actions(stack).filter(move |flip| Some(flip) != last)
    }
}

impl<const N: usize> Reversible for Pancakes<N> {
    fn goal_states(&self) -> impl Iterator<Item = [u8; N]> {
        std::iter::once(std::array::from_fn(|size| size as u8))
    }

    fn previous_actions(&self, stack: &[u8; N]) -> impl Iterator<Item = u8> {
        self.next_actions(stack)
    }

    fn previous_state(&self, stack: &[u8; N], flip: &u8) -> [u8; N] {
        self.apply_action(stack, flip)
    }
}

/// A stack's index has a digit for each pancake: how many smaller ones lie below it.
impl<const N: usize> Indexed for Pancakes<N> {
    fn state_count(&self) -> usize {
        (1..=N).product()
    }

    fn index_of(&self, stack: &[u8; N]) -> usize {
        let smaller_below =
            |at: usize| stack[at..].iter().filter(|&&size| size < stack[at]).count();
        (0..N).fold(0, |index, at| index * (N - at) + smaller_below(at))
    }

    fn state_at(&self, mut index: usize) -> [u8; N] {
        let mut stack = [0; N];
        for at in (0..N).rev() {
            let size = (index % (N - at)) as u8;
            index /= N - at;
            for below in &mut stack[at + 1..] {
                *below += u8::from(*below >= size);
            }
            stack[at] = size;
        }
        stack
    }
}

impl<const N: usize> Lookup for Pancakes<N> {
    type Ticket = u32;

    fn ask(&self, stack: &[u8; N]) -> u32 {
        self.heuristic(stack)
    }

    fn fetch(&self, _: &u32) {}

    fn read(&self, &estimate: &u32) -> Option<u32> {
        Some(estimate)
    }
}
