use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Hashed;
use oneloop::{Limits, Outcome, Path};
use oneloop_solve::{Answer, Choice, Driver, DynObserver, Options, Record};
use serde::Serialize;

use crate::decode::{Decoded, Decoder, Hypothesis, Method, Ngram, Prefix, Token};
use crate::error::Error;

/// See [`Method::BestFirstBeam`].
pub const BEST_FIRST_BEAM: Choice = Choice::Own("best-first-beam");

const DEFAULT_WIDTH: usize = 10;

/// A query for the likeliest continuations of a sentence. `auto` is [`BEST_FIRST_BEAM`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DecodeRequest {
    /// The first words.
    pub prompt: String,
    /// How many continuations to give; one by default.
    pub best: usize,
    /// The words after which a continuation is cut off; 30 by default.
    pub max_tokens: usize,
    /// The width of the best-first beam; by default 10, or `best` if that is more.
    pub width: Option<usize>,
    /// How to search.
    pub options: Options,
}

/// What a [`DecodeRequest`] adds to an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DecodeDetails {
    /// The likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hypotheses: Vec<Continuation>,
}

/// A [`Hypothesis`] in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// The prompt and what follows it.
    pub text: String,
    /// The natural logarithm of the probability of what follows.
    pub log_probability: f64,
    /// Whether the sentence ended, rather than being cut off.
    pub finished: bool,
}

impl DecodeRequest {
    /// A request with the defaults.
    pub fn new(prompt: impl Into<String>) -> Self {
        Self {
            prompt: prompt.into(),
            best: 1,
            max_tokens: 30,
            width: None,
            options: Options::default(),
        }
    }

    /// The same under other `options`, for a comparison of strategies. If the strategy is another
    /// and finds only one continuation, it is asked for no more.
    #[cfg(feature = "cli")]
    pub(crate) fn under(&self, options: Options) -> Self {
        let keeps_best =
            options.choice == self.options.choice || self.method(options.choice).is_some();
        Self { best: if keeps_best { self.best } else { 1 }, options, ..self.clone() }
    }

    /// Answers it under `model`.
    ///
    /// # Errors
    /// When a word of the prompt is unknown, or the strategy cannot give so many continuations.
    pub fn solve(
        &self,
        model: &Ngram,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer<DecodeDetails>, Error> {
        let prompt = model.tokens(&self.prompt)?;
        let mut driver = Driver::new(&self.options, limits, observer);
        let (mut record, found) = self.search(model, &prompt, &mut driver)?;
        record.steps = found.first().map(|best| best.tokens.len());
        let in_words = |found: Hypothesis| Continuation {
            text: model.text(&[&prompt[..], &found.tokens].concat()),
            log_probability: found.log_probability,
            finished: found.is_finished,
        };
        Ok(Answer::new(
            record,
            DecodeDetails { hypotheses: found.into_iter().map(in_words).collect() },
        ))
    }

    /// The decoder's own method for `choice`, if it has one.
    fn method(&self, choice: Choice) -> Option<Method> {
        let width = self.width.unwrap_or(DEFAULT_WIDTH.max(self.best));
        match choice {
            Choice::Auto | BEST_FIRST_BEAM => Some(Method::BestFirstBeam(width)),
            Choice::Beam(width) => Some(Method::Beam(width)),
            Choice::Dijkstra | Choice::AStar => Some(Method::Exact),
            _ => None,
        }
    }

    fn search(
        &self,
        model: &Ngram,
        prompt: &[Token],
        driver: &mut Driver<'_>,
    ) -> Result<(Record, Vec<Hypothesis>), Error> {
        let decoder = Decoder::new(|prefix: &[Token]| model.log_probabilities(prefix), Ngram::END);
        let decoder = decoder.max_tokens(self.max_tokens).best(self.best);
        let Some(method) = self.method(driver.choice()) else {
            if self.best > 1 {
                return Err(Error::OnlyOne(driver.choice().name()));
            }
            let prefixes = decoder.prefixes(prompt)?;
            let outcome = driver.search_shared(
                &prefixes,
                Prefix::default(),
                &mut Hashed::default(),
                &mut FromProblem,
                driver.observer(),
            )?;
            let found = outcome.solution().map(|path| prefixes.hypothesis(path));
            return Ok((driver.record(&outcome), Vec::from_iter(found)));
        };
        if driver.choice() == Choice::Auto {
            driver.choose(BEST_FIRST_BEAM);
        }
        let decoder = decoder.method(method);
        let prefixes = decoder.prefixes(prompt)?;
        driver.check(|| Checker::new(&prefixes, Prefix::default()))?;
        let Decoded { hypotheses, limit, statistics } =
            decoder.decode_observed(prompt, &driver.limits(), driver.observer())?;
        let outcome: Outcome<(), (), f64> = match (limit, hypotheses.first()) {
            (Some(limit), _) => Outcome::stopped(limit, None, statistics),
            (_, Some(best)) => {
                let path = Path { cost: -best.log_probability, ..Path::default() };
                Outcome::solved(path, method == Method::Exact, statistics)
            }
            _ => Outcome::incomplete(statistics),
        };
        Ok((driver.record(&outcome), hypotheses))
    }
}
