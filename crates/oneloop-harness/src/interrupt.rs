//! Ctrl-C. Work that is being watched gets to stop and print; anything else ends at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use crate::Exit;

/// How long watched work has to print what it found.
const GRACE: Duration = Duration::from_secs(2);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn install() {
    // This fails only if there is a handler already, and then that one serves.
    let _ = ctrlc::set_handler(|| {
        REQUESTED.store(true, SeqCst);
        if DEFERRALS.load(SeqCst) > 0 {
            std::thread::sleep(GRACE);
        }
        std::process::exit(Exit::Interrupted.code().into());
    });
}

pub(crate) fn was_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Runs `work`, which answers Ctrl-C by itself.
pub(crate) fn deferring<T>(work: impl FnOnce() -> T) -> T {
    DEFERRALS.fetch_add(1, SeqCst);
    let result = work();
    DEFERRALS.fetch_sub(1, SeqCst);
    result
}
