//! Hidden Markov models. A cost is minus the logarithm of a probability, so sums never underflow.

mod cheapest_steps;
mod named;
mod symbols;
mod trellis;

pub(crate) use cheapest_steps::CheapestSteps;
pub use named::NamedHmm;
pub use symbols::Sequence;
pub use trellis::{Cell, Enter, Trellis};

use oneloop::frontier::Queue;
use oneloop::store::Dense;
use oneloop::{ByRank, Limits, Search};

use crate::error::Error;

/// The most hidden states in a model.
pub const MAX_STATES: usize = 10_000;
/// The most states times observations, at 16 bytes each.
pub const MAX_CELLS: usize = 1 << 28;

/// A hidden Markov model whose states and symbols are numbers from zero.
#[derive(Clone, Debug)]
pub struct Hmm {
    states: usize,
    symbols: usize,
    /// A row of costs for each state, and a last one for the start. Infinite is impossible.
    transitions: Vec<f64>,
    /// A row of costs for each symbol.
    emissions: Vec<f64>,
}

/// The likeliest way in which a model gives some observations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The hidden state behind each observation.
    pub states: Vec<usize>,
    /// The natural logarithm of the probability of those states and observations together.
    pub log_probability: f64,
}

fn cost(probability: f64) -> Result<f64, Error> {
    let is_probability = (0.0..=1.0).contains(&probability);
    if is_probability { Ok(0.0 - probability.ln()) } else { Err(Error::Probability(probability)) }
}

fn check_size(states: usize, symbols: usize) -> Result<(), Error> {
    if !(1..=MAX_STATES).contains(&states) {
        return Err(Error::StateCount(states));
    }
    let fits = states.saturating_mul(symbols) <= MAX_CELLS;
    if fits { Ok(()) } else { Err(Error::TooManyCells(states, symbols)) }
}

impl Hmm {
    /// A model from its probabilities: `start[state]`, `transitions[from][to]` and
    /// `emissions[state][symbol]`. Any may be zero, and rows need not add up to one.
    ///
    /// # Errors
    /// When the tables do not fit together, are past a limit, or hold what is no probability.
    pub fn new(
        start: &[f64],
        transitions: &[impl AsRef<[f64]>],
        emissions: &[impl AsRef<[f64]>],
    ) -> Result<Self, Error> {
        let transitions: Vec<_> = transitions.iter().map(AsRef::as_ref).collect();
        let emissions: Vec<_> = emissions.iter().map(AsRef::as_ref).collect();
        let (states, symbols) = (start.len(), emissions.first().map_or(0, |row| row.len()));
        check_size(states, symbols)?;
        for (name, rows, width) in
            [("transitions", &transitions, states), ("emissions", &emissions, symbols)]
        {
            if rows.len() != states || rows.iter().any(|row| row.len() != width) {
                return Err(Error::Shape(name));
            }
        }
        let transitions = transitions.into_iter().chain([start]).flatten().map(|&p| cost(p));
        let by_symbol = |symbol| emissions.iter().map(move |row| cost(row[symbol]));
        Ok(Self {
            states,
            symbols,
            transitions: transitions.collect::<Result<_, _>>()?,
            emissions: (0..symbols).flat_map(by_symbol).collect::<Result<_, _>>()?,
        })
    }

    /// The likeliest hidden states behind `observations`, or `None` if the model cannot give them.
    /// It takes time in proportion to the observations times the square of the states.
    ///
    /// # Errors
    /// When a symbol is not the model's, or there are too many observations.
    pub fn viterbi(&self, observations: &[usize]) -> Result<Option<Explanation>, Error> {
        let trellis = Trellis::new(self, observations)?;
        let problem = CheapestSteps::new(trellis);
        // Every step raises the rank by one, so the oldest cell always has the lowest.
        let mut search = Search::from_parts(ByRank, Dense::default(), Queue::default());
        search.start(&problem, [trellis.start()])?;
        let best = search.run(&problem, &Limits::none())?.into_solution();
        Ok(best.map(|path| trellis.explanation(&path)))
    }

    #[inline]
    fn transitions_from(&self, state: usize) -> &[f64] {
        &self.transitions[state * self.states..][..self.states]
    }

    #[inline]
    fn emissions_of(&self, symbol: usize) -> &[f64] {
        &self.emissions[symbol * self.states..][..self.states]
    }
}
