//! A priority typed as arithmetic.

mod parse;
mod term;

use std::str::FromStr;
use std::sync::Arc;

use oneloop::Cost;
use oneloop::strategy::Candidate;
use oneloop_files::did_you_mean;

use term::{FUNCTIONS, Term, VARIABLES};

/// This also bounds how deep an expression nests.
const LONGEST: usize = 200;

/// A priority typed as an expression of `cost`, `estimate`, `steps` and `order`.
///
/// ```
/// use oneloop_solve::Priority;
///
/// assert!("cost + 2 * estimate".parse::<Priority>().is_ok());
/// let typo = "cost + estmate".parse::<Priority>().unwrap_err();
/// assert!(typo.to_string().ends_with("did you mean `estimate`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Priority(Arc<Term>);

/// Why an expression is no [`Priority`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PriorityError {
    /// It has more than 200 characters.
    #[error("a priority has at most {LONGEST} characters")]
    TooLong,
    /// It is not an expression.
    #[error("this is not an expression such as `cost + 2 * estimate`: {0}")]
    Syntax(String),
    /// It uses a name that has no value.
    #[error("`{0}` is none of cost, estimate, steps and order{hint}", hint = hint(.0))]
    UnknownName(String),
}

fn hint(name: &str) -> String {
    did_you_mean(name, VARIABLES.into_iter().chain(FUNCTIONS.iter().map(|(name, _)| *name)))
}

impl FromStr for Priority {
    type Err = PriorityError;

    fn from_str(text: &str) -> Result<Self, PriorityError> {
        if text.chars().count() > LONGEST {
            return Err(PriorityError::TooLong);
        }
        match parse::expression(&text.trim().to_lowercase()) {
            Ok(term) => Ok(Self(Arc::new(term))),
            Err(parse::Fault::UnknownName(name)) => Err(PriorityError::UnknownName(name)),
            Err(parse::Fault::Syntax(cause)) => Err(PriorityError::Syntax(cause)),
        }
    }
}

impl Priority {
    /// The expression's value for `node`, for [`oneloop::by_priority`]. `unit` is what the problem
    /// counts for a cost that the user calls one.
    pub fn of<C: Cost>(&self, node: &Candidate<C>, unit: f64) -> f64 {
        let (cost, estimate) = (node.cost.to_f64() / unit, node.estimate.to_f64() / unit);
        self.0.value(&[cost, estimate, node.steps.into(), node.order as f64])
    }
}
