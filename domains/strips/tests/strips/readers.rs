use oneloop::{Limits, Status};
use oneloop_strips::{Action, Answer, Error, PlanStep, Planner, Request, Source, Task, parse_plan};

const DOMAIN: &str = "(define (domain lamps) (:types lamp room)
  (:predicates (on ?l - lamp) (wired ?l - lamp))
  (:functions (total-cost) (watts ?l - lamp))
  (:action switch :parameters (?l - lamp)
    :precondition (wired ?l)
    :effect (and (on ?l) (increase (total-cost) (watts ?l)))))";
const PROBLEM: &str = "(define (problem evening) (:domain lamps)
  (:objects desk floor - lamp hall - room)
  (:init (wired desk) (wired floor) (= (watts desk) 0.1) (= (watts floor) 0.2))
  (:goal (and (on desk) (on floor)))
  (:metric minimize (total-cost)))";

/// A task in the first version of the format, which every later release must read.
const TOML_1: &str = r#"version = 1
facts = ["at(place)", "seen(place)"]
start = ["at(Home)"]
goal = ["seen(park)", "not at(park)"]
[types]
place = ["house", "garden"]
[objects]
house = ["home"]
garden = ["park"]
[costs]
"miles(home, park)" = 2
"miles(park, home)" = 2.5
[actions.walk]
parameters = ["from: place", "to: place"]
requires = ["at(from)", "from != to"]
deletes = ["at(from)"]
adds = ["at(to)", "seen(to)"]
cost = "miles(from, to)"
"#;

fn pddl(old: &str, new: &str) -> Result<Task, Error> {
    let [domain, problem] = [("d", DOMAIN), ("p", PROBLEM)]
        .map(|(name, text)| Source::new(name, text.replacen(old, new, 1)));
    Task::from_pddl(&domain, &problem)
}

fn toml(old: &str, new: &str) -> Result<Task, Error> {
    Task::from_toml(&Source::new("t", TOML_1.replacen(old, new, 1)))
}

fn least_cost(task: &Task) -> Option<f64> {
    task.solve_optimally().unwrap().cost()
}

#[track_caller]
fn assert_says(error: &Error, parts: [&str; 2]) {
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{parts:?}: {error}");
}

#[test]
fn decimal_costs_add_up_exactly() {
    assert_eq!(least_cost(&pddl("", "").unwrap()), Some(0.3));
}

#[test]
fn a_dash_serves_for_the_hyphen_before_a_type() {
    let task = pddl("floor - lamp", "floor \u{2013} lamp").unwrap();
    assert_eq!((least_cost(&task), task.warnings().len()), (Some(0.3), 0));
}

#[test]
fn pddl_errors_name_the_line_and_the_cause() {
    for (old, new, place, cause) in [
        ("(on desk)", "(on dsek)", "p:4", "did you mean `desk`"),
        ("(wired ?l)", "(wird ?l)", "d:5", "did you mean `wired`"),
        ("floor - lamp", "floor - lmap", "p:2", "did you mean `lamp`"),
        ("(wired ?l)", "(wired ?x)", "d:5", "no variable `?x`"),
        ("(on desk)", "(on desk floor)", "p:4", "takes 1 argument, not 2"),
        ("(:action", "(:durative-action", "d:4", "durative actions"),
        ("(wired ?l)", "(> (wats ?l) 1)", "d:5", "did you mean `watts`"),
        ("(on ?l)", "(decrease (watts ?l))", "d:6", "takes 2 arguments, not 1"),
        ("(watts desk)", "(wats desk)", "p:3", "did you mean `watts`"),
        ("0.1", "nan", "p:3", "expected a number"),
        ("minimize", "minimise", "p:5", "`minimize` or `maximize`"),
        ("(:goal", "((:goal", "p:1", "never closed"),
        ("(:action", "(:derived (wired ?l) (not (wired ?l))) (:action", "d:4", "its own negation"),
    ] {
        assert_says(&pddl(old, new).unwrap_err(), [place, cause]);
    }
}

