#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use oneloop_fuzz::{drive, sources};
use oneloop_route::{Changes, Graph, Vehicle};

static TOWN: LazyLock<Graph> = LazyLock::new(|| {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../domains/route/tests/stored");
    Graph::open_index(&stored.join("town-v2.index")).unwrap()
});

// The same text as a vehicle, as a table of changes, and as areas to avoid.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ([source], mut changes, mut graph) = (sources(bytes), Changes::new(), TOWN.clone());
    let _ = source.text().parse::<Vehicle>();
    let _ = changes.read_table(&source);
    let _ = changes.read_areas(&source);
    if graph.apply(&changes).is_ok() {
        drive(&graph);
    }
});
