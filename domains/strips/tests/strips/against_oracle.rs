use itertools::Itertools;
use oneloop::check::Checker;
use oneloop::{AStar, Dijkstra, Ida, Limits, Search, Status};
use oneloop_solve::{Amount, Choice};
use oneloop_strips::{
    Answer, HeuristicKind, PlanOutcome, PlanStep, Planner, Request, RequestError, STRATEGIES,
    Source, Task,
};

use crate::oracle;
use crate::random::Dice;

const SEEDS: u64 = 2000;
const HEURISTICS: [HeuristicKind; 9] = {
    use HeuristicKind::{
        Abstractions, Add, Blind, Ff, GoalCount, Landmarks, LmCut, Max, ThoroughLmCut,
    };
    [Blind, GoalCount, Max, Add, Ff, Landmarks, LmCut, ThoroughLmCut, Abstractions]
};

fn read(model: &oracle::Task) -> Task {
    let source = Source::new("", model.to_string());
    Task::from_pddl(&source, &source).unwrap()
}

fn numbers(step: &PlanStep) -> oracle::PlanStep {
    let number = |name: &str| name[1..].parse().unwrap();
    (number(step.name()), step.arguments().iter().map(|name| number(name)).collect())
}

#[track_caller]
fn check(model: &oracle::Task, least: Option<f64>, outcome: &PlanOutcome, must_prove: bool) {
    let Some(plan) = outcome.solution() else {
        return assert_eq!((outcome.status(), least), (Status::Unsolvable, None), "{model}");
    };
    let steps = plan.actions.iter().map(numbers).collect_vec();
    assert_eq!(model.validate(&steps), Ok(plan.cost), "{steps:?}\n{model}");
    assert!(outcome.is_optimal() || !must_prove, "{model}");
    if outcome.is_optimal() {
        assert_eq!(Some(plan.cost), least, "{model}");
    }
}

#[test]
fn every_search_agrees_with_the_oracle() {
    let (limits, mut unsolvable, mut long) = (Limits::none(), 0, 0);
    for seed in 0..SEEDS {
        let model = Dice::new(seed).task();
        let (task, least) = (read(&model), model.least_cost());
        let planner = Planner::new(&task, &limits).unwrap();
        let best = planner.solve_optimally(&limits).unwrap();
        check(&model, least, &best, true);
        check(&model, least, &planner.solve(&limits).unwrap(), false);
        let mut search = Search::new::<Planner>(Dijkstra);
        search.start(&planner, [planner.start()]).unwrap();
        check(&model, least, &planner.plan(search.run(&planner, &limits).unwrap()), true);
        // Building abstractions is most of the time here.
        for kind in HEURISTICS.into_iter().take(if seed % 5 == 0 { 9 } else { 8 }) {
            let estimator = planner.estimator(kind, &limits).unwrap();
            let mut search = Search::new::<Planner>(AStar).with_heuristic(estimator);
            search.start(&planner, [planner.start()]).unwrap();
            let outcome = planner.plan(search.run(&planner, &limits).unwrap());
            check(&model, least, &outcome, kind.is_admissible());
        }
        let lm_cut = planner.estimator(HeuristicKind::LmCut, &limits).unwrap();
        let ida =
            Ida::with_heuristic(&planner, planner.start(), lm_cut).run(&limits.expansions(200));
        if let Some(outcome) = ida.ok().filter(|outcome| outcome.solution().is_some()) {
            check(&model, least, &planner.plan(outcome), true);
        }
        unsolvable += u64::from(least.is_none());
        long += u64::from(best.solution().is_some_and(|plan| plan.actions.len() > 2));
    }
    assert!(unsolvable > SEEDS / 20 && long > SEEDS / 40, "too easy: {unsolvable}, {long}");
}

#[test]
fn a_negated_derived_fact_may_rest_on_facts_that_exclude_each_other() {
    let (limits, mut long) = (Limits::none(), 0);
    for model in (0..SEEDS / 2).map(|seed| Dice::new(seed).task_with_tokens()) {
        let (planner, least) = (Planner::new(&read(&model), &limits).unwrap(), model.least_cost());
        let best = planner.solve_optimally(&limits).unwrap();
        check(&model, least, &best, true);
        check(&model, least, &planner.solve(&limits).unwrap(), false);
        long += u64::from(best.solution().is_some_and(|plan| plan.actions.len() > 1));
    }
    assert!(long > SEEDS / 100, "too easy: {long}");
}

