//! Lists of edges and of neighbours: their headers, their counts and their directions.

use oneloop_route::Format::{Adjacency, Edges, Json, Metis, Table};
use oneloop_route::Reader;

use super::{assert_reads, assert_reads_as, edges};
use crate::{assert_asks, assert_refused, parse};

#[test]
fn a_list_says_which_way_its_edges_go_or_is_asked() {
    for top in [
        "",
        "city1,city2,km\n",
        "u,v,km\n",
        "id_a,id_b,cost\n",
        "Station A,Station B,Km\n",
        "# not a directed graph\n",
    ] {
        let text = format!("{top}a,b,1\nb,c,2\n");
        assert_asks(parse(&Reader::new(), Table, &text), "undirected");
        assert_reads_as(&Reader::new().directed(), Table, &text, "ab1 bc2");
        assert_reads_as(&Reader::new().undirected(), Table, &text, "ab1 ba1 bc2 cb2");
    }
    for top in
        ["from_city,to_city,km", "Origin,Destination,Cost", "FromNodeId,ToNodeId,km", "% asym"]
    {
        assert_reads(Table, &format!("{top}\na,b,1\n"), "ab1");
    }
    assert_reads(Table, "# Undirected graph: x\n# FromNodeId\tToNodeId\n1\t2\n", "121 211");
    assert_reads(Table, "a,b,1\nb,c,2\nb,a,3\n", "ab1 ba3 bc2");
    assert_reads(Table, "origin,destination,start,end,cost\na,b,8,9,1\n", "ab1");
}

#[test]
fn a_node_may_be_called_as_a_column_is() {
    for (text, expected) in [
        ("s,a\na,t\nu,v\ns,u\nt,v\n", "at1 sa1 su1 tv1 uv1"),
        ("a,start\nstart,b\nb,end\n", "astart1 bend1 startb1"),
        ("source,a\nsource,target\na,target\n", "atarget1 sourcea1 sourcetarget1"),
        ("a,b,4,Main St\nu,v,1,High St\na,c,5,X\n", "ab4 ac5 uv1"),
        ("a,b,1\nsource,target,3\nb,c,2\n", "ab1 bc2 sourcetarget3"),
        ("start,1,5\n1,2,3\n2,end,4\n", "123 2end4 start15"),
        ("# roads from Bern to Thun\na,b,2\n", "ab2"),
        ("# edges from to\na b 2\n", "ab2"),
        ("u,v,length\nu,v,2\nv,w,3\n", "uv2 vw3"),
        ("Roads,,\n,,\nu,v,km\na,b,2\n", "ab2"),
        ("Exported,2024-01-01\nu,v\n1,2\n", "121"),
        ("from,to,cost\ns,#,1\n#,t,2\n# ,t,3\n", "#t2 s#1"),
        ("s,%\n%,t\n", "%t1 s%1"),
        ("from,to,cost\n#,closed in May,\na,b,2\n", "ab2"),
        ("Ash,OH Bay,SD 5\nBay,SD Cove,NY 2\n", "Ash,OHBay,SD5 Bay,SDCove,NY2"),
        ("\"Ash, OH\" \"Bay, SD\" 5\n", "Ash, OHBay, SD5"),
        ("Stop 1,Stop 2\n", "Stop 1Stop 21"),
    ] {
        assert_reads_as(&Reader::new().directed(), Table, text, expected);
    }
}

#[test]
fn a_row_that_could_be_the_header_or_an_edge_is_asked_about() {
    for (text, expected) in [
        ("a,b\nu,v\n", "ab1 uv1"),
        ("u,v\nv,w\n", "uv1 vw1"),
        ("u,v,3\na,b,2\n", "ab2 uv3"),
        ("1,u\nv,3\nu,v\n1,2\n2,3\n", "121 1u1 231 uv1 v31"),
    ] {
        assert_asks(parse(&Reader::new().directed(), Table, text), "no_header");
        assert_eq!(edges(&Reader::new().directed().without_header(), text), expected);
    }
    assert_refused(
        parse(&Reader::new(), Table, "a,b,1\nfrom,to,cost\nb,c,2\n"),
        "file:1: this looks like an edge",
    );
    assert_asks(parse(&Reader::new(), Table, "Here,There\n1,2\n"), "from_column");
}

#[test]
fn columns_may_be_called_by_numbers() {
    let (in_2020, rows) = (Reader::new().with_weight("2020"), "2019,2020\na,b,1,9\n");
    assert_eq!(edges(&in_2020, &format!("from,to,{rows}")), "ab9");
    assert_asks(parse(&Reader::new(), Table, &format!("from,to,{rows}")), "weight=2019");
    assert_asks(parse(&in_2020, Table, &format!("u,v,{rows}")), "from_column");
    assert_eq!(edges(&in_2020.with_from_column("u").directed(), &format!("u,v,{rows}")), "ab9");
}

