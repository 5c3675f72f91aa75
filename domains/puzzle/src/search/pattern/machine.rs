//! What the tables take from the machine where the features allow: huge pages and threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oneloop::{Limit, Signal};
#[cfg(feature = "threads")]
use rayon::prelude::*;

#[cfg(feature = "mmap")]
pub(super) type Bytes = memmap2::MmapMut;
#[cfg(not(feature = "mmap"))]
pub(super) type Bytes = Vec<u8>;

/// Zeros, on huge pages where the system has them: look-ups are random, so with small pages most
/// would miss the address cache too.
#[cfg(feature = "mmap")]
pub(super) fn zeroed(bytes: usize) -> Result<Bytes, Limit> {
    let memory = Bytes::map_anon(bytes).map_err(|_| Limit::Memory)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

#[cfg(not(feature = "mmap"))]
pub(super) fn zeroed(bytes: usize) -> Result<Bytes, Limit> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes).map_err(|_| Limit::Memory)?;
    memory.resize(bytes, 0);
    Ok(memory)
}

/// Runs `work` where [`map`] has this many threads.
#[cfg(feature = "threads")]
pub(super) fn on_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> Result<T, Limit> + Send,
) -> Result<T, Limit> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
    pool.map_err(|_| Limit::Memory)?.install(work)
}

#[cfg(not(feature = "threads"))]
pub(super) fn on_threads<T>(_: usize, work: impl FnOnce() -> Result<T, Limit>) -> Result<T, Limit> {
    work()
}

/// The results of `work` in the order of `items`. Each thread has a copy of `scratch`.
pub(super) fn map<I: Send, S: Clone + Send, T: Send>(
    items: Vec<I>,
    scratch: S,
    work: impl Fn(&mut S, I) -> Result<T, Limit> + Send + Sync,
) -> Result<Vec<T>, Limit> {
    #[cfg(feature = "threads")]
    return items.into_par_iter().map_with(scratch, work).collect();
    #[cfg(not(feature = "threads"))]
    items.into_iter().scan(scratch, |scratch, item| Some(work(scratch, item))).collect()
}

/// Hears from any thread how many more of `total` entries are done, and says whether to go on.
pub(super) fn progress(
    signal: &Signal,
    total: usize,
) -> impl Fn(usize) -> Result<(), Limit> + Sync {
    let done = AtomicUsize::new(0);
    move |more| {
        if more > 0 {
            signal.report(done.fetch_add(more, Relaxed) + more, total);
        }
        signal.raised().map_or(Ok(()), Err)
    }
}
