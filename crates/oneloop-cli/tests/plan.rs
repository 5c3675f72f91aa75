//! `oneloop plan` as a user runs it.

mod common;

use common::{Folder, Run, sample};
use serde_json::json;

/// Grounding this would take forty to the eighth steps.
const VAST: &str = "(define (domain vast) (:predicates (link ?a ?b ?c ?d ?e ?f ?g ?h) (done))
  (:action join :parameters (?a ?b ?c ?d ?e ?f ?g ?h) :effect (link ?a ?b ?c ?d ?e ?f ?g ?h)))
  (define (problem all) (:domain vast) (:goal (done)) (:objects
    a b c d e f g h i j k l m n o p q r s t u v w x y z a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1 m1 n1))";

fn ferry(folder: &Folder, verb: &str, rest: &[&str]) -> Run {
    let (domain, problem) = (sample("ferry-domain.pddl"), sample("ferry-problem.pddl"));
    folder.run(&[&["plan", verb, &domain, &problem], rest].concat())
}

#[test]
fn a_toml_task_is_solved_and_its_plan_validated() {
    let (folder, task) = (Folder::new(), sample("errands.toml"));
    let run = folder.run(&["plan", "solve", &task, "--optimal", "--plan-file", "plan"]);
    run.exits(0).prints("(take letter home)\n(walk home post)\n").prints("at cost 19, optimal");
    folder.run(&["plan", "validate", &task, "plan"]).exits(0).prints("Valid: 7 steps at cost 19");
}

#[test]
fn a_plan_file_is_in_the_competitions_format() {
    let folder = Folder::new();
    ferry(&folder, "solve", &["--optimal", "--plan-file", "plan"]).exits(0);
    let plan = folder.read("plan");
    assert!(plan.starts_with("(board bus north)\n(sail north island)\n"), "{plan}");
    assert!(plan.ends_with("(land van island)\n; cost = 12 (general cost)\n"), "{plan}");
    let verdict = ferry(&folder, "validate", &["plan", "--json"]).exits(0).answer();
    assert_eq!(verdict, json!({ "valid": true, "steps": 7, "cost": 12.0 }));
    folder.write("plan", plan.replacen("(sail north island)\n", "", 1));
    ferry(&folder, "validate", &["plan"]).exits(1).prints("step 2").prints("(moored island)");
}

#[test]
fn a_blind_search_goes_on_past_32_bits_of_cost() {
    let step = |n: u32| {
        let effect = format!("(and (not (p{n})) (p{}) (increase (total-cost) 16.123457))", n + 1);
        format!("(:action a{n} :precondition (p{n}) :effect {effect})")
    };
    let facts = (0..=300).map(|n| format!("(p{n})")).collect::<Vec<_>>().concat();
    let steps = (0..300).map(step).collect::<Vec<_>>().concat();
    let task = format!(
        "(define (domain d) (:predicates {facts} (g)) (:functions (total-cost)) {steps}
           (:action end :precondition (p300) :effect (and (g) (increase (total-cost) 1))))
         (define (problem p) (:domain d) (:init (p0)) (:goal (g)) (:metric minimize (total-cost)))"
    );
    let folder = Folder::new();
    folder.write("t.pddl", task);
    let run = folder.run(&["plan", "solve", "t.pddl", "--strategy", "dijkstra", "--json"]);
    let answer = run.exits(0).answer();
    assert_eq!((&answer["cost"], &answer["optimal"]), (&json!(4838.0371), &json!(true)));
}

#[test]
fn an_old_plan_file_gets_a_warning() {
    let folder = Folder::new();
    folder.write("plan", "old");
    let run = ferry(&folder, "solve", &["--max-expansions", "1", "--plan-file", "plan"]).exits(3);
    assert!(run.stderr.contains("plan still holds"), "{}", run.stderr);
    assert_eq!(folder.read("plan"), "old");
}

