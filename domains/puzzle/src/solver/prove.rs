//! The fewest moves, however long that takes.
//!
//! Between IDA\*'s passes, beams get a share of the time, so that there is a good solution to show, and
//! large tables take over if they will pay. On a large board, a beam's solution that meets the bound
//! spares the last pass, which is most of the work.

use oneloop::{Statistics, Status};
use oneloop_solve::{Choice, Driver};

use crate::error::Error;
use crate::metric::Metric;
use crate::search::tiles::Small;
use crate::solution::Solution;
use crate::solver::query::Query;
use crate::solver::shorten::{BEAM_BUDGET, Shortening};

/// A proof that ends within this many expansions has no use for a beam.
const QUIET_START: u64 = 4_000_000;
/// A beam's budget is the proof's expansions over this, which is about a twentieth of the time.
const BEAM_SHARE: u64 = 60;
/// Where a beam can spare a pass, it gets about a tenth of that pass's time, up to a few seconds.
const SPARING_SHARE: u64 = 2;
const SPARING_BUDGET: u64 = 16 * BEAM_BUDGET;
/// While passes are small, their growth says little.
const FASTEST_GROWTH: u64 = 8;

/// The expansions of the passes so far.
#[derive(Default)]
struct Passes {
    all: u64,
    last: u64,
    before_last: u64,
}

impl Passes {
    fn add(&mut self, expanded: u64) {
        *self = Self { all: expanded, last: expanded - self.all, before_last: self.last };
    }

    /// The expansions still to come, if the best solution known is `gap` moves above the bound.
    fn forecast(&self, gap: u32) -> u64 {
        let growth = (self.last / self.before_last.max(1)).clamp(1, FASTEST_GROWTH);
        match gap {
            // The last pass ends at its first solution.
            0 => self.last,
            1..4 => self.last.saturating_mul(growth),
            _ => self.last.saturating_mul(growth * growth),
        }
    }
}

pub(crate) fn solve(query: Query<'_>, driver: &mut Driver<'_>) -> Result<Solution, Error> {
    let (limits, mut short) = (driver.limits(), Shortening::new(query));
    let (mut query, mut large_tables) =
        (query, query.solver.large_tables.as_ref().filter(|_| query.metric == Metric::Tiles));
    let (mut work, mut proved) = (Statistics::default(), 0);
    // On a small board the passes depend on which tables are cached. A beam's moves would too, but IDA*'s do not.
    let may_spare = driver.choice() == Choice::Auto && query.board.size().cells() > Small::CELLS;
    let (share, most) =
        if may_spare { (SPARING_SHARE, SPARING_BUDGET) } else { (BEAM_SHARE, BEAM_BUDGET) };
    let solution = loop {
        let (left, mut passes) = (limits.after(work.expanded), Passes::default());
        let mut go_on = |lower_bound: u32, so_far: Statistics| {
            passes.add(so_far.expanded);
            if so_far.expanded < QUIET_START {
                return true;
            }
            let uncounted = limits.expansions(u64::MAX);
            short.incumbent.prove_at_least(lower_bound);
            if !short.incumbent.is_proved() {
                let budget = (so_far.expanded / share).min(most);
                // Neither can fail on a board that can be solved, and the proof does not need them.
                _ = short.reduce(&uncounted).and_then(|_| short.try_beams(budget, &uncounted));
            }
            short.incumbent.report(&limits);
            if may_spare && short.incumbent.is_proved() {
                return false;
            }
            let gap =
                short.incumbent.cost().map_or(u32::MAX, |best| best.saturating_sub(lower_bound));
            let left = left.after(so_far.expanded);
            !large_tables
                .is_some_and(|large_tables| large_tables.will_pay(passes.forecast(gap), &left))
        };
        driver.set_limits(left);
        let solution = query.deepen(u32::MAX, driver, &mut go_on)?.after(work);
        let Some(large_tables) =
            large_tables.take().filter(|_| solution.status() == Status::Incomplete)
        else {
            break solution;
        };
        (work, proved) = (solution.statistics(), solution.lower_bound);
        query.solver = large_tables.solver(query.solver.goal(), &limits).unwrap_or(query.solver);
        driver.begin();
    };
    if solution.status() == Status::Incomplete && short.incumbent.is_proved() {
        short.incumbent.absorb(solution.outcome);
        let outcome = short.incumbent.into_outcome(Status::Incomplete);
        return Ok(Solution::new(outcome, solution.lower_bound, short.strategy));
    }
    short.rescue(Solution { lower_bound: solution.lower_bound.max(proved), ..solution })
}
