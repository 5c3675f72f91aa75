//! The entrance: a request in, an answer out.

use oneloop::Limits;
use oneloop_solve::{Driver, DynObserver, Options};
use serde::Serialize;

use crate::error::Error;
use crate::moves::{Metric, Move};
use crate::puzzle::Puzzle;
use crate::search::{Compact, Huge, Sliding, Wide};
use crate::word::Word;

/// How to solve a [`Puzzle`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// What counts as one move.
    pub metric: Metric,
    /// How to search. `auto` is breadth-first, and settles for a short solution if there are too many positions.
    pub options: Options,
}

/// The answer to a [`Request`].
pub type Answer = oneloop_solve::Answer<Details>;

/// What a blocks puzzle adds to an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// The moves to the goal, if it was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Move>>,
}

impl Request {
    /// Answers it for `puzzle`.
    ///
    /// # Errors
    /// When the strategy cannot run here.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer, Error> {
        let driver = &mut Driver::new(&self.options, limits, observer);
        if Compact::fits(puzzle) {
            answer(driver, &Compact::new(puzzle, self.metric))
        } else if Wide::fits(puzzle) {
            answer(driver, &Wide::new(puzzle, self.metric))
        } else {
            answer(driver, &Huge::new(puzzle, self.metric))
        }
    }
}

fn answer<W: Word, const PLANES: usize>(
    driver: &mut Driver<'_>,
    problem: &Sliding<W, PLANES>,
) -> Result<Answer, Error> {
    let (record, path) = driver.solve(problem, problem.start)?;
    Ok(Answer::new(record, Details { actions: path.map(|path| problem.moves(&path.actions)) }))
}
