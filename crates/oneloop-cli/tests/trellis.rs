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
    dag(&["--longest", "--strategy", "dijkstra"]).refuses("only the strategy rank");
}

#[test]
fn each_fasta_record_is_decoded_alone() {
    let folder = Folder::new();
    let model = "[states.first]\nstart = 1\nnext = { later = 1 }\nemits = { A = 1 }\n\
                 [states.later]\nnext = { later = 1 }\nemits = { A = 0.5, C = 0.5 }\n";
    folder
        .write("model.toml", model)
        .write("two.fa", ">one\nAC\n\n>two\n;a remark\nA\nA\n>bad\nN\n");
    let run = folder.run(&["trellis", "viterbi", "model.toml", "--file", "two.fa", "--json"]);
    let answers = run.exits(2).answers();
    for (answer, name) in answers.iter().zip(["one", "two"]) {
        assert_eq!(
            (&answer["name"], &answer["states"]),
            (&json!(name), &json!(["first", "later"]))
        );
    }
    assert_eq!(answers.len(), 3);
}

#[test]
fn a_small_cost_is_not_printed_as_zero() {
    let folder = Folder::new();
    folder.write("edges", "from,to,cost\na,b,3e-7\n");
    folder.run(&["trellis", "dag", "edges"]).exits(0).prints("at cost 0.0000003,");
}
