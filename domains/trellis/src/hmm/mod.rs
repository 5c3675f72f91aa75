//! Hidden Markov models. A cost is minus the logarithm of a probability, so sums never underflow.

mod named;
mod symbols;
mod trellis;

pub use named::NamedHmm;
pub use symbols::Sequence;
pub use trellis::{Cell, Enter, Trellis};

use oneloop::Limits;
use oneloop::layers::DenseLayers;

use crate::error::Error;

/// The most hidden states in a model.
pub const MAX_STATES: usize = 10_000;
/// The most states times observations. Viterbi takes a byte or two for each, and the loop 16.
pub const MAX_CELLS: usize = 1 << 28;

/// A hidden Markov model whose states and symbols are numbers from zero.
#[derive(Clone, Debug)]
pub struct Hmm {
    states: usize,
    symbols: usize,
    /// A cell is a hidden state, and the kind of a layer is the symbol that was seen.
    costs: DenseLayers,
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

impl Explanation {
    pub(crate) fn of(states: Vec<usize>, cost: f64) -> Self {
        Self { states, log_probability: 0.0 - cost }
    }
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
        let by_symbol = |symbol| emissions.iter().map(move |row| cost(row[symbol]));
        let costs = DenseLayers::new(
            start.iter().map(|&p| cost(p)).collect::<Result<_, _>>()?,
            transitions.into_iter().flatten().map(|&p| cost(p)).collect::<Result<_, _>>()?,
            (0..symbols).flat_map(by_symbol).collect::<Result<_, _>>()?,
        )?;
        Ok(Self { states, symbols, costs })
    }

    /// The number of hidden states.
    pub fn state_count(&self) -> usize {
        self.states
    }

    /// The likeliest hidden states behind `observations`, or `None` if the model cannot give them.
    /// It takes time in proportion to the observations times the square of the states.
    ///
    /// # Errors
    /// When a symbol is not the model's, or there are too many observations.
    pub fn viterbi(&self, observations: &[usize]) -> Result<Option<Explanation>, Error> {
        let best = Trellis::new(self, observations)?.by_layers(&Limits::none())?.into_solution();
        Ok(best.map(|path| Explanation::of(path.actions, path.cost)))
    }
}