#[test]
fn the_checker_finds_no_fault() {
    let limits = Limits::none();
    for seed in 0..SEEDS / 10 {
        let model = Dice::new(seed).task();
        let planner = Planner::new(&read(&model), &limits).unwrap();
        for kind in HEURISTICS.into_iter().filter(|kind| kind.is_admissible()) {
            let checker = Checker::new(&planner, planner.start()).states(200);
            let report = checker.run_with(planner.estimator(kind, &limits).unwrap());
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
        let steps = plan.iter().map(|(action, objects)| {
            PlanStep::new(format!("a{action}"), objects.iter().map(|object| format!("o{object}")))
        });
        let verdict = task.validate(&steps.collect_vec()).map_err(|flaw| flaw.step());
        assert_eq!(verdict, model.validate(&plan), "{plan:?}\n{model}");
        verdicts.push(verdict.map(drop).map_err(|step| step.is_some()));
    }
    assert_eq!(verdicts.iter().unique().count(), 3);
}

/// The cost of the answer's plan by the oracle, which must be the cost that it claims.
#[track_caller]
fn validated(model: &oracle::Task, answer: &Answer) -> Option<f64> {
    let steps =
        answer.details.actions.as_ref().map(|steps| steps.iter().map(numbers).collect_vec());
    let cost = steps.map(|steps| model.validate(&steps).unwrap());
    assert_eq!(cost, answer.record.cost.map(Amount::to_f64), "{model}");
    cost
}

#[test]
fn the_planners_own_strategies_agree_with_the_oracle() {
    let mut solved = 0;
    for seed in 0..SEEDS / 2 {
        let model = Dice::new(seed).task();
        let (planner, least) =
            (Planner::new(&read(&model), &Limits::none()).unwrap(), model.least_cost());
        for (name, optimal) in [
            ("parallel-astar", true),
            ("portfolio", true),
            ("portfolio", false),
            ("width", false),
            ("leaps", false),
        ] {
            let mut request = Request::default();
            request.options = Choice::named(name, STRATEGIES).unwrap().into();
            (request.optimal, request.options.threads) =
                (optimal, if seed % 8 == 0 { 3 } else { 1 });
            let answer = request.solve(&planner, &Limits::none(), &mut ()).unwrap();
            let (cost, record) = (validated(&model, &answer), answer.record);
            assert!(!record.optimal || cost == least, "{name}\n{model}");
            if name == "leaps" {
                assert_ne!(record.status, Status::Unsolvable);
                solved += u64::from(cost.is_some());
            } else {
                assert_eq!(
                    (cost.is_some(), record.status == Status::Unsolvable),
                    (least.is_some(), least.is_none()),
                    "{name}\n{model}"
                );
                assert!(record.optimal || !optimal || least.is_none(), "{name}\n{model}");
            }
        }
    }
    assert!(solved > SEEDS / 5, "{solved}");
}

#[test]
fn search_without_grounding_agrees_with_the_oracle_or_declines() {
    let (mut solved, mut unsolvable, mut declined) = (0, 0, 0);
    for (seed, optimal) in (0..SEEDS * 2).cartesian_product([false, true]) {
        let (model, mut request) = (Dice::new(seed).task_with_tests(), Request::default());
        request.optimal = optimal;
        let answer = match request.solve_lifted(&read(&model), &Limits::none()) {
            Err(RequestError::NeedsGrounding) => {
                declined += 1;
                continue;
            }
            answer => answer.unwrap(),
        };
        let (cost, least) = (validated(&model, &answer), model.least_cost());
        assert_eq!(answer.record.status == Status::Unsolvable, least.is_none(), "{model}");
        assert_eq!(cost.is_some(), least.is_some(), "{model}");
        assert!(answer.record.optimal || !optimal || least.is_none(), "{model}");
        assert!(!answer.record.optimal || cost == least, "{model}");
        solved += u64::from(answer.record.steps.is_some_and(|steps| steps > 1));
        unsolvable += u64::from(least.is_none());
    }
    assert!([solved, unsolvable, declined].iter().all(|&n| n > 40), "{solved}, {unsolvable}");
}

#[test]
fn improving_reports_ever_cheaper_plans_and_ends_at_the_least_cost() {
    let mut improved = 0;
    for seed in 0..SEEDS / 2 {
        let model = Dice::new(seed).task();
        let (planner, mut request) =
            (Planner::new(&read(&model), &Limits::none()).unwrap(), Request::default());
        request.improve = true;
        let mut costs = Vec::new();
        let on_plan = &mut |answer: &Answer| costs.extend(validated(&model, answer));
        let answer = request.solve_reporting(&planner, &Limits::none(), &mut (), on_plan).unwrap();
        let least = model.least_cost();
        assert_eq!(
            (validated(&model, &answer), answer.record.optimal),
            (least, least.is_some()),
            "{model}"
        );
        assert!(costs.is_sorted_by(|a, b| a > b) && costs.last().copied() == least, "{costs:?}");
        improved += u32::from(costs.len() > 1);
    }
    assert!(improved > 10, "{improved}");
}
