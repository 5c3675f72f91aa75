//! Rows on several threads, printed in their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use oneloop::Limit;

use crate::exit::print_bytes;
use crate::monitor::{Monitor, Slot};
use crate::{Result, interrupt};

/// A fast row takes less time than a write, so rows are printed together: once there are this many
/// bytes of them, or they have waited this long.
const PRINTED_BYTES: usize = 64 << 10;
const PRINTED_AFTER: Duration = Duration::from_millis(20);

/// The results that wait for an earlier row, and the text that waits to be printed.
struct Queue<T, D> {
    waiting: BTreeMap<usize, T>,
    rendered: usize,
    render: D,
    text: Vec<u8>,
    failure: Option<crate::Error>,
}

impl<T, D: FnMut(usize, T, &mut Vec<u8>) -> Result<()>> Queue<T, D> {
    fn add(&mut self, row: usize, result: T) {
        self.waiting.insert(row, result);
        while self.failure.is_none()
            && let Some(result) = self.waiting.remove(&self.rendered)
        {
            self.failure = (self.render)(self.rendered, result, &mut self.text).err();
            self.rendered += 1;
        }
    }

    fn print_if_at_least(&mut self, bytes: usize, monitor: &Monitor) {
        if self.failure.is_none() && self.text.len() >= bytes {
            self.failure = monitor.printing(|| print_bytes(&mut self.text)).err();
        }
    }
}

/// Works through rows `0..rows` with one thread for each of the monitor's slots. Ctrl-C or a
/// failure to print ends it early.
pub(crate) fn in_order<T: Send, W: FnMut(&Slot, usize) -> T>(
    monitor: &Monitor,
    rows: usize,
    new_worker: impl Fn() -> W + Sync,
    render: impl FnMut(usize, T, &mut Vec<u8>) -> Result<()> + Send,
) -> Result<()> {
    let next_row = AtomicUsize::new(0);
    let (waiting, text) = (BTreeMap::new(), Vec::new());
    let queue = Mutex::new(Queue { waiting, rendered: 0, render, text, failure: None });
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let print = |queue: &mut Queue<_, _>, least_bytes| {
        queue.print_if_at_least(least_bytes, monitor);
        if queue.failure.is_some() {
            next_row.store(rows, Relaxed);
            monitor.slots.iter().for_each(|slot| slot.signal.raise(Limit::Cancelled));
        }
    };
    let serve = |slot| {
        let mut worker = new_worker();
        while !interrupt::was_requested() {
            let row = next_row.fetch_add(1, Relaxed);
            if row >= rows {
                break;
            }
            let result = worker(slot, row);
            let mut queue = lock();
            queue.add(row, result);
            monitor.rows.report(queue.rendered + queue.waiting.len(), rows);
            print(&mut queue, PRINTED_BYTES);
        }
    };
    let print_in_time = |ended: mpsc::Receiver<()>| {
        while ended.recv_timeout(PRINTED_AFTER) == Err(RecvTimeoutError::Timeout) {
            print(&mut lock(), 1);
        }
    };
    monitor.rows.report(0, rows);
    thread::scope(|scope| {
        let Some((own, others)) = monitor.slots.split_first() else { return };
        let (running, ended) = mpsc::channel();
        // A thread that cannot be started leaves its work to the others.
        let _ = thread::Builder::new().spawn_scoped(scope, || print_in_time(ended));
        for slot in others {
            let running = running.clone();
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                serve(slot);
            });
        }
        serve(own);
    });
    print(&mut lock(), 1);
    lock().failure.take().map_or(Ok(()), Err)
}
