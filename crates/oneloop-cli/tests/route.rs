//! `oneloop route`, end to end.

mod common;

use std::fmt::Write;

use common::{Folder, Run, sample};
use serde_json::json;

/// Runs `oneloop route` with these words. One that begins with `@` is a sample file.
fn route(folder: &Folder, words: &str) -> Run {
    let word = |word: &str| word.strip_prefix('@').map_or_else(|| word.to_owned(), sample);
    let words: Vec<_> = ["route"].into_iter().chain(words.split(' ')).map(word).collect();
    folder.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

/// A square of streets, with nodes numbered from 0.
fn blocks(side: usize) -> String {
    let mut text = "from,to,cost\n".to_owned();
    for node in (0..side * (side - 1)).filter(|node| node % side + 1 < side) {
        writeln!(text, "{node},{},{}", node + 1, 1 + node * 7 % 11).unwrap();
        writeln!(text, "{node},{},{}", node + side, 1 + node * 5 % 13).unwrap();
    }
    text
}

#[test]
fn every_format_gives_the_same_route() {
    let folder = Folder::new();
    for format in ["csv", "toml", "dot", "graphml", "json", "geojson"] {
        let words = format!("solve @valley.{format} --from Elm --to Dale --weight km --json");
        let answer = route(&folder, &words).exits(0).answer();
        assert_eq!((&answer["cost"], &answer["steps"]), (&json!(16), &json!(2)), "{format}");
    }
    let words = "solve @valley.gr --nodes @valley.co --from 47.04,8.17 --to 4 --json";
    assert_eq!(route(&folder, words).exits(0).answer()["path"], json!(["5", "2", "4"]));
}

#[test]
fn every_strategy_arrives_and_claims_only_what_it_proves() {
    let (folder, trip) = (Folder::new(), "solve @valley.toml --from Alder --to Elm --json");
    for name in ["auto", "dijkstra", "astar", "ida", "bidirectional", "ch"] {
        let answer = route(&folder, &format!("{trip} --strategy {name} --check")).exits(0).answer();
        assert_eq!(answer["path"], json!(["Alder", "Birch", "Dale", "Elm"]), "{name}");
        assert_eq!((&answer["cost"], &answer["optimal"]), (&json!(17), &json!(true)), "{name}");
        assert!(answer["check"].is_object(), "{name}");
    }
    for flag in ["--strategy=bfs", "--strategy=dfs", "--width=2", "--priority=cost+3*estimate"] {
        assert_eq!(route(&folder, &format!("{trip} {flag}")).exits(0).answer()["optimal"], false);
    }
    assert_eq!(route(&folder, &format!("{trip} --compare")).exits(0).answers().len(), 6);
    for name in ["auto", "astar", "ch"] {
        route(&folder, &format!("{trip} --strategy {name} --trace {name}.dot")).exits(0);
        assert!(folder.read(&format!("{name}.dot")).contains("Alder\\lcost 0"), "{name}");
    }
}

#[test]
fn a_route_has_streets_calls_and_pictures() {
    let folder = Folder::new();
    let words =
        "solve @town.osm --from Station --to Market --svg r.svg --gpx r.gpx --geojson r.json";
    route(&folder, words).exits(0).prints("River Street").prints("In all 947 m");
    assert_eq!(folder.read("r.gpx").matches("<trkpt").count(), 6);
    assert!(folder.read("r.json").contains("[8.007,47.001]"));
    assert!(folder.read("r.svg").contains("OpenStreetMap contributors"));

    let words = "solve @valley.toml --from Alder --via Cove --to Birch";
    route(&folder, words).exits(0).prints("Alder → Cove → Birch");
    folder.write("own.toml", route(&folder, "profile foot").exits(0).stdout);
    route(&folder, "solve @town.osm --from 4 --to 6 --profile own.toml").prints("Park Walk");
}

#[test]
fn no_route_and_no_place_say_why() {
    let folder = Folder::new();
    folder.write("g.csv", "from,to,cost\na,b,1\nc,d,1\n");
    route(&folder, "solve g.csv --from b --to a").exits(1).prints("one-way streets");
    route(&folder, "solve g.csv --from a --to c").exits(1).prints("separate components");
    route(&folder, "solve g.csv --from b --to a --undirected").exits(0);
    route(&folder, "solve g.csv --from a --to b --svg r.svg").refuses("needs coordinates");
    route(&folder, "solve @valley.toml --from Aldr --to Elm").refuses("did you mean `Alder`");
    route(&folder, "solve @town.osm --from 8.001,47.001 --to Market").refuses("look swapped");
}

#[test]
fn a_batch_goes_on_past_a_bad_row() {
    let folder = Folder::new();
    folder.write("q.csv", "To;From\nElm;Alder\nElm;Nowhere\nDale;Elm\n");
    let answers = route(&folder, "solve @valley.csv --queries q.csv --json").exits(2).answers();
    let costs: Vec<_> = answers.iter().map(|answer| answer["cost"].as_u64()).collect();
    assert_eq!((costs, &answers[1]["status"]), (vec![Some(17), None, Some(16)], &json!("invalid")));
}

#[test]
fn an_index_serves_wherever_its_graph_does() {
    let folder = Folder::new();
    route(&folder, "prepare @valley.csv --nodes @valley-nodes.csv --output saved").exits(0);
    for graph in ["@valley.toml", "saved"] {
        let words =
            format!("matrix {graph} --sources @valley-places.txt --targets @valley-places.txt");
        let table = "from,Alder,Dale,Elm\nAlder,0,13,17\nDale,13,0,4\nElm,15,16,0\n";
        assert_eq!(route(&folder, &words).exits(0).stdout, table);
        let words = format!("reach {graph} --from 47,8 --within 6 --json --geojson near.json");
        let near = json!([{"id": "Alder", "cost": 0.0}, {"id": "Birch", "cost": 6.0}]);
        assert_eq!(route(&folder, &words).exits(0).answer()["places"], near);
        assert_eq!(folder.read("near.json").matches("LineString").count(), 2);
        let info = route(&folder, &format!("info {graph} --json")).exits(0).answer();
        assert_eq!(
            (&info["arcs"], &info["bounds"]),
            (&json!(12), &json!([8.0, 46.96, 8.17, 47.04]))
        );
    }
    assert_eq!(
        route(&folder, "solve saved --from Elm --to Dale --json").answer()["strategy"],
        "ch"
    );
    route(&folder, "solve saved --from Elm --to Dale --weight minutes").refuses("another index");
}

#[test]
fn costs_keep_the_rows_and_the_columns_with_labels_or_without() {
    let folder = Folder::new();
    folder.write("roads.csv", "from,to,km\na,b,1.5\nb,=c,2\n");
    folder.write("trips.csv", "Cost;from;to\n7;a;=c\n8;a;nowhere\n9;b;a\n");
    route(&folder, "prepare roads.csv --labels --output saved").exits(0);
    for graph in ["roads.csv", "saved"] {
        let run = route(&folder, &format!("costs {graph} --queries trips.csv")).exits(2);
        assert_eq!(run.stdout, "from,to,cost,query_Cost\na,'=c,3.5,7\na,nowhere,,8\nb,a,,9\n");
        assert!(run.stderr.contains("no place `nowhere`"), "{}", run.stderr);
    }
}

#[test]
fn an_index_refuses_an_edited_profile() {
    let folder = Folder::new();
    let car = route(&folder, "profile car").exits(0).stdout;
    folder.write("same.toml", &car).write("edited.toml", car.replace("= 65", "= 66"));
    route(&folder, "prepare @town.osm --output saved").exits(0);
    route(&folder, "info saved --profile same.toml").exits(0);
    route(&folder, "info saved --from-column a").refuses("cannot change");
    route(&folder, "info saved --profile edited.toml").refuses("other rules");
}

#[test]
fn an_index_takes_changes_and_either_weight_but_no_other_vehicle() {
    let folder = Folder::new();
    route(&folder, "prepare @town.osm --profile bike --output saved").exits(0);
    let trip = "solve saved --from Station --to Market";
    for change in ["--changes @town-works.csv", "--avoid @town-flood.geojson"] {
        let run = route(&folder, &format!("{trip} {change} --json")).exits(0);
        assert!(
            !run.stdout.contains("Station Road") && run.answer()["strategy"] == "ch",
            "{change}"
        );
    }
    let answer = route(&folder, &format!("{trip} --weight distance --json")).exits(0).answer();
    assert!(
        (answer["cost"].as_f64().unwrap() - answer["distance_m"].as_f64().unwrap()).abs() < 1e-6
    );
    route(&folder, &format!("{trip} --vehicle height=4")).refuses("another index");
    route(&folder, "solve saved --from 47.02,8 --to Market").refuses("--snap-within");
    let far = route(&folder, "solve saved --from 47.02,8 --to Market --snap-within 2000").exits(0);
    assert!(far.stderr.contains("moved 1.8 km"), "{}", far.stderr);
}

#[test]
fn the_everyday_questions_have_commands() {
    let folder = Folder::new();
    folder.write("p.csv", "id,note\nAlder,home\nElm,shop\nAtlantis,sunk\nBirch,school\n");
    let lists = "@valley.toml --sources p.csv --targets p.csv";
    let run = route(&folder, &format!("matrix {lists} --measures distance,cost"))
        .exits(2)
        .prints("Alder,Elm,17000,17,home,shop");
    assert!(run.stderr.contains("no place `Atlantis`"), "{}", run.stderr);
    route(&folder, &format!("nearest {lists}")).refuses("no place `Atlantis`");
    folder.write("good.csv", "id\nAlder\nElm\nBirch\n");
    let nearest =
        route(&folder, "nearest @valley.toml --sources p.csv --targets good.csv --count 2 --json")
            .exits(2)
            .answers();
    assert_eq!(
        (&nearest[0]["nearest"][1]["target"], nearest[2]["error"].is_string()),
        (&json!("Birch"), true)
    );

    route(&folder, "trip @valley.toml --stops p.csv").refuses("no place `Atlantis`");
    let trip =
        route(&folder, "trip @valley.toml --stops good.csv --no-return --json --svg trip.svg")
            .exits(0)
            .answer();
    assert_eq!(
        (&trip["stops"], &trip["order"], &trip["optimal"]),
        (&json!(["Alder", "Birch", "Elm"]), &json!([0, 2, 1]), &json!(true))
    );
    route(&folder, "trip @valley.toml --stops @valley-places.txt")
        .exits(0)
        .prints("No order costs less");

    let answer = route(&folder, "solve @valley.toml --from Alder --to Elm --k-shortest 3 --json")
        .exits(0)
        .answer();
    assert_eq!(answer["alternatives"].as_array().unwrap().len(), 2);
    let answer = route(&folder, "solve @town.osm --from Station --via 3 --to Market --json")
        .exits(0)
        .answer();
    assert_eq!(answer["legs"][1]["directions"][0]["instruction"], "Head northeast on River Street");

    route(&folder, "reach @town.osm --from Station --within 20,60 --polygons bands.json")
        .exits(0)
        .prints("within 20 of");
    assert_eq!(folder.read("bands.json").matches("MultiPolygon").count(), 2);
    let tree = route(&folder, "reach @valley.toml --from Alder --json").exits(0).answer();
    assert_eq!(tree["places"][1], json!({"id": "Birch", "cost": 6.0, "predecessor": "Alder"}));
    folder.write("minus.csv", "from,to,cost\na,b,-1\n");
    route(&folder, "solve minus.csv --from a --to b").refuses("oneloop trellis dag");
}

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::new();
    folder.write("g.csv", "from,to,cost\na,b,1\n").write("q.csv", "from,to\nElm,Dale\n");
    route(&folder, "prepare g.csv --output ./g.csv").refuses("is an input");
    route(&folder, "solve @valley.toml --queries q.csv --svg q.csv").refuses("is an input");
}

