//! Each format as its makers save it, and each fault by name.

mod directions;
mod dot;
mod exchange;
mod files;
mod lines;
mod lists;
mod matrices;
mod mutations;

use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use oneloop_route::Format::{Dimacs, Dot, GraphMl, Json, Table, Toml};
use oneloop_route::{Format, Network, Reader};

use crate::{assert_asks, assert_close, assert_refused, best, parse};

#[track_caller]
fn route(format: Format, text: &str, from: &str, to: &str) -> Option<(f64, String)> {
    best(&parse(&Reader::new(), format, text).unwrap().freeze().unwrap(), from, to)
}

#[test]
fn tables_as_people_save_them_give_one_route() {
    for text in [
        "from,to,cost\na,b,9\na,b,2.5\nb,b,1\nb,c,0\n",
        "\u{feff}Source;Target;Weight\r\na;b;2,5\r\n;;\r\nb;c;0\r\n",
        "Roads of the west\n\norigin\tdestination\tlength\na\tb\t2.5\nb\tc\t0\n",
        "# directed, with no header\na b 2.5\nb  c 0\n",
        "link_id,to_node_id,from_node_id,directed,length\n1,b,a,1,2.5\n2,b,c,0,0\n",
    ] {
        assert_eq!(route(Table, text, "a", "c"), Some((2.5, "a b c".into())), "{text}");
        assert_eq!(route(Table, text, "c", "a"), None, "{text}");
    }
}

#[test]
fn a_count_of_nodes_that_is_not_believed_gets_a_warning() {
    let market = "%%MatrixMarket matrix coordinate real general\n9000000 9000000 1\n1 2 3\n";
    assert_warns(Format::MatrixMarket, market, "123", "says 9000000 nodes, but there are 2");
    let tntp = "<NUMBER OF NODES> 9000000\n<NUMBER OF LINKS> 1\n<END OF METADATA>\n\
                ~ init_node term_node capacity length free_flow_time ;\n1 2 9 6 3 ;\n";
    assert_warns(Format::Tntp, tntp, "123", "says 9000000 nodes, but there are 2");
}

#[test]
fn a_node_past_the_stated_count_is_refused() {
    for (format, text, words) in [
        (Dimacs, "p sp 3 2\na 1 2 1\na 2 33 1\n", "says 3 nodes, but there are 4"),
        (Dimacs, "p sp 2 1\na 1 2 1\np sp 2 1\na 2 1 1\n", "a second `p` line"),
        (Format::Pajek, "*Vertices 2\n1 \"A\"\n2 \"B\"\n*Edges\n0 1\n", "run from 1 to 2"),
    ] {
        assert_refused(parse(&Reader::new(), format, text), words);
    }
    assert_warns(Dimacs, "p sp 2 1\na 0 1 3\n", "013", "says 2 nodes");
}

#[test]
fn ids_stay_as_spelled_and_sums_do_not_wrap() {
    let table = "from,to,cost\n007,7,4294967295\n7,18446744073709551617,4294967295\n";
    let whole = Some((8_589_934_590.0, "007 7 18446744073709551617".into()));
    assert_eq!(route(Table, table, "007", "18446744073709551617"), whole);
    let json = r#"{"links": [{"source": 18446744073709551617, "target": 1.0, "cost": "2"}]}"#;
    let back = Some((2.0, "1.0 18446744073709551617".into()));
    assert_eq!(route(Json, json, "1.0", "18446744073709551617"), back);
}

