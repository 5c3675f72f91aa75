//! Viterbi as a problem: the loop takes the earliest cell, and keeps the cheapest route into each.

use std::num::NonZeroU16;

use oneloop::layers::Cells;
use oneloop::{Indexed, Limits, Node, PathOf, Problem, Ranked, Successors};

use super::{Explanation, Hmm, check_size};
use crate::error::Error;

/// A model unrolled over its observations.
#[derive(Clone, Copy, Debug)]
pub struct Trellis<'a> {
    hmm: &'a Hmm,
    observations: &'a [usize],
}

/// The state of a [`Trellis`]: so many observations are explained, the last by this hidden state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    time: usize,
    hidden: usize,
}

/// The action of a [`Trellis`]: the transition to a hidden state. That is stored plus one, which makes a record a third smaller.
#[derive(Clone, Copy)]
pub struct Enter(NonZeroU16);

impl Enter {
    #[inline]
    fn new(hidden: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(hidden as u16))
    }

    #[inline]
    fn hidden(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

impl std::fmt::Debug for Enter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "enter {}", self.hidden())
    }
}

impl<'a> Trellis<'a> {
    /// The trellis of `hmm` over `observations`.
    ///
    /// # Errors
    /// When a symbol is not the model's, or there are too many observations.
    pub fn new(hmm: &'a Hmm, observations: &'a [usize]) -> Result<Self, Error> {
        check_size(hmm.states, observations.len())?;
        match observations.iter().find(|&&symbol| symbol >= hmm.symbols) {
            Some(&symbol) => Err(Error::Symbol(symbol)),
            None => Ok(Self { hmm, observations }),
        }
    }

    /// The state before the first observation.
    pub fn start(&self) -> Cell {
        Cell { time: 0, hidden: 0 }
    }

    /// What a path through the trellis says.
    pub fn explanation(&self, path: &PathOf<Self>) -> Explanation {
        Explanation::of(path.actions.iter().map(|enter| enter.hidden()).collect(), path.cost)
    }

    /// What [`ByRank`](oneloop::ByRank) finds, a whole time at once.
    pub(crate) fn by_layers(&self, limits: &Limits<'_>) -> Result<Cells, Error> {
        Ok(self.hmm.costs.solve(self.observations, limits)?)
    }

    /// What it costs to go to each hidden state.
    #[inline]
    fn transitions(&self, Cell { time, hidden }: Cell) -> &[f64] {
        self.hmm.costs.transitions((time > 0).then_some(hidden))
    }

    /// What it costs each hidden state to give the observation after `time`; empty at the end.
    #[inline]
    fn emissions(&self, time: usize) -> &[f64] {
        self.observations.get(time).map_or(&[], |&symbol| self.hmm.costs.entries(symbol))
    }

    /// Each hidden state with the cost of the transition to it and of the next emission.
    #[inline]
    fn steps(&self, cell: Cell) -> impl Iterator<Item = (usize, f64)> {
        let costs = self.transitions(cell).iter().zip(self.emissions(cell.time));
        costs.map(|(transition, emission)| transition + emission).enumerate()
    }
}

impl Problem for Trellis<'_> {
    type State = Cell;
    type Action = Enter;
    type Cost = f64;

    #[inline]
    fn is_goal(&self, &Cell { time, .. }: &Self::State) -> bool {
        time == self.observations.len()
    }

    fn next_actions(&self, state: &Self::State) -> impl Iterator<Item = Enter> {
        self.steps(*state).filter(|(_, cost)| cost.is_finite()).map(|(next, _)| Enter::new(next))
    }

    fn apply_action(&self, &Cell { time, .. }: &Self::State, enter: &Enter) -> Self::State {
        Cell { time: time + 1, hidden: enter.hidden() }
    }

    fn step_cost(&self, state: &Self::State, enter: &Enter) -> f64 {
        self.steps(*state).nth(enter.hidden()).map_or(f64::INFINITY, |(_, cost)| cost)
    }

    #[inline]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for (hidden, cost) in self.steps(*node.state).filter(|(_, cost)| cost.is_finite()) {
            out.emit(Enter::new(hidden), &Cell { time: node.state.time + 1, hidden }, cost);
        }
    }
}

impl Ranked for Trellis<'_> {
    /// By time and then by hidden state, so that ties fall as they do in dense layers.
    #[inline]
    fn rank(&self, cell: &Self::State) -> u64 {
        self.index_of(cell) as u64
    }
}

impl Indexed for Trellis<'_> {
    fn state_count(&self) -> usize {
        (self.observations.len() + 1) * self.hmm.states
    }

    #[inline]
    fn index_of(&self, &Cell { time, hidden }: &Self::State) -> usize {
        time * self.hmm.states + hidden
    }

    #[inline]
    fn state_at(&self, index: usize) -> Self::State {
        Cell { time: index / self.hmm.states, hidden: index % self.hmm.states }
    }
}
