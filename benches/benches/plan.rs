//! The planner's blind search beside Fast Downward's, and A\* on two threads. `peers/beside_planners.py`
//! counts the tasks solved.
//!
//! `ONELOOP_FAST_DOWNWARD` names a Python that has the package `up-fast-downward==1.0.0`. A word on
//! the command line (`blind` or `threads`) picks one part.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use itertools::Itertools;
use oneloop::frontier::Buckets;
use oneloop::store::Packed;
use oneloop::{AStar, Limits, Node, Observer, Problem, Search};
use oneloop_benches::{Bench, binary, data, geometric_mean, report_folder, workspace};
use oneloop_strips::{Planner, Task};
use serde_json::Value;

const PYTHON: &str = "ONELOOP_FAST_DOWNWARD";
/// The peer's blind search is cut off after a second, and ours after as many expansions.
const BLIND: &str = "astar(blind(), max_time=1)";
/// A rate is not taken from a shorter search, nor a size from fewer states.
const FEWEST_EXPANSIONS: f64 = 10_000.0;
const FEWEST_STATES: usize = 200_000;
const EXPANSIONS_FOR_MEMORY: u64 = 1_000_000;
const OUR_RUNS: usize = 3;

struct Case {
    name: String,
    files: [PathBuf; 2],
}

/// A figure for each domain.
type Figures = Vec<(String, f64)>;

fn scratch() -> PathBuf {
    let folder = report_folder().with_file_name("oneloop-plan-bench");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The sample ferry, with more to carry.
fn generated() -> Case {
    let vehicles = (0..9).map(|v| format!("v{v}")).join(" ");
    let waiting = |shift| (0..9).map(|v| format!("(waiting v{v} p{})", (v + shift) % 4)).join(" ");
    let legs = (0..4).cartesian_product(0..4);
    let legs = legs.map(|(a, b)| format!("(= (distance p{a} p{b}) {})", 1 + a * b % 3)).join(" ");
    let (start, goal, problem) = (waiting(0), waiting(1), scratch().join("ferry.pddl"));
    let text = format!(
        "(define (problem busy) (:domain ferry) (:objects {vehicles} - vehicle p0 p1 p2 p3 - port)
        (:init (moored p0) {start} {legs}) (:goal (and {goal})) (:metric minimize (total-cost)))"
    );
    fs::write(&problem, text).unwrap();
    let files = [workspace().join("examples/data/ferry-domain.pddl"), problem];
    Case { name: "ferry".to_owned(), files }
}

/// In each domain, the task for which the suite gives the peer's longest time in one of `columns`.
fn hardest(columns: &[&str]) -> Vec<Case> {
    let Some(suite) = data("plan/suite.tsv") else { return vec![generated()] };
    let text = fs::read_to_string(&suite).unwrap();
    let rows = text.lines().map(|line| line.split('\t').collect_vec()).collect_vec();
    let mut found = BTreeMap::<&str, (f64, &[&str])>::new();
    for row in &rows[1..] {
        let mut cells = rows[0].iter().zip(row).filter(|(name, _)| columns.contains(name));
        if let Some(seconds) = cells.find_map(|(_, cell)| cell.parse().ok()) {
            let best = found.entry(row[0].split('/').next().unwrap()).or_insert((seconds, row));
            *best = if seconds > best.0 { (seconds, row) } else { *best };
        }
    }
    let files = |row: &[&str]| [row[0], row[1]].map(|file| suite.with_file_name(file));
    found
        .into_iter()
        .map(|(name, (_, row))| Case { name: name.into(), files: files(row) })
        .collect()
}

