use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Dense;
use oneloop::{Limits, Status};
use oneloop_solve::words::decimal;
use oneloop_solve::{Answer, Choice, Driver, DynObserver, Options};
use serde::Serialize;

use crate::error::Error;
use crate::hmm::{CheapestSteps, NamedHmm, Trellis};

/// A query for the likeliest hidden states. `auto` is [`Choice::RANK`], which is Viterbi's algorithm.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ViterbiRequest {
    /// The symbols that were seen: see [`NamedHmm::sequences`].
    pub observations: Vec<usize>,
    /// How to search.
    pub options: Options,
}

/// What a [`ViterbiRequest`] adds to an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ViterbiDetails<'m> {
    /// The name of the state behind each symbol, if the model can give them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<Vec<&'m str>>,
    /// The natural logarithm of the probability of those states and symbols.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_probability: Option<f64>,
}

impl ViterbiRequest {
    /// Answers it under `model`.
    ///
    /// # Errors
    /// When a symbol is not the model's, there are too many, or the strategy cannot run.
    pub fn solve<'m>(
        &self,
        model: &'m NamedHmm,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer<ViterbiDetails<'m>>, Error> {
        let trellis = Trellis::new(model.hmm(), &self.observations)?;
        let (mut driver, store) =
            (Driver::new(&self.options, limits, observer), &mut Dense::default());
        // `CheapestSteps` leaves steps out on purpose, so the whole trellis is what is checked.
        driver.check(|| Checker::new(&trellis, trellis.start()).indexed().ranked())?;
        let outcome = if matches!(driver.choice(), Choice::Auto | Choice::RANK) {
            driver.search_ranked(
                &CheapestSteps::new(trellis),
                trellis.start(),
                store,
                driver.observer(),
            )
        } else {
            driver.search_shared(
                &trellis,
                trellis.start(),
                store,
                &mut FromProblem,
                driver.observer(),
            )
        }?;
        let best = outcome.solution().map(|path| trellis.explanation(path));
        let log_probability = best.as_ref().map(|best| best.log_probability);
        let record = match (log_probability, driver.record(&outcome)) {
            (Some(power), record) => {
                record.noting(format_args!("The probability is e to the power {}.", decimal(power)))
            }
            (None, record) if record.status == Status::Unsolvable => {
                record.noting("The model gives these symbols probability 0.")
            }
            (None, record) => record,
        };
        let states = best
            .map(|best| best.states.into_iter().filter_map(|state| model.state(state)).collect());
        Ok(Answer::new(record, ViterbiDetails { states, log_probability }))
    }
}
