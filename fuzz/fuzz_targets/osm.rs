#![no_main]

use oneloop_fuzz::{drive, scratch};
use oneloop_route::{Format, Reader};

const FORMATS: [Format; 4] = [Format::OsmXml, Format::OsmJson, Format::OsmPbf, Format::OsmPbf];

/// A PBF file of one block that is not packed, so that every changed byte reaches the decoder.
fn in_a_blob(block: &[u8]) -> Vec<u8> {
    let varint = |size: usize| {
        [size | 0x80, size >> 7 | 0x80, size >> 14 & 0x7f].map(|part| part.to_le_bytes()[0])
    };
    let blob = [b"\x0a", &varint(block.len())[..], block].concat();
    [b"\0\0\0\x0d\x0a\x07OSMData\x18", &varint(blob.len())[..], &blob].concat()
}

// The first byte chooses the format.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let (choice, path) = (usize::from(first % 4), scratch());
    std::fs::write(&path, if choice == 3 { in_a_blob(bytes) } else { bytes.to_vec() }).unwrap();
    if let Ok((graph, _)) = Reader::new().with_format(FORMATS[choice]).open(&path) {
        drive(&graph);
    }
});