/// The seconds that a process took, and what it printed.
fn timed(command: &mut Command) -> (f64, String) {
    let began = Instant::now();
    let output = command.current_dir(scratch()).output().unwrap();
    (began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The last number that follows `label` in the peer's log.
fn logged(log: &str, label: &str) -> Option<f64> {
    let ends = |c: char| c != '.' && !c.is_ascii_digit();
    log.split(label).skip(1).filter_map(|rest| rest.split(ends).next()?.parse().ok()).last()
}

struct Programs {
    oneloop: PathBuf,
    python: PathBuf,
    driver: PathBuf,
}

impl Programs {
    fn find() -> Option<Self> {
        let python = workspace().join(env::var_os(PYTHON)?);
        let script = "import importlib.util as u; print(u.find_spec('up_fast_downward').origin)";
        let output = Command::new(&python).args(["-c", script]).output().ok()?;
        let package = String::from_utf8(output.stdout).ok()?;
        let driver = Path::new(package.trim()).with_file_name("downward/fast-downward.py");
        driver.exists().then(|| Self { oneloop: binary(), python, driver })
    }

    fn peer(&self, case: &Case, flags: &[&str]) -> (f64, String) {
        timed(Command::new(&self.python).arg(&self.driver).args(&case.files).args(flags))
    }

    /// The run of median length.
    fn ours(&self, case: &Case, flags: &[&str]) -> (f64, Value) {
        let mut command = Command::new(&self.oneloop);
        command.args(["plan", "solve", "--json", "--threads", "1"]).args(&case.files).args(flags);
        let mut runs =
            (0..OUR_RUNS).map(|_| timed(&mut command)).sorted_by(|a, b| a.0.total_cmp(&b.0));
        let (seconds, answer) = runs.nth(OUR_RUNS / 2).unwrap();
        (seconds, serde_json::from_str(&answer).unwrap())
    }
}

/// The geometric mean, and the least and the greatest figure as text.
fn summary(figures: &Figures) -> Option<(f64, [String; 2])> {
    let (least, most) = figures.iter().minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option()?;
    let mean = geometric_mean(figures.iter().map(|(_, figure)| Some(*figure)))?;
    Some((mean, [least, most].map(|(name, figure)| format!("{name} {figure:.2}"))))
}

fn row(bench: &mut Bench, [work, peer]: [&str; 2], ratios: &Figures, more: &str) {
    eprintln!("{work}: {}", ratios.iter().map(|(name, x)| format!("{name} {x:.1}x")).join(", "));
    if let Some((mean, [worst, _])) = summary(ratios) {
        let details = format!("{} domains, worst {worst}x{more}", ratios.len());
        bench.row(work, peer, Some(mean), details);
    }
}

fn blind_search(bench: &mut Bench, programs: &Programs, cases: &[Case], sizes: &Figures) {
    let ratios = cases.iter().filter_map(|case| {
        let (_, log) = programs.peer(case, &["--search", BLIND]);
        let expanded = logged(&log, "Expanded ").filter(|&count| count >= FEWEST_EXPANSIONS)?;
        let (most, flags) = (expanded.to_string(), ["--optimal", "--heuristic", "blind"]);
        let (_, answer) = programs.ours(case, &[&flags[..], &["--max-expansions", &most]].concat());
        if let Some((ours, peer)) = answer["cost"].as_f64().zip(logged(&log, "Plan cost: ")) {
            assert_eq!(ours.to_bits(), peer.to_bits(), "{}", case.name);
        }
        let ours = answer["expanded"].as_f64()? / answer["search_seconds"].as_f64()?;
        Some((case.name.clone(), ours * logged(&log, "Actual search time: ")? / expanded))
    });
    let more = summary(sizes).map(|(mean, [_, worst])| {
        format!("; {mean:.1} bytes for a state that packs into 8, worst {worst}")
    });
    let names = ["plan: blind A*, expansions a second", "Fast Downward `astar(blind())`"];
    row(bench, names, &ratios.collect(), &more.unwrap_or_default());
}

struct Census(usize);

impl<P: Problem> Observer<P> for Census {
    fn generate(&mut self, _: &Node<'_, P>) {
        self.0 += 1;
    }
}

/// The peak memory of blind A* for each state that it stores, where a state packs into one word.
fn bytes_a_state(bench: &Bench, cases: &[Case]) -> Figures {
    let limits = Limits::none().expansions(EXPANSIONS_FOR_MEMORY);
    let states = |planner: &Planner| {
        // As the command runs it.
        let problem = planner.narrow().unwrap();
        let search = Search::from_parts(AStar, Packed::default(), Buckets::default());
        let mut search = search.with_observer(Census(0));
        search.start(&problem, [planner.start()]).unwrap();
        search.advance(&problem, &limits).unwrap();
        search.observer_mut().0
    };
    let ground = |[domain, problem]: &[PathBuf; 2]| {
        Planner::new(&Task::read_pddl(domain, problem).unwrap(), &limits).unwrap()
    };
    let planners = cases.iter().map(|case| (&case.name, ground(&case.files)));
    let small = planners.filter(|(_, planner)| planner.start().as_ref().len() == 1);
    // Each child process gets to its own search before any other has left memory to reuse.
    let peaks =
        small.filter_map(|(name, p)| Some((name, bench.peak_memory(name, || states(&p))?, p)));
    let counted = peaks.map(|(name, bytes, planner)| (name, bytes, states(&planner)));
    let large = counted.filter(|&(.., states)| states >= FEWEST_STATES);
    large.map(|(name, bytes, states)| (name.clone(), bytes as f64 / states as f64)).collect()
}

/// A\* with LM-cut, where one thread needs between these numbers of seconds.
fn two_threads(bench: &mut Bench) {
    const WORTH_SHARING: std::ops::Range<f64> = 0.1..3.0;
    let oneloop = binary();
    let speedup = |case: &Case| {
        let search = |strategy| {
            let mut command = Command::new(&oneloop);
            command.args(["plan", "solve", "--json", "--threads", "2", "--strategy", strategy]);
            let limit = ["--time-limit".to_owned(), WORTH_SHARING.end.to_string()];
            let answer: Value =
                serde_json::from_str(&timed(command.args(limit).args(&case.files)).1).unwrap();
            (answer["search_seconds"].as_f64().unwrap(), answer["cost"].clone())
        };
        let (alone, cost) = Some(search("astar"))
            .filter(|(time, cost)| WORTH_SHARING.contains(time) && !cost.is_null())?;
        let (shared, same_cost) = search("parallel-astar");
        assert!(same_cost == cost || same_cost.is_null(), "{}", case.name);
        Some((case.name.clone(), alone / shared))
    };
    let ratios = hardest(&["fd_lmcut_cpu_s"]).iter().filter_map(speedup).collect();
    row(bench, ["plan: A\\* with LM-cut on two threads", "one thread"], &ratios, "");
}

fn main() {
    let mut bench = Bench::new("plan");
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let is_wanted = |part: &str| format!("plan/{part}").contains(&filter);
    let blind_cases = hardest(&["fd_lmcut_cpu_s", "fd_blind_cpu_s"]);
    let sizes = is_wanted("blind").then(|| bytes_a_state(&bench, &blind_cases));
    if is_wanted("threads") {
        two_threads(&mut bench);
    }
    let Some(programs) = Programs::find() else {
        eprintln!("plan: no peer; set {PYTHON} to a Python that has up-fast-downward==1.0.0");
        return bench.finish();
    };
    if let Some(sizes) = sizes {
        blind_search(&mut bench, &programs, &blind_cases, &sizes);
    }
    bench.finish();
}
