use std::str::FromStr;

use exmex::prelude::*;
use oneloop::Cost;
use oneloop::strategy::Candidate;
use oneloop_files::did_you_mean;

const NAMES: [&str; 4] = ["cost", "estimate", "steps", "order"];
const LONGEST: usize = 200;

/// A priority typed as an expression of `cost`, `estimate`, `steps` and `order`.
///
/// ```
/// use oneloop_harness::Priority;
///
/// assert!("cost + 2 * estimate".parse::<Priority>().is_ok());
/// let typo = "cost + estmate".parse::<Priority>().unwrap_err();
/// assert!(typo.to_string().ends_with("did you mean `estimate`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Priority {
    expression: Box<FlatEx<f64>>,
    /// For each of the expression's variables, its place in [`NAMES`].
    variables: Vec<usize>,
}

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
    #[error("`{0}` is none of cost, estimate, steps and order{hint}", hint = did_you_mean(.0, NAMES))]
    UnknownName(String),
}

impl FromStr for Priority {
    type Err = PriorityError;

    fn from_str(text: &str) -> Result<Self, PriorityError> {
        if text.chars().count() > LONGEST {
            return Err(PriorityError::TooLong);
        }
        let expression = exmex::parse::<f64>(&text.trim().to_lowercase())
            .map_err(|error| PriorityError::Syntax(error.to_string()))?;
        let place = |name: &String| {
            NAMES
                .iter()
                .position(|known| known == name)
                .ok_or(PriorityError::UnknownName(name.clone()))
        };
        let variables = expression.var_names().iter().map(place).collect::<Result<_, _>>()?;
        Ok(Self { expression: Box::new(expression), variables })
    }
}

impl Priority {
    /// The expression's value for `node`, for [`oneloop::by_priority`]. `unit` is what the problem
    /// counts for a cost that the user calls one.
    pub fn of<C: Cost>(&self, node: &Candidate<C>, unit: f64) -> f64 {
        let (cost, estimate) = (node.cost.to_f64() / unit, node.estimate.to_f64() / unit);
        let known = [cost, estimate, node.steps.into(), node.order as f64];
        let values: [f64; 4] =
            std::array::from_fn(|i| self.variables.get(i).map_or(0.0, |&name| known[name]));
        self.expression.eval(&values[..self.variables.len()]).unwrap_or(f64::NAN)
    }
}
