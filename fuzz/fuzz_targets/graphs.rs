#![no_main]

use oneloop_fuzz::{drive, scratch};
use oneloop_route::{Format, Profile, Reader};

/// A table may turn out to be a matrix, a list of `NetworkX`'s, or lines as well-known text.
const FORMATS: [Format; 11] = [
    Format::Table,
    Format::Dimacs,
    Format::Toml,
    Format::GraphMl,
    Format::Dot,
    Format::Json,
    Format::Matrix,
    Format::MatrixMarket,
    Format::Tntp,
    Format::Gml,
    Format::Pajek,
];

// The first byte chooses the format, and a capital has lines joined across gaps. The text may be
// followed by a zero and a file of nodes.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let choice = usize::from(first.to_ascii_lowercase().wrapping_sub(b'a'));
    let (format, path) = (FORMATS[choice % FORMATS.len()], scratch());
    let mut reader = Reader::new().with_format(format);
    if first.is_ascii_uppercase() {
        reader = reader.with_join_within(2.0);
    }
    let [text, nodes] = oneloop_fuzz::sources(bytes);
    if nodes.text().is_empty() {
        std::fs::write(&path, bytes).unwrap();
    } else {
        let nodes_path = path.with_extension(if format == Format::Dimacs { "co" } else { "csv" });
        std::fs::write(&path, text.text()).and(std::fs::write(&nodes_path, nodes.text())).unwrap();
        reader = reader.with_nodes(nodes_path);
    }
    if format == Format::Toml {
        let _ = Profile::parse(&text);
    }
    if let Ok(Ok(graph)) = reader.read(&path).map(|network| network.freeze()) {
        drive(&graph);
    }
});
