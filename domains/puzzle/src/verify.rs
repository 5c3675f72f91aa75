//! A user's own solution, and how far it is from the shortest.

use std::fmt;

use oneloop_solve::words::counted;

use crate::answer::Answer;
use crate::error::Error;
use crate::metric::Metric;
use crate::notation::read_moves;
use crate::puzzle::Puzzle;

/// Whether a user's moves reach the goal. It displays as a sentence or two.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether each is legal, and the last leaves the board at the goal.
    pub valid: bool,
    /// How many moves they are in the metric, if each is legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u32>,
    /// How many slides they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<usize>,
    /// Why they are not valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The moves of the shortest solution that is known, the user's included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<u32>,
    /// It is proved that no solution has fewer moves than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
}

impl Puzzle {
    /// Makes `moves` such as `R2U3LD`.
    ///
    /// # Errors
    /// When the text is not moves.
    pub fn verify(&self, moves: &str, metric: Metric) -> Result<Verdict, Error> {
        Ok(match self.play(&read_moves(moves)?) {
            Ok((moves, end)) => Verdict {
                valid: self.is_goal(&end),
                cost: Some(metric.count(&moves)),
                steps: Some(moves.len()),
                error: (!self.is_goal(&end))
                    .then(|| "the moves are legal, but do not reach the goal".to_owned()),
                ..Verdict::default()
            },
            Err(error) => Verdict { error: Some(error.to_string()), ..Verdict::default() },
        })
    }
}

impl Verdict {
    /// Holds valid moves against the answer for the same puzzle and metric.
    #[must_use]
    pub fn compared_with(self, answer: &Answer, metric: Metric) -> Self {
        let found = answer.details.moves.as_deref().map(|moves| metric.count(moves));
        let shortest = found.into_iter().chain(self.cost.filter(|_| self.valid)).min();
        Self { shortest, lower_bound: answer.details.lower_bound, ..self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(cost) = self.cost.filter(|_| self.valid) else {
            return write!(f, "Not valid: {}.", self.error.as_deref().unwrap_or_default());
        };
        write!(f, "Valid: the goal is reached in {}.", counted(cost as usize, "move"))?;
        let Some((best, least)) = self.shortest.zip(self.lower_bound) else { return Ok(()) };
        match (cost - best, best == least) {
            (0, true) => write!(f, " No solution is shorter."),
            (more, true) => write!(f, " That is {more} more than the shortest, which has {best}."),
            (0, false) => write!(f, " No shorter one was found, and none has fewer than {least}."),
            (more, false) => write!(
                f,
                " That is {more} more than one that was found, and none has fewer than {least}."
            ),
        }
    }
}
