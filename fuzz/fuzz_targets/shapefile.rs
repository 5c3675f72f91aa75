#![no_main]

use oneloop_fuzz::{drive, scratch};
use oneloop_route::Reader;

// Two bytes give the length of the .shp. What follows that is the .dbf.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&length, bytes)) = bytes.split_first_chunk() else { return };
    let (shapes, table) = bytes.split_at(bytes.len().min(u16::from_be_bytes(length).into()));
    let path = scratch().with_extension("shp");
    std::fs::write(&path, shapes).and(std::fs::write(path.with_extension("dbf"), table)).unwrap();
    if let Ok(Ok(graph)) = Reader::new().read(&path).map(|network| network.freeze()) {
        drive(&graph);
    }
});