#[test]
fn names_stay_text() {
    let (folder, name) = (Folder::new(), "=1+<b>&\u{1b}[2J");
    folder.write("g.csv", format!("from,to,cost,name\n{name},z,1,{name}\n"));
    folder.write("n.csv", format!("id,lat,lon\n{name},47,8\nz,47,8.1\n")).write("p.txt", name);
    let files = "--svg r.svg --gpx r.gpx --geojson r.json";
    let solved = route(&folder, &format!("solve g.csv --nodes n.csv --from {name} --to z {files}"));
    let matrix = route(&folder, "matrix g.csv --sources p.txt --targets p.txt");
    let reach = route(&folder, &format!("reach g.csv --from {name} --within 1"));
    for run in [solved, matrix.prints("\n'=1+"), reach] {
        assert!(!run.exits(0).prints("1+<b>").stdout.contains('\u{1b}'));
    }
    for file in ["r.svg", "r.gpx"] {
        assert!(folder.read(file).contains("=1+&lt;b&gt;&amp;\u{fffd}[2J"), "{file}");
    }
    let drawn: serde_json::Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(drawn["features"][0]["properties"]["streets"], json!([name]));
}

#[test]
fn limits_stop_every_subcommand_and_spare_the_old_index() {
    let folder = Folder::new();
    folder.write("g.csv", blocks(300)).write("p.txt", "0\n").write("old", "old");
    for words in [
        "solve g.csv --from 0 --to 9",
        "prepare g.csv --output old",
        "matrix g.csv --sources p.txt --targets p.txt",
        "reach g.csv --from 0 --within 9",
        "info g.csv",
    ] {
        let run = route(&folder, &format!("{words} --time-limit 0")).exits(3);
        assert!((run.stdout + &run.stderr).contains("time limit"), "{words}");
    }
    assert_eq!(folder.read("old"), "old");
    let words = "solve @valley.toml --from Alder --to Elm --max-expansions 1 --json";
    assert_eq!(route(&folder, words).exits(3).answer()["limit"], "expansions");
}

