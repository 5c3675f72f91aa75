//! Each format as its makers save it, and each fault by name.

mod directions;
mod dot;
mod exchange;
mod files;
mod lines;
mod matrices;
mod mutations;

use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use oneloop_route::Format::{Dimacs, Dot, GraphMl, Json, Table, Toml};
use oneloop_route::{Format, Network, Reader};

use crate::{assert_close, assert_refused, best, parse};

#[track_caller]
fn route(format: Format, text: &str, from: &str, to: &str) -> Option<(f64, String)> {
    best(&parse(&Reader::new(), format, text).unwrap().freeze().unwrap(), from, to)
}

#[test]
fn tables_as_people_save_them_give_one_route() {
    for text in [
        "from,to,cost\na,b,9\na,b,2.5\nb,b,1\nb,c,0\n",
        "\u{feff}Source;Target;Weight\r\na;b;2,5\r\n;;\r\nb;c;0\r\n",
        "Roads of the west\n\nu\tv\tlength\na\tb\t2.5\nb\tc\t0\n",
        "# no header\na b 2.5\nb  c 0\n",
        "link_id,to_node_id,from_node_id,directed,length\n1,b,a,1,2.5\n2,b,c,0,0\n",
    ] {
        assert_eq!(route(Table, text, "a", "c"), Some((2.5, "a b c".into())), "{text}");
        assert_eq!(route(Table, text, "c", "a"), None, "{text}");
    }
}

#[test]
fn a_node_may_be_called_as_a_column_is() {
    let hops = "each counts one";
    for (text, expected, warning) in [
        ("s,a\na,t\nu,v\ns,u\nt,v\n", "at1 sa1 su1 tv1 uv1", hops),
        ("a,b\nu,v\n", "ab1 uv1", hops),
        ("a,start\nstart,b\nb,end\n", "astart1 bend1 startb1", hops),
        ("source,a\nsource,target\na,target\n", "atarget1 sourcea1 sourcetarget1", hops),
        ("a,b,4,Main St\nu,v,1,High St\na,c,5,X\n", "ab4 ac5 uv1", ""),
        ("u,v,3\na,b,2\n", "ab2 uv3", ""),
        ("a,b,1\nsource,target,3\nb,c,2\n", "ab1 bc2 sourcetarget3", ""),
        ("start,1,5\n1,2,3\n2,end,4\n", "123 2end4 start15", ""),
        ("# roads from Bern to Thun\na,b,2\n", "ab2", ""),
        ("u,v,length\nu,v,2\nv,w,3\n", "uv2 vw3", ""),
        ("Roads,,\n,,\nu,v,km\na,b,2\n", "ab2", ""),
        ("Exported,2024-01-01\nsource,target\na,b\n", "ab1", hops),
        ("Exported,2024-01-01\nu,v\n1,2\n", "121", hops),
        ("1,u\nv,3\nu,v\n1,2\n2,3\n", "121 1u1 231 uv1 v31", hops),
        ("source,target,2019\nsource,a,5\n", "sourcea5 sourcetarget2019", "is taken for an edge"),
        ("from,to,cost\ns,#,1\n#,t,2\n# ,t,3\n", "#t2 s#1", ""),
        ("s,%\n%,t\n", "%t1 s%1", hops),
        ("from,to,cost\n#,closed in May,\na,b,2\n", "ab2", ""),
        ("a,b,1\nfrom,to,cost\nb,c,2\n", "bc2", "file:1: this is taken for a title"),
    ] {
        assert_reads(Table, text, expected, warning);
    }
    let below_edges = "1,source\ntarget,2\nsource,target\n2,1\n";
    let warnings = parse(&Reader::new(), Table, below_edges).unwrap().warnings;
    assert!(warnings[0].contains("file:1: this is taken for a title"), "{warnings:?}");
    let warnings = parse(&Reader::new(), Table, "u,v\nv,w\n").unwrap().warnings;
    assert!(warnings[0].contains("taken for the header, but it names a node"), "{warnings:?}");
}

#[test]
fn columns_may_be_called_by_numbers() {
    let in_2020 = Reader::new().with_weight("2020");
    for ends in ["from,to", "Source,Target", "u,v"] {
        let table = format!("{ends},2019,2020\na,b,1,9\na,c,2,3\n");
        assert_eq!(edges(&in_2020, &table), "ab9 ac3");
        assert_refused(parse(&Reader::new(), Table, &table), "--weight: 2019, 2020");
    }
    assert_eq!(edges(&in_2020.with_from_column("u"), "u,v,2019,2020\na,b,1,9\n"), "ab9");
}