#[test]
fn ids_that_look_alike_or_are_spoilt_are_refused() {
    let table = |a, b| format!("from;to;cost\nx;{a};1\n{b};y;1\n");
    let others = ["bad zürich", "Bad Zürich.", "Bad  Zürich", "Bad Zu\u{308}rich", "Ｂad Zürich"];
    for [a, b] in
        others.map(|id| ["Bad Zürich", id]).into_iter().chain([["2", "2.0"], ["2", "2,00"]])
    {
        assert_refused(parse(&Reader::new(), Table, &table(a, b)), &format!("`{a}` and `{b}`"));
        assert_eq!(
            edges(&Reader::new().with_exact_ids(), &table(a, b)),
            [format!("{b}y1"), format!("x{a}1")].iter().sorted().join(" ")
        );
    }
    for id in ["#N/A", "nan", "NULL", "1.23457E+15"] {
        assert_asks(parse(&Reader::new(), Table, &table(id, id)), "exact_ids");
    }
    assert_eq!(edges(&Reader::new(), &table("20", "2")), "2y1 x201");
}

#[test]
fn graphml_keeps_keys_apart_that_differ_in_case_and_takes_those_of_nodes() {
    let graphml = |keys: &str, data: &str| {
        format!("<graphml>{keys}<graph><edge source='a' target='b'>{data}</edge></graph></graphml>")
    };
    let twins = graphml(
        "<key id='0' for='edge' attr.name='weight'/><key id='1' for='edge' attr.name='Weight'/>",
        "<data key='0'>2</data><data key='1'>7</data>",
    );
    assert_asks(parse(&Reader::new(), GraphMl, &twins), "weight=Weight");
    for (weight, expected) in [("weight", "ab2"), ("Weight", "ab7")] {
        assert_eq!(
            listed(&parse(&Reader::new().with_weight(weight), GraphMl, &twins).unwrap()),
            expected
        );
    }
    let cytoscape =
        graphml("<key id='w' for='node' attr.name='weight'/>", "<data key='w'>4</data>");
    assert_reads(GraphMl, &cytoscape, "ab4");
}

#[test]
fn graphml_has_defaults_strings_and_parallel_edges() {
    let text = r#"<graphml><key id="d" for="edge" attr.name="length" attr.type="string"><default>5</default></key>
        <graph edgedefault="directed"><edge source="a" target="b"><data key="d">7.5</data></edge>
        <edge source="a" target="b"><data key="d">1.5</data></edge>
        <edge source="c&amp;d" target="b" directed="false"/></graph></graphml>"#;
    assert_eq!(route(GraphMl, text, "a", "c&d"), Some((6.5, "a b c&d".into())));
    assert_eq!(route(GraphMl, text, "b", "a"), None);
}

#[test]
fn dot_has_chains_groups_defaults_and_bare_accents() {
    let text = "digraph { edge [weight=2] // two\n Zürich -> b -> {c \"d e\"}; b -> f [weight=1, dir=back] }";
    assert_eq!(route(Dot, text, "Zürich", "d e"), Some((4.0, "Zürich b d e".into())));
    assert_eq!(route(Dot, text, "f", "c"), Some((3.0, "f b c".into())));
    assert_eq!(route(Dot, text, "b", "f"), None);
}

