//! `oneloop puzzle`, as a user runs it.

mod common;

use std::fs;
use std::process::Stdio;

use common::{Folder, Run, sample};

const HARDEST: &str = "8 6 7/2 5 4/3 _ 1";
/// Its tables are the smallest that are cached.
const FIFTEEN: &str = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";

#[test]
fn the_text_names_each_tile_and_the_way_it_slides() {
    let folder = Folder::new();
    folder.run(&["puzzle", "solve", "1 2 3/4 5 6/_ 7 8"]).exits(0).prints("1.  7+8 left");
    let shown = folder.run(&["puzzle", "solve", "1 2/_ 3", "--show"]).exits(0);
    shown.prints("1. Slide 3 left:\n 1 2\n 3 _");
    let answer = folder.run(&["puzzle", "solve", "1 2 3/4 5 6/_ 7 8", "--json"]).answer();
    assert_eq!((&answer["moves"], &answer["actions"]), (&"LL".into(), &[7, 8].into()));
}

#[test]
fn every_strategy_solves_and_only_the_optimal_ones_say_so() {
    for (strategy, is_optimal) in [
        ("auto", true),
        ("bfs", true),
        ("dijkstra", true),
        ("astar", true),
        ("ida", true),
        ("dfs", false),
        ("greedy", false),
        ("weighted-astar", false),
        ("beam", false),
    ] {
        let run =
            Folder::new().run(&["puzzle", "solve", HARDEST, "--json", "--strategy", strategy]);
        let answer = run.exits(0).answer();
        assert_eq!(answer["optimal"], is_optimal, "{strategy}");
        assert!(answer["cost"] == 31 || !is_optimal, "{strategy}");
    }
}

#[test]
fn a_stopped_search_still_gives_moves() {
    for strategy in ["auto", "bfs"] {
        let args = ["puzzle", "solve", HARDEST, "--max-expansions", "9", "--strategy", strategy];
        Folder::new().run(&args).exits(3).prints("Slide each tile").prints("is not proved optimal");
        let answer = Folder::new().run(&[&args[..], &["--json"]].concat()).exits(3).answer();
        assert!(answer["status"] == "limit" && answer["lower_bound"].as_u64() <= Some(31));
        assert!(answer["moves"].as_str().unwrap().len() >= 31 && answer["optimal"].is_null());
    }
}

#[test]
fn pushes_are_counted_and_filmed() {
    let folder = Folder::new();
    let args = ["puzzle", "solve", "1 2 3/4 5 6/_ 7 8", "--metric", "multi-tile", "--svg", "a.svg"];
    folder.run(&args).exits(0).prints("at cost 1, optimal");
    let film = folder.read("a.svg");
    assert!(film.contains(">1. 7+8 left<") && film.matches("<animateTransform").count() == 2);
}

#[test]
fn an_unsolvable_board_names_the_goal_that_it_could_reach() {
    let run = Folder::new().run(&["puzzle", "solve", "1 2 3/8 _ 4/7 6 5"]);
    run.exits(1).prints("swaps from the goal").prints("--goal snail");
}

#[test]
fn random_boards_feed_a_batch() {
    let folder = Folder::new();
    let boards = folder.run(&["puzzle", "random", "--size", "4x2", "--count", "9", "--seed", "1"]);
    folder.write("boards.txt", boards.exits(0).stdout);
    let answers = folder.run(&["puzzle", "solve", "--file", "boards.txt", "--json"]).exits(0);
    assert_eq!(answers.answers().iter().filter(|answer| answer["optimal"] == true).count(), 9);
    let run = folder.run(&["puzzle", "solve", "--file", &sample("boards.txt"), "--json"]);
    assert!(run.exits(0).answers().len() > 1);
}

#[test]
fn a_large_board_gets_an_answer_and_a_bound() {
    let folder = Folder::new();
    let board = folder.run(&["puzzle", "random", "--size", "12x9", "--seed", "1"]).stdout;
    let run = folder.run(&["puzzle", "solve", &board]).exits(0);
    run.prints("not proved optimal").prints("No solution has fewer than");
}

#[test]
fn the_cache_survives_two_processes_damage_and_being_unwritable() {
    let (folder, args) = (Folder::new(), ["puzzle", "solve", FIFTEEN, "--json"]);
    let start = || folder.command(&args).stdout(Stdio::piped()).spawn().unwrap();
    for child in [start(), start()] {
        assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).answer()["cost"], 15);
    }
    let table = fs::read_dir(folder.path("cache")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&table).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    fs::write(&table, damaged).unwrap();
    assert_eq!(folder.run(&args).exits(0).answer()["cost"], 15);
    assert!(fs::read(&table).unwrap() == whole, "the damaged table was not built again");

    let blocked = Folder::new();
    let run = blocked.write("cache", "a file, where the folder would be").run(&args).exits(0);
    assert!(run.stderr.contains("not cached") && run.answer()["cost"] == 15);
}

#[test]
fn a_scramble_is_undone_verified_and_counted() {
    let folder = Folder::new();
    folder
        .run(&["puzzle", "solve", "--size", "3x3", "--scramble", "r2 d2 l"])
        .exits(0)
        .prints("RU2L2");
    let verify = |moves| folder.run(&["puzzle", "verify", "1 2 3/4 5 6/_ 7 8", moves]);
    verify("LRL2").exits(0).prints("2 more than the shortest");
    verify("L").exits(1).prints("do not reach the goal");
    verify("L3").exits(1).prints("at slide 3");
    verify("W").refuses("not a move");
    assert_eq!(folder.run(&["puzzle", "solve", HARDEST, "--all", "--json"]).answer()["count"], 40);
    assert_eq!(folder.run(&["puzzle", "count", "1 2 3/4 5 _", "--json"]).answer()["states"], 360);
}

#[test]
fn letters_are_named_in_the_answer() {
    let folder = Folder::new();
    folder.write("board.txt", "t o\n_ t\n");
    let args = ["puzzle", "solve", "--file", "board.txt", "--goal", "T*/*O"];
    folder.run(&args).exits(0).prints("T left").prints("O down");
}
