//! Work on the threads of the current rayon pool, or in turn without the feature `threads`.

pub use chosen::{thread_count, thread_index};

/// Each thread's share is cut into this many jobs, so that the threads end together.
const JOBS_A_THREAD: usize = 64;

/// Rayon sees only these, so it is compiled once.
type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

#[cfg(feature = "threads")]
mod chosen {
    pub use rayon::current_num_threads as thread_count;
    use rayon::prelude::*;

    pub fn thread_index() -> usize {
        rayon::current_thread_index().unwrap_or(0)
    }

    pub(super) fn run(jobs: Vec<super::Job<'_>>) {
        jobs.into_par_iter().with_max_len(1).for_each(|job| job());
    }
}

#[cfg(not(feature = "threads"))]
mod chosen {
    pub fn thread_count() -> usize {
        1
    }

    pub fn thread_index() -> usize {
        0
    }

    pub(super) fn run(jobs: Vec<super::Job<'_>>) {
        for job in jobs {
            job();
        }
    }
}

/// Does `work` on each of `slots`, with its number.
fn for_each_mut<S: Send>(slots: &mut [S], work: impl Fn(usize, &mut S) + Sync) {
    let (size, work) = (slots.len().div_ceil(JOBS_A_THREAD * thread_count()).max(1), &work);
    let mut jobs = Vec::<Job<'_>>::new();
    for (first, slots) in (0..).step_by(size).zip(slots.chunks_mut(size)) {
        jobs.push(Box::new(move || {
            (first..).zip(slots).for_each(|(number, slot)| work(number, slot));
        }));
    }
    chosen::run(jobs);
}

pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<_> = (0..count).map(|_| None).collect();
    for_each_mut(&mut results, |number, result| *result = Some(work(number)));
    results.into_iter().map(|result| result.expect("every job has run")).collect()
}

pub fn map_owned<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    let mut slots: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
    for_each_mut(&mut slots, |_, (item, result)| *result = item.take().map(&work));
    slots.into_iter().map(|(_, result)| result.expect("every job has run")).collect()
}

/// Does `work` on each run of `size` items, and joins the results in order.
pub fn flat_map_chunks<I: Sync, T: Send, E: Send>(
    items: &[I],
    size: usize,
    work: impl Fn(&[I]) -> Result<Vec<T>, E> + Sync,
) -> Result<Vec<T>, E> {
    let chunks: Vec<_> = items.chunks(size.max(1)).collect();
    let mut joined = Vec::new();
    for part in map(chunks.len(), |index| work(chunks[index])) {
        joined.extend(part?);
    }
    Ok(joined)
}

/// As [`flat_map_chunks`] with one run for each thread, for work that needs large buffers.
pub fn flat_map_shares<I: Sync, T: Send, E: Send>(
    items: &[I],
    work: impl Fn(&[I]) -> Result<Vec<T>, E> + Sync,
) -> Result<Vec<T>, E> {
    flat_map_chunks(items, items.len().div_ceil(thread_count()), work)
}
