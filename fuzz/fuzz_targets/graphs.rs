#![no_main]

use oneloop_fuzz::{drive, scratch};
use oneloop_route::{Format, Profile, Reader};

const FORMATS: [Format; 8] = [
    Format::Table,
    Format::Dimacs,
    Format::Toml,
    Format::GraphMl,
    Format::Dot,
    Format::Json,
    Format::OsmXml,
    Format::OsmPbf,
];

// The first byte chooses the format. A text format may be followed by a zero and a file of nodes.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let (format, path) = (FORMATS[usize::from(first % 8)], scratch());
    let mut reader = Reader::new().with_format(format);
    let [text, nodes] = oneloop_fuzz::sources(bytes);
    if format == Format::OsmPbf || nodes.text().is_empty() {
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
