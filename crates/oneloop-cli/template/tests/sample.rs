//! These hold for any problem, so they go on working as `problem.rs` changes.

use oneloop::check::Checker;
use oneloop::{AStar, Cost, Dijkstra, Problem, search};

#[test]
fn the_checker_finds_no_fault() {
    let (task, start) = {{library}}::read(&{{library}}::sample()).unwrap();
    let report = Checker::new(&task, start).run();
    assert!(report.is_sound(), "{report}");
}

#[test]
fn a_star_solves_the_sample_as_cheaply_as_dijkstra() {
    let (task, start) = {{library}}::read(&{{library}}::sample()).unwrap();
    let informed = search(&task, start.clone(), AStar).unwrap();
    let blind = search(&task, start, Dijkstra).unwrap();
    let cost = informed.cost().expect("the sample has a solution").to_f64();
    let least = blind.cost().expect("the sample has a solution").to_f64();
    let is_least = cost <= least * (1.0 + 1e-9);
    assert!(is_least || !task.heuristic_is_admissible(), "A* pays {cost}, Dijkstra {least}");
}
