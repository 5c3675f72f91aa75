//! Raising a signal when time or memory runs out.

use std::time::{Duration, Instant};

use oneloop::{Limit, Signal};

use crate::memory;

/// The share of its time that work has before it must turn to its [reserve](Signal::keep_reserve).
const BEFORE_THE_RESERVE: f64 = 0.8;
const WEIGH_EVERY: Duration = Duration::from_millis(50);

/// When a piece of work has to end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    warning: Option<Instant>,
    end: Option<Instant>,
}

impl Deadline {
    /// This long from now, or never.
    pub fn after(limit: Option<Duration>) -> Self {
        let Some(limit) = limit else { return Self::default() };
        let now = Instant::now();
        let end = now.checked_add(limit);
        Self { warning: end.and_then(|_| now.checked_add(limit.mul_f64(BEFORE_THE_RESERVE))), end }
    }

    /// Raises `signal` if the time is up.
    pub fn check(&self, signal: &Signal) {
        let Some((warning, end)) = self.warning.zip(self.end) else { return };
        let now = Instant::now();
        if now >= end {
            signal.raise(Limit::Time);
        } else if now >= warning {
            signal.warn_of_time();
        }
    }
}

/// Watches how much the process grows. A search cannot count what its states own, nor a parser what
/// it builds; the system can.
#[derive(Clone, Copy, Debug)]
pub struct MemoryWatch {
    allowed: u64,
    ceiling: u64,
}

impl MemoryWatch {
    /// From now on the process may grow by this many bytes.
    pub fn new(bytes: u64) -> Self {
        let allowed = memory::resident().saturating_add(bytes).saturating_add(memory::SLACK);
        Self { allowed, ceiling: allowed }
    }

    /// Whether it has grown more. What an earlier query left with the allocator is not held against
    /// the next.
    pub fn is_exceeded(&mut self) -> bool {
        let resident = memory::resident();
        let is_exceeded = resident > self.ceiling;
        self.ceiling =
            if resident > self.allowed { resident.max(self.ceiling) } else { self.allowed };
        is_exceeded
    }
}

/// Both limits of one piece of work. Short work never asks the system about memory.
#[derive(Debug)]
pub struct Watch {
    deadline: Deadline,
    bytes: u64,
    memory: Option<MemoryWatch>,
    next_weighing: Instant,
}

impl Watch {
    /// The work begins now.
    pub fn start(time_limit: Option<Duration>, bytes: u64) -> Self {
        let next_weighing = Instant::now() + WEIGH_EVERY;
        Self { deadline: Deadline::after(time_limit), bytes, memory: None, next_weighing }
    }

    /// Raises `signal` at a limit. Call it every few milliseconds.
    pub fn tick(&mut self, signal: &Signal) {
        self.deadline.check(signal);
        let now = Instant::now();
        if now >= self.next_weighing {
            self.next_weighing = now + WEIGH_EVERY;
            if self.memory.get_or_insert_with(|| MemoryWatch::new(self.bytes)).is_exceeded() {
                signal.raise(Limit::Memory);
            }
        }
    }
}