#[test]
fn every_subcommand_has_an_example() {
    for name in
        ["solve", "prepare", "matrix", "nearest", "reach", "trip", "serve", "info", "profile"]
    {
        let example = format!("\n  oneloop route {name} ");
        route(&Folder::new(), &format!("{name} --help")).exits(0).prints(&example);
    }
}

/// A block of streets with a long one-way dead end, and far from both a street on its own.
const DEAD_END: &str = r#"<osm>
<node id="1" lat="47" lon="8"/><node id="2" lat="47" lon="8.005"/><node id="3" lat="47.003" lon="8.005"/>
<node id="4" lat="47.003" lon="8"/><node id="5" lat="47" lon="8.015"/>
<node id="6" lat="47.009" lon="8"/><node id="7" lat="47.009" lon="8.001"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="2"/><nd ref="5"/><tag k="highway" v="residential"/><tag k="oneway" v="yes"/></way>
<way id="3"><nd ref="6"/><nd ref="7"/><tag k="highway" v="residential"/></way>
</osm>"#;

#[test]
fn a_trip_moves_no_stop_to_make_a_way() {
    let folder = Folder::new();
    folder.write("t.osm", DEAD_END).write("two", "47.003,8.002\n47,8.014\n");
    folder.write("three", "47.003,8.002\n47,8.014\n47.009,8.0005\n");
    for (words, exit) in [("two --no-return", 0), ("two", 1), ("three --no-return", 1)] {
        let answer =
            route(&folder, &format!("trip t.osm --json --stops {words}")).exits(exit).answer();
        let mut moved = answer["snapped_m"].as_array().unwrap().iter();
        assert!(moved.all(|metres| metres.as_f64().unwrap() < 1.0), "{words}: {answer}");
    }
}

