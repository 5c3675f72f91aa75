//! What the benchmarks share: finding data, timing through criterion, and the table of ratios.

pub mod fifteen;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, hint};

use criterion::{Criterion, SamplingMode};

/// Names the one piece of work whose memory a child process is to measure.
const MEMORY_CHILD: &str = "ONELOOP_BENCH_MEMORY";
const SAMPLES: usize = 10;
/// Short work is repeated for so long in its turn, so that it is timed with warm caches.
const TURN: Duration = Duration::from_millis(100);

/// The workspace's folder.
pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Where each benchmark leaves its rows of the table.
pub fn report_folder() -> PathBuf {
    workspace().join("target/oneloop-report")
}

/// A file under `ONELOOP_DATA`, which may be relative to the workspace. If it is missing this says
/// so, and the caller generates an input instead.
pub fn data(name: &str) -> Option<PathBuf> {
    let path = env::var_os("ONELOOP_DATA").map(|folder| workspace().join(folder).join(name));
    let found = path.filter(|path| path.exists());
    if found.is_none() {
        eprintln!("{name} is not in ONELOOP_DATA: using a generated input");
    }
    found
}

/// Builds the release binary, for benchmarks of a whole process.
///
/// # Panics
/// If it does not build.
pub fn binary() -> PathBuf {
    let target = workspace().join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "-p", "oneloop-cli", "--target-dir"]).arg(&target);
    assert!(cargo.status().is_ok_and(|status| status.success()), "oneloop does not build");
    target.join("release").join(format!("oneloop{}", env::consts::EXE_SUFFIX))
}

/// The geometric mean, or `None` if a value is missing.
pub fn geometric_mean(values: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    let logs: Vec<f64> =
        values.into_iter().map(|value| value.map(f64::ln)).collect::<Option<_>>()?;
    Some((logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

/// How many times as fast `ours` is as `peer`.
pub fn speedup(ours: Option<Duration>, peer: Option<Duration>) -> Option<f64> {
    Some(peer?.as_secs_f64() / ours?.as_secs_f64())
}

/// `12.3 MB`.
pub fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// One benchmark program. Criterion's filter on the command line applies: what it leaves out is
/// `None`, and makes no row.
pub struct Bench {
    name: &'static str,
    criterion: Criterion,
    rows: Vec<String>,
}

impl Bench {
    /// Reads criterion's arguments.
    pub fn new(name: &'static str) -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(2))
            .configure_from_args();
        Self { name, criterion, rows: Vec::new() }
    }

    /// The median time of `work`, and its last answer for the caller to check against the peer's.
    pub fn time<T>(&mut self, id: &str, mut work: impl FnMut() -> T) -> Option<(Duration, T)> {
        self.time_part(id, || {
            let began = Instant::now();
            let answer = hint::black_box(work());
            (began.elapsed(), answer)
        })
    }

    /// As [`time`](Self::time), for work that says how long its measured part took.
    pub fn time_part<T>(
        &mut self,
        id: &str,
        mut work: impl FnMut() -> (Duration, T),
    ) -> Option<(Duration, T)> {
        if env::var_os(MEMORY_CHILD).is_some() {
            return None;
        }
        let (mut times, mut answer) = (Vec::new(), None);
        let mut once = || {
            let (time, last) = work();
            times.push(time);
            answer = Some(last);
            time
        };
        let mut group = self.criterion.benchmark_group(self.name);
        group.sampling_mode(SamplingMode::Flat).bench_function(id, |bencher| {
            bencher.iter_custom(|iterations| (0..iterations).map(|_| once()).sum());
        });
        group.finish();
        times.sort();
        Some((*times.get(times.len() / 2)?, answer?))
    }

    /// The time and the last answer of each side. They take turns and each gets its mean, so a
    /// machine whose speed drifts treats them alike. Criterion is told the time of the first.
    pub fn in_turns<T, const N: usize>(
        &mut self,
        id: &str,
        mut sides: [&mut dyn FnMut() -> T; N],
    ) -> Option<[(Duration, T); N]> {
        let mut rounds = Vec::new();
        let (_, last) = self.time_part(id, || {
            let turns = sides.each_mut().map(turn);
            rounds.push(turns.each_ref().map(|(time, _)| *time));
            (turns[0].0, turns)
        })?;
        // The first round pays for each side's fresh memory, so it counts only if it is alone.
        let timed = if rounds.len() > 1 { &rounds[1..] } else { &rounds };
        let total = |side: usize| timed.iter().map(|round| round[side]).sum::<Duration>();
        let mut means = (0..N).map(|side| total(side) / timed.len() as u32);
        Some(last.map(|(_, answer)| (means.next().unwrap_or_default(), answer)))
    }

    /// How far `work` raises the resident memory of a fresh process, which repeats this program up
    /// to this call and times nothing. Linux only.
    pub fn peak_memory<T>(&self, id: &str, work: impl FnOnce() -> T) -> Option<usize> {
        let Some(wanted) = env::var_os(MEMORY_CHILD) else {
            let child =
                Command::new(env::current_exe().ok()?).env(MEMORY_CHILD, id).output().ok()?;
            return String::from_utf8_lossy(&child.stdout).lines().last()?.parse().ok();
        };
        if wanted == id {
            fs::write("/proc/self/clear_refs", "5").ok()?;
            let before = peak_resident()?;
            hint::black_box(work());
            println!("{}", peak_resident()? - before);
            std::process::exit(0);
        }
        None
    }

    /// Adds a row to the table, unless the filter has left its ratio out. `details` gives times and memory.
    pub fn row(&mut self, work: &str, peer: &str, ratio: Option<f64>, details: impl Display) {
        if let Some(ratio) = ratio {
            let digits = if ratio < 10.0 { 2 } else { usize::from(ratio < 100.0) };
            self.rows.push(format!("| {work} | {peer} | {ratio:.digits$}x | {details} |"));
        }
    }

    /// Adds a row for work that no peer does.
    pub fn row_alone(&mut self, work: &str, details: impl Display) {
        self.rows.push(format!("| {work} | | | {details} |"));
    }

    /// Prints the rows, and leaves them for the report.
    ///
    /// # Panics
    /// If they cannot be written.
    pub fn finish(self) {
        let rows = self.rows.join("\n");
        println!("{rows}");
        fs::create_dir_all(report_folder()).expect("the report's folder");
        fs::write(report_folder().join(self.name), rows).expect("the report's file");
    }
}

/// The median time of as many runs as fill a turn, and the last answer.
fn turn<T>(work: &mut impl FnMut() -> T) -> (Duration, T) {
    let (turn_began, mut times) = (Instant::now(), Vec::new());
    loop {
        let began = Instant::now();
        let answer = hint::black_box(work());
        times.push(began.elapsed());
        if turn_began.elapsed() >= TURN {
            times.sort();
            return (times[times.len() / 2], answer);
        }
    }
}

fn peak_resident() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<usize>().ok()? * 1024)
}
