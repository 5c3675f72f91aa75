#![no_main]

use oneloop::{Limits, Status};
use oneloop_sokoban::Sokoban;
use oneloop_solve::{Domain, Options, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [levels, moves] = oneloop_fuzz::sources(bytes);
    let instances = Sokoban::read(&levels, &Settings::default());
    for instance in instances.into_iter().flatten().flatten().take(3) {
        let limits = Limits::none().expansions(200);
        let answer = instance.solve(&Options::default(), &limits, &mut ()).unwrap();
        let is_solved = answer.record.status == Status::Solved;
        assert!(!is_solved || instance.verify(&answer.details.summary()).valid);
        instance.verify(moves.text());
    }
});
