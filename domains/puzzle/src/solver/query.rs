//! One board under way, and IDA\* on it.

use std::fmt::Debug;

use oneloop::{InPlace, Problem, Statistics};
use oneloop_solve::{Choice, Driver};

use crate::board::Board;
use crate::error::Error;
use crate::metric::Metric;
use crate::search::estimate::{LinearConflict, Manhattan};
use crate::search::sliding::Estimate;
use crate::search::tiles::{Medium, Small, Tiles, with_packing};
use crate::solution::{Slides, Solution, in_moves};
use crate::solver::Solver;

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) board: &'a Board,
    pub(crate) metric: Metric,
}

/// Hears the lower bound and the work so far between passes, and says whether to go on.
type GoOn<'a> = &'a mut dyn FnMut(u32, Statistics) -> bool;

impl Query<'_> {
    /// No solution has fewer moves.
    pub(crate) fn estimate(self) -> u32 {
        match self.metric {
            Metric::Tiles => self.solver.problem().heuristic(self.board),
            Metric::MultiTile => self.solver.pushing().heuristic(self.board),
        }
    }

    /// IDA\* for a solution of at most `most_moves`.
    pub(crate) fn deepen(
        self,
        most_moves: u32,
        driver: &mut Driver<'_>,
        go_on: GoOn<'_>,
    ) -> Result<Solution, Error> {
        let Self { solver, board, metric } = self;
        macro_rules! by {
            ($packing:ty, $estimator:expr) => {{
                let problem = solver.deepening::<$packing, _>($estimator);
                self.deepen_on((&problem, problem.position(board)), most_moves, driver, go_on)
            }};
        }
        let is_small = board.size().cells() <= Small::CELLS;
        match (metric, &solver.estimate) {
            (Metric::MultiTile, _) if is_small => {
                self.deepen_on((&solver.pushing(), Small::pack(board)), most_moves, driver, go_on)
            }
            (Metric::MultiTile, _) => {
                self.deepen_on((&solver.pushing(), board.clone()), most_moves, driver, go_on)
            }
            (_, Estimate::Manhattan) => with_packing!(board.size(), T => by!(T, &Manhattan)),
            (_, Estimate::LinearConflict) => {
                with_packing!(board.size(), T => by!(T, &LinearConflict))
            }
            (_, Estimate::Patterns(patterns)) if is_small => by!(Small, &**patterns),
            (_, Estimate::Patterns(patterns)) => by!(Medium, &**patterns),
        }
    }

    fn deepen_on<P>(
        self,
        (problem, start): (&P, P::State),
        most_moves: u32,
        driver: &mut Driver<'_>,
        go_on: GoOn<'_>,
    ) -> Result<Solution, Error>
    where
        P: InPlace<State: Debug + Send + Sync, Action: Slides + Debug + Send + Sync, Cost = u32>
            + Sync,
    {
        let estimate = problem.heuristic(&start);
        let (outcome, lower_bound) = driver.deepen(problem, start, most_moves, go_on)?;
        Ok(Solution::new(in_moves(self.board, outcome), lower_bound.max(estimate), Choice::Ida))
    }
}
