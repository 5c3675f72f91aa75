//! One board under way, and IDA\* on it.

use std::marker::PhantomData;

use oneloop::{Problem, Statistics};
use oneloop_solve::{Choice, Driver};

use crate::board::Board;
use crate::error::Error;
use crate::metric::Metric;
use crate::search::alternating::Alternating;
use crate::search::estimate::{LinearConflict, Manhattan, Misplaced};
use crate::search::pattern::problem::Groups;
use crate::search::sliding::Estimate;
use crate::search::textbook::Textbook;
use crate::search::tiles::{Cells, Small, Tiles, with_packing};
use crate::solution::{Solution, in_moves};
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
        let Solver { frame, goal, .. } = solver;
        let (size, is_small) = (board.size(), board.size().cells() <= Small::CELLS);
        macro_rules! run {
            ($method:ident, $problem:expr, $start:expr, $state:ident => $tiles:expr) => {{
                let (problem, start) = (&$problem, $start);
                let estimate = problem.heuristic(&start);
                let (outcome, lower_bound) = driver.$method(
                    problem,
                    start,
                    most_moves,
                    &|$state| $tiles.unpack(size).drawing(),
                    go_on,
                )?;
                Ok(Solution::new(in_moves(board, outcome), lower_bound.max(estimate), Choice::Ida))
            }};
            ($method:ident, $problem:expr) => {{
                let problem = $problem;
                run!($method, problem, problem.position(board), position => position.tiles)
            }};
        }
        macro_rules! with_patterns {
            ($patterns:expr, $packing:ty, $groups:literal) => {
                run!(
                    deepen_in_batches,
                    solver.deepening::<$packing, _>(Groups::<$groups>($patterns))
                )
            };
        }
        macro_rules! with_formula {
            ($formula:ty, $packing:ty) => {
                run!(deepen, solver.deepening::<$packing, _>(PhantomData::<$formula>))
            };
        }
        let push_table = solver.push_table.as_ref().and_then(|table| table.built());
        match (metric, &solver.estimate, push_table) {
            (Metric::MultiTile, _, Some(table)) if !driver.wants_check() => {
                let (problem, start) = Alternating::new(table, board, goal);
                run!(deepen_in_batches, problem, start, position => position.tiles)
            }
            (Metric::MultiTile, ..) if is_small => {
                run!(deepen, solver.pushing::<Small>(), Small::pack(board), tiles => tiles)
            }
            (Metric::MultiTile, ..) => {
                run!(deepen, solver.pushing::<Board>(), board.clone(), tiles => tiles)
            }
            (_, Estimate::Misplaced, _) => with_formula!(Misplaced, Board),
            (_, Estimate::Manhattan, _) if is_small => {
                run!(deepen_selecting, Textbook::new(frame))
            }
            (_, Estimate::Manhattan, _) => with_formula!(Manhattan, Board),
            (_, Estimate::LinearConflict, _) => {
                with_packing!(size, T => with_formula!(LinearConflict, T))
            }
            (_, Estimate::Catalogue(catalogue), _) => {
                run!(deepen_in_batches, solver.deepening::<Cells, _>(&**catalogue))
            }
            (_, Estimate::Patterns(patterns), _) => match patterns.groups() {
                0 => run!(deepen_selecting, Textbook::new(frame)),
                ..=2 if is_small => with_patterns!(patterns, Small, 2),
                3 if is_small => with_patterns!(patterns, Small, 3),
                _ => with_patterns!(patterns, Cells, 4),
            },
        }
    }
}
