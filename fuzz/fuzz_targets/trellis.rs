#![no_main]

use oneloop_trellis::{Aim, DagReader, NamedHmm};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [source, symbols] = oneloop_fuzz::sources(bytes);
    if let Ok(model) = NamedHmm::parse(&source) {
        for sequence in model.sequences(&symbols).into_iter().flatten() {
            let _ = model.hmm().viterbi(&sequence.observations);
        }
    }
    if let Ok(dag) = DagReader::default().parse(&source) {
        let _ = dag.walk(None, None, Aim::Longest).map(|walk| walk.solve());
    }
});