#[test]
fn geojson_lines_join_where_they_share_a_point() {
    let line =
        |points| format!(r#"{{"geometry": {{"type": "LineString", "coordinates": {points}}}}}"#);
    let lines = [line("[[0,0],[0.01,0],[0.02,0]]"), line("[[0.01,0.01],[0.01,0]]")];
    let text = format!(r#"{{"features": [{}]}}"#, lines.join(","));
    // A hundredth of a degree is 1,111.95 m on the equator; the start is halfway along one.
    assert_close(route(Json, &text, "0.0001,0.005", "0.01,0.01").unwrap().0, 1.5 * 1_111.950_8);
}

#[test]
fn dimacs_with_fewer_arcs_than_it_states_is_cut_short() {
    assert_refused(parse(&Reader::new(), Dimacs, "p sp 2 2\na 1 2 3\n"), "cut short");
    assert_warns(Dimacs, "a 1 2 3\n", "123", "no line `p");
    assert_warns(Dimacs, "p sp 4000000000 1\na 1 2 3\n", "123", "says 4000000000 nodes");
}

#[test]
fn faults_are_named_with_their_line() {
    let (deep_xml, deep_dot) = ("<graphml>".repeat(101), format!("graph {}", "{".repeat(99)));
    for (format, text, words) in [
        (Table, "from,to,cost\na,b,1\nb,c,-9\n", "file:3: the cost -9 is negative"),
        (Table, "from,to,cost\na,b,\n", "file:2: this edge has no value for `cost`"),
        (Table, "from,to,cost\na,b,far\n", "file:2: `far` is not a plain number"),
        (Table, "from,to,cost\na,b,1,5\n", "file:2: this row has 4 cells"),
        (Table, "from,to,toll,lanes\na,b,1,2\n", "say which weight"),
        (Table, "", "no nodes and no edges"),
        (Dimacs, "a 1 2 3\na 2 3\n", "file:2: this line should be"),
        (Toml, "roads = [{ from = 'a', to = 'b', onway = true }]", "did you mean `oneway`"),
        (Toml, "version = 2", "from a newer oneloop"),
        (GraphMl, "<graphml>\n<graph><edge source='a'/>", "file:2: this <edge> has no `target`"),
        (GraphMl, "<graphml><graph>", "cut short"),
        (GraphMl, "<!DOCTYPE g [<!ENTITY e 'x'>]><graphml>&e;</graphml>", "entity"),
        (GraphMl, &deep_xml, "more than 100 deep"),
        (Dot, "graph {\na -- b [weight=x]\n}", "file:2: weight is `x`"),
        (Dot, &deep_dot, "more than 64 deep"),
        (Json, "{\"links\": [\n{\"source\": 1, \"cost\": 1}]}", "file:2: the id of a node"),
    ] {
        assert_refused(parse(&Reader::new(), format, text), words);
    }
    let misspelt = Reader::new().with_weight("lenght");
    assert_refused(parse(&misspelt, Table, "u,v,length\na,b,1\n"), "did you mean `length`");
}

#[test]
fn a_gzipped_file_is_read_and_a_bomb_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str, content: &[u8], times| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        packer.write_all(content).unwrap();
        std::fs::write(folder.path().join(name), packer.finish().unwrap().repeat(times)).unwrap();
        Reader::new().directed().read(&folder.path().join(name))
    };
    assert_eq!(read("roads.CSV.gz", b"a,b,1\n", 1).unwrap().graph.edge_count(), 1);
    for name in ["bomb.csv.gz", "bomb.osm.gz"] {
        assert_refused(read(name, &vec![b' '; 1 << 20], 2000), "larger than the limit of");
    }
}

/// Each edge as its ends and its cost, in order.
fn listed(network: &Network) -> String {
    let graph = &network.graph;
    let edges = graph.raw_edges().iter();
    let edges =
        edges.map(|e| format!("{}{}{}", graph[e.source()].id, graph[e.target()].id, e.weight.cost));
    edges.sorted().join(" ")
}

fn edges(reader: &Reader, table: &str) -> String {
    listed(&parse(reader, Table, table).unwrap())
}

/// The text has just these edges, and gives no warning.
#[track_caller]
fn assert_reads(format: Format, text: &str, expected: &str) {
    assert_reads_as(&Reader::new(), format, text, expected);
}

