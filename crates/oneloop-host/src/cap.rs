//! Under `ulimit -v`, a front end hears of memory that runs out before Rust would abort.
//!
//! The watch on memory looks every few milliseconds and counts pages in use. A cap counts addresses,
//! which one large array can use up at once. Only the allocator hears of that.
#![expect(unsafe_code, reason = "stable Rust has no safe hook for an allocation that fails")]

use std::alloc::{GlobalAlloc, Layout, System};

use rlimit::{INFINITY, Resource};

/// The system's allocator, which calls this function when an allocation fails under a cap. If that
/// returns, the failure takes its usual course. With no cap, only an absurd size fails, and the reader
/// that asked for it says so itself.
#[derive(Debug)]
pub struct Capped(pub extern "C" fn());

impl Capped {
    #[inline]
    fn checked(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() && (is_capped(Resource::AS) || is_capped(Resource::DATA)) {
            self.0();
        }
        block
    }

    /// glibc sets aside 64 MiB of addresses for each thread's heap, which count against a cap though
    /// unused. This has them share one.
    pub fn share_one_heap() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if is_capped(Resource::AS) {
            // SAFETY: it only changes a setting, under glibc's own lock.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
        }
    }
}

// SAFETY: each call goes to the system's allocator as it came, and its result comes back unchanged.
// Nothing unwinds, since an `extern "C"` function cannot.
unsafe impl GlobalAlloc for Capped {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.checked(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[cold]
fn is_capped(resource: Resource) -> bool {
    resource.get().is_ok_and(|(soft, _)| soft != INFINITY)
}
