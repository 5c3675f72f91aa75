//! Sliding puzzles beside `pathfinding`'s IDA*, whose time for the 25 easiest boards is the yardstick.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::Itertools;
use oneloop::{Limits, Signal};
use oneloop_benches::fifteen::{self, GOAL, manhattan, pack, successors};
use oneloop_benches::{Bench, binary, megabytes, report_folder, speedup};
use oneloop_puzzle::{Board, Effort, Goal, Heuristic, Size, Solution, Solver, random_boards};

const EASIEST: usize = 25;
const PEER: &str = "`pathfinding` `idastar`, 25 easiest";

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

/// Times a solver on `boards`, checks its lengths, and gives the nodes that it generated.
fn timed(
    bench: &mut Bench,
    id: &str,
    solver: &Solver,
    (boards, fewest): (&[Board], &[u32]),
    threads: usize,
) -> Option<(Duration, u64)> {
    let (time, solutions) = bench
        .time(id, || boards.iter().map(|board| solve(solver, board, threads)).collect_vec())?;
    assert_eq!(solutions.iter().map(length).collect_vec(), fewest);
    Some((time, solutions.iter().map(|solution| solution.statistics().generated).sum()))
}

fn whole_process(bench: &mut Bench, boards: &[Board], fewest: &[u32]) -> Option<Duration> {
    let (file, cache) =
        (report_folder().with_file_name("boards.txt"), report_folder().with_file_name("tables"));
    std::fs::write(&file, boards.iter().join("\n")).unwrap();
    let program = std::cell::LazyCell::new(binary);
    let (time, output) = bench.time_part("whole process", || {
        let mut command = Command::new(&*program as &Path);
        command.args(["puzzle", "solve", "--json", "--goal", "blank-first", "--file"]).arg(&file);
        let _ = std::fs::remove_dir_all(&cache);
        let began = Instant::now();
        let output = command.env("ONELOOP_CACHE", &cache).output().unwrap();
        (began.elapsed(), String::from_utf8(output.stdout).unwrap())
    })?;
    for (line, moves) in output.lines().zip_eq(fewest) {
        assert!(line.contains(&format!(r#""cost":{moves},"#)), "{line}");
    }
    Some(time)
}

fn large_tables(bench: &mut Bench, work: (&[Board], &[u32]), peer: Option<Duration>) -> Option<()> {
    // Building takes too long to repeat for every sample, or to do when the filter leaves it out.
    let built = std::cell::LazyCell::new(|| {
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
    bench.row(
        "Korf's 100, `pdb-large`, search alone",
        PEER,
        speedup(Some(time), peer),
        Some(12.0),
        details,
    );
    Some(())
}

fn two_threads(bench: &mut Bench, solver: &Solver, work: (&[Board], &[u32])) -> Option<()> {
    let (one, _) = timed(bench, "one thread", solver, work, 1)?;
    let (two, _) = timed(bench, "two threads", solver, work, 2)?;
    let details = format!("{two:.0?} against {one:.0?}");
    bench.row(
        "one hard board, two threads",
        "one thread",
        speedup(Some(two), Some(one)),
        Some(1.7),
        details,
    );
    Some(())
}

fn twenty_four(bench: &mut Bench, peer: Option<Duration>) -> Option<()> {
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
    bench.row(work, PEER, speedup(Some(slowest), peer), Some(10.0), details);
    Some(())
}

fn main() {
    let mut bench = Bench::new("puzzle");
    let by_default = solver(4, Heuristic::Pdb);
    let (boards, fewest) = boards("puzzle/korf100.tsv", 4, 100, &by_default);
    let easiest = (&boards[..EASIEST], &fewest[..EASIEST]);

    let peer = bench.time("pathfinding", || {
        let cost = |board: &Board| {
            let start = pack(board.tiles());
            let found = pathfinding::prelude::idastar(
                &start,
                |&b| successors(b),
                |&b| manhattan(b),
                |&b| b == GOAL,
            );
            found.unwrap().1
        };
        easiest.0.iter().map(cost).collect_vec()
    });
    let peer = peer.map(|(time, costs)| {
        assert_eq!(costs, easiest.1);
        time
    });
    let plain = solver(4, Heuristic::Manhattan);
    if let Some((time, nodes)) = timed(&mut bench, "manhattan", &plain, easiest, 1) {
        let details = format!("{time:.0?} against {:.2?}, {nodes} nodes", peer.unwrap_or_default());
        bench.row(
            "IDA\\* with Manhattan, Korf's 25 easiest",
            PEER,
            speedup(Some(time), peer),
            Some(7.5),
            details,
        );
    }
    if let Some(time) = whole_process(&mut bench, &boards, &fewest) {
        let bytes = megabytes(Solver::table_bytes(goal(4).size(), Heuristic::Pdb));
        let work = "Korf's 100, whole process, empty cache, two threads";
        bench.row(
            work,
            PEER,
            speedup(Some(time), peer),
            Some(3.0),
            format!("{time:.0?}; tables of {bytes}"),
        );
    }
    large_tables(&mut bench, (&boards, &fewest), peer);
    two_threads(&mut bench, &by_default, (&boards[99..], &fewest[99..]));
    twenty_four(&mut bench, peer);
    bench.finish();
}
