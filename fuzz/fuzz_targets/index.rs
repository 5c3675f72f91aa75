#![no_main]

use oneloop_files::StoredFormat;
use oneloop_fuzz::{drive, scratch};
use oneloop_route::Graph;

// The input is the content, under a good checksum: a bad one would stop every input at the door.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for version in [1, 2, 3] {
        StoredFormat::new("route index", version).write(&scratch(), &[bytes]).unwrap();
        if let Ok(graph) = Graph::open_index(&scratch()) {
            drive(&graph);
        }
    }
});
