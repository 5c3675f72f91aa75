use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use oneloop::check::Checker;
use oneloop::{Limits, Status};
use oneloop_solve::{Amount, Choice};
use oneloop_strips::{
    Answer, HeuristicKind, PlanStep, Planner, Request, RequestError, STRATEGIES, Source, Task,
};

use super::oracle;
use super::random::Dice;

const SEEDS: u64 = 2000;

fn read(model: &oracle::Task) -> Task {
    let source = Source::new("", model.to_string());
    Task::from_pddl(&source, &source).unwrap_or_else(|error| panic!("{error}\n{model}"))
}

/// The exact value of a plan by the oracle, which must be the cost that is claimed for it.
#[track_caller]
fn value(model: &oracle::Task, plan: &[PlanStep], cost: Option<f64>) -> BigRational {
    let number = |name: &str| name[1..].parse().unwrap();
    let steps = plan.iter().map(|step| (number(step.name()), number(&step.arguments()[0])));
    let value = model
        .validate(&steps.collect_vec())
        .unwrap_or_else(|at| panic!("{at:?} of {plan:?}\n{model}"));
    assert_eq!(value.to_f64(), cost, "{plan:?}\n{model}");
    value
}

#[track_caller]
fn validated(model: &oracle::Task, answer: &Answer) -> Option<BigRational> {
    let cost = answer.record.cost.map(Amount::to_f64);
    answer.details.actions.as_ref().map(|plan| value(model, plan, cost))
}

/// The tasks whose space the oracle can exhaust, with their best values.
fn finite_tasks(seeds: u64) -> impl Iterator<Item = (oracle::Task, Planner, Option<BigRational>)> {
    (0..seeds).filter_map(|seed| {
        let mut dice = Dice::new(seed);
        let model = dice.task();
        let best = model.best(dice.weights.0, dice.weights.1).ok()?;
        let planner = Planner::new(&read(&model), &Limits::none()).unwrap();
        Some((model, planner, best))
    })
}

fn requests() -> Vec<Request> {
    use HeuristicKind::{
        Abstractions, Add, Blind, Ff, GoalCount, Landmarks, LmCut, Max, ThoroughLmCut,
    };
    let request = |name, optimal, heuristic| {
        let mut request = Request::default();
        request.options = Choice::named(name, STRATEGIES).unwrap().into();
        (request.optimal, request.heuristic, request.options.threads) = (optimal, heuristic, 1);
        request
    };
    let proving = ["auto", "portfolio", "dijkstra"].map(|name| request(name, true, None));
    let finding =
        ["auto", "portfolio", "width", "bfs", "astar"].map(|name| request(name, false, None));
    let guided = [Blind, Max, LmCut, ThoroughLmCut, Abstractions, GoalCount, Add, Ff, Landmarks]
        .map(|kind| request("astar", kind.is_admissible(), Some(kind)));
    let mut improving = request("auto", false, None);
    improving.improve = true;
    proving.into_iter().chain(finding).chain(guided).chain([improving]).collect()
}

#[test]
fn every_search_agrees_with_the_oracle() {
    let (limits, requests) = (Limits::none().expansions(100_000), requests());
    let (mut unsolvable, mut long) = (0, 0);
    for (model, planner, best) in finite_tasks(SEEDS) {
        for request in &requests {
            let answer = match request.solve(&planner, &limits, &mut ()) {
                Err(RequestError::NoPlanWithoutCost(_)) if best.is_none() => continue,
                answer => answer.unwrap_or_else(|error| panic!("{error}\n{model}")),
            };
            let (found, record) = (validated(&model, &answer), &answer.record);
            let status = if best.is_some() { Status::Solved } else { Status::Unsolvable };
            assert_eq!(record.status, status, "{request:?}\n{model}");
            assert!(!record.optimal || found == best, "{best:?} by {request:?}\n{model}");
            let must_prove = (request.optimal || request.improve) && best.is_some();
            assert!(record.optimal || !must_prove, "{request:?}\n{model}");
        }
        let outcome = planner.solve_optimally(&limits).unwrap();
        let found = outcome.solution().map(|plan| value(&model, &plan.actions, Some(plan.cost)));
        assert_eq!((&found, outcome.is_optimal()), (&best, best.is_some()), "{model}");
        unsolvable += u64::from(best.is_none());
        long += u64::from(outcome.solution().is_some_and(|plan| plan.actions.len() > 1));
    }
    assert!(unsolvable > SEEDS / 10 && long > SEEDS / 10, "too easy: {unsolvable}, {long}");
}

#[test]
fn the_checker_finds_no_fault() {
    for (model, planner, _) in finite_tasks(SEEDS / 4) {
        for kind in [HeuristicKind::Max, HeuristicKind::LmCut, HeuristicKind::ThoroughLmCut] {
            let checker = Checker::new(&planner, planner.start()).states(200);
            let report = checker.run_with(planner.estimator(kind, &Limits::none()).unwrap());
            assert!(report.is_sound(), "{kind:?}: {report}\n{model}");
        }
    }
}

#[test]
fn validation_agrees_with_the_oracle() {
    let mut verdicts = Vec::new();
    for seed in 0..SEEDS {
        let mut dice = Dice::new(seed);
        let model = dice.task();
        let (task, plan) = (read(&model), dice.plan(&model));
        let step = |(action, object): &(usize, usize)| {
            PlanStep::new(format!("a{action}"), [format!("o{object}")])
        };
        let verdict =
            task.validate(&plan.iter().map(step).collect_vec()).map_err(|flaw| flaw.step());
        assert_eq!(
            verdict,
            model.validate(&plan).map(|value| value.to_f64().unwrap()),
            "{plan:?}\n{model}"
        );
        verdicts.push(verdict.map(drop).map_err(|step| step.is_some()));
    }
    assert_eq!(verdicts.iter().unique().count(), 3);
}
