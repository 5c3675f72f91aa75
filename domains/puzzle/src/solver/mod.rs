//! A solver for one goal, and its methods: proving an optimum, and finding a short solution.

pub(crate) mod auto;
mod beam;
pub(crate) mod every;
pub(crate) mod labelled;
pub(crate) mod large_tables;
mod prove;
pub(crate) mod query;
mod reduce;
pub(crate) mod shorten;

use std::path::Path;

use oneloop::{Limit, Limits, Problem, Signal};
use oneloop_solve::{Choice, Driver};

use crate::board::Board;
use crate::direction::Direction;
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::metric::Metric;
use crate::search::automaton::Automaton;
use crate::search::deepening::Deepening;
use crate::search::frame::Frame;
use crate::search::pattern::Patterns;
use crate::search::pattern::catalogue::Catalogue;
use crate::search::pushing::Pushing;
use crate::search::sliding::{Estimate, Sliding};
use crate::search::tiles::{Small, Tiles};
use crate::size::Size;
use crate::solution::Solution;
use crate::solver::large_tables::{LargeTables, LazyPushTable};
use crate::solver::query::Query;

/// How hard to work for fewer moves. Counting tiles, on 4x4 and on up to 12 cells all are [`Optimal`](Self::Optimal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// An optimal solution if one is found soon, and otherwise a short one.
    #[default]
    Quick,
    /// Shorter and shorter solutions, until one is proved optimal or a limit is reached.
    UntilStopped,
    /// An optimal solution, however long that takes. A limit leaves [the best so far](Solution::best_moves).
    Optimal,
}

impl Effort {
    /// What a user means who asks for an optimum or not, with a time limit or none.
    ///
    /// # Errors
    /// When an optimum is asked of a strategy that cannot prove one.
    pub fn asked(is_optimal: bool, has_time_limit: bool, choice: Choice) -> Result<Self, Error> {
        match (is_optimal, has_time_limit) {
            (true, _) if !choice.can_prove() => Err(Error::NoProof(choice.name())),
            (true, _) => Ok(Self::Optimal),
            (_, true) => Ok(Self::UntilStopped),
            _ => Ok(Self::Quick),
        }
    }
}

/// Solves boards for one goal. Threads can share it.
#[derive(Debug)]
pub struct Solver {
    goal: Board,
    pub(crate) frame: Frame,
    pub(crate) estimate: Estimate,
    automaton: Automaton,
    pub(crate) fallback: Option<Limit>,
    pub(crate) large_tables: Option<LargeTables>,
    pub(crate) push_table: Option<LazyPushTable>,
}

/// Solves one board with the defaults, on all cores. It reads and writes no file.
///
/// # Errors
/// When the two boards differ in size.
pub fn solve(board: &Board, goal: &Board) -> Result<Solution, Error> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let heuristic = if board.can_reach(goal) {
        Heuristic::suited_to(goal.size(), false)
    } else {
        Heuristic::Manhattan
    };
    let solver = Solver::new(goal, heuristic, None, threads, &Signal::new())?;
    solver.solve(board, Effort::Quick, threads, &Limits::none())
}

impl Solver {
    /// Prepares `heuristic` for `goal`. Large tables are read from the folder `cache`, or built on
    /// this many threads and left there; that takes the features `disk` and `threads`. The work
    /// reports to `signal`.
    ///
    /// # Errors
    /// When the board is too large for pattern databases, or the signal is raised.
    pub fn new(
        goal: &Board,
        heuristic: Heuristic,
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Self, Error> {
        let patterns =
            |is_large| Patterns::new(goal, is_large, cache, threads, signal).map(Box::new);
        // Longer sequences prune more and take longer to find. With Manhattan distance IDA* stays
        // the textbook's, so that its counts can be compared with published ones.
        let (estimate, pruned_length) = match heuristic {
            Heuristic::Misplaced => (Estimate::Misplaced, 2),
            Heuristic::Manhattan => (Estimate::Manhattan, 2),
            Heuristic::LinearConflict => (Estimate::LinearConflict, 8),
            Heuristic::PdbLarge if Catalogue::exists_for(goal) => {
                let catalogue = Catalogue::new(goal, cache, threads, signal);
                (Estimate::Catalogue(Box::new(catalogue.map_err(Error::Stopped)?)), 12)
            }
            _ => {
                let length = if goal.size().cells() > Small::CELLS { 12 } else { 10 };
                (Estimate::Patterns(patterns(heuristic == Heuristic::PdbLarge)?), length)
            }
        };
        Ok(Self::with(goal, estimate, pruned_length))
    }

    pub(crate) fn with(goal: &Board, estimate: Estimate, pruned_length: usize) -> Self {
        let automaton = Automaton::new(goal.size(), pruned_length);
        Self {
            goal: goal.clone(),
            frame: Frame::new(goal),
            estimate,
            automaton,
            fallback: None,
            large_tables: None,
            push_table: None,
        }
    }

    /// The bytes that the tables of `heuristic` take for a board of `size`.
    pub fn table_bytes(size: Size, heuristic: Heuristic) -> usize {
        match heuristic {
            Heuristic::Misplaced | Heuristic::Manhattan | Heuristic::LinearConflict => 0,
            Heuristic::PdbLarge if (size.width(), size.height()) == (5, 5) => Catalogue::BYTES,
            _ => Patterns::bytes(size, heuristic == Heuristic::PdbLarge),
        }
    }

    /// Why the tables could not be left in the cache, if so. The solver works all the same.
    pub fn cache_error(&self) -> Option<&oneloop_files::Error> {
        match &self.estimate {
            Estimate::Patterns(patterns) => patterns.cache_error(),
            Estimate::Catalogue(catalogue) => catalogue.cache_error(),
            _ => None,
        }
        .or_else(|| self.large_tables.as_ref()?.built()?.cache_error())
        .or_else(|| self.push_table.as_ref()?.built()?.cache_error.as_ref())
    }

    /// The limit that the tables of a [`Preparation`](crate::Preparation) did not fit, if so. Linear
    /// conflict then stands in for them.
    pub fn fallback(&self) -> Option<Limit> {
        self.fallback
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Solves `board`. Without a limit, the moves do not depend on the number of threads once they
    /// are proved optimal.
    ///
    /// # Errors
    /// When the board is not of the goal's size.
    pub fn solve(
        &self,
        board: &Board,
        effort: Effort,
        threads: usize,
        limits: &Limits<'_>,
    ) -> Result<Solution, Error> {
        let mut driver = Driver::unobserved(limits);
        driver.set_threads(threads);
        auto::drive(Query { solver: self, board, metric: Metric::Tiles }, effort, &mut driver)
    }

    /// The puzzle as a plain problem, for any strategy. Its states must be of the goal's size.
    pub fn problem(&self) -> impl Problem<State = Board, Action = Direction, Cost = u32> {
        self.sliding::<Board>()
    }

    pub(crate) fn sliding<T: Tiles>(&self) -> Sliding<'_, T> {
        Sliding { frame: &self.frame, estimate: &self.estimate, goal: T::pack(&self.goal) }
    }

    pub(crate) fn pushing<T: Tiles>(&self) -> Pushing<'_, T> {
        Pushing { frame: &self.frame, goal: T::pack(&self.goal) }
    }

    pub(crate) fn deepening<T: Tiles, G>(&self, guide: G) -> Deepening<'_, T, G> {
        let Self { frame, automaton, goal, .. } = self;
        Deepening { frame: frame.clone(), automaton, goal: T::pack(goal), guide }
    }

    pub(crate) fn has_patterns(&self) -> bool {
        matches!(self.estimate, Estimate::Patterns(_))
    }
}
