//! The large tables, which `auto` reads or builds only once a board proves hard enough.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use oneloop::Limits;

use crate::board::Board;
use crate::heuristic::Heuristic;
use crate::search::pattern::Patterns;
use crate::search::pattern::pushes::{self, PushTable};
use crate::solver::Solver;

/// Building takes about as long for each byte as IDA\* for one expansion, and reading a fiftieth.
const BYTES_READ_AN_EXPANSION: u64 = 50;

#[derive(Debug)]
pub(crate) struct LargeTables {
    bytes: usize,
    /// What it takes to get them, in expansions.
    price: u64,
    cache: Option<PathBuf>,
    threads: usize,
    solver: OnceLock<Box<Solver>>,
    /// Held while they are built, so that a batch builds them once.
    building: Mutex<()>,
}

impl LargeTables {
    /// `None` on a board for which they are hardly larger than the usual ones, or do not exist.
    pub(crate) fn new(goal: &Board, cache: Option<PathBuf>, threads: usize) -> Option<Self> {
        let size = goal.size();
        (15..=16).contains(&size.cells()).then(|| {
            let bytes = Patterns::bytes(size, true);
            let is_cached =
                cache.as_deref().is_some_and(|cache| Patterns::are_cached(goal, true, cache));
            let price = bytes as u64 / if is_cached { BYTES_READ_AN_EXPANSION } else { 1 };
            Self { bytes, price, cache, threads, solver: OnceLock::new(), building: Mutex::new(()) }
        })
    }

    /// Whether they fit `limits`, and cost less than this many expansions on the usual tables.
    pub(crate) fn will_pay(&self, expansions: u64, limits: &Limits<'_>) -> bool {
        // The bit sets that fill them take a third as much again.
        let fits =
            limits.allows(self.bytes / 2 * 3) && limits.after(self.price).reached().is_none();
        self.solver.get().is_some() || (fits && expansions > self.price)
    }

    /// `None` if a limit is reached first.
    pub(crate) fn solver(&self, goal: &Board, limits: &Limits<'_>) -> Option<&Solver> {
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if self.solver.get().is_none() {
            let solver = limits.with_signal(|signal| {
                Solver::new(goal, Heuristic::PdbLarge, self.cache.as_deref(), self.threads, signal)
            });
            _ = self.solver.set(Box::new(solver.ok()?));
        }
        self.built()
    }

    pub(crate) fn built(&self) -> Option<&Solver> {
        self.solver.get().map(Box::as_ref)
    }
}

/// The table for the multi-tile metric, which is read or built for the first board that needs it.
#[derive(Debug)]
pub(crate) struct LazyPushTable {
    cache: Option<PathBuf>,
    table: OnceLock<PushTable>,
    building: Mutex<()>,
}

impl LazyPushTable {
    /// `None` on a board for which there is none.
    pub(crate) fn new(goal: &Board, cache: Option<PathBuf>) -> Option<Self> {
        ((goal.size().width(), goal.size().height()) == (4, 4)).then(|| Self {
            cache,
            table: OnceLock::new(),
            building: Mutex::new(()),
        })
    }

    /// `None` if it does not fit `limits`.
    pub(crate) fn get(&self, goal: &Board, limits: &Limits<'_>) -> Option<&PushTable> {
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if self.built().is_none() && limits.allows(pushes::ENTRIES) && limits.reached().is_none() {
            let table =
                limits.with_signal(|signal| PushTable::new(goal, self.cache.as_deref(), signal));
            _ = self.table.set(table.ok()?);
        }
        self.built()
    }

    pub(crate) fn built(&self) -> Option<&PushTable> {
        self.table.get()
    }
}
