#![no_main]

use oneloop_fuzz::{TOWN, drive, sources};
use oneloop_route::{Changes, Queries, Vehicle, list_places};

// The same text as a vehicle, as queries, as places, as a table of changes, and as areas to avoid.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ([source], mut changes, mut graph) = (sources(bytes), Changes::new(), TOWN.clone());
    let _ = source.text().parse::<Vehicle>();
    let _ = Queries::parse(&source).map(|queries| queries.locate(&graph));
    let _ = list_places(&source, &graph);
    let _ = changes.read_table(&source);
    let _ = changes.read_areas(&source);
    if graph.apply(&changes).is_ok() {
        drive(&graph);
    }
});
