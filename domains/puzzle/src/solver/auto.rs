//! Which method a board gets.

use oneloop::{Outcome, Statistics};
use oneloop_solve::{Choice, Driver};

use super::query::Query;
use super::shorten::{self, Shortening};
use super::{Effort, prove};
use crate::error::Error;
use crate::metric::Metric;
use crate::solution::Solution;

/// No search: the board is told from the goal by its parity.
const PARITY: Choice = Choice::Own("parity");

/// What `auto` does.
pub(crate) fn drive(
    query: Query<'_>,
    effort: Effort,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let (goal, size) = (query.solver.goal(), query.board.size());
    if size != goal.size() {
        return Err(Error::WrongSize(size, goal.size()));
    }
    let is_within_reach = match query.metric {
        Metric::Tiles => size.cells() <= 12 || (size.width(), size.height()) == (4, 4),
        Metric::MultiTile => size.cells() <= 9,
    };
    if !query.board.can_reach(goal) {
        Ok(Solution::new(Outcome::unsolvable(Statistics::default()), 0, PARITY))
    } else if effort == Effort::Optimal || is_within_reach || size.is_line() {
        prove::solve(query, driver)
    } else {
        Shortening::new(query).rescue(shorten::solve(query, effort, driver)?)
    }
}
