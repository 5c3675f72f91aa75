//! A priority typed as arithmetic.

use std::str::FromStr;

use oneloop::Cost;
use oneloop::strategy::Candidate;

use crate::expression::{Expression, ExpressionError};

const VARIABLES: [&str; 4] = ["cost", "estimate", "steps", "order"];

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
pub struct Priority(Expression);

/// Why an expression is no [`Priority`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PriorityError {
    /// It is not an expression.
    #[error("this is not an expression such as `cost + 2 * estimate`: {0}")]
    Syntax(String),
    /// It uses a name that has no value.
    #[error("`{0}` is none of cost, estimate, steps and order{hint}", hint = Expression::hint(.0, VARIABLES))]
    UnknownName(String),
}

impl FromStr for Priority {
    type Err = PriorityError;

    fn from_str(text: &str) -> Result<Self, PriorityError> {
        match Expression::parse(text, &VARIABLES) {
            Ok(expression) => Ok(Self(expression)),
            Err(ExpressionError::UnknownName(name)) => Err(PriorityError::UnknownName(name)),
            Err(ExpressionError::Syntax(cause)) => Err(PriorityError::Syntax(cause)),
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
