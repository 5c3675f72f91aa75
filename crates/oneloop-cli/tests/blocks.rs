//! `oneloop blocks`, as a user runs it.

mod common;

use common::{Folder, sample};

#[test]
fn the_words_say_which_piece_and_where_it_goes() {
    let args = ["blocks", "solve", "AB./...", "--goal", "..A/..."];
    let words = "1. Slide A, the small square at row 1, column 1: down 1, right 2, up 1";
    Folder::new().run(&args).exits(0).prints(words).prints("Solved in 1 step at cost 1, optimal");
    Folder::new().run(&[&args[..], &["--show"]].concat()).exits(0).prints("up 1\n.BA\n...");
    let answer = Folder::new().run(&[&args[..], &["--json"]].concat()).answer();
    assert_eq!(answer["actions"], serde_json::json!([{ "piece": "A", "slides": "DRRU" }]));
}

#[test]
fn a_batch_is_answered_and_a_blocked_board_is_proved_so() {
    let (folder, boards) = (Folder::new(), sample("rush-hour.txt"));
    let run = folder.run(&["blocks", "solve", "--file", &boards, "--rules", "rush-hour", "--json"]);
    assert_eq!(run.exits(0).answers()[1]["cost"], 60);
    folder.run(&["blocks", "solve", "AA.BB", "--rules", "rush-hour"]).exits(1).prints("Unsolvable");
    folder.run(&["blocks", "solve", &boards, "--rules", "rush-hour"]).exits(0).prints("cost 60");
    let drawn =
        folder.run(&["blocks", "solve", "--file", &boards, "--rules", "rush-hour", "--svg", "a"]);
    drawn.refuses("single solution");
}

#[test]
fn the_film_has_every_move() {
    let folder = Folder::new();
    folder.run(&["blocks", "solve", "klotski", "--svg", "film.svg"]).exits(0);
    let film = folder.read("film.svg");
    assert!(film.matches("<animateTransform").count() == 10 && film.contains(">81. A "), "{film}");
    folder.run(&["blocks", "solve", "klotski", "--svg", "strip.svg", "--strip"]).exits(0);
    assert_eq!(folder.read("strip.svg").matches(r##"href="#board""##).count(), 82);
    folder
        .run(&["blocks", "solve", "klotski", "--svg", "none.svg", "--max-expansions", "5"])
        .exits(3);
    assert!(!folder.path("none.svg").exists());
}

#[test]
fn a_doubt_about_the_red_car_names_the_flag_in_a_batch_too() {
    let folder = Folder::new();
    folder.write("boards", "AA../PP../....\nAA../XX../....\n");
    let solve = |flags: &[&str]| {
        folder.run(&[&["blocks", "solve", "--rules", "rush-hour"], flags].concat())
    };
    solve(&["AA../PP../...."]).refuses("--car P");
    solve(&["AA../.PP./....", "--car", "P", "--exit", "left"]).exits(0).prints("left 1");
    solve(&["--file", "boards", "--json"]).exits(2).prints("--car P");
}
