//! The likeliest continuations of a sequence, under any next-token scorer.

mod best_first;
mod ngram;
mod prefixes;

pub use ngram::Ngram;
pub(crate) use prefixes::{Prefix, Prefixes};

use oneloop::{Beam, Dijkstra, Limits, Observer, Search, Statistics, Status, Strategy};

use best_first::BestFirstBeam;

use crate::error::Error;

/// A place in a scorer's vocabulary.
pub type Token = u32;
/// The longest continuation that may be asked for.
pub const MAX_TOKENS: usize = 10_000;

/// How a [`Decoder`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Keeps this many prefixes of each length, and goes length by length.
    Beam(usize),
    /// Finds what [`Beam`](Self::Beam) finds, ties apart. It goes on from the likeliest prefix of
    /// any length, so it asks the scorer less often.
    BestFirstBeam(usize),
    /// Proves its results the likeliest, in time that may grow exponentially with their length.
    Exact,
}

/// One continuation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hypothesis {
    /// The tokens after the prompt, without the end token.
    pub tokens: Vec<Token>,
    /// The sum of their scores, and of the end token's.
    pub log_probability: f64,
    /// Whether the end token came, rather than the limit on length.
    pub is_finished: bool,
}

/// What a [`Decoder`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decoded {
    /// The likeliest first.
    pub hypotheses: Vec<Hypothesis>,
    /// The limit that stopped the search before it had them all, if any.
    pub limit: Option<oneloop::Limit>,
    /// What the search did.
    pub statistics: Statistics,
}

/// Continues a prompt with the tokens that a scorer likes best.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_trellis::{Decoder, Method};
///
/// // The log-probabilities of the end (0) and of tokens 1 and 2, after any prefix.
/// let scorer = |prefix: &[u32]| match prefix {
///     [] => [0.0, 0.6, 0.4].map(f64::ln).to_vec(),
///     [1] => [0.4, 0.3, 0.3].map(f64::ln).to_vec(),
///     _ => [1.0, 0.0, 0.0].map(f64::ln).to_vec(),
/// };
/// let decoder = Decoder::new(scorer, 0).method(Method::Beam(2)).best(2);
/// let found = decoder.decode(&[], &Limits::none())?.hypotheses;
/// assert_eq!([&found[0].tokens[..], &found[1].tokens[..]], [[2], [1]]);
/// # Ok::<(), oneloop_trellis::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Decoder<F> {
    scorer: F,
    end: Token,
    max_tokens: usize,
    method: Method,
    best: usize,
}

impl<F: Fn(&[Token]) -> Vec<f64>> Decoder<F> {
    /// `scorer` gives the log-probability of every token after a prefix: never above zero, and
    /// minus infinity for a token that cannot come. The token `end` finishes a sequence.
    pub fn new(scorer: F, end: Token) -> Self {
        Self { scorer, end, max_tokens: 100, method: Method::BestFirstBeam(10), best: 1 }
    }

    /// Cuts a continuation off after this many tokens; 100 by default.
    pub fn max_tokens(self, max_tokens: usize) -> Self {
        Self { max_tokens, ..self }
    }

    /// Searches in this way; a best-first beam of 10 by default.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Finds up to this many continuations, and no more than a beam is wide; one by default.
    pub fn best(self, best: usize) -> Self {
        Self { best, ..self }
    }

    /// The likeliest continuations of `prompt`.
    ///
    /// # Errors
    /// When a score is NaN or above zero, or more than [`MAX_TOKENS`] are asked for.
    pub fn decode(&self, prompt: &[Token], limits: &Limits<'_>) -> Result<Decoded, Error> {
        self.decode_observed(prompt, limits, ())
    }

    pub(crate) fn decode_observed<'a>(
        &'a self,
        prompt: &'a [Token],
        limits: &Limits<'_>,
        observer: impl Observer<Prefixes<'a, F>>,
    ) -> Result<Decoded, Error> {
        let all = self.prefixes(prompt)?;
        match self.method {
            Method::Beam(width) => self.n_best(&all.best(width), Beam(width), limits, observer),
            Method::BestFirstBeam(width) => {
                self.n_best(&all.best(width), BestFirstBeam(width), limits, observer)
            }
            Method::Exact => self.n_best(&all, Dijkstra, limits, observer),
        }
    }

    pub(crate) fn prefixes<'a>(&'a self, prompt: &'a [Token]) -> Result<Prefixes<'a, F>, Error> {
        if self.max_tokens > MAX_TOKENS {
            return Err(Error::TooManyTokens);
        }
        Ok(Prefixes::new(self, prompt))
    }

    /// The prefixes form a tree, so the goals that follow the first are the next best.
    fn n_best<'a>(
        &self,
        prefixes: &Prefixes<'a, F>,
        strategy: impl Strategy<Prefixes<'a, F>>,
        limits: &Limits<'_>,
        observer: impl Observer<Prefixes<'a, F>>,
    ) -> Result<Decoded, Error> {
        let mut search = Search::new::<Prefixes<'a, F>>(strategy).with_observer(observer);
        search.start(prefixes, [Prefix::default()])?;
        let (mut hypotheses, mut limit) = (Vec::new(), None);
        while hypotheses.len() < self.best {
            search.continue_past_goal(prefixes)?;
            let outcome = search.run(prefixes, &limits.after(search.statistics().expanded))?;
            if let Status::Stopped(reached) = outcome.status() {
                limit = Some(reached);
            }
            let Some(path) = outcome.solution() else { break };
            hypotheses.push(prefixes.hypothesis(path));
        }
        Ok(Decoded { hypotheses, limit, statistics: search.statistics() })
    }
}
