//! Which method a board gets.

use oneloop::{Outcome, Statistics};
use oneloop_solve::{Choice, Driver};

use super::query::Query;
use super::shorten::{self, Shortening};
use super::{Effort, prove};
use crate::error::Error;
use crate::metric::Metric;
use crate::size::Size;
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
    if !query.board.can_reach(goal) {
        return Ok(Solution::new(Outcome::unsolvable(Statistics::default()), 0, PARITY));
    }
    let is_within_reach = match query.metric {
        Metric::Tiles => is_always_proved(size),
        Metric::MultiTile => size.cells() <= 9 || can_prove_pushes(query, driver)?,
    };
    if effort == Effort::Optimal || is_within_reach || size.is_line() {
        prove::solve(query, driver)
    } else {
        Shortening::new(query).rescue(shorten::solve(query, effort, driver)?)
    }
}

/// Whether the fewest slides are looked for, whatever the effort.
pub(crate) fn is_always_proved(size: Size) -> bool {
    size.cells() <= 12 || (size.width(), size.height()) == (4, 4) || size.is_line()
}

/// Gets the table for pushes if there is one, unless the board is easy without it.
fn can_prove_pushes(query: Query<'_>, driver: &Driver<'_>) -> Result<bool, Error> {
    const EASY: u64 = 30_000;
    let (Some(table), limits) = (&query.solver.push_table, driver.limits()) else {
        return Ok(false);
    };
    if table.built().is_none() {
        let mut trial = Driver::unobserved(&limits.at_most(EASY));
        if query.deepen(u32::MAX, &mut trial, &mut |_, _| true)?.is_optimal() {
            return Ok(true);
        }
    }
    let has_table = table.get(query.solver.goal(), &limits).is_some();
    driver.begin();
    Ok(has_table)
}