#[test]
fn a_fourth_number_with_no_header_is_asked_about() {
    let text = "0 7 8 2.5\n1 8 9 3.5\n";
    assert_asks(parse(&Reader::new().directed(), Table, text), "weight");
    let told = Reader::new().directed().with_from_column("2").with_to_column("3").with_weight("4");
    assert_eq!(edges(&told, text), "782.5 893.5");
}

#[test]
fn a_first_line_counts_the_nodes_and_the_edges_if_the_counts_fit() {
    let directed = Reader::new().directed();
    for (text, expected, nodes) in [
        ("3 2\n1 2\n2 3\n", "121 231", 3),
        ("3 1\n1 2\n2 3\n", "121 231 311", 3),
        ("5 1\n0 1 7\n", "017", 5),
        ("# tiny\n4\n2\n1 2 0.5\n2 4 0.25\n", "120.5 240.25", 4),
    ] {
        assert_reads_as(&directed, Table, text, expected);
        assert_eq!(parse(&directed, Table, text).unwrap().graph.node_count(), nodes, "{text}");
    }
    for text in ["4 3\n0 1 7\n1 2 7\n", "4\n3\n0 1\n"] {
        assert_refused(parse(&directed, Table, text), "file:1: this says 4 nodes and 3 edges");
    }
}

#[test]
fn lists_of_neighbours_are_read_in_every_usual_form() {
    for (format, text) in [
        (Table, "1\t2,5\n2\t1,5\t3,6\t\n3\t2,6\n"),
        (Table, "1: 2(5)\n2: 1(5), 3(6)\n3: 2(6)\n"),
        (Table, "% METIS\n4 2 1\n2 5\n1 5 3 6\n2 6\n\n"),
        (Metis, "3 2 011\n9 2 5\n9 1 5 3 6\n9 2 6\n"),
        (Json, r#"{"1": {"2": 5}, "2": {"1": {"cost": 5}, "3": 6}, "3": {"2": 6}}"#),
        (Json, r#"{"1": [[2, 5]], "2": [[1, 5], [3, 6]], "3": [{"to": 2, "cost": 6}]}"#),
        (Table, "graph = {\n 1: [(2, 5)], # one\n '2': {1: 5, 3: 6,},\n 3: {(2, 6)},\n}\n"),
        (Json, "[[1, 2, 5], [2, 1, 5], [2, 3, 6], [3, 2, 6]]"),
        (Json, r#"{"edges": [["1", "2", 5], [2, 1, 5], [2, 3, 6], [3, 2, 6]]}"#),
    ] {
        assert_reads(format, text, "125 215 236 326");
    }
    let plain = "a b c\nb c\nc\n";
    assert_asks(parse(&Reader::new(), Table, plain), "format=adjacency");
    assert_asks(parse(&Reader::new(), Adjacency, plain), "undirected");
    assert_reads_as(&Reader::new().directed(), Adjacency, plain, "ab1 ac1 bc1");
    assert_asks(parse(&Reader::new(), Json, r#"{"a": ["b"]}"#), "directed");
    assert_refused(parse(&Reader::new(), Metis, "3 2\n2\n1 3\n"), "lists 3 neighbours");
    let triangle = "3 3\n2 3\n1 3\n1 2\n";
    assert_asks(parse(&Reader::new(), Table, triangle), "format=metis");
    assert_reads_as(&Reader::new().directed(), Edges, triangle, "121 131 231");
}

#[test]
fn only_what_says_a_direction_settles_it() {
    let named = |from, to| Reader::new().with_from_column(from).with_to_column(to);
    assert_asks(parse(&named("city2", "city1"), Table, "city1,city2,km\na,b,1\n"), "undirected");
    assert_reads_as(&named("ort", "ziel"), Table, "ort,ziel,km\na,b,1\n", "ab1");
    assert_reads_as(
        &Reader::new().with_from_column("from_no"),
        Table,
        "id,from_no,to_node_id,km\n7,a,b,1\n",
        "ab1",
    );
    assert_reads(Table, "# directed: false\na b 1\n", "ab1 ba1");
    assert_reads(Table, "# undirected = 0\na b 1\n", "ab1");
    assert_asks(
        parse(&Reader::new(), Table, "# an undirected graph made directed\na b 1\n"),
        "directed",
    );
    assert_reads(Table, "from,to,km,One Way (Y/N)\na,b,1,no\n", "ab1 ba1");
    assert_asks(parse(&Reader::new(), Table, ",a,b,c\na,0,0,1\nb,1,0,NaN\nc,1,1,0\n"), "no_edge=0");
}
