//! A trellis that lists only the cheapest step into each cell.

use std::cell::RefCell;
use std::mem::replace;

use oneloop::{Indexed, Node, Problem, Ranked, Successors};

use super::{Cell, Enter, Trellis};

const NONE: usize = usize::MAX;

/// For [`ByRank`](oneloop::ByRank) alone: only there are the costs of all cells of one time final
/// when the first of them is expanded.
pub(crate) struct CheapestSteps<'a> {
    trellis: Trellis<'a>,
    column: RefCell<Column>,
}

/// The cheapest steps out of the cells of one time.
struct Column {
    time: usize,
    /// For each next state, the least cost of a transition to it, and from which state.
    least: Vec<f64>,
    from: Vec<usize>,
    /// For each state, the next states that it leads to, as a linked list.
    first: Vec<usize>,
    after: Vec<usize>,
}

impl<'a> CheapestSteps<'a> {
    pub(crate) fn new(trellis: Trellis<'a>) -> Self {
        let states = trellis.hmm.states;
        let (least, none) = (vec![f64::INFINITY; states], || vec![NONE; states]);
        let column = Column { time: NONE, least, from: none(), first: none(), after: none() };
        Self { trellis, column: RefCell::new(column) }
    }
}

impl Column {
    #[inline(always)]
    fn fill(&mut self, trellis: &Trellis<'_>, time: usize, cost_of: impl Fn(&Cell) -> Option<f64>) {
        self.time = time;
        let states = self.first.len();
        let (least, from) = (&mut self.least[..states], &mut self.from[..states]);
        let (first, after) = (&mut self.first[..states], &mut self.after[..states]);
        for (hidden, first) in first.iter_mut().enumerate() {
            *first = NONE;
            let cell = Cell { time, hidden };
            if let Some(cost) = cost_of(&cell) {
                offer(least, from, hidden, cost, trellis.transitions(cell));
            }
        }
        for (next, emission) in (0..states).zip(trellis.emissions(time)) {
            if replace(&mut least[next], f64::INFINITY) + emission < f64::INFINITY {
                after[next] = replace(&mut first[from[next]], next);
            }
        }
    }
}

/// Without a branch, so that the compiler weighs several steps at once.
#[inline(always)]
fn offer(least: &mut [f64], from: &mut [usize], hidden: usize, cost: f64, transitions: &[f64]) {
    for ((least, from), transition) in least.iter_mut().zip(from).zip(transitions) {
        *from = std::hint::select_unpredictable(cost + transition < *least, hidden, *from);
        *least = if cost + transition < *least { cost + transition } else { *least };
    }
}

impl Problem for CheapestSteps<'_> {
    type State = Cell;
    type Action = Enter;
    type Cost = f64;

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.trellis.is_goal(cell)
    }

    fn next_actions(&self, cell: &Cell) -> impl Iterator<Item = Enter> {
        self.trellis.next_actions(cell)
    }

    fn apply_action(&self, cell: &Cell, enter: &Enter) -> Cell {
        self.trellis.apply_action(cell, enter)
    }

    fn step_cost(&self, cell: &Cell, enter: &Enter) -> f64 {
        self.trellis.step_cost(cell, enter)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let (&Cell { time, hidden }, mut column) = (node.state, self.column.borrow_mut());
        if column.time != time {
            column.fill(&self.trellis, time, |cell| out.known_cost(cell));
        }
        let (transitions, emissions) =
            (self.trellis.transitions(*node.state), self.trellis.emissions(time));
        let mut next = column.first[hidden];
        while let Some(&after) = column.after.get(next) {
            let cell = Cell { time: time + 1, hidden: next };
            out.emit(Enter::new(next), &cell, transitions[next] + emissions[next]);
            next = after;
        }
    }
}

impl Ranked for CheapestSteps<'_> {
    #[inline]
    fn rank(&self, cell: &Cell) -> u64 {
        self.trellis.rank(cell)
    }
}

impl Indexed for CheapestSteps<'_> {
    fn state_count(&self) -> usize {
        self.trellis.state_count()
    }

    #[inline]
    fn index_of(&self, cell: &Cell) -> usize {
        self.trellis.index_of(cell)
    }

    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.trellis.state_at(index)
    }
}
