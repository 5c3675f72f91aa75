//! Sliding puzzles beside `pathfinding`'s IDA*.

use std::cell::LazyCell;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use oneloop::{Limits, Signal};
use oneloop_benches::fifteen::{self, GOAL, manhattan, pack, successors};
use oneloop_benches::{Bench, binary, megabytes, report_folder, speedup};
use oneloop_puzzle::{Board, Effort, Goal, Heuristic, Size, Solution, Solver, random_boards};
use serde_json::Value;

const EASIEST: usize = 25;
const PEER: &str = "`pathfinding` `idastar`";

fn goal(side: usize) -> Board {
    Goal::BlankFirst.board(Size::new(side, side).unwrap())
}

fn solver(side: usize, heuristic: Heuristic) -> Solver {
    Solver::new(&goal(side), heuristic, None, 2, &Signal::new()).unwrap()
}

fn solve(solver: &Solver, board: &Board, threads: usize) -> Solution {
    solver.solve(board, Effort::Quick, threads, &Limits::none()).unwrap()
}

fn length(solution: &Solution) -> u32 {
    solution.moves().unwrap().len() as u32
}

/// Boards with their fewest moves, the easiest first. Generated ones have a lower bound instead.
fn boards(name: &str, side: usize, count: usize, by_default: &Solver) -> (Vec<Board>, Vec<u32>) {
    let Some(published) = fifteen::published(name) else {
        let boards = random_boards(&goal(side), 1).take(count);
        let solved = boards.map(|board| (solve(by_default, &board, 1), board));
        let sorted = solved.sorted_by_key(|(solution, _)| solution.statistics().generated);
        return sorted.map(|(solution, board)| (board, solution.lower_bound())).unzip();
    };
    let board = |tiles| Board::new(goal(side).size(), tiles).unwrap();
    published.into_iter().map(|row| (board(row.tiles), row.optimal)).unzip()
}

fn lengths(solver: &Solver, boards: &[Board], threads: usize) -> Vec<u32> {
    boards.iter().map(|board| length(&solve(solver, board, threads))).collect()
}

/// Solves the boards in a process of its own, whose cache is empty.
fn lengths_by_command(program: &Path, boards: &[Board], flags: &[&str]) -> Vec<u32> {
    let [file, cache] = ["boards.txt", "tables"].map(|name| report_folder().with_file_name(name));
    std::fs::write(&file, boards.iter().join("\n")).unwrap();
    let _ = std::fs::remove_dir_all(&cache);
    let mut command = Command::new(program);
    command.args(["puzzle", "solve", "--json", "--goal", "blank-first", "--file"]).arg(&file);
    let output = command.args(flags).env("ONELOOP_CACHE", &cache).output().unwrap();
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    answers.map(|answer| answer.unwrap()["cost"].as_u64().unwrap() as u32).collect()
}

/// Compares IDA* with Manhattan distance.
fn plain(bench: &mut Bench, (boards, fewest): (&[Board], &[u32])) -> Option<()> {
    let by_peer = |board: &Board| {
        let start = pack(board.tiles());
        let found = pathfinding::prelude::idastar(
            &start,
            |&b| successors(b),
            |&b| manhattan(b),
            |&b| b == GOAL,
        );
        found.unwrap().1
    };
    let solver = solver(4, Heuristic::Manhattan);
    let program = LazyCell::new(binary);
    let mut by_command =
        || lengths_by_command(&program, boards, &["--heuristic", "manhattan", "--threads", "1"]);
    let sides = bench.in_turns(
        "manhattan",
        [&mut || lengths(&solver, boards, 1), &mut by_command, &mut || {
            boards.iter().map(by_peer).collect()
        }],
    )?;
    assert!(sides.iter().all(|(_, lengths)| lengths == fewest), "the lengths differ");
    let [library, command, peer] = sides.map(|(time, _)| time);
    for (work, ours) in [
        ("IDA\\* with Manhattan, Korf's 25 easiest", library),
        ("the same by `puzzle solve`, whole process", command),
    ] {
        let ratio = speedup(Some(ours), Some(peer));
        bench.row(work, PEER, ratio, format!("{ours:.2?} against {peer:.2?}"));
    }
    Some(())
}

