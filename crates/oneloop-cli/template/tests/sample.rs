//! These hold for any problem, so they go on working as `problem.rs` changes.

use oneloop::Limits;
use oneloop_files::Source;
use oneloop_solve::{Choice, Domain, Instance, Options, Settings};

fn sample() -> Instance {
    let text = Source::new("sample", <{{library}}::Task as Domain>::SAMPLE.unwrap());
    {{library}}::Task::read(&text, &Settings::default()).unwrap().remove(0).unwrap()
}

#[test]
fn the_checker_finds_no_fault() {
    let mut options = Options::default();
    options.check = true;
    if let Err(error) = sample().solve(&options, &Limits::none(), &mut ()) {
        panic!("{error}; `cargo run -- solve --check` shows it");
    }
}

#[test]
fn an_optimal_answer_is_as_cheap_as_dijkstras_and_is_valid() {
    let solve = |choice: Choice| sample().solve(&choice.into(), &Limits::none(), &mut ()).unwrap();
    let (informed, blind) = (solve(Choice::Auto), solve(Choice::Dijkstra));
    let cost = informed.record.cost.expect("the sample has a solution").to_f64();
    let least = blind.record.cost.expect("the sample has a solution").to_f64();
    let is_least = cost <= least * (1.0 + 1e-9);
    assert!(is_least || !informed.record.optimal, "auto pays {cost}, Dijkstra {least}");
    assert_eq!(sample().verify(&informed.details.summary()).error, None);
}
