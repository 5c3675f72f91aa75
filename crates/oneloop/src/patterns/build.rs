//! Fills a table with the least costs from some states, cheapest first, on all cores.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::{Deref, Range};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{DEAD_END, MOST};
use crate::cost::{check_step, is_nan};
use crate::gather::each_step;
use crate::jobs::{Job, all_cores, run_all};
use crate::{Cost, Error, Indexed, Limit, Limits};

const ENTRIES_A_JOB: usize = 1 << 16;

pub(crate) fn least_costs<P: Indexed, R: Deref<Target = P> + Clone + Send>(
    problem: &R,
    starts: impl Iterator<Item = P::State>,
    limits: &Limits<'_>,
) -> Result<Vec<u8>, Error> {
    let (count, mut table) = (problem.state_count(), Vec::new());
    if !limits.allows(count) {
        return Err(Error::Stopped(Limit::Memory));
    }
    table.try_reserve_exact(count).map_err(|_| Error::TooManyStates)?;
    table.resize_with(count, || AtomicU8::new(DEAD_END));
    for start in starts {
        table.get(problem.index_of(&start)).ok_or(Error::IndexOutOfRange)?.store(0, Relaxed);
    }
    let (threads, mut level, mut highest) = (all_cores(), 0, 0);
    while level <= highest {
        let mut results = vec![Ok(0); count.div_ceil(ENTRIES_A_JOB)];
        let mut jobs = Vec::<Job<'_>>::new();
        for (first, result) in (0..count).step_by(ENTRIES_A_JOB).zip(&mut results) {
            let (problem, table) = (problem.clone(), &table[..]);
            let entries = first..count.min(first + ENTRIES_A_JOB);
            jobs.push(Box::new(move || *result = expand(&*problem, table, entries, level, limits)));
        }
        run_all(threads, jobs);
        for result in results {
            highest = highest.max(result?);
        }
        level += 1;
    }
    Ok(table.into_iter().map(AtomicU8::into_inner).collect())
}

/// Expands those of `entries` that are at `level`. Returns the highest cost that it wrote.
fn expand<P: Indexed>(
    problem: &P,
    table: &[AtomicU8],
    entries: Range<usize>,
    level: u8,
    limits: &Limits<'_>,
) -> Result<u8, Error> {
    let (mut highest, mut failure, mut waiting) = (0, None, Vec::new());
    for index in entries.filter(|&index| table[index].load(Relaxed) == level) {
        waiting.push(index);
        while let Some(index) = waiting.pop() {
            each_step(problem, &problem.state_at(index), P::Cost::ZERO, |_, next, step| {
                let next = problem.index_of(next);
                // Rounding down, and stopping at the most that a byte holds, never overshoot.
                let cost = level.saturating_add(step.to_f64() as u8).min(MOST);
                match (check_step(step), table.get(next)) {
                    (Err(error), _) => failure = Some(error),
                    _ if is_nan(step) => failure = Some(Error::NotANumber),
                    (_, None) => failure = Some(Error::IndexOutOfRange),
                    (_, Some(entry)) => {
                        if cost < entry.load(Relaxed) && cost < entry.fetch_min(cost, Relaxed) {
                            highest = highest.max(cost);
                            // The scan of this level may have passed that entry already.
                            waiting.extend((cost == level).then_some(next));
                        }
                    }
                }
            });
            if let Some(error) = failure.or(limits.raised().map(Error::Stopped)) {
                return Err(error);
            }
        }
    }
    if problem.has_failed() { Err(Error::ProblemFailed) } else { Ok(highest) }
}