#[test]
fn a_count_of_nodes_that_is_not_believed_gets_a_warning() {
    let market = "%%MatrixMarket matrix coordinate real general\n9000000 9000000 1\n1 2 3\n";
    assert_reads(Format::MatrixMarket, market, "123", "says 9000000 nodes, but there are 2");
    let tntp = "<NUMBER OF NODES> 9000000\n<NUMBER OF LINKS> 1\n<END OF METADATA>\n\
                ~ init_node term_node capacity length free_flow_time ;\n1 2 9 6 3 ;\n";
    assert_reads(Format::Tntp, tntp, "123", "says 9000000 nodes, but there are 2");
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
fn ids_that_look_alike_get_a_warning() {
    let warnings = |id| {
        let table = format!("from,to,cost\na,Bad Zürich,1\n{id},c,1\n");
        parse(&Reader::new(), Table, &table).unwrap().warnings
    };
    for id in ["bad zürich", "Bad Zürich.", "Bad  Zürich", "Bad Zu\u{308}rich", "Ｂad Zürich"]
    {
        let warning = format!("file: `Bad Zürich` and `{id}` look alike, but are two nodes");
        assert_eq!(warnings(id), [warning]);
    }
    assert!(warnings("Bad Zürich").is_empty());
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
fn dimacs_counts_that_are_off_are_warnings() {
    for (header, warning) in [("", "no line `p"), ("p sp 4000000000 9\n", "says 4000000000 nodes")]
    {
        let network = parse(&Reader::new(), Dimacs, &format!("{header}a 1 2 3\n")).unwrap();
        assert!(network.warnings[0].contains(warning), "{:?}", network.warnings);
        assert_eq!(network.graph.node_count(), 2);
    }
}

#[test]
fn faults_are_named_with_their_line() {
    let (deep_xml, deep_dot) = ("<graphml>".repeat(101), format!("graph {}", "{".repeat(99)));
    for (format, text, words) in [
        (Table, "from,to,cost\na,b,1\nb,c,-9\n", "file:3: the cost -9 is negative"),
        (Table, "from,to,cost\na,b,\n", "file:2: this edge has no value for `cost`"),
        (Table, "from,to,cost\na,b,far\n", "file:2: `far` is not a plain number"),
        (Table, "from,to,cost\na,b,1,5\n", "file:2: this row has 4 cells"),
        (Table, "from,to,toll,lanes\na,b,1,2\n", "--weight: toll, lanes, hops"),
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
        Reader::new().read(&folder.path().join(name))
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

/// The text has just these edges, and one warning with these words, or none if there are no words.
#[track_caller]
fn assert_reads(format: Format, text: &str, expected: &str, warning: &str) {
    let network =
        parse(&Reader::new(), format, text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(listed(&network), expected, "{text}");
    let warnings = &network.warnings;
    let is_as_expected = match &warnings[..] {
        [] => warning.is_empty(),
        [only] => !warning.is_empty() && only.contains(warning),
        _ => false,
    };
    assert!(is_as_expected, "{text}\n{warnings:?}");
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
        ("from,to,toll,oneway\na,b,5,0\n", "ab5 ba5"),
        (pg_routing, "ab1 ba2 bc3 dc4"),
    ] {
        assert_eq!(edges(&Reader::new(), table), expected, "{table}");
    }
    assert_eq!(edges(&Reader::new().with_weight("km"), pg_routing), "ab7 ba7 bc8 dc9");
}

#[test]
fn doubtful_files_get_a_warning() {
    for (format, text, words) in [
        (Table, "from,to,km,oneway\na,b,1,often\n", "file:2: oneway is `often`"),
        (Table, "from,to,km\n1,2.0,1\n2,30,1\n", "`2` and `2.0` look alike"),
        (
            Json,
            r#"{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b", "cost": 1}]}"#,
            "nodes: 1, such as `b`",
        ),
        (
            GraphMl,
            "<graphml><graph><node id='a'/><edge source='a' target='b'/></graph></graphml>",
            "nodes: 1, such as `b`",
        ),
    ] {
        let warnings = parse(&Reader::new(), format, text).unwrap().warnings;
        assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?}");
    }
}

#[test]
fn a_node_in_two_places_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, expected) in [
        ("n.csv", "id,x,y\n1,0,0\n2,1,1\n1,0,0\n", 0),
        ("n.csv", "id,x,y\n1,0,0\n2,1,1\n1,0,5\n", 1),
        ("n.co", "v 1 0 0\nv 2 1 1\nv 1 0 5\n", 1),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let reader = Reader::new().with_nodes(folder.path().join(name));
        let warnings = parse(&reader, Table, "from,to,km\n1,2,1\n").unwrap().warnings;
        assert_eq!(warnings.iter().filter(|w| w.contains("`1` is listed again")).count(), expected);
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
        let warnings = parse(&reader, Table, "from,to,km\n1,2,1\n").unwrap().warnings;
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
