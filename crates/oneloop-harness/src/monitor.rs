//! The one thread with a clock. It raises the workers' signals and draws the progress bar.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use oneloop::{Limit, Signal};
use oneloop_host::{Deadline, MemoryWatch};

use crate::interrupt;
use crate::progress::Bar;

const TICK: Duration = Duration::from_millis(5);
/// Memory and progress are looked at once in this many ticks.
const SLOW_TICKS: u32 = 4;
/// Work that ends sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

/// What the monitor watches of one worker.
#[derive(Debug, Default)]
pub(crate) struct Slot {
    pub(crate) signal: Signal,
    deadline: Mutex<Deadline>,
    /// There was no memory for the monitor's thread, so no work may run.
    is_unwatched: AtomicBool,
}

impl Slot {
    /// Begins a piece of work.
    pub(crate) fn arm(&self, time_limit: Option<Duration>) {
        let mut deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        self.signal.reset();
        *deadline = Deadline::after(time_limit);
        deadline.check(&self.signal);
        if self.is_unwatched.load(Relaxed) {
            self.signal.raise(Limit::Memory);
        }
    }

    fn refuse_work(&self) {
        self.is_unwatched.store(true, Relaxed);
        self.signal.raise(Limit::Memory);
    }

    fn check(&self) {
        let deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        if interrupt::was_requested() {
            self.signal.raise(Limit::Cancelled);
        } else {
            deadline.check(&self.signal);
        }
    }
}

pub(crate) struct Monitor {
    pub(crate) slots: Vec<Slot>,
    /// The rows of a batch that are done, out of how many.
    pub(crate) rows: Signal,
    /// How much the process may grow.
    memory: u64,
    bar: Bar,
}

impl Monitor {
    pub(crate) fn new(label: &str, workers: usize, memory: u64) -> Self {
        let slots = (0..workers).map(|_| Slot::default()).collect();
        Self { slots, rows: Signal::new(), memory, bar: Bar::new(label) }
    }

    /// Watches the slots while `work` runs on this thread.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut result = None;
        self.watch_while(Box::new(|| result = Some(work())));
        result.expect("the work has run")
    }

    /// It is not generic, so it is compiled once.
    fn watch_while(&self, work: Box<dyn FnOnce() + '_>) {
        let memory = MemoryWatch::new(self.memory);
        let (running, stopped) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let _running = running;
            let watch = move || self.watch(memory, &stopped);
            if std::thread::Builder::new().spawn_scoped(scope, watch).is_err() {
                self.slots.iter().for_each(Slot::refuse_work);
            }
            interrupt::deferring(work);
        });
        self.bar.clear();
    }

    /// Takes the bar off the terminal while `print` runs.
    pub(crate) fn printing<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn watch(&self, mut memory: MemoryWatch, stopped: &mpsc::Receiver<()>) {
        let (began, mut ticks) = (Instant::now(), 0);
        while stopped.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
            self.slots.iter().for_each(Slot::check);
            ticks = (ticks + 1) % SLOW_TICKS;
            if ticks > 0 {
                continue;
            }
            if memory.is_exceeded() {
                self.slots.iter().for_each(|slot| slot.signal.raise(Limit::Memory));
            }

            if let Some(first) = self.slots.first().filter(|_| began.elapsed() > QUIET_START) {
                let work = if self.rows.progress().1 > 1 { &self.rows } else { &first.signal };
                self.bar.draw(work.progress(), (self.slots.len() == 1).then_some(&first.signal));
            }
        }
    }
}