#[track_caller]
fn assert_reads_as(reader: &Reader, format: Format, text: &str, expected: &str) {
    let network = parse(reader, format, text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!((&*listed(&network), &network.warnings[..]), (expected, &[][..]), "{text}");
}

#[track_caller]
fn assert_warns(format: Format, text: &str, expected: &str, warning: &str) {
    let network = parse(&Reader::new(), format, text).unwrap();
    assert_eq!(listed(&network), expected, "{text}");
    assert!(
        matches!(&network.warnings[..], [only] if only.contains(warning)),
        "{:?}",
        network.warnings
    );
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/data").join(name)
}

#[test]
fn a_table_says_which_ways_its_edges_go() {
    let pg_routing =
        "id,source,target,cost,reverse_cost,km\n1,a,b,1,2,7\n2,b,c,3,-1,8\n3,c,d,-1,4,9\n";
    for (table, expected) in [
        ("from,to,km,oneway\na,b,1,No\nb,c,2,yes\nc,d,3,-1\nd,e,4,\n", "ab1 ba1 bc2 dc3 de4"),
        ("u,v,length,oneway\na,b,1,False\nb,a,1,False\n", "ab1 ba1"),
        ("from,to,cost,oneway\na,b,5,0\n", "ab5 ba5"),
        (pg_routing, "ab1 ba2 bc3 dc4"),
    ] {
        assert_eq!(edges(&Reader::new(), table), expected, "{table}");
    }
    assert_eq!(edges(&Reader::new().with_weight("km"), pg_routing), "ab7 ba7 bc8 dc9");
}

#[test]
fn an_edge_to_a_node_that_is_not_declared_is_refused() {
    for (format, text) in [
        (Json, r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 0, "target": 1}]}"#),
        (GraphMl, "<graphml><graph><node id='a'/><edge source='a' target='b'/></graph></graphml>"),
    ] {
        assert_asks(parse(&Reader::new(), format, text), "exact_ids");
        assert!(parse(&Reader::new().with_exact_ids(), format, text).is_ok());
    }
}

#[test]
fn a_lone_number_is_the_cost_only_in_our_own_format() {
    assert_asks(parse(&Reader::new(), Table, "from,to,lanes\na,b,2\n"), "weight=lanes");
    assert_asks(parse(&Reader::new(), Dot, "graph { a -- b [penwidth=2] }"), "weight=hops");
    assert_reads(Table, "from,to,street\na,b,High Street\n", "ab1");
    assert_reads(Toml, "roads = [{ from = 'a', to = 'b', Fuel = 3 }]", "ab3 ba3");
}

#[test]
fn the_summary_tells_what_was_decided_and_what_was_not_used() {
    let table = "# Undirected graph\ncity1,city2,km,lanes,closed\na,b,1,2,no\n";
    let summary = parse(&Reader::new(), Table, table).unwrap().freeze().unwrap().summary();
    assert_eq!(summary.decided["direction"], "both ways (a comment says so)");
    assert_eq!(
        (&*summary.decided["header"], summary.unused_columns),
        ("line 2", vec!["lanes".to_owned()])
    );
}

#[test]
fn a_node_in_two_places_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, expected) in [
        ("n.csv", "id,x,y\n1,0,0\n2,1,1\n1,0,0\n", 0),
        ("n.csv", "id,x,y\n1,0,0\n2,1,1\n1,0,5\n", 1),
        ("n.co", "v 1 0 0\nv 2 1 1\nv 1 0 5\n", 1),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let reader = Reader::new().with_nodes(folder.path().join(name));
        let refusal = parse(&reader, Table, "from,to,km\n1,2,1\n").err();
        assert_eq!(
            refusal
                .iter()
                .filter(|error| error.to_string().contains("`1` is listed again"))
                .count(),
            expected
        );
    }
}

#[test]
fn a_file_of_nodes_with_none_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, expected) in
        [("n.csv", "id,x,y\n", 1), ("n.co", "", 1), ("n.csv", "id,name\n1,Bern\n", 0)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
        let reader = Reader::new().with_nodes(folder.path().join(name));
        let warnings = parse(&reader, Table, "from,to,km\n1,2,1\n").unwrap().warnings.clone();
        assert_eq!(warnings.iter().filter(|w| w.contains("no node gets")).count(), expected);
    }
}

#[test]
fn a_reader_is_told_the_format_and_the_columns() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("roads.json");
    std::fs::write(&path, "there,here,km\nb,a,3\n").unwrap();
    let reader = Reader::new().with_from_column("here").with_to_column("there");
    assert_refused(reader.read(&path), "go with tables only");
    let graph = reader.with_format(Table).read(&path).unwrap().freeze().unwrap();
    assert_eq!((best(&graph, "a", "b"), best(&graph, "b", "a")), (Some((3.0, "a b".into())), None));
}
