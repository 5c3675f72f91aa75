//! Work on the threads of the current rayon pool, or in turn without the feature `threads`.

pub use chosen::{map, map_owned, thread_count, thread_index};

#[cfg(feature = "threads")]
mod chosen {
    pub use rayon::current_num_threads as thread_count;
    use rayon::prelude::*;

    pub fn thread_index() -> usize {
        rayon::current_thread_index().unwrap_or(0)
    }

    pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        (0..count).into_par_iter().map(work).collect()
    }

    pub fn map_owned<I: Send, T: Send>(
        items: Vec<I>,
        work: impl Fn(I) -> T + Send + Sync,
    ) -> Vec<T> {
        items.into_par_iter().map(work).collect()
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

    pub fn map<T>(count: usize, work: impl Fn(usize) -> T) -> Vec<T> {
        (0..count).map(work).collect()
    }

    pub fn map_owned<I, T>(items: Vec<I>, work: impl Fn(I) -> T) -> Vec<T> {
        items.into_iter().map(work).collect()
    }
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
