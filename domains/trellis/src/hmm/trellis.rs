//! Viterbi as a problem: the loop takes the earliest cell, and keeps the cheapest route into each.

use std::num::NonZeroU16;

use oneloop::{Indexed, Node, PathOf, Problem, Ranked, Successors};

use super::{Explanation, Hmm, check_size};
use crate::Error;

/// A model unrolled over its observations.
#[derive(Clone, Copy, Debug)]
pub struct Trellis<'a> {
    hmm: &'a Hmm,
    observations: &'a [usize],
    skips_beaten_steps: bool,
}

/// The state of a [`Trellis`]: so many observations are explained, the last by this hidden state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    time: usize,
    hidden: usize,
}

/// The action of a [`Trellis`]: going to a hidden state. That is stored plus one, which makes a record a third smaller.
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
            None => Ok(Self { hmm, observations, skips_beaten_steps: false }),
        }
    }

    /// Leaves out each step that a likely cell of the same time takes for less. That is most of them.
    /// It is not for a beam, which may drop that cell.
    #[must_use]
    pub(crate) fn without_beaten_steps(self) -> Self {
        Self { skips_beaten_steps: true, ..self }
    }

    /// The cheapest of the cells whose states are likeliest to give the last observation.
    #[inline]
    fn rival(&self, time: usize, out: &impl Successors<Self>) -> Option<(usize, f64)> {
        let symbol = self.observations.get(time.checked_sub(1)?)?;
        let likely = self.hmm.likely_givers[*symbol].iter();
        let reached =
            likely.filter_map(|&hidden| Some((hidden, out.known_cost(&Cell { time, hidden })?)));
        reached.reduce(|best, other| if other.1 < best.1 { other } else { best })
    }

    /// The state before the first observation.
    pub fn start(&self) -> Cell {
        Cell { time: 0, hidden: 0 }
    }

    /// What a path through the trellis says.
    pub fn explanation(&self, path: &PathOf<Self>) -> Explanation {
        let states = path.actions.iter().map(|enter| enter.hidden()).collect();
        Explanation { states, log_probability: 0.0 - path.cost }
    }

    #[inline]
    fn going(&self, Cell { time, hidden }: Cell) -> &[f64] {
        self.hmm.transitions_from(if time == 0 { self.hmm.states } else { hidden })
    }

    /// Each hidden state with the cost of going there and giving the next observation.
    #[inline]
    fn steps(&self, Cell { time, hidden }: Cell) -> impl Iterator<Item = (usize, f64)> {
        let going = self.going(Cell { time, hidden });
        let giving = self.observations.get(time).map_or(&[][..], |&s| self.hmm.emissions_of(s));
        let costs = going.iter().zip(giving).map(|(going, giving)| going + giving);
        costs.enumerate()
    }
}

/// A bit for each of up to 64 steps that costs less than the rival's own plus its `lead`.
#[inline(always)]
fn unbeaten(own: &[f64], rivals: &[f64], lead: f64) -> u64 {
    let bits = |own: &[f64], rivals: &[f64]| {
        let steps = own.iter().zip(rivals).enumerate();
        steps.fold(0, |bits, (step, (own, rivals))| bits | u8::from(own - rivals < lead) << step)
    };
    // Eight at a time, which the compiler unrolls.
    let ((own, own_rest), (rivals, rivals_rest)) = (own.as_chunks::<8>(), rivals.as_chunks::<8>());
    let eights = own.iter().zip(rivals).rev();
    let rest = u64::from(bits(own_rest, rivals_rest));
    eights.fold(rest, |later, (own, rivals)| later << 8 | u64::from(bits(own, rivals)))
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
        let &Cell { time, hidden } = node.state;
        let Some(&symbol) = self.observations.get(time) else { return };
        let (going, giving) = (self.going(*node.state), self.hmm.emissions_of(symbol));
        let rival = if self.skips_beaten_steps { self.rival(time, out) } else { None };
        let (rival_going, lead) = match rival.filter(|rival| rival.0 != hidden) {
            Some((rival, cost)) => (self.hmm.transitions_from(rival), cost - node.cost),
            None => (going, f64::INFINITY),
        };
        // Gathered as bits first: a branch for each step would often be guessed wrong.
        for (block, (own, rivals)) in going.chunks(64).zip(rival_going.chunks(64)).enumerate() {
            let mut bits = unbeaten(own, rivals, lead);
            while bits != 0 {
                let next = block * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if giving[next] < f64::INFINITY {
                    out.emit(
                        Enter::new(next),
                        &Cell { time: time + 1, hidden: next },
                        going[next] + giving[next],
                    );
                }
            }
        }
    }
}

impl Ranked for Trellis<'_> {
    #[inline]
    fn rank(&self, &Cell { time, .. }: &Self::State) -> u64 {
        time as u64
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
