use oneloop::{Limit, Limits, Status};
use oneloop_strips::{Action, Planner, Task};

/// Each switch may be on or off, and the one coin buys one of two prizes, so no estimate sees that
/// both cannot be had until it is spent.
fn plateau(switches: usize, copies: usize) -> Planner {
    let mut task = Task::builder().start(["coin"]).goal(["cake", "tea"]);
    let on: Vec<_> = (0..switches).map(|switch| format!("on {switch}")).collect();
    for fact in &on {
        task = task.action(Action::new("switch on").forbids([fact]).adds([fact]));
        task = task.action(Action::new("switch off").requires([fact]).deletes([fact]));
    }
    let buy = |prize| Action::new("buy").requires(["coin"]).deletes(["coin"]).adds([prize]);
    for fact in on.iter().cycle().take(switches * copies) {
        task = task.action(buy("cake").requires([fact])).action(buy("tea").forbids([fact]));
    }
    Planner::new(&task.build().unwrap(), &Limits::none()).unwrap()
}

#[test]
fn side_trips_leave_the_search_complete() {
    let outcome = plateau(12, 1).solve(&Limits::none()).unwrap();
    assert_eq!(outcome.status(), Status::Unsolvable);
    assert!(outcome.statistics().expanded > 1 << 12, "no restart was counted");
}

#[test]
fn side_trips_count_against_the_expansion_limit() {
    let planner = plateau(20, 1);
    for most in (0..9000).step_by(700) {
        let outcome = planner.solve(&Limits::none().expansions(most)).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(Limit::Expansions));
        assert_eq!(outcome.statistics().expanded, most);
    }
}

#[test]
fn the_blind_search_gets_turns_when_lm_cut_is_slow() {
    let outcome = plateau(11, 12).solve_optimally(&Limits::none()).unwrap();
    assert_eq!(outcome.status(), Status::Unsolvable);
    assert!(outcome.statistics().expanded > 1 << 11, "only LM-cut's states were counted");
}
