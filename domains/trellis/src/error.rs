use crate::decode::MAX_TOKENS;
use crate::hmm::{MAX_CELLS, MAX_STATES};

/// Why a model, a graph or a question makes no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model has no states, or more than [`MAX_STATES`].
    #[error("a model has 1 to {MAX_STATES} states, not {0}")]
    StateCount(usize),
    /// A table of a model has too few or too many rows or columns.
    #[error("the {0} do not have one row for each state, all of the right length")]
    Shape(&'static str),
    /// A number is not from zero to one.
    #[error("{0} is not a probability")]
    Probability(f64),
    /// An observation is not one of the model's symbols.
    #[error("the model has no symbol {0}")]
    Symbol(usize),
    /// States times observations, or states times symbols, is more than [`MAX_CELLS`].
    #[error("{0} states by {1} symbols are more than the limit of {MAX_CELLS} cells")]
    TooManyCells(usize, usize),
    /// More than [`MAX_TOKENS`] are asked for.
    #[error("a continuation has at most {MAX_TOKENS} tokens")]
    TooManyTokens,
    /// A graph has this cycle, with its first node repeated at the end.
    #[error("the edges form a cycle: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    /// The cost of the edge between these nodes is infinite or NaN.
    #[error("the cost from `{0}` to `{1}` is not a finite number")]
    EdgeCost(String, String),
    /// A node or a word is not known.
    #[error("there is no {kind} `{name}`{hint}")]
    #[non_exhaustive]
    Unknown {
        /// What was looked for.
        kind: &'static str,
        /// As it was given.
        name: String,
        /// The near name, if any, as the end of a sentence.
        hint: String,
    },
    /// Several continuations were asked of the strategy of this name.
    #[error("{0} finds one continuation; for several, use a beam or dijkstra")]
    OnlyOne(&'static str),
    /// Another strategy could stop at a goal before it met the negative step.
    #[error("only the strategy rank can find a longest path, or one over negative costs")]
    NeedsRank,
    /// The search failed.
    #[error(transparent)]
    Search(#[from] oneloop::Error),
    /// The strategy cannot run here, or the check found a fault.
    #[error(transparent)]
    Solve(oneloop_solve::Error),
}

impl From<oneloop_solve::Error> for Error {
    fn from(error: oneloop_solve::Error) -> Self {
        match error {
            oneloop_solve::Error::Search(error) => Self::Search(error),
            other => Self::Solve(other),
        }
    }
}

impl Error {
    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        Self::Unknown {
            kind,
            name: name.to_owned(),
            hint: oneloop_files::did_you_mean(name, known),
        }
    }
}