#[test]
fn a_stop_on_a_cut_off_road_has_no_route() {
    let folder = Folder::new();
    folder.write("t.osm", DEAD_END).write("from", "47.003,8.002\n").write("to", "47.009,8.0005\n");
    folder.write("trips", "from;to\n47.003,8.002;47.009,8.0005\n");
    let ask = |words| route(&folder, &format!("{words} --json")).answer();
    assert_eq!(ask("matrix t.osm --sources from --targets to")["costs"], json!([[null]]));
    assert_eq!(ask("nearest t.osm --sources from --targets to")["nearest"], json!([]));
    assert_eq!(ask("solve t.osm --queries trips")["status"], "unsolvable");
}

#[test]
fn a_bad_row_keeps_its_own_columns() {
    let folder = Folder::new();
    folder
        .write("roads.csv", "from,to,cost\na,b,1\n")
        .write("trips", "order,from,to\n7,a,nowhere\n8,a,b,c\n");
    let answers = route(&folder, "solve roads.csv --queries trips --json").exits(2).answers();
    for (row, order) in ["7", "8"].into_iter().enumerate() {
        assert_eq!(answers[row]["status"], "invalid");
        assert_eq!(answers[row]["columns"], json!({ "order": order }));
    }
}

#[cfg(target_os = "linux")]
fn run_capped(folder: &Folder, kibibytes: u32, arguments: &str) -> Run {
    let script = format!("ulimit -v {kibibytes}; exec \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_oneloop")]).current_dir(folder.path(""));
    Run::from(shell.output().unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_cap_on_memory_a_large_graph_ends_at_the_limit() {
    let (folder, mut edges) = (Folder::new(), String::from("from,to,cost\n"));
    (0..2_000_000).for_each(|node| writeln!(edges, "{node},{},1", node + 1).unwrap());
    folder.write("long.csv", edges);
    // The flag lifts the limit that follows from the cap, so only the cap is left.
    let arguments = "route solve long.csv --from 0 --to 9 --memory-limit 9G";
    let run = run_capped(&folder, 250_000, arguments).exits(3);
    assert!(run.stderr.contains("memory limit (ulimit)"), "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_cap_on_memory_threads_leave_room_for_the_work() {
    let folder = Folder::new();
    folder.write("short.csv", "from,to,cost\na,b,7\n");
    folder.write("queries.csv", "a,b\n".repeat(500));
    let arguments = "route solve short.csv --queries queries.csv --json --threads 500";
    let run = run_capped(&folder, 300_000, arguments).exits(0);
    assert_eq!(run.stdout.matches(r#""cost":7,"#).count(), 500);
}

#[test]
fn files_are_written_though_nobody_reads_what_is_printed() {
    let folder = Folder::new();
    folder.write("trips.csv", "from,to\nStation,Market\n").write("stops.txt", "Station\nMarket\n");
    let (town, ride) = (sample("town.osm"), sample("town-ride.csv"));
    for [verb, more @ ..] in [
        ["solve", "--queries=trips.csv", "--output=solve.out"],
        ["trip", "--stops=stops.txt", "--gpx=trip.out"],
        ["match", &ride, "--gpx=match.out"],
    ] {
        for piped in [None, Some("--geojson=-")] {
            let (_, closed) = std::io::pipe().unwrap();
            let mut command =
                folder.write(&format!("{verb}.out"), "").command(&["route", verb, &town]);
            Run::from(command.args(more).args(piped).stdout(closed).output().unwrap()).exits(0);
            assert!(!folder.read(&format!("{verb}.out")).is_empty());
        }
    }
}

#[test]
fn a_line_end_in_a_users_own_cell_is_kept() {
    let folder = Folder::new();
    folder.write("pairs.csv", "from,to,note\nAlder,Elm,\"Main St 1\nBern\"\n");
    route(&folder, "costs @valley.toml --queries pairs.csv").exits(0).prints("\"Main St 1\nBern\"");
}

#[test]
fn a_list_of_edges_keeps_its_directions_inside_an_object() {
    let (folder, list) = (Folder::new(), r#"[{"from": "a", "to": "b", "cost": 1}]"#);
    for text in [list, &format!(r#"{{"edges": {list}}}"#)] {
        folder.write("edges.json", text);
        route(&folder, "solve edges.json --from a --to b").exits(0);
        route(&folder, "solve edges.json --from b --to a").exits(1);
    }
}

#[test]
fn what_an_index_or_the_service_would_not_keep_to_is_refused() {
    let folder = Folder::new();
    route(&folder, "prepare @town.osm --snap-within 5000 -o index").refuses("--snap-within");
    route(&folder, "serve @valley.geojson --graph-crs EPSG:4277 --port 0").refuses("WGS 84");
}

#[test]
fn the_estimate_under_a_budget_passes_the_check() {
    let question = "solve @valley.toml --from Alder --to Elm --weight minutes --second-weight km";
    route(&Folder::new(), &format!("{question} --budget 20 --check")).exits(0);
}
