//! The formats of `NetworkX`, Matrix Market, TNTP, GML and Pajek.

use oneloop_route::Format::{Gml, MatrixMarket, Pajek, Table, Tntp};
use oneloop_route::Reader;

use super::{assert_reads, assert_reads_as, listed, route};
use crate::{assert_asks, assert_refused, parse};

#[test]
fn networkx_lists_edges_with_dictionaries() {
    for (text, expected) in [
        (
            "# roads\na b {'weight': 1.5, 'name': \"A, o'{\", 'lanes': [1, 2], 'toll': nan}\n",
            "ab1.5",
        ),
        ("a,b c,{'weight': np.float64(2.0)}\n", "ab c2"),
        ("(0, 0) (0, 1) {'weight': 3}\n", "(0, 0)(0, 1)3"),
    ] {
        assert_asks(parse(&Reader::new(), Table, text), "undirected");
        assert_reads_as(&Reader::new().directed(), Table, text, expected);
    }
    assert_eq!(listed(&parse(&Reader::new().undirected(), Table, "0 1 {}\n").unwrap()), "011 101");
}

#[test]
fn matrix_market_is_sparse_or_dense_and_general_or_symmetric() {
    for (rest, expected) in [
        ("coordinate real general\n% note\n\n3 3 3\n1 2 1.5e0\n3 2 2\n3 3 -4\n", "121.5 322"),
        ("coordinate pattern symmetric\n3 3 1\n3 1\n", "131 311"),
        ("array integer general\n2 2\n0\n5\n0\n0\n", "215"),
        ("array real symmetric\n3 3\n0\n4\n0\n0\n6\n0\n", "124 214 236 326"),
        ("coordinate real general\n2 2 1\n1 2 0\n", "120"),
        ("coordinate real general\n2 2 3\n1 2 2\n2 1 nan\n1 2 3\n", "125"),
        ("array real general\n2 2\n0\n0\n-1\n0\n", "210"),
    ] {
        assert_reads(MatrixMarket, &format!("%%MatrixMarket matrix {rest}"), expected);
    }
}

#[test]
fn tntp_names_its_columns_and_no_route_passes_through_a_zone() {
    let text = "<NUMBER OF NODES> 4\n<FIRST THRU NODE> 3\n<NUMBER OF LINKS> 4\n<END OF METADATA>\n\
        ~ \tInit node \tTerm node \tCapacity \tLength (ft) \tFree Flow Time (min)\t;\n\
        1 2 900 50 1 ;\n2 4 900 50 1 ;\n1 3 900 70 5 ;\n3 4 900 70 5;\n";
    assert_eq!(route(Tntp, text, "1", "4"), Some((10.0, "1 3 4".into())));
    assert_eq!(route(Tntp, text, "1", "2"), Some((1.0, "1 2".into())));
    assert_eq!(route(Tntp, text, "2", "4"), Some((1.0, "2 4".into())));
    let by_length = parse(&Reader::new().with_weight("length"), Tntp, text).unwrap();
    assert_eq!(listed(&by_length), "1250 1370 2450 3470");
    assert_reads(Tntp, "<NUMBER OF LINKS> 1\n1 2 900 6 5 0.15 4 0 0 1 ;\n", "125");
    assert_refused(
        parse(&Reader::new(), Tntp, "<NUMBER OF LINKS> 2\n1 2 900 6 5 ;\n"),
        "cut short",
    );
}

#[test]
fn gml_is_undirected_unless_it_says_otherwise() {
    let nodes = "node [ id 0 label \"Z&#252;rich\" graphics [ x 1 ] ] node [ id 1 label \"B]\" ]";
    let edge = "edge [ source 1 target 0 weight 5 graphics [ weight 9 ] ]";
    let text = format!("# towns\ngraph [ {nodes} {edge} ]");
    assert_eq!(route(Gml, &text, "Zürich", "B]"), Some((5.0, "0 1".into())));
    assert_reads(Gml, &format!("graph [ {nodes} {edge} directed 1 ]"), "105");
    assert_reads(
        Gml,
        &format!("Creator \"yFiles\" graph [ directed 1 {nodes} {edge} ]"),
        "015 105",
    );
    let renumbered = "graph [ directed 1 node [ id 0 label \"1\" ] node [ id 1 label \"2\" ] \
        edge [ source 0 target 1 weight 3 ] ]";
    assert_reads(Gml, renumbered, "123");
}

#[test]
fn pajek_has_arcs_edges_lists_and_matrices() {
    for (rest, expected) in [
        ("*Arcs :1 \"roads\"\n1 2 2.5 c Blue\n% note\n*edges\n3 2\n", "122.5 231 321"),
        ("*Arcslist\n1 2 3\n*Edgeslist\n2 3\n", "121 131 231 321"),
        ("*Matrix\n0 4 0\n0 0 5\n6 0 0\n", "124 235 316"),
        ("*Arcs\n1 2 c Red\n*Partition kinds\n*Vertices 3\n1\n2\n2\n", "121"),
    ] {
        let text =
            format!("*Network valley\n*Vertices 3\n1 \"Ash Vale\" 0.1 0.2 0.5\n2 Bay\n{rest}");
        assert_reads(Pajek, &text, expected);
        assert!(route(Pajek, &text, "Ash Vale", "Bay").is_some());
    }
    assert_reads(Pajek, "*Vertices 3 1\n*Matrix\n0 7\n", "137 317");
}

#[test]
fn faults_are_named() {
    let market = |rest| format!("%%MatrixMarket matrix coordinate {rest}");
    for (format, text, words) in [
        (Table, "a b {'weight': 1}\nb c d {'weight': 1}\n", "file:2: this line should be like"),
        (Table, "a b {'weight': 1}\nb c {}\n", "file:2: this edge has no value"),
        (MatrixMarket, "2 2 1\n1 2 3\n", "file:1: the first line should be like"),
        (MatrixMarket, &market("real general\n2 3 0\n"), "square, not 2 by 3"),
        (MatrixMarket, &market("real general\n2 2 2\n1 2 3\n"), "2 entries, but has 1"),
        (MatrixMarket, &market("real general\n2 2 1\n0 1 3\n"), "file:3: an entry should be"),
        (MatrixMarket, &market("real general\n2 2 1\n2 1 -3\n"), "is negative"),
        (MatrixMarket, &market("complex general\n"), "cannot be costs"),
        (Tntp, "<NUMBER OF ZONES> 2\nOrigin 1\n", "_net.tntp"),
        (
            Tntp,
            "<NUMBER OF LINKS> 2\n1 2 9 6 5 ;\n2 1 9 6 ;\n",
            "file:3: a link should be 5 values",
        ),
        (
            Gml,
            "graph [\nedge [ source 1 target 2\nedge [ ] ]",
            "file:3: this `edge` is not directly",
        ),
        (Gml, "graph [\nnode [ id 1", "file:2: this `node` has no closing"),
        (Gml, &"a [ ".repeat(101), "more than 100 deep"),
        (Gml, "<?xml version='1.0'?>", "ogr2ogr"),
        (Pajek, "*Vertices 2\n*Edges\n1 2 far\n", "file:3: weight is `far`"),
        (Pajek, "*Vertices 2\n*Matrix\n0 1\n1\n", "3 cells, not 2 by 2"),
        (Pajek, "*Vertices 2\n*Edge\n", "file:2: `*Edge` is none of"),
    ] {
        assert_refused(parse(&Reader::new(), format, text), words);
    }
}
