#![no_main]

use oneloop_files::{Stored, StoredFormat};
use oneloop_fuzz::scratch;

// A cached table is this header and bytes of a known length, any of which is a number of moves.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(scratch(), bytes).unwrap();
    let _ = StoredFormat::new("puzzle pattern table", 1).open(&scratch()).and_then(Stored::read);
});
