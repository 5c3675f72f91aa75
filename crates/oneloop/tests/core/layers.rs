use oneloop::layers::DenseLayers;
use oneloop::{Error, Limit, Limits, Signal, Status};

fn two_lanes(cost: f64) -> Result<DenseLayers, Error> {
    DenseLayers::new(vec![0.0, 1.0], vec![0.0, cost, cost, 0.0], vec![0.0, -1.0])
}

#[test]
fn costs_may_be_negative() {
    let outcome = two_lanes(-2.0).unwrap().solve(&[0; 4], &Limits::none()).unwrap();
    let path = outcome.into_solution().unwrap();
    assert_eq!((path.actions, path.cost), (vec![0, 1, 0, 1], -8.0));
}

#[test]
fn bad_tables_and_kinds_are_errors() {
    assert_eq!(two_lanes(f64::NAN).err(), Some(Error::NotANumber));
    assert_eq!(two_lanes(f64::NEG_INFINITY).err(), Some(Error::Overflow));
    assert_eq!(DenseLayers::new(vec![], vec![], vec![]).err(), Some(Error::UnevenWidth));
    assert_eq!(DenseLayers::new(vec![0.0], vec![], vec![]).err(), Some(Error::UnevenWidth));
    let solve = |cost, kinds| two_lanes(cost).unwrap().solve(kinds, &Limits::none()).err();
    assert_eq!(solve(1.0, &[0, 1]), Some(Error::IndexOutOfRange));
    assert_eq!(solve(f64::MIN, &[0, 0]), Some(Error::Overflow));
}

#[test]
fn limits_stop_it() {
    let (none, signal) = (Limits::none(), Signal::new());
    signal.raise(Limit::Time);
    for (limits, limit) in [
        (none.memory(500), Limit::Memory),
        (none.expansions(50), Limit::Expansions),
        (none.signal(&signal), Limit::Time),
    ] {
        let outcome = two_lanes(1.0).unwrap().solve(&[0; 100], &limits).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(limit));
    }
}