#[test]
fn loose_pddl_loads_with_a_warning() {
    for (old, new, place, cause) in [
        ("(wired desk)", "(wired desk) (wired hall)", "p:3", "wants the type `lamp`"),
        ("(:domain lamps)", "(:domain lights)", "p:1", "not `lamps`"),
        ("hall - room", "hall - corridor", "p:2", "not declared"),
        ("hall - room", "desk - lamp", "p:2", "declared twice"),
        ("(wired desk)", "(wired desk) (= (age desk) 3)", "p:3", "`age` is not declared"),
    ] {
        let task = pddl(old, new).unwrap();
        assert_says(&task.warnings()[0], [place, cause]);
        assert_eq!(least_cost(&task), Some(0.3));
    }
}

fn answer(task: &Task) -> Result<Answer, String> {
    let (planner, limits) = (Planner::new(task, &Limits::none()).unwrap(), Limits::none());
    Request::default().solve(&planner, &limits, &mut ()).map_err(|error| error.to_string())
}

#[test]
fn a_slip_is_reported_in_place_of_a_proof_that_there_is_no_plan() {
    for (old, new, cause) in [
        ("(wired floor)", "(wired hall)", "p:3: `wired` wants the type `lamp`"),
        ("(= (watts floor) 0.2)", "", "the cost of (switch floor) has no value"),
    ] {
        let task = pddl(old, new).unwrap();
        assert!(answer(&task).unwrap_err().contains(cause), "{cause}");
        assert_eq!(task.solve().unwrap().status(), Status::Incomplete);
        assert!(Request::default().solve_lifted(&task, &Limits::none()).is_err());
    }
    let unwired = answer(&pddl("(wired floor)", "").unwrap()).unwrap();
    assert_eq!(unwired.record.status, Status::Unsolvable);
}

#[test]
fn a_toml_task_needs_every_cost() {
    assert!(answer(&toml("", "").unwrap()).is_ok());
    let task = toml("\"miles(park, home)\" = 2.5", "").unwrap();
    assert!(answer(&task).unwrap_err().starts_with("(walk park home) has no cost"));
}

#[test]
fn without_a_metric_the_answer_says_that_it_counts_steps() {
    let record = answer(&pddl("(:metric minimize (total-cost))", "").unwrap()).unwrap().record;
    assert_eq!(record.cost.unwrap().to_string(), "2");
    assert!(record.note.unwrap().contains("counts steps"));
    assert_eq!(answer(&pddl("", "").unwrap()).unwrap().record.note, None);
}

#[test]
fn input_past_a_limit_is_refused() {
    let numbered = |prefix: &str, count| -> String {
        (0..count).flat_map(|n: u32| [prefix.to_owned(), n.to_string()]).collect()
    };
    for (old, new, limit) in [
        ("(wired ?l)", "(".repeat(1_000_000), "limit of 128"),
        ("(?l - lamp)", format!("({})", numbered(" ?v", 513)), "limit of 512"),
        ("lamp room", numbered(" t", 10_001), "limit of 10000"),
    ] {
        assert_says(&pddl(old, &new).unwrap_err(), ["d:", limit]);
    }
    let deepest = format!("{}(wired ?l){}", "(or ".repeat(125), ")".repeat(125));
    assert_eq!(least_cost(&pddl("(wired ?l)", &deepest).unwrap()), Some(0.3));
}

#[test]
fn the_first_toml_format_opens() {
    assert_eq!(least_cost(&toml("", "").unwrap()), Some(4.5));
    assert_eq!(least_cost(&toml("version = 1", "").unwrap()), Some(4.5));
}

