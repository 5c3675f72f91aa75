//! The table of a frontier with a fixed ring of buckets.

use alloc::boxed::Box;

pub(super) const BUCKETS: usize = 1 << 15;
pub(super) const WORDS: usize = BUCKETS / 64;
pub(super) const NONE: u32 = u32::MAX;

/// Where each bucket's list begins in the frontier's pool.
#[derive(Clone, Debug)]
pub(super) struct Heads {
    pub(super) heads: [u32; BUCKETS],
    /// A bit for each bucket, which is set at least while it has an entry.
    pub(super) used: [u64; WORDS],
}

impl Heads {
    #[expect(clippy::large_stack_arrays, reason = "a fixed size spares the bounds checks")]
    pub(super) fn empty() -> Box<Self> {
        Box::new(Self { heads: [NONE; BUCKETS], used: [0; WORDS] })
    }

    pub(super) fn clear(&mut self) {
        for (heads, used) in self.heads.chunks_mut(64).zip(&mut self.used) {
            if core::mem::take(used) != 0 {
                heads.fill(NONE);
            }
        }
    }
}
