#![no_main]

use oneloop_trellis::{Aim, Dag, NamedHmm};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [source, symbols] = oneloop_fuzz::sources(bytes);
    if let Ok(model) = NamedHmm::parse(&source) {
        let _ = model.observations(&symbols).map(|seen| model.hmm().viterbi(&seen));
    }
    if let Ok(dag) = Dag::parse(&source, None) {
        let _ = dag.walk(None, None, Aim::Longest).map(|walk| walk.solve());
    }
});