#[test]
fn every_strategy_finds_a_valid_plan() {
    let folder = Folder::new();
    let solve = |flags: &[&str]| {
        let flags = [flags, &["--json", "--plan-file", "plan"]].concat();
        let answer = ferry(&folder, "solve", &flags).exits(0).answer();
        ferry(&folder, "validate", &["plan"]).exits(0).prints(&format!("cost {}.", answer["cost"]));
        assert!(answer["optimal"] == false || answer["cost"] == 12, "{answer}");
        answer["optimal"] == true
    };
    for strategy in
        ["auto", "bfs", "dfs", "dijkstra", "greedy", "astar", "weighted-astar", "beam", "ida"]
    {
        assert_eq!(
            solve(&["--strategy", strategy]),
            ["dijkstra", "astar", "ida"].contains(&strategy)
        );
    }
    for heuristic in ["blind", "h-max", "lm-cut", "goal-count", "h-add", "ff", "landmarks"] {
        assert!(!solve(&["--heuristic", heuristic]));
        let is_admissible = ["blind", "h-max", "lm-cut"].contains(&heuristic);
        assert_eq!(solve(&["--strategy", "astar", "--heuristic", heuristic]), is_admissible);
    }
    assert!(!solve(&["--priority", "cost + 3 * estimate"]));
}

#[test]
fn strategies_are_compared_and_traced() {
    let folder = Folder::new();
    ferry(&folder, "solve", &["--compare"]).exits(0).prints("auto (lazy-greedy)");
    for strategy in ["auto", "astar", "ida"] {
        ferry(&folder, "solve", &["--strategy", strategy, "--trace", "trace.dot"]).exits(0);
        let trace = folder.read("trace.dot");
        assert!(trace.contains("(board bus north)") && trace.contains("(aboard bus)"), "{trace}");
        assert!(!trace.contains("Move("), "{trace}");
    }
}

#[test]
fn check_covers_the_default_search_and_the_optimal_one() {
    for flags in [&["--check", "--json"][..], &["--check", "--json", "--optimal"]] {
        let answer = ferry(&Folder::new(), "solve", flags).exits(0).answer();
        assert!(answer["check"]["states"].as_u64() > Some(10), "{answer}");
    }
}

#[test]
fn names_stay_text_on_the_terminal() {
    let folder = Folder::new();
    let task = "(define (domain d) (:predicates (done)) (:action go\x1bc :effect (done)))
        (define (problem p) (:domain e\x1bc) (:goal (done)))";
    folder.write("task.pddl", task).write("plan", "(stay\x1bc)").write("bad.pddl", "\x1bc)");
    for (args, code) in [
        (&["plan", "solve", "task.pddl"][..], 0),
        (&["plan", "validate", "task.pddl", "plan"], 1),
        (&["plan", "solve", "bad.pddl"], 2),
    ] {
        let Run { stdout, stderr, .. } = folder.run(args).exits(code);
        let all = stdout + &stderr;
        assert!(all.contains("\u{fffd}c") && !all.contains('\x1b'), "{all}");
    }
}

#[test]
fn flags_that_cannot_prove_an_optimum_are_refused() {
    let folder = Folder::new();
    ferry(&folder, "solve", &["--optimal", "--heuristic", "ff"]).refuses("never overshoots");
    ferry(&folder, "solve", &["--optimal", "--strategy", "greedy"]).refuses("proves no least cost");
    ferry(&folder, "solve", &["--optimal", "--strategy", "bfs"]).refuses("differ in cost");
}

#[test]
fn an_unreachable_goal_is_named() {
    let task = std::fs::read_to_string(sample("errands.toml")).unwrap();
    let folder = Folder::new();
    folder.write("task.toml", task.replace(r#""road(home, post)","#, ""));
    let answer = folder.run(&["plan", "solve", "task.toml", "--json"]).exits(1).answer();
    assert_eq!(answer["unreachable_goals"], json!(["(lies letter post)"]));
}

#[test]
fn limits_hold_in_every_phase() {
    let folder = Folder::new();
    folder.write("vast.pddl", VAST);
    for (flag, value, limit, phase) in [
        ("--time-limit", "0", "time", "read"),
        ("--time-limit", "0.5", "time", "grounded"),
        ("--memory-limit", "1M", "memory", "grounded"),
    ] {
        let run = folder.run(&["plan", "solve", "vast.pddl", flag, value, "--json"]);
        assert_eq!(run.exits(3).prints(phase).answer()["limit"], limit);
    }
    ferry(&folder, "solve", &["--max-expansions", "2"]).exits(3).prints("expansion limit");
}

#[test]
fn the_help_lists_the_planners_own_strategies() {
    let names: Vec<_> = oneloop_strips::STRATEGIES.iter().map(|choice| choice.name()).collect();
    Folder::new().run(&["plan", "solve", "--help"]).exits(0).prints(&names.join(", "));
}
