//! `oneloop grid` as a user runs it.

mod common;

use common::{Folder, sample};
use serde_json::json;

#[test]
fn the_path_is_drawn_on_the_map() {
    let run = Folder::new().write("map", "S#G\n...\n").run(&["grid", "solve", "map"]);
    run.exits(0).prints("S#G\n***\n").prints("4 steps at cost 4, optimal");
}

#[test]
fn the_last_step_of_a_numbered_maze_costs_three() {
    let run = Folder::new().run(&["grid", "solve", &sample("maze-numbers.txt"), "--json"]);
    let answer = run.exits(0).answer();
    assert_eq!((&answer["cost"], &answer["steps"]), (&json!(11), &json!(9)));
    assert_eq!(answer["turning_points"], json!([[0, 0], [2, 0], [2, 2], [5, 2], [5, 4]]));
}

#[test]
fn every_optimal_strategy_agrees() {
    let folder = Folder::new();
    folder.run(&["grid", "generate", "maze", "--size", "15x9", "--output", "map"]).exits(0);
    let cost = |strategy| {
        let run = folder.run(&["grid", "solve", "map", "--strategy", strategy, "--json"]);
        let answer = run.exits(0).answer();
        assert_eq!((&answer["strategy"], &answer["optimal"]), (&json!(strategy), &json!(true)));
        answer["cost"].clone()
    };
    for strategy in ["bfs", "astar", "ida", "bidirectional", "jps", "jps-plus", "jps-bb"] {
        assert_eq!(cost(strategy), cost("dijkstra"));
    }
}

#[test]
fn a_prepared_map_answers_as_the_map_does_under_any_rules() {
    let folder = Folder::new();
    folder.run(&["grid", "generate", "rooms", "--size", "90x60", "--output", "map"]).exits(0);
    folder.run(&["grid", "prepare", "map", "--moves", "8", "--output", "tables"]).exits(0);
    for (moves, strategy) in [("8", "jps-bb"), ("4", "jps")] {
        let [plain, prepared] = ["map", "tables"].map(|map| {
            folder
                .run(&["grid", "solve", map, "--moves", moves, "--check", "--json"])
                .exits(0)
                .answer()
        });
        assert_eq!((&prepared["cost"], &prepared["strategy"]), (&plain["cost"], &json!(strategy)));
    }
    folder.run(&["grid", "solve", "tables", "--wall", "1"]).refuses("prepare the map again");
}

#[test]
fn jump_points_weigh_mud() {
    let (folder, map) = (Folder::new(), sample("terrain.txt"));
    let solve = |strategy| {
        let flags = ["--moves", "8", "--json", "--check", "--strategy", strategy];
        folder.run(&[&["grid", "solve", &map], &flags[..]].concat()).exits(0).answer()
    };
    for (asked, ran) in [("auto", "jps"), ("jps", "jps"), ("jps-plus", "jps-plus")] {
        let answer = solve(asked);
        assert_eq!((&answer["strategy"], &answer["optimal"]), (&json!(ran), &json!(true)));
        assert_eq!(answer["cost"], solve("dijkstra")["cost"]);
    }
}

#[test]
fn a_line_at_any_angle_is_optimal_only_if_nothing_could_be_shorter() {
    let folder = Folder::new();
    folder.write("open", "S....\n.....\n.....\n....G\n").write("wall", "S.#..\n.....\n..#.G\n");
    let solve = ["grid", "solve", "open", "--any-angle", "--json", "--check"];
    let answer = folder.run(&solve).exits(0).answer();
    assert_eq!(answer["turning_points"], json!([[0, 0], [4, 3]]));
    assert_eq!((answer["cost"].as_f64(), &answer["optimal"]), (Some(5.0), &json!(true)));
    let solve = ["grid", "solve", "wall", "--any-angle", "--to", "4,0", "--json"];
    assert_eq!(folder.run(&solve).exits(0).answer()["optimal"], false);
    folder.run(&["grid", "solve", "open", "--any-angle", "--strategy", "bfs"]).refuses("any angle");
}

#[test]
fn a_wide_unit_goes_round_a_narrow_door() {
    let folder = Folder::new();
    folder.write("map", "S...G.\n..#...\n..#...\n......\n......\n");
    let solve = |size| folder.run(&["grid", "solve", "map", "--json", "--unit-size", size]);
    assert_eq!(solve("1").exits(0).answer()["cost"], 4);
    assert_eq!(solve("2").exits(0).answer()["cost"], 10);
    solve("3").refuses("cannot stand");
}

#[test]
fn a_walled_off_goal_is_unsolvable_unless_the_nearest_cell_will_do() {
    let folder = Folder::new();
    folder.write("map", "S..#G\n").run(&["grid", "solve", "map"]).exits(1).prints("--nearest");
    let answer = folder.run(&["grid", "solve", "map", "--nearest", "--json"]).exits(0).answer();
    assert_eq!(answer["path"], json!([[0, 0], [1, 0], [2, 0]]));
    assert_eq!(answer["reached_goal"], false);
    folder.run(&["grid", "solve", "map", "--to", "3,0"]).refuses("3,0 is a wall");
    folder.run(&["grid", "solve", "map", "--to", "5,0"]).refuses("5,0 is off the map");
}

#[test]
fn a_comparison_draws_one_tile_for_each_strategy() {
    let folder = Folder::new();
    folder.run(&["grid", "solve", &sample("maze.txt"), "--compare", "--svg", "all.svg"]).exits(0);
    assert_eq!(folder.read("all.svg").matches("<polyline").count(), 6);
}

#[test]
fn watching_a_search_does_not_change_it() {
    let folder = Folder::new();
    folder.run(&["grid", "generate", "rooms", "--size", "90x60", "--output", "map"]).exits(0);
    for strategy in ["astar", "jps", "jps-plus"] {
        let solve = ["grid", "solve", "map", "--moves", "8", "--json", "--strategy", strategy];
        let plain = folder.run(&solve).exits(0).answer();
        let flags = ["--svg", "map.svg", "--check"];
        let watched = folder.run(&[&solve[..], &flags].concat()).exits(0).answer();
        for field in ["path", "expanded", "generated"] {
            assert_eq!(watched[field], plain[field], "{strategy}: {field}");
        }
    }
}

#[test]
fn a_doubt_about_a_map_names_the_flag_that_decides_it() {
    let folder = Folder::new();
    for (map, flags, steps) in [
        ("1 1 1 1 1\n1 2 1 3 1\n1 0 0 0 1\n1 1 1 1 1\n", "--wall 1", 4),
        ("0,1,2\n2,0,3\n1,1,1\n", "--header", 4),
        ("S#G\n.#.\n\n...\n", "--one-map", 6),
    ] {
        folder.write("map", map).run(&["grid", "solve", "map"]).refuses(flags);
        let solve: Vec<_> =
            ["grid", "solve", "map", "--json"].into_iter().chain(flags.split(' ')).collect();
        assert_eq!(folder.run(&solve).exits(0).answer()["steps"], steps, "{map}");
    }
    folder.write("map", "2 0 3\n").run(&["grid", "solve", "map"]).exits(1).prints("--wall 1");
}
