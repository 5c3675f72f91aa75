use core::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize, Ordering::Relaxed};

/// What stopped a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Limit {
    /// The budget of expansions is spent.
    #[error("stopped at the limit on expansions")]
    Expansions = 1,
    /// The search has grown past its memory.
    #[error("stopped at the memory limit")]
    Memory,
    /// The caller's clock has run out.
    #[error("stopped at the time limit")]
    Time,
    /// The caller wants no more.
    #[error("cancelled")]
    Cancelled,
}

/// When one call of `run` or `advance` must return. Calling again resumes the search.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits<'a> {
    pub(crate) expansions: u64,
    pub(crate) memory: usize,
    pub(crate) signal: Option<&'a Signal>,
}

impl<'a> Limits<'a> {
    /// No limits.
    pub const fn none() -> Self {
        Self { expansions: u64::MAX, memory: usize::MAX, signal: None }
    }

    /// At most this many expansions in this call.
    pub const fn expansions(self, expansions: u64) -> Self {
        Self { expansions, ..self }
    }

    /// About this many bytes in the store, the frontier and the heuristic. What the states own on the
    /// heap counts only if [`Problem::heap_bytes`](crate::Problem::heap_bytes) tells it.
    pub const fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops as soon as `signal` is raised, and reports progress to it.
    pub const fn signal(self, signal: &'a Signal) -> Self {
        Self { signal: Some(signal), ..self }
    }

    /// What is left after `expanded` expansions, for a task made of several searches.
    pub const fn after(self, expanded: u64) -> Self {
        self.expansions(self.expansions.saturating_sub(expanded))
    }

    /// The same, with no more than `expansions`: for one search among several.
    pub fn at_most(self, expansions: u64) -> Self {
        self.expansions(self.expansions.min(expansions))
    }

    /// The same, with the memory of one among this many searches.
    pub fn shared_by(self, searches: usize) -> Self {
        self.memory(self.memory / searches.max(1))
    }

    /// The signal given to [`signal`](Self::signal), for work outside a search to report to.
    pub const fn attached_signal(&self) -> Option<&'a Signal> {
        self.signal
    }

    /// Runs `work` with that signal, or else with one that is never raised.
    pub fn with_signal<T>(&self, work: impl FnOnce(&Signal) -> T) -> T {
        work(self.signal.unwrap_or(&Signal::new()))
    }

    /// Whether there is a limit on expansions that a search could reach.
    pub const fn counts_expansions(&self) -> bool {
        // What `after` leaves of no limit is still none.
        self.expansions <= u64::MAX / 2
    }

    /// Whether this many bytes are within the limit on memory.
    pub fn allows(&self, bytes: usize) -> bool {
        bytes <= self.memory
    }

    /// The limit that would stop a search before its first step, if any.
    pub fn reached(&self) -> Option<Limit> {
        self.stride(0, 0).err()
    }

    /// The limit that the signal was raised for, if any: for work outside a search to poll.
    #[inline]
    pub fn raised(&self) -> Option<Limit> {
        self.signal.and_then(Signal::raised)
    }

    /// How many more expansions may run before the next look at the limits, or the limit reached.
    /// `done` were made in this call.
    pub(crate) fn stride(&self, done: u64, memory: usize) -> Result<u64, Limit> {
        const STRIDE: u64 = 256;
        match self.raised() {
            Some(limit) => Err(limit),
            None if done >= self.expansions => Err(Limit::Expansions),
            None if memory > self.memory => Err(Limit::Memory),
            None => Ok(STRIDE.min(self.expansions - done)),
        }
    }

    pub(crate) fn report(&self, expanded: u64) {
        if let Some(signal) = self.signal {
            signal.report(expanded as usize, 0);
        }
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self::none()
    }
}

const NO_RESERVE: u8 = 0;
const RESERVE_KEPT: u8 = 1;
const RESERVE_DUE: u8 = 2;

/// A line between long work and another thread: one end stops the work, the other reports
/// progress. The core has no clock, so a time limit is a signal that the caller's timer raises.
#[derive(Debug, Default)]
pub struct Signal {
    raised: AtomicU8,
    reserve: AtomicU8,
    done: AtomicUsize,
    total: AtomicUsize,
    lower_bound: AtomicU32,
    /// The bits of an `f32`, inverted, so that zero is none.
    best: AtomicU32,
}

impl Signal {
    /// A signal that is not raised.
    pub const fn new() -> Self {
        Self {
            raised: AtomicU8::new(0),
            reserve: AtomicU8::new(NO_RESERVE),
            done: AtomicUsize::new(0),
            total: AtomicUsize::new(0),
            lower_bound: AtomicU32::new(0),
            best: AtomicU32::new(0),
        }
    }

    /// Asks the work to stop and to name `limit` as the reason.
    pub fn raise(&self, limit: Limit) {
        self.raised.store(limit as u8, Relaxed);
    }

    /// The reason given to [`raise`](Self::raise), if it was called.
    #[inline]
    pub fn raised(&self) -> Option<Limit> {
        match self.raised.load(Relaxed) {
            0 => None,
            1 => Some(Limit::Expansions),
            2 => Some(Limit::Memory),
            3 => Some(Limit::Time),
            _ => Some(Limit::Cancelled),
        }
    }

    /// Asks the timer to stop the work early, while there is still time to settle for less.
    pub fn keep_reserve(&self) {
        self.reserve.store(RESERVE_KEPT, Relaxed);
    }

    /// For the timer, when the time is nearly up. It stops only work that keeps a reserve.
    pub fn warn_of_time(&self) {
        if self.reserve.compare_exchange(RESERVE_KEPT, RESERVE_DUE, Relaxed, Relaxed).is_ok() {
            let _ = self.raised.compare_exchange(0, Limit::Time as u8, Relaxed, Relaxed);
        }
    }

    /// Gives up the reserve. If the timer stopped the work for it, the signal is lowered again.
    pub fn spend_reserve(&self) -> bool {
        self.reserve.swap(NO_RESERVE, Relaxed) == RESERVE_DUE
            && self.raised.compare_exchange(Limit::Time as u8, 0, Relaxed, Relaxed).is_ok()
    }

    /// Lowers the signal and forgets the progress.
    pub fn reset(&self) {
        self.raised.store(0, Relaxed);
        self.reserve.store(NO_RESERVE, Relaxed);
        self.report(0, 0);
        self.report_lower_bound(0.0);
        self.best.store(0, Relaxed);
    }

    /// Says that `done` units of work out of `total` are finished. A total of zero is unknown.
    pub fn report(&self, done: usize, total: usize) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// The last `(done, total)` reported. A search reports its expansions.
    pub fn progress(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    /// Says that no solution costs less than `cost`.
    pub fn report_lower_bound(&self, cost: f32) {
        self.lower_bound.store(cost.to_bits(), Relaxed);
    }

    /// Says that a solution of this cost is known.
    pub(crate) fn report_best(&self, cost: f32) {
        self.best.store(!cost.to_bits(), Relaxed);
    }

    /// The cost of the best solution reported, for display.
    pub fn best(&self) -> Option<f32> {
        Some(self.best.load(Relaxed)).filter(|&bits| bits != 0).map(|bits| f32::from_bits(!bits))
    }

    /// The last lower bound reported, for display; zero if none.
    pub fn lower_bound(&self) -> f32 {
        f32::from_bits(self.lower_bound.load(Relaxed))
    }
}
