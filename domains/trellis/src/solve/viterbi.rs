use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Dense;
use oneloop::{Limit, Limits, Status};
use oneloop_solve::words::decimal;
use oneloop_solve::{Answer, Choice, Driver, DynObserver, Options, Record};
use serde::Serialize;

use crate::error::Error;
use crate::hmm::{Explanation, Hmm, NamedHmm, Trellis};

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
        if !limits.allows(self.observations.len().saturating_mul(size_of::<&str>())) {
            let details = ViterbiDetails { states: None, log_probability: None };
            return Ok(Answer::new(Record::stopped(Limit::Memory, self.options.choice), details));
        }
        let Answer { record, details: best, .. } = self.explain(model.hmm(), limits, observer)?;
        let log_probability = best.as_ref().map(|best| best.log_probability);
        let states = best
            .map(|best| best.states.into_iter().filter_map(|state| model.state(state)).collect());
        Ok(Answer::new(record, ViterbiDetails { states, log_probability }))
    }

    /// As [`solve`](Self::solve), with the states as numbers.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn explain(
        &self,
        hmm: &Hmm,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer<Option<Explanation>>, Error> {
        let trellis = Trellis::new(hmm, &self.observations)?;
        let (mut driver, start) = (Driver::new(&self.options, limits, observer), trellis.start());
        driver.check(|| Checker::new(&trellis, start).indexed().ranked())?;
        let is_by_rank = matches!(driver.choice(), Choice::Auto | Choice::RANK);
        // Only the loop can show a single expansion, or stop after one.
        let (record, best) = if is_by_rank && !driver.is_observed() && !limits.counts_expansions() {
            driver.choose(Choice::RANK);
            let outcome = trellis.by_layers(limits)?;
            let record = driver.record(&outcome);
            (record, outcome.into_solution().map(|path| Explanation::of(path.actions, path.cost)))
        } else {
            let (store, observer) = (&mut Dense::default(), driver.observer());
            let outcome = if is_by_rank {
                driver.search_ranked(&trellis, start, store, observer)
            } else {
                driver.search_shared(&trellis, start, store, &mut FromProblem, observer)
            }?;
            (driver.record(&outcome), outcome.solution().map(|path| trellis.explanation(path)))
        };
        let record = match best.as_ref().map(|best| decimal(best.log_probability)) {
            Some(power) => {
                record.noting(format_args!("The probability is e to the power {power}."))
            }
            None if record.status == Status::Unsolvable => {
                record.noting("The model gives these symbols probability 0.")
            }
            None => record,
        };
        Ok(Answer::new(record, best))
    }
}
