//! Rows on several threads, delivered in their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use oneloop::Limit;

use crate::monitor::{Monitor, Slot};
use crate::{Result, interrupt};

/// The results that wait for an earlier row, and where they go.
struct Queue<T, D> {
    waiting: BTreeMap<usize, T>,
    delivered: usize,
    deliver: D,
    failure: Option<crate::Error>,
}

/// Works through rows `0..rows` with one thread for each of the monitor's slots. Ctrl-C or a
/// failure to deliver ends it early.
pub(crate) fn in_order<W: Default, T: Send>(
    monitor: &Monitor,
    rows: usize,
    work: impl Fn(&mut W, &Slot, usize) -> T + Sync,
    deliver: impl FnMut(usize, T) -> Result<()> + Send,
) -> Result<()> {
    let next_row = AtomicUsize::new(0);
    let queue =
        Mutex::new(Queue { waiting: BTreeMap::new(), delivered: 0, deliver, failure: None });
    let serve = |slot| {
        let mut worker = W::default();
        while !interrupt::was_requested() {
            let row = next_row.fetch_add(1, Relaxed);
            if row >= rows {
                break;
            }
            let result = work(&mut worker, slot, row);
            let queue = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.waiting.insert(row, result);
            while queue.failure.is_none()
                && let Some(result) = queue.waiting.remove(&queue.delivered)
            {
                queue.failure = monitor.printing(|| (queue.deliver)(queue.delivered, result)).err();
                queue.delivered += 1;
            }
            monitor.rows.report(queue.delivered + queue.waiting.len(), rows);
            if queue.failure.is_some() {
                next_row.store(rows, Relaxed);
                monitor.slots.iter().for_each(|slot| slot.signal.raise(Limit::Cancelled));
            }
        }
    };
    monitor.rows.report(0, rows);
    std::thread::scope(|scope| {
        let Some((own, others)) = monitor.slots.split_first() else { return };
        for slot in others {
            // A thread that cannot be started leaves its rows to the others.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || serve(slot));
        }
        serve(own);
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}
