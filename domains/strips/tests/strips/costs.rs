//! Costs far apart, and actions that share a name.

use oneloop::{AStar, Limits, Search};
use oneloop_strips::{Action, HeuristicKind, PlanStep, Planner, Source, Task};

/// A chain of `length` steps to the goal, beside actions that lead straight there.
fn chain(length: usize, step: f64, direct: &[f64]) -> Task {
    let at = |place: usize| [format!("at {place}")];
    let steps = (0..length).map(|n| {
        Action::new(format!("step {n}")).requires(at(n)).deletes(at(n)).adds(at(n + 1)).cost(step)
    });
    let jumps = direct.iter().map(|&cost| {
        Action::new(format!("jump {cost}")).requires(at(0)).adds(at(length)).cost(cost)
    });
    let builder = steps.chain(jumps).fold(Task::builder(), oneloop_strips::TaskBuilder::action);
    builder.start(at(0)).goal(at(length)).build().unwrap()
}

#[test]
fn the_least_cost_is_proved_over_a_wide_range() {
    for (task, least) in [
        (chain(2, 1.0, &[100.0, 1e8]), 2.0),
        (chain(2, 1.0, &[3.0, 1e14]), 2.0),
        (chain(2, 1.0, &[0.333_333, 20.0]), 0.333_333),
        (chain(300, 16.123_457, &[5000.0]), 4_837.037_1),
        (chain(2, 50_000_000.000_001, &[100_000_000.000_003]), 100_000_000.000_002),
        (chain(2, 50_000_000.000_002, &[100_000_000.000_003]), 100_000_000.000_003),
    ] {
        let outcome = task.solve_optimally().unwrap();
        assert!(outcome.is_optimal() && (outcome.cost().unwrap() - least).abs() < 1e-7, "{least}");
        assert!(task.solve().unwrap().cost() >= outcome.cost());

        let limits = Limits::none();
        let planner = Planner::new(&task, &limits).unwrap();
        for kind in [HeuristicKind::Blind, HeuristicKind::Max] {
            let estimator = planner.estimator(kind, &limits).unwrap();
            let mut search = Search::new::<Planner>(AStar).with_heuristic(estimator);
            search.start(&planner, [planner.start()]).unwrap();
            assert_eq!(planner.plan(search.run(&planner, &limits).unwrap()).cost(), outcome.cost());
        }
    }
}

#[test]
fn costs_past_that_range_are_rounded_finely_and_prove_nothing() {
    let outcome = chain(2, 1.000_000_001, &[2.001, 1e9]).solve_optimally().unwrap();
    assert_eq!((outcome.solution().unwrap().actions.len(), outcome.is_optimal()), (2, false));
}

#[test]
fn a_cost_that_nine_decimals_would_spoil_is_refused() {
    let task = |cost| Task::builder().action(Action::new("go").adds(["a"]).cost(cost)).build();
    for cost in [4e-10, 1.4e-9] {
        assert!(task(cost).unwrap_err().to_string().contains("nine decimals"), "{cost}");
    }
    assert!([0.0, 3e-9, 0.1 + 0.2, 1e-3 / 3.0].into_iter().all(|cost| task(cost).is_ok()));
}

#[test]
fn a_step_may_mean_any_action_of_its_name() {
    let domain = "(define (domain d) (:predicates (a) (b) (c))
        (:action go :effect (a)) (:action go :effect (b))
        (:action end :precondition (and (a) (b)) :effect (c)))";
    let problem = "(define (problem p) (:domain d) (:init) (:goal (c)))";
    let task = Task::from_pddl(&Source::new("d", domain), &Source::new("p", problem)).unwrap();
    assert_eq!(task.validate(&task.solve().unwrap().solution().unwrap().actions), Ok(3.0));
    let short = ["go", "end"].map(|name| PlanStep::new(name, [""; 0]));
    assert_eq!(task.validate(&short).unwrap_err().step(), Some(2));
}