fn whole_process(bench: &mut Bench, boards: &[Board], fewest: &[u32]) -> Option<Duration> {
    let program = LazyCell::new(binary);
    let (time, lengths) =
        bench.time("whole process", || lengths_by_command(&program, boards, &[]))?;
    assert_eq!(lengths, fewest);
    Some(time)
}

fn large_tables(bench: &mut Bench, work: (&[Board], &[u32])) -> Option<()> {
    // Building takes too long to repeat for every sample, or to do when the filter leaves it out.
    let built = LazyCell::new(|| {
        let began = Instant::now();
        (solver(4, Heuristic::PdbLarge), began.elapsed())
    });
    let (time, solutions) = bench.time_part("pdb-large", || {
        let (solver, began) = (&built.0, Instant::now());
        let solutions = work.0.iter().map(|board| solve(solver, board, 1)).collect_vec();
        (began.elapsed(), solutions)
    })?;
    assert_eq!(solutions.iter().map(length).collect_vec(), work.1);
    let nodes = solutions.iter().map(|solution| solution.statistics().generated).sum::<u64>() / 100;
    let bytes = megabytes(Solver::table_bytes(goal(4).size(), Heuristic::PdbLarge));
    let details =
        format!("{time:.0?}, {nodes} nodes a board; tables of {bytes} in {:.1?}", built.1);
    bench.row_alone("Korf's 100, `pdb-large`, search alone", details);
    Some(())
}

fn two_threads(bench: &mut Bench, solver: &Solver, work: (&[Board], &[u32])) -> Option<()> {
    let [mut on_two, mut on_one] = [2, 1].map(|threads| move || lengths(solver, work.0, threads));
    let [(two, by_two), (one, by_one)] =
        bench.in_turns("two threads", [&mut on_two, &mut on_one])?;
    assert!(by_two == work.1 && by_one == work.1, "the lengths differ");
    let details = format!("{two:.0?} against {one:.0?}");
    bench.row("one hard board, two threads", "one thread", speedup(Some(two), Some(one)), details);
    Some(())
}

fn twenty_four(bench: &mut Bench) -> Option<()> {
    let solver = solver(5, Heuristic::suited_to(goal(5).size(), false));
    let (boards, fewest) = boards("puzzle/korf-felner50.tsv", 5, 50, &solver);
    let (slowest, moves) = bench.time_part("24-puzzle", || {
        let each = boards.iter().map(|board| {
            let began = Instant::now();
            (length(&solve(&solver, board, 1)), began.elapsed())
        });
        let (lengths, times): (Vec<_>, Vec<_>) = each.unzip();
        (times.into_iter().max().unwrap(), lengths.iter().sum::<u32>())
    })?;
    let excess = 100.0 * (f64::from(moves) / f64::from(fewest.iter().sum::<u32>()) - 1.0);
    let details = format!("{slowest:.0?}; all 50 are {excess:.1}% over the optimal total");
    let work = "the slowest of Korf and Felner's 24-puzzles, by default";
    bench.row_alone(work, details);
    Some(())
}

fn main() {
    let mut bench = Bench::new("puzzle");
    let by_default = solver(4, Heuristic::Pdb);
    let (boards, fewest) = boards("puzzle/korf100.tsv", 4, 100, &by_default);
    plain(&mut bench, (&boards[..EASIEST], &fewest[..EASIEST]));
    if let Some(time) = whole_process(&mut bench, &boards, &fewest) {
        let bytes = megabytes(Solver::table_bytes(goal(4).size(), Heuristic::Pdb));
        let work = "Korf's 100, whole process, empty cache, two threads";
        bench.row_alone(work, format!("{time:.2?}; tables of {bytes}"));
    }
    large_tables(&mut bench, (&boards, &fewest));
    two_threads(&mut bench, &by_default, (&boards[99..], &fewest[99..]));
    twenty_four(&mut bench);
    bench.finish();
}