#[test]
fn toml_errors_name_the_line_and_the_cause() {
    for (old, new, place, cause) in [
        ("version = 1", "version = 3\nnovelty = 1", "t:1", "from a newer oneloop"),
        ("seen(park)", "seen(prak)", "t:4", "did you mean `park`"),
        ("requires", "needs", "t:15", "`requires`"),
        ("to: place", "to: plcae", "t:14", "did you mean `place`"),
        ("seen(to)", "seen(to, to)", "t:17", "takes 1 argument"),
        (r#"["home"]"#, r#"["my home"]"#, "t:8", "write one word"),
    ] {
        assert_says(&toml(old, new).unwrap_err(), [place, cause]);
    }
}

#[test]
fn plans_are_read_as_planners_write_them() {
    let read = |text| parse_plan(&Source::new("", text)).unwrap();
    let clean = read("(switch desk)\n(switch floor)\n");
    assert_eq!(pddl("", "").unwrap().validate(&clean), Ok(0.3));
    for text in [
        "; a plan\n( SWITCH Desk ) (switch floor) ; cost = 0.3",
        "0.000: (switch desk) [1]\r\n\r\n1.000: (switch floor) [1.000]",
        "step    0: SWITCH DESK\n        1: SWITCH FLOOR",
        "1. switch(desk)\n2. switch(floor)",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
}

#[test]
fn a_flaw_names_the_step_and_the_condition() {
    let task = pddl("(wired floor)", "").unwrap();
    for (plan, flaw) in [
        ("(switch desk) (switch floor)", "step 2, (switch floor): (wired floor) does not hold"),
        ("(switch desk)", "the goal is not reached: (on floor) does not hold"),
        ("(switch hall)", "`hall` is not of the type `lamp`"),
        ("(swich desk)", "did you mean `switch`"),
        ("(switch)", "takes 1 argument, not 0"),
    ] {
        let found = task.validate(&parse_plan(&Source::new("", plan)).unwrap()).unwrap_err();
        assert!(found.to_string().contains(flaw), "{found}");
    }
}

#[test]
fn the_builder_refuses_a_cost_that_is_none() {
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        let built = Task::builder().action(Action::new("wait").cost(cost)).build();
        assert_says(&built.unwrap_err(), ["`wait`", "a cost must"]);
    }
}

fn two_steps(functions: &str, increase: &str, init: &str, metric: &str) -> Result<Task, Error> {
    let domain = format!(
        "(define (domain d) (:predicates (p) (q)) (:functions {functions})
          (:action a :effect (and (p) (increase {increase}))) (:action b :precondition (p) :effect (q)))"
    );
    let problem = format!(
        "(define (problem t) (:domain d) (:init {init}) (:goal (q)) (:metric minimize {metric}))"
    );
    Task::from_pddl(&Source::new("d", domain), &Source::new("p", problem))
}

#[test]
fn a_function_needs_no_brackets_and_total_time_counts_steps() {
    for (functions, increase, init, metric, cost) in [
        ("(total-cost) (c)", "(total-cost) c", "(= (c) 7)", "(total-cost)", 7.0),
        ("total-cost c - number", "total-cost (c)", "(= c 7)", "total-cost", 7.0),
        ("(total-cost)", "(total-cost) 7", "", "(total-time)", 2.0),
        ("(total-cost)", "(total-cost) 7", "", "total-time", 2.0),
    ] {
        let task = two_steps(functions, increase, init, metric).unwrap();
        assert_eq!(task.solve_optimally().unwrap().cost(), Some(cost), "{increase} {metric}");
    }
}

#[test]
fn a_misspelt_total_cost_gets_its_name() {
    for (increase, metric) in
        [("(total_cost) 1", "(total-cost)"), ("(total-cost) 1", "(totalcost)")]
    {
        let error = two_steps("(total_cost)", increase, "", metric).unwrap_err();
        assert!(error.cause().ends_with("did you mean `total-cost`?"), "{error}");
    }
}

#[test]
fn timed_steps_are_put_in_order() {
    let text = "10.0: (d) [1]\n2 : (b)\n(c)\n0.001: (a) [ 1 ]\n";
    let steps = parse_plan(&Source::new("plan", text)).unwrap();
    assert_eq!(steps.iter().map(PlanStep::name).collect::<Vec<_>>(), ["a", "b", "c", "d"]);
}

#[test]
fn a_name_in_another_encoding_is_refused_and_a_comment_is_not() {
    let read = |bytes: &[u8]| {
        let problem = Source::from_bytes_lossy("problem", bytes).unwrap();
        Task::from_pddl(&Source::new("domain", DOMAIN), &problem).map(drop)
    };
    assert_eq!(read(&[b"; caf\xe9\n", PROBLEM.as_bytes()].concat()), Ok(()));
    let (before, after) = PROBLEM.split_once("hall").unwrap();
    let error = read(&[before.as_bytes(), b"caf\xe9", after.as_bytes()].concat()).unwrap_err();
    assert!(error.to_string().contains("not UTF-8"), "{error}");
}
