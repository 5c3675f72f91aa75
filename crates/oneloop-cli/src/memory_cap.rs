//! Under `ulimit -v`, memory that runs out ends the command as a limit does, and not with an abort.
//!
//! The watch on memory looks every few milliseconds and counts pages in use. A cap counts addresses,
//! which one large array can use up at once. Only the allocator hears of that.
#![expect(unsafe_code, reason = "stable Rust has no safe hook for an allocation that fails")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use rlimit::{INFINITY, Resource};

const MESSAGE: &[u8] = b"warning: stopped at the memory limit (ulimit)\n";
/// That of any limit.
const EXIT_CODE: i32 = 3;

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

// SAFETY: each call goes to the system's allocator as it came, its result comes back unchanged, and
// nothing here unwinds or allocates.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// glibc sets aside 64 MiB of addresses for each thread's heap, which count against a cap though unused.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn share_one_heap() {
    if is_capped(Resource::AS) {
        // SAFETY: it only changes a setting, and `main` calls it before there is a second thread.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

fn is_capped(resource: Resource) -> bool {
    resource.get().is_ok_and(|(soft, _)| soft != INFINITY)
}

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        exit_if_capped();
    }
    block
}

/// With no cap, only an absurd size fails, and the reader that asked for it says so itself.
#[cold]
fn exit_if_capped() {
    if is_capped(Resource::AS) || is_capped(Resource::DATA) {
        // The lock is kept, so that no other thread says it again.
        let mut error = io::stderr().lock();
        let _ = error.write_all(MESSAGE);
        std::process::exit(EXIT_CODE);
    }
}
