//! Choosing an estimate, and doing without its tables where they do not fit.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use oneloop::{Limit, Limits, Signal};
use oneloop_solve::{Choice, Options};

use crate::board::Board;
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::metric::Metric;
use crate::solver::large_tables::{LargeTables, LazyPushTable};
use crate::solver::{Effort, Solver};

/// What is known of the requests to come, from which to make their [`Solver`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preparation {
    /// The estimate; by default the one whose tables will pay.
    pub heuristic: Option<Heuristic>,
    /// The effort that the requests will ask for.
    pub effort: Effort,
    /// The metric that they will count in. The multi-tile metric has an estimate of its own.
    pub metric: Metric,
    /// The folder in which large tables are kept.
    pub cache: Option<PathBuf>,
    /// The options that the requests will have.
    pub options: Options,
}

impl Preparation {
    /// For [`Solver::boards_needing`] this many moves. Short solutions need no tables.
    pub fn for_boards_needing(moves: u32) -> Self {
        let heuristic = (moves <= 36).then_some(Heuristic::LinearConflict);
        Self { heuristic, effort: Effort::Optimal, ..Self::default() }
    }

    /// A solver for `boards`. It builds no tables that none of them needs, and if they do not fit
    /// `limits` it [falls back](Solver::fallback) on linear conflict. Where the choice is left
    /// to it, it takes up the large tables once a board proves hard enough.
    ///
    /// # Errors
    /// When pattern databases are asked for on too large a board, or the work is cancelled.
    pub fn solver<'b>(
        &self,
        goal: &Board,
        boards: impl IntoIterator<Item = &'b Board>,
        limits: &Limits<'_>,
    ) -> Result<Solver, Error> {
        let Options { choice, threads, .. } = self.options;
        if self.heuristic.is_some() && self.metric == Metric::MultiTile {
            return Err(Error::HeuristicForPushes);
        }
        let needs_a_search = boards.into_iter().any(|board| board.can_reach(goal));
        let must_be_optimal = self.effort == Effort::Optimal || choice == Choice::Ida;
        let heuristic = if needs_a_search && !choice.is_blind() && self.metric == Metric::Tiles {
            self.heuristic.unwrap_or(Heuristic::suited_to(goal.size(), must_be_optimal))
        } else if needs_a_search && self.metric == Metric::MultiTile {
            Heuristic::LinearConflict
        } else {
            Heuristic::Manhattan
        };
        let solver = if limits.allows(Solver::table_bytes(goal.size(), heuristic)) {
            limits.with_signal(|signal| {
                Solver::new(goal, heuristic, self.cache.as_deref(), threads, signal)
            })
        } else {
            Err(Error::Stopped(Limit::Memory))
        };
        match solver {
            Err(Error::Stopped(limit)) if limit != Limit::Cancelled => {
                let mut solver =
                    Solver::new(goal, Heuristic::LinearConflict, None, threads, &Signal::new())?;
                solver.fallback = Some(limit);
                Ok(solver)
            }
            Ok(mut solver)
                if solver.has_patterns() && self.heuristic.is_none() && choice == Choice::Auto =>
            {
                solver.large_tables = LargeTables::new(goal, self.cache.clone(), threads);
                Ok(solver)
            }
            Ok(mut solver) if self.metric == Metric::MultiTile => {
                solver.push_table = LazyPushTable::new(goal, self.cache.clone());
                Ok(solver)
            }
            other => other,
        }
    }
}

/// Keeps the last solver, so that a loop over boards builds its tables once.
#[derive(Debug, Default)]
pub struct SolverCache(Mutex<Option<(String, Arc<Solver>)>>);

impl SolverCache {
    /// An empty one.
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// As [`Preparation::solver`], unless the last solver was made for the same.
    ///
    /// # Errors
    /// As [`Preparation::solver`].
    pub fn solver(
        &self,
        wanted: &Preparation,
        goal: &Board,
        board: &Board,
        limits: &Limits<'_>,
    ) -> Result<Arc<Solver>, Error> {
        let (purpose, last) = (format!("{wanted:?} {goal:?}"), || {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        });
        if let Some((_, solver)) = last().as_ref().filter(|last| last.0 == purpose) {
            return Ok(Arc::clone(solver));
        }
        let solver = Arc::new(wanted.solver(goal, [board], limits)?);
        // One for an unsolvable board, or one that met a limit, lacks the tables.
        if board.can_reach(goal) && solver.fallback().is_none() {
            *last() = Some((purpose, Arc::clone(&solver)));
        }
        Ok(solver)
    }
}
