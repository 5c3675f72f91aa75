//! Strategies by name, and what an observer hears.

use oneloop::store::Hashed;
use oneloop::{Limit, Limits, Problem, Status};
use oneloop_solve::{Choice, Driver, DynNode, DynObserver, Error, Options, Record};

/// From 1 to 20 by adding one, which costs 2, or by doubling, which costs 3.
struct Reach {
    estimate: u32,
}

impl Problem for Reach {
    type State = u32;
    type Action = bool;
    type Cost = u32;

    fn is_goal(&self, n: &u32) -> bool {
        *n == 20
    }
    fn next_actions(&self, n: &u32) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(move |_| *n < 20)
    }
    fn apply_action(&self, n: &u32, doubles: &bool) -> u32 {
        if *doubles { 2 * n } else { n + 1 }
    }
    fn step_cost(&self, _: &u32, doubles: &bool) -> u32 {
        2 + u32::from(*doubles)
    }
    fn heuristic(&self, n: &u32) -> u32 {
        if *n == 20 { 0 } else { self.estimate }
    }
}

#[derive(Default)]
struct Expanded(Vec<(String, f64)>);

impl DynObserver for Expanded {
    fn expand(&mut self, visit: &DynNode<'_>) {
        self.0.push((visit.state.to_string(), visit.cost));
    }
}

fn run(estimate: u32, options: &Options, limits: &Limits<'_>) -> Result<(Record, Expanded), Error> {
    let mut expanded = Expanded::default();
    let mut driver = Driver::new(options, limits, &mut expanded);
    driver.set_cost_unit(2.0);
    let outcome = driver.search(&Reach { estimate }, 1, &mut Hashed::default())?;
    let record = driver.record(&outcome);
    drop(driver);
    Ok((record, expanded))
}

#[test]
fn every_name_runs_and_claims_only_what_it_proves() {
    let proving = ["auto", "dijkstra", "astar", "ida"];
    for name in proving.into_iter().chain(["bfs", "dfs", "greedy", "weighted-astar", "beam"]) {
        let options = Choice::named(name, &[]).unwrap().into();
        let (record, expanded) = run(1, &options, &Limits::none()).unwrap();
        assert_eq!(record.optimal, proving.contains(&name), "{name}");
        assert!(!record.optimal || record.cost.unwrap().to_string() == "13", "{name}");
        assert_eq!(record.strategy.name(), name.replace("auto", "astar"));
        assert_eq!(expanded.0.len() as u64, record.statistics.expanded, "{name}");
    }
    assert!(Choice::named("dijkstr", &[]).unwrap_err().to_string().contains("`dijkstra`"));
    assert!(run(1, &Choice::BIDIRECTIONAL.into(), &Limits::none()).is_err());
}

#[test]
fn a_watcher_hears_costs_in_the_users_unit_until_a_limit() {
    let (record, expanded) =
        run(1, &Choice::Dijkstra.into(), &Limits::none().expansions(3)).unwrap();
    assert_eq!(record.status, Status::Stopped(Limit::Expansions));
    assert_eq!(expanded.0, [("1".into(), 0.0), ("2".into(), 1.0), ("3".into(), 2.0)]);
    assert_eq!(serde_json::to_value(record).unwrap()["status"], "limit");
}

#[test]
fn a_check_stops_a_search_whose_estimate_overshoots() {
    let mut options = Options::default();
    options.check = true;
    assert!(run(1, &options, &Limits::none()).unwrap().0.check.unwrap().is_sound());
    assert!(matches!(run(50, &options, &Limits::none()), Err(Error::Unsound)));
}
