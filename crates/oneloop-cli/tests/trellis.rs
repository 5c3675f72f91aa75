//! `oneloop trellis`, end to end.

mod common;

use common::{Folder, sample};
use serde_json::json;

#[test]
fn viterbi_explains_the_weather_under_every_exact_strategy() {
    let (folder, model) = (Folder::new(), sample("weather.toml"));
    for strategy in ["auto", "rank", "dijkstra", "astar", "ida"] {
        let symbols = ["trellis", "viterbi", &model, "walk", "shop", "clean"];
        let flags = ["--strategy", strategy, "--json", "--check"];
        let answer = folder.run(&[&symbols[..], &flags].concat()).exits(0).answer();
        assert_eq!(answer["states"], json!(["sunny", "rainy", "rainy"]));
        assert_eq!(answer["optimal"], true);
        let by_hand = 0.4 * 0.6 * 0.4 * 0.4 * 0.7 * 0.5;
        assert!((answer["log_probability"].as_f64().unwrap().exp() - by_hand).abs() < 1e-12);
    }
    folder.run(&["trellis", "viterbi", &model, "walk,shop,clean"]).exits(0).prints("2-3  rainy");
    folder.run(&["trellis", "viterbi", &model, "wlak"]).refuses("did you mean `walk`?");
}

#[test]
fn decoding_gives_the_n_best_and_only_an_exact_search_says_optimal() {
    let (folder, text) = (Folder::new(), sample("sentences.txt"));
    let decode = |flags: &[&str]| {
        let common = ["trellis", "decode", &text, "--prompt", "the ferry", "--best", "3", "--json"];
        folder.run(&[&common, flags].concat()).exits(0).answer()
    };
    let exact = decode(&["--strategy", "dijkstra"]);
    assert_eq!(
        (exact["hypotheses"].as_array().unwrap().len(), &exact["optimal"]),
        (3, &json!(true))
    );
    for flags in
        [&["--check"][..], &["--width", "9"], &["--strategy", "best-first-beam", "--width", "9"]]
    {
        let answer = decode(flags);
        assert_eq!(
            (&answer["hypotheses"], &answer["optimal"]),
            (&exact["hypotheses"], &json!(false))
        );
    }
}

#[test]
fn the_critical_path_is_the_longest() {
    let (folder, project) = (Folder::new(), sample("project.csv"));
    let dag = |flags: &[&str]| folder.run(&[&["trellis", "dag", &project], flags].concat());
    let answer = dag(&["--longest", "--json"]).exits(0).answer();
    assert_eq!(
        answer["path"],
        json!(["begun", "timber delivered", "frame up", "roof on", "finished"])
    );
    assert_eq!((&answer["cost"], &answer["steps"]), (&json!(24), &json!(4)));
    dag(&["--compare"]).exits(0).prints("auto (rank)");
    dag(&["--from", "wired", "--to", "begun"]).exits(1);
    dag(&["--longest", "--strategy", "dijkstra"]).refuses("only --strategy rank");
}
